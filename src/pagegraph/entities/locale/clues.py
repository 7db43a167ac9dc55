"""Finds the signs of countries in a text. `clues.toml` lists them, with their weights."""

import re
from collections import defaultdict
from collections.abc import Iterator
from functools import cache

from babel import Locale

from pagegraph.entities.locale.tables import all_countries, table
from pagegraph.entities.types.calendars import plain

Clue = tuple[str, frozenset[str]]  # its kind, and the countries that it speaks for

MAX_PHRASE_WORDS = 4
MAX_PHONES = 4  # that are looked up in one text
ALSO_STATES = ("GE", "JE")  # Georgia and Jersey

_WORD = re.compile(r"[^\W\d_]+")
_ADDRESS_BREAK = re.compile(r"[\n,·•|\d]| - ")
_IBAN = re.compile(r"\b([A-Z]{2})\d\d(?: ?[A-Z\d]{4})(?: ?\d{4}){2}")
_DOMAIN = re.compile(r"(?:www\.|@|://)(?:[a-z\d-]{1,63}\.){1,4}([a-z]{2})(?![a-z\d]|\.[a-z])")
_INTERNATIONAL_PHONE = re.compile(r"\+ ?[1-9][\d ()./-]{7,18}\d")
# China's service numbers have the same form, and start with 400.
_NORTH_AMERICAN_PHONE = re.compile(
    r"(?<![\d+-])(?:1[ .-])?(?!400)(?:\([2-9]\d\d\)[ -]?|[2-9]\d\d[ .-])\d{3} ?[.-] ?\d{4}(?![\d-])"
)


def find_clues(text: str) -> Iterator[Clue]:
    lower = plain(text)
    phrases = _phrases(_WORD.findall(lower))
    for phrase in phrases & _clues_of_words().keys():
        yield from _clues_of_words()[phrase]
    for pattern, clue in _clues_of_patterns():
        if pattern.search(text):
            yield clue
    for part in _ADDRESS_BREAK.split(lower):
        if country := _country_names().get(_joined(part)):
            yield "name", frozenset({country})
    yield from (("phone", countries) for countries in _phone_countries(text))
    yield "iban", all_countries().intersection(_IBAN.findall(text))
    endings = set(_DOMAIN.findall(lower)) - set(table("clues")["domain"]["generic"].split())
    yield "domain", all_countries() & {"GB" if ending == "uk" else ending.upper() for ending in endings}


def country_ending(address: str) -> frozenset[str]:
    """The country whose name ends an address. Its lines have been joined, so no mark need set the name apart."""
    words = _WORD.findall(plain(address))[-MAX_PHRASE_WORDS:]
    for start in range(len(words)):
        if words[start] == "new" and words[start + 1 :] in (["mexico"], ["england"], ["south", "wales"]):
            break
        if country := _country_names().get("_".join(words[start:])):
            return frozenset({country})
    return frozenset()


def _joined(text: str) -> str:
    return "_".join(_WORD.findall(text))


def _phrases(words: list[str]) -> set[str]:
    lengths = range(1, MAX_PHRASE_WORDS)
    return {"_".join(words[start : start + length]) for start in range(len(words)) for length in lengths}


def _entries(section: str) -> Iterator[tuple[str, Clue]]:
    for kind, sections in table("clues").items():
        for countries, entry in sections.get(section, {}).items():
            yield entry, (kind, frozenset(countries.split()))


@cache
def _clues_of_words() -> dict[str, list[Clue]]:
    clues = defaultdict(list)
    for words, clue in _entries("words"):
        for word in words.split():
            clues[word].append(clue)
    return dict(clues)


@cache
def _clues_of_patterns() -> list[tuple[re.Pattern[str], Clue]]:
    return [(re.compile(pattern), clue) for pattern, clue in _entries("patterns")]


@cache
def _country_names() -> dict[str, str]:
    english = Locale("en").territories
    countries = all_countries().difference(ALSO_STATES)
    names = {_joined(plain(english[country])): country for country in countries if country in english}
    others = table("clues")["name"]["others"]
    return names | {name: country for country, own in others.items() for name in own.split()}


def _phone_countries(text: str) -> Iterator[frozenset[str]]:
    """The United States and Canada share a form, and differ in their area codes."""
    printed = [*_INTERNATIONAL_PHONE.findall(text), *_NORTH_AMERICAN_PHONE.findall(text)]
    if not printed:
        return
    import phonenumbers  # only now, because it takes 30 ms

    for digits in printed[:MAX_PHONES]:
        try:
            number = phonenumbers.parse(digits, "US")
        except phonenumbers.NumberParseException:
            continue
        is_free = phonenumbers.number_type(number) == phonenumbers.PhoneNumberType.TOLL_FREE
        country = None if is_free else phonenumbers.region_code_for_number(number)
        if country:
            yield all_countries() & {country}
        elif phonenumbers.is_possible_number(number):
            main = phonenumbers.region_code_for_country_code(number.country_code or 0)
            yield all_countries() & ({"US", "CA"} if main == "US" else {main})
