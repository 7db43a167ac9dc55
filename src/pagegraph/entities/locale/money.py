"""The currencies that a text prints, and those that a country has."""

import re
from collections.abc import Iterator
from datetime import date
from functools import cache
from typing import NamedTuple

from babel.core import get_global

from pagegraph.entities.locale.tables import all_countries, table

OLDEST_DOCUMENT = date(2008, 1, 1)  # that is at all likely. Currencies that ended before it are not looked for

_CODE = r"(?<![^\W\d])[A-Z]{3}(?![^\W\d])"
_NUMBER_AFTER = re.compile(r"[.:)]? {0,2}-?\d[\d.,]*")
_NUMBER_BEFORE = re.compile(r"\d[\d.,]*-?\s{0,2}\Z")
_CENTS = re.compile(r"[.,]\d\d\b")
MAX_NUMBER_LENGTH = 16


class Printed(NamedTuple):
    """A currency's code or sign."""

    codes: frozenset[str]  # of the currencies that it may stand for
    is_doubtful: bool  # whether it may be no currency at all
    is_at_cents: bool  # whether it stands beside an amount with cents


class Period(NamedTuple):
    """In which a country had a currency."""

    start: date
    end: date
    code: str


def printed_currencies(text: str) -> Iterator[Printed]:
    """A sign that is also a word is passed over unless it stands beside a number."""
    for found in _sign_pattern().finditer(text):
        sign = found[0].casefold()
        codes = _signs().get(sign) or _codes() & {found[0].upper()}
        before = _NUMBER_BEFORE.search(text, max(found.start() - MAX_NUMBER_LENGTH, 0), found.start())
        numbers = [number[0] for number in (before, _NUMBER_AFTER.match(text, found.end())) if number]
        is_word = sign in _listed("doubtful")
        if not codes or (is_word and not numbers):
            continue
        is_lone_rare_code = not numbers and sign not in _signs() and sign not in _listed("traded")
        yield Printed(codes, is_doubtful=is_word or is_lone_rare_code, is_at_cents=any(map(_CENTS.search, numbers)))


def own_currency(country: str, day: date | None) -> str | None:
    """The newest that the country had on that day. Without a day, it must have had no other lately."""
    first, last = (day, day) if day else (OLDEST_DOCUMENT, date.today())
    periods = [period for period in _periods(country) if period.start <= last and first <= period.end]
    if not periods or (not day and any(period.end < last for period in periods)):
        return None
    return max(periods).code


def recent_currencies(country: str) -> set[str]:
    return {period.code for period in _periods(country) if period.end >= OLDEST_DOCUMENT}


@cache
def countries_using(codes: frozenset[str]) -> frozenset[str]:
    return frozenset(country for country in all_countries() if not codes.isdisjoint(recent_currencies(country)))


@cache
def _periods(country: str) -> list[Period]:
    return [
        Period(date(*start) if start else date.min, date(*end) if end else date.max, code)
        for code, start, end, is_tender in get_global("territory_currencies").get(country, ())
        if is_tender
    ]


@cache
def _codes() -> frozenset[str]:
    return frozenset(code for country in all_countries() for code in recent_currencies(country))


@cache
def _signs() -> dict[str, frozenset[str]]:
    return {sign.casefold(): frozenset(codes.split()) for sign, codes in table("currencies")["signs"].items()}


@cache
def _listed(name: str) -> frozenset[str]:
    return frozenset(table("currencies")[name].casefold().split())


@cache
def _sign_pattern() -> re.Pattern[str]:
    """A sign that starts or ends with a letter is no part of a longer word."""
    signs = sorted(_signs(), key=len, reverse=True)
    words = _any_of([sign for sign in signs if _has_case(sign[0])])
    symbols = _any_of([sign for sign in signs if not _has_case(sign[0])])
    return re.compile(rf"(?i:(?<![^\W\d]){words}|{symbols}|(?<![a-z])(?:eur|usd|gbp|chf)(?![a-z]))|{_CODE}")


def _any_of(signs: list[str]) -> str:
    """Looking at the first character spares most places of a text the whole list."""
    first_characters = re.escape("".join(sign[0] for sign in signs))
    patterns = (re.escape(sign) + (r"(?![^\W\d])" if _has_case(sign[-1]) else "") for sign in signs)
    return f"(?=[{first_characters}])(?:{'|'.join(patterns)})"


def _has_case(lower: str) -> bool:
    return lower != lower.upper()
