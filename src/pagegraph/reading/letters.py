"""From the recogniser's columns to text."""

from __future__ import annotations

import re
import unicodedata
from collections.abc import Iterable
from typing import NamedTuple

import numpy as np

SPACE_CHANCE = 0.15  # the network is shy of spaces, so a lesser chance than the blank's will do
RIVAL_CHANCE = 0.01
SURE_ACCENT = 0.95

CHINESE = re.compile("[\u3040-\u9fff]")
_ACCENTED = re.compile("[À-ÖØ-öø-ɏḀ-ỿ]")
_FULL_WIDTH = re.compile("[\uff01-\uff5e]")
_LOOKALIKES = {"1": "lIi", "I": "l", "0": "OoDCQ", "5": "S", "8": "B", "2": "Z", "6": "G"}
_PAIRS = {frozenset((one, other)) for one, others in _LOOKALIKES.items() for other in others}


class Letter(NamedTuple):
    text: str
    chance: float
    rival: str  # the next likeliest, if it has a chance
    rival_chance: float


class Reading(NamedTuple):
    text: str
    confidence: float
    plain: str  # the text without the accents that may be specks


def decoded(chances: np.ndarray, numbers: np.ndarray, symbols: list[str]) -> Reading:
    """Greedy CTC over the two likeliest symbols of each column, (columns, 2)."""
    letters = _letters(chances, numbers, symbols)
    chosen = [_fitting(letters, position) for position in range(len(letters))]
    plain = (
        _ACCENTED.sub(_unaccented, text) if letter.chance < SURE_ACCENT else text
        for text, letter in zip(chosen, letters, strict=True)
    )
    inked = [letter.chance for letter in letters if not letter.text.isspace()]
    return Reading(_joined(chosen), sum(inked) / max(len(inked), 1), _joined(plain))


def uses_accents(readings: Iterable[Reading]) -> bool:
    """On a page without one sure accent, the doubtful ones are specks and pen marks."""
    return any(_ACCENTED.search(reading.plain) for reading in readings)


def _unaccented(letter: re.Match[str]) -> str:
    return unicodedata.normalize("NFD", letter[0])[0]


def _joined(letters: Iterable[str]) -> str:
    text = " ".join("".join(letters).split())
    return text if CHINESE.search(text) else _FULL_WIDTH.sub(lambda sign: unicodedata.normalize("NFKC", sign[0]), text)


def _letters(chances: np.ndarray, numbers: np.ndarray, symbols: list[str]) -> list[Letter]:
    spaced = (numbers[:, 0] == 0) & (numbers[:, 1] == len(symbols) - 1) & (chances[:, 1] > SPACE_CHANCE)
    best = np.where(spaced, numbers[:, 1], numbers[:, 0])
    letters: list[Letter] = []
    before = 0
    for number, rival, (chance, rival_chance) in zip(
        best.tolist(), numbers[:, 1].tolist(), chances.tolist(), strict=True
    ):
        letter = Letter(symbols[number], chance, symbols[rival] if rival_chance > RIVAL_CHANCE else "", rival_chance)
        if number and number != before:
            letters.append(letter)
        elif number and chance > letters[-1].chance:  # a symbol that lasts several columns is judged by its best
            letters[-1] = letter
        before = number
    return letters


def _fitting(letters: list[Letter], position: int) -> str:
    """Of two lookalikes, the one of the same kind as its neighbours: Jln, not J1n, and 6.00, not 6.O0."""
    letter = letters[position]
    if frozenset((letter.text, letter.rival)) not in _PAIRS:
        return letter.text
    before = "".join(_kind(other.text) for other in letters[max(0, position - 2) : position]).rjust(2)
    after = "".join(_kind(other.text) for other in letters[position + 1 : position + 3]).ljust(2)
    patterns = {"a": r".[aA]_a.|aa_[ .].", "A": r".A_A.", "9": r".9_9.|9\._9.|.9_\.9|\.9_ ."}
    fits = re.fullmatch(patterns.get(_kind(letter.rival), ""), f"{before}_{after}")
    return letter.rival if fits else letter.text


def _kind(text: str) -> str:
    return (
        "9" if text.isdigit() else "a" if text.islower() else "A" if text.isupper() else "." if text in ".,/:-" else " "
    )
