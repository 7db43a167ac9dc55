"""The value of a date or an amount: an ISO date or an exact decimal, and none where it is ambiguous."""

import re
from collections.abc import Iterable, Mapping
from dataclasses import replace
from datetime import date, datetime
from decimal import Decimal
from functools import cache, lru_cache

from babel.dates import get_day_names, get_month_names
from dateutil import parser
from price_parser import Price

from pagegraph.document import Entity, Page

LANGUAGES = ("en", "fr", "de", "es", "it", "pt", "nl", "id", "ms", "sv", "da", "pl", "tr")

NUMERIC_DATE = re.compile(r"(?<![\d.])(\d{1,2})([/.-])(\d{1,2})\2(?:\d{4}|\d\d)(?![\d.])")
_WHOLE_AMOUNT = re.compile(r"\D{0,5}(?:\d{1,3}(?:[.,'’ ]\d{2,3})*|\d*)(?P<cents> ?[.,] ?\d{1,2})?(?<=\d)\D{0,5}")
_THREE_DIGITS_LAST = re.compile(r"\D*\d{1,3}([.,])\d{3}\D*")
_THOUSANDTHS = re.compile(r"\b(?:KWD|KD|BHD|BD|OMR|JOD|JD|TND|LYD)(?![A-Z])")
_NEGATIVE = re.compile(r"^\D*[-−]|\d[-−]$|^\(.*\)$")
_DATE_LABEL = re.compile(r"dat[eau]|day|fecha|due|expir|birth", re.IGNORECASE)
_AMOUNT_LABEL = re.compile(r"total|amount|price|sum|cost|balance|montant|betrag|prix|importe", re.IGNORECASE)


def date_readings(text: str) -> set[date]:
    """Every date that the text may mean: two for `03/04/2024`, none if it is not a whole date."""
    return set(_dates_by_order(text).values())


def amount_readings(text: str) -> set[Decimal]:
    """Every amount that the text may mean: two for `1.234`, none if it is not one amount."""
    text = " ".join(text.split())
    if not _WHOLE_AMOUNT.fullmatch(text):
        return set()
    digits = re.sub(r"^\D*?(?=(?<![^\W\d])[.,]\d|\d)|['’ ]", "", text)  # `Rs.5` is five, `$.5` is a half
    last = _THREE_DIGITS_LAST.fullmatch(digits)
    amounts = [Price.fromstring(digits, decimal_separator=mark).amount for mark in (None, last and last[1])]
    sign = -1 if _NEGATIVE.search(text) else 1
    return {sign * amount for amount in amounts if amount is not None}


def is_impossible_date(entity: Entity) -> bool:
    return bool(_DATE_LABEL.search(entity.label)) and not date_readings(entity.text)


def with_values(entities: Iterable[Entity], pages: Iterable[Page] = ()) -> list[Entity]:
    """The entities with `value` filled in. The rest of the pages' text settles what is ambiguous."""
    context = "\n".join(segment.text for page in pages for segment in page.segments)
    day_first = _day_first(context)
    return [replace(entity, value=_value(entity, context, day_first)) for entity in entities]


def _value(entity: Entity, context: str, day_first: bool | None) -> str | None:
    text = " ".join(entity.text.split())
    if _DATE_LABEL.search(entity.label) or NUMERIC_DATE.fullmatch(text):
        dates = _dates_by_order(text)
        settled = [day for order, day in dates.items() if day_first in (None, order) or len(dates) == 1]
        if dates:
            return settled[0].isoformat() if len(set(settled)) == 1 else None
    shape = _WHOLE_AMOUNT.fullmatch(text)
    if not shape or not (_AMOUNT_LABEL.search(entity.label) or re.fullmatch(r"\D*[\d,.]+[.,]\d\d\D*", text)):
        return None
    amounts = amount_readings(text)
    if len(amounts) > 1 and (last := _THREE_DIGITS_LAST.fullmatch(text.replace(" ", ""))):
        if _THOUSANDTHS.search(context):
            return str(min(amounts, key=abs))
        if re.search(rf"(?<![\d.,])\d+{re.escape(last[1])}\d\d(?![\d.,:%])", context):
            return None  # the same mark stands before cents elsewhere, so it may not group thousands
    return str(max(amounts, key=abs)) if amounts else None


def _day_first(context: str) -> bool | None:
    """The order of day and month, if the dates in the text agree on one."""
    pairs = [(int(match[1]), int(match[3])) for match in NUMERIC_DATE.finditer(context)]
    orders = {first > 12 for first, second in pairs if 0 < min(first, second) <= 12 < max(first, second) <= 31}
    return orders.pop() if len(orders) == 1 else None


@lru_cache(maxsize=1024)  # a date is parsed as a candidate, and again for its value
def _dates_by_order(text: str) -> Mapping[bool, date]:
    """The date when the day is read before the month (True), and after it (False)."""
    text = re.sub(r"\d{1,2}:\d\d(?::\d\d)?(?:\s*[ap]m\b)?", " ", text[:80].casefold())
    parts = re.findall(r"\d+|[a-zà-ž]+", text)
    numbers = [part for part in parts if part.isdigit()]
    words = [part for part in parts if not part.isdigit()]
    if len(numbers) not in (2, 3) and not (len(parts) == len(numbers) == 1 and len(parts[0]) == 8):
        return {}  # before the other languages are loaded, which takes a tenth of a second
    months = _months("en") if set(words) <= _months("en").keys() else _months(*LANGUAGES)
    named = [word for word in words if months.get(word)]
    if len(numbers) == (3 if named else 2) or any(word not in months for word in words):
        return {}
    if named:  # a weekday such as the French `mar` comes before the month
        parts = [parser.parserinfo.MONTHS[months[named[-1]] - 1][0], *sorted(numbers, key=lambda n: len(n) == 4)]
    elif len(numbers) == 1 and not numbers[0].startswith(("19", "20")):
        parts = [numbers[0][:2], numbers[0][2:4], numbers[0][4:]]
    else:
        parts = numbers
    one_order = bool(named) or len(parts[0]) >= 4
    found = {}
    for day_first in (False,) if one_order else (True, False):
        try:
            day = parser.parse(" ".join(parts), dayfirst=day_first, default=datetime(1, 1, 1)).date()
        except (ValueError, OverflowError):
            continue
        if 1900 <= day.year <= 2100:
            found[day_first] = day
    return found


@cache
def _months(*languages: str) -> dict[str, int]:
    """The number of each month's names, and 0 for the other words that stand in dates."""
    words = dict.fromkeys(("st", "nd", "rd", "th", "er", "de", "of"), 0)
    for names, counts in ((get_day_names, 0), (get_month_names, 1)):
        for language in reversed(languages):
            for width in ("wide", "abbreviated"):
                for number, name in names(width, locale=language).items():
                    words[name.casefold().rstrip(".")] = number * counts
    return words | {"sept": 9}
