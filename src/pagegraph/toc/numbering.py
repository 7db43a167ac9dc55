"""The numbers in front of headings, such as `2.1`, `(b)`, `IV.` and `Sec. 28-1`, and their series."""

from __future__ import annotations

import re
from collections.abc import Hashable, Sequence
from enum import IntEnum
from typing import NamedTuple

# Words for divisions, by how high such a division usually stands.
_DIVISIONS = {
    5: "book|livre|volume|tome",
    4: "part|partie|parte|title|titre",
    3: "chapter|chapitre|capítulo|appendix|annexe?|anexo|appendice|schedule|supplement|addendum|attachment",
    2: r"section|sec\.|item",
    1: r"sous-section|subsection|article|art\.|note|rule|clause|paragraphe?|§",
}
_RANKS = [(re.compile(words), rank) for rank, words in _DIVISIONS.items()]
_SPELLED = {
    word: value
    for words in ("one two three four five six seven eight nine ten", "premier deux trois quatre cinq")
    for value, word in enumerate(words.split(), 1)
}
_ORDINAL = "(?i:first|second|third|premi[eè]re?|deuxi[eè]me|seconde|troisi[eè]me|quatri[eè]me|cinqui[eè]me)"
_NUMBER = re.compile(
    rf"(?:(?P<division>(?i:{'|'.join(_DIVISIONS.values())})) ?(?:[nN]°\s?)?"
    r"|(?P<label>(?:[A-ZÉ][^\W\d_]{2,14} ){1,2})(?=\d[\d.]* ?[:–—-] |\d+\.[\d ]))?"
    r"(?P<open>[(\[])?"
    rf"(?P<first>\d{{1,3}}|[IVXL]{{1,6}}|[ivx]{{1,5}}|[A-Za-z]|(?<= )(?ai:{'|'.join(_SPELLED)}))"
    r"(?P<rest>(?:[.-]\d{1,3}|\.[A-Za-z](?![^\W\d_]))*)(?P<suffix>(?<=\d)(?:[A-Ca-c]|er)\b)?"
    r"(?P<close>[)\]°/]\.?|\.?\s?[:–—]|\.?\s?-(?= )|\.(?!\d)|(?= |$))\s*"
)
_ORDINAL_DIVISION = re.compile(rf"{_ORDINAL} (?i:part|partie|chapitre|section)\W*")
_ROMAN_DIGITS = {"i": 1, "v": 5, "x": 10, "l": 50}


class Kind(IntEnum):
    DIGITS = 1
    UPPER_ROMAN = 2
    UPPER_LETTER = 3
    LOWER_LETTER = 4
    LOWER_ROMAN = 5


class Number(NamedTuple):
    word: str  # in lower case, such as "chapter"; may be empty
    rank: int  # of the word; 0 if it names no division
    kind: Kind
    values: tuple[int, ...]
    closer: str  # what follows: ".", ")", "()" for brackets on both sides, "-" for any dash or colon, or ""
    end: int  # where the title's own words start

    @property
    def form(self) -> tuple[str, Kind, int, bool]:
        """What the members of one series share."""
        return self.word, self.kind, len(self.values), ")" in self.closer


def parse(text: str) -> Number | None:
    """The number that the text opens with. A lone `i`, `v` or `x` is Roman until `settled` says otherwise."""
    if "①" <= text[:1] <= "⑳":
        return Number("", 0, Kind.DIGITS, (ord(text[0]) - ord("①") + 1,), "()", len(text) - len(text[1:].lstrip()))
    found = _NUMBER.match(text)
    if not found:
        ordinal = _ORDINAL_DIVISION.match(text)
        return Number("part", 4, Kind.DIGITS, (0,), "", ordinal.end()) if ordinal else None
    division, label, opener, first, rest, _, close = found.groups()
    word, after, close = (division or label or "").strip().lower(), text[found.end() : found.end() + 1], close.strip()
    bare = not (word or close or rest)
    if bare and (after.islower() or first.islower()):
        return None  # "3 shares", "A fund"
    if division and found.end("division") == found.start("first") and first.isalpha():
        return None  # "Notes", "Parts"
    if first.isalpha() and after and not text[found.end() - 1].isspace() and close == "." and not word:
        return None  # "J.Smith"
    if first.isalpha() and rest[1:2].isalpha() and not word:
        return None  # "U.S. law"
    lower = first.lower()
    if first.isdigit() or lower in _SPELLED:
        kind, value = Kind.DIGITS, _SPELLED.get(lower) or int(first)
    elif len(first) > 1 or lower in "ivx":
        kind, value = Kind.UPPER_ROMAN if first.isupper() else Kind.LOWER_ROMAN, roman_value(lower)
    else:
        kind, value = Kind.UPPER_LETTER if first.isupper() else Kind.LOWER_LETTER, _letter_value(lower)
    others = [int(part) if part.isdigit() else _letter_value(part) for part in re.split("[.-]", rest)[1:]]
    if others == [0]:  # "2.0" stands over "2.1"
        others = []
    rank = next((rank for words, rank in _RANKS if words.fullmatch(word)), 0) if division else 0
    closer = "()" if opener else close[:1] if close[:1] in ".)" else "-"
    return Number(word, rank, kind, (value, *others), closer, found.end())


def roman_value(numeral: str) -> int:
    digits = [_ROMAN_DIGITS[letter] for letter in numeral.lower()]
    return sum(-digit if digit < later else digit for digit, later in zip(digits, [*digits[1:], 0], strict=True))


def _letter_value(letter: str) -> int:
    return ord(letter.lower()) - ord("a") + 1


def settled(numbers: Sequence[Number | None]) -> list[Number | None]:
    """The same numbers, with `i` after `h` read as a letter, and `v` and `x` likewise."""
    as_letter = {Kind.UPPER_ROMAN: Kind.UPPER_LETTER, Kind.LOWER_ROMAN: Kind.LOWER_LETTER}
    letters = {roman_value(letter): _letter_value(letter) for letter in "ivx"}
    latest: dict[Hashable, int] = {}
    result = []
    for number in numbers:
        if number and number.kind in as_letter and number.values[0] in letters:
            letter = number._replace(
                kind=as_letter[number.kind], values=(letters[number.values[0]], *number.values[1:])
            )
            if latest.get(letter.form) == letter.values[0] - 1:
                number = letter
        if number:
            latest[number.form] = number.values[0]
        result.append(number)
    return result


class Series(NamedTuple):
    """For each item, the position of another, or -1."""

    previous: list[int]  # 2.2 for 2.3
    following: list[int]  # 2.4 for 2.3
    parent: list[int]  # 2 for 2.3


def series(numbers: Sequence[Number | None], groups: Sequence[Hashable]) -> Series:
    """Link the numbers. One follows another only within a group, such as a look."""
    previous, following, parent = ([-1] * len(numbers) for _ in range(3))
    latest: dict[Hashable, int] = {}
    by_values: dict[tuple[int, ...], int] = {}
    for position, (number, group) in enumerate(zip(numbers, groups, strict=True)):
        if not number:
            continue
        form, stem, last = number.form, number.values[:-1], number.values[-1]
        before = latest.pop((group, form, stem, last - 1), -1)
        if before >= 0:
            previous[position], following[before] = before, position
        parent[position] = by_values.get(stem, -1)
        latest[group, form, stem, last] = by_values[number.values] = position
    return Series(previous, following, parent)
