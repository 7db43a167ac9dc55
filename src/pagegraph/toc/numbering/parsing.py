"""Read the number that a line opens with. Every line is tried, so words are looked up and not searched for."""

from __future__ import annotations

import re

from pagegraph.toc.languages import LANGUAGES, any_of, entries
from pagegraph.toc.numbering import ideographs
from pagegraph.toc.numbering.number import NO_RANK, RANKS, ROMAN_OR_LETTER, Kind, Number, letter_value, roman_value


def _values(key: str) -> dict[str, int]:
    """The value of each word in the lists that count from one."""
    counted = (enumerate(getattr(language, key), 1) for language in LANGUAGES.values())
    return {word: value for words in counted for value, forms in words for word in forms.split("|")}


# Where two languages share a word, the one that takes precedence gives its rank.
DIVISION_RANKS = {"§": RANKS["article"]} | {
    word: RANKS[division]
    for language in reversed(LANGUAGES.values())
    for division, words in language.divisions.items()
    for word in words
}
_ORDINALS = _values("ordinals")
_SPELLED = _values("numbers") | _ORDINALS | dict.fromkeys(entries("preliminary"), 0)
_AFTER_ORDINALS = frozenset(entries("after_ordinals"))

_WORD = r"[^\W\d_]+"
_AFTER_FIRST_PART = (
    # The other parts, as in "2.1.a" and "28-1".
    r"(?P<rest>(?:[.-]\d{1,3}|\.[A-Za-z](?![^\W\d_]))*)"
    # A suffix, as in "1A" and "1er".
    rf"(?:(?<=\d)(?:[A-Ca-c]|{any_of(entries('ordinal_suffixes'))})\b)?"
    # What closes the number: a bracket, a colon or a dash, a full stop, or only a space.
    r"(?P<close>[)\]°/]\.?|\.?\s?[:–—]|\.?\s?-(?= |$)|\.(?!\d)|(?= |$))\s*"
)
_CAPITALISED_WORD = rf"[A-Z{''.join(entries('capitals'))}][^\W\d_]{{2,14}}+"
_PLAIN_NUMBER = re.compile(
    # One or two words may come first if punctuation sets the number apart, as in "Step 2: " and "Rule Set 2.1".
    rf"(?:(?P<label>(?:{_CAPITALISED_WORD} ){{1,2}})(?=\d[\d.]* ?[:–—-] |\d+\.[\d ]))?"
    r"(?P<open>[(\[])?(?P<first>\d{1,3}|[IVXL]{1,6}|[ivx]{1,5}|[A-Za-z])" + _AFTER_FIRST_PART
)
_NUMBER_OF_DIVISION = re.compile(
    r"(?:[nN]°\s?|[LRD]\.? ?(?=\d{3}))?"  # "Article n° 2", and "Article L. 110-1" in French codes
    rf"(?P<open>[(\[])?(?P<first>(?!19\d\d|20\d\d)\d{{1,4}}|{_WORD})[׳']?" + _AFTER_FIRST_PART
)
_OPENING_WORD = re.compile(rf"(?P<word>§|{_WORD}(?:-{_WORD})?\.?) ?")
_NEXT_WORD = re.compile(rf"(?P<word>{_WORD})\W*")
_DIGITS_AND_DIVISION = re.compile(rf"(?P<digits>\d{{1,2}})\. (?P<word>(?i:{any_of(entries('after_digits'))}))\b\W*")
_ROMAN = re.compile(r"[IVXL]{1,6}|[ivx]{1,5}")
_MISREAD_ROMAN = re.compile(r"[IVXl]{2,6}")  # OCR takes I for l


def parse(text: str) -> Number | None:
    """The number that the text opens with. A lone `i`, `v` or `x` is Roman until `disambiguate` says otherwise."""
    if "①" <= text[:1] <= "⑳":
        return _circled_number(text)
    if not text.isascii() and (number := ideographs.parse(text)):
        return number
    if opening := _OPENING_WORD.match(text):
        word = opening["word"].lower()
        if word in DIVISION_RANKS:
            return _number_after_division(text, word, start=opening.end()) or _plain_number(text)
        if word in _ORDINALS:
            return _division_after_ordinal(text, word, start=opening.end()) or _plain_number(text)
        if text[0].islower() and word[1:2].isalpha() and word[1] not in ROMAN_OR_LETTER:
            return None  # most lines of prose end here
    elif match := _DIGITS_AND_DIVISION.match(text):
        return _division(match["word"].lower(), int(match["digits"]), end=match.end())
    return _plain_number(text)


def _circled_number(text: str) -> Number:
    value = ord(text[0]) - ord("①") + 1
    end = len(text) - len(text[1:].lstrip())
    return Number(word="", rank=NO_RANK, kind=Kind.DIGITS, values=(value,), bracketed=True, end=end)


def _number_after_division(text: str, word: str, start: int) -> Number | None:
    """Such as "Chapter 2" and "Título primero"."""
    match = _NUMBER_OF_DIVISION.match(text, start)
    return _number(match, word, DIVISION_RANKS[word]) if match else None


def _division_after_ordinal(text: str, ordinal: str, start: int) -> Number | None:
    """Such as "Second part"."""
    match = _NEXT_WORD.match(text, start)
    if not match or match["word"].lower() not in _AFTER_ORDINALS:
        return None
    return _division(match["word"].lower(), _ORDINALS[ordinal], end=match.end())


def _division(word: str, value: int, end: int) -> Number:
    rank = DIVISION_RANKS.get(word, RANKS["part"])
    return Number(word=word, rank=rank, kind=Kind.DIGITS, values=(value,), bracketed=False, end=end)


def _plain_number(text: str) -> Number | None:
    match = _PLAIN_NUMBER.match(text)
    if not match:
        return None
    label = (match["label"] or "").strip().lower()
    return _number(match, label, NO_RANK) if label or not _is_ordinary_text(match) else None


def _number(match: re.Match[str], word: str, rank: int) -> Number | None:
    first_part = _first_part(match["first"])
    if not first_part:
        return None
    kind, first_value = first_part
    return Number(
        word=word,
        rank=rank,
        kind=kind,
        values=(first_value, *_other_parts(match["rest"])),
        bracketed=bool(match["open"]) or match["close"].startswith(")"),
        end=match.end(),
    )


def _is_ordinary_text(match: re.Match[str]) -> bool:
    """Whether what looks like a number, with no word before it, is only the opening of a phrase."""
    text, end = match.string, match.end()
    first, rest, close = match["first"], match["rest"], match["close"].strip()
    next_character = text[end : end + 1]
    is_bare = not (close or rest)
    if is_bare and (next_character.islower() or first.islower()):
        return True  # "3 shares", "A fund"
    if not first.isalpha():
        return False
    is_initial = close == "." and next_character != "" and not text[end - 1].isspace()  # "J.Smith"
    is_abbreviation = rest[1:2].isalpha()  # "U.S. law"
    return is_initial or is_abbreviation


def _first_part(part: str) -> tuple[Kind, int] | None:
    """None for a word that is no number."""
    lower = part.lower()
    if part.isdecimal():
        return Kind.DIGITS, int(part)
    if len(part) == 1 and part.isascii() and lower not in ROMAN_OR_LETTER:
        return (Kind.UPPER_LETTER if part.isupper() else Kind.LOWER_LETTER), letter_value(part)
    if _ROMAN.fullmatch(part):
        return (Kind.UPPER_ROMAN if part.isupper() else Kind.LOWER_ROMAN), roman_value(part)
    if _MISREAD_ROMAN.fullmatch(part):
        return Kind.UPPER_ROMAN, roman_value(part.replace("l", "I"))
    return (Kind.DIGITS, _SPELLED[lower]) if lower in _SPELLED else None


def _other_parts(rest: str) -> list[int]:
    if not rest:
        return []
    values = [int(part) if part.isdigit() else letter_value(part) for part in re.split("[.-]", rest)[1:]]
    return [] if values == [0] else values  # "2.0" stands over "2.1", as "2" does
