"""Lines of a text layer, glyph by glyph. This is slow, so it is done only for the lines that may need mending.

Positions are in points, on the page turned so that the line runs from left to right. The y axis points up.
"""

from __future__ import annotations

import unicodedata
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from itertools import compress, count, islice, pairwise
from typing import NamedTuple

import numpy as np
import pypdfium2.raw as raw

from pagegraph.reading.pdf import calls

WORD_SPACE = 0.15  # font sizes; a wider gap parts two words of ordinary text
SAME_WIDTH = 0.01  # points

_REPLACEMENT_CHARACTER = 0xFFFD

_count_characters = calls.bind(raw.FPDFText_CountChars, calls.INT, calls.POINTER)
_text = calls.bind(raw.FPDFText_GetText, calls.INT, calls.POINTER, calls.INT, calls.INT, calls.POINTER)


class PlacedWords(NamedTuple):
    """The words as PDFium parts them, one value a word. `Words` explains most of the fields."""

    start: np.ndarray
    end: np.ndarray
    lengths: np.ndarray
    left: np.ndarray
    right: np.ndarray
    baseline: np.ndarray
    size: np.ndarray
    turn: np.ndarray
    bold: np.ndarray
    objects: np.ndarray


@dataclass(slots=True)
class Glyph:
    text: str  # several characters for a ligature, or for a letter with its marks
    position: int  # among PDFium's characters
    last_position: int  # that of its last character
    left: float
    right: float
    baseline: float
    size: float
    turn: int
    mirrored: bool  # its origin is at its right edge
    opens_word: bool = False
    after_space: bool = False  # a space that the file draws, and not one that PDFium infers from a gap
    gap_before: float = 0.0  # in font sizes; `mend_spaces` measures it
    tied: bool = False  # to the word before it, so that the two stay in one segment however wide the gap

    @property
    def middle(self) -> float:
        return (self.left + self.right) / 2


Line = list[Glyph]


def gap(before: Glyph, after: Glyph) -> float:
    """In font sizes."""
    return (after.left - before.right) / max(before.size, after.size)


def cut(glyphs: Line, opens_piece: Callable[[Glyph], bool]) -> list[Line]:
    cuts = compress(count(1), map(opens_piece, glyphs[1:]))
    return [glyphs[start:stop] for start, stop in pairwise((0, *cuts, len(glyphs)))]


def is_mark(text: str) -> bool:
    """Whether the text opens with a character that combines with the one before it."""
    return unicodedata.category(text[0]) == "Mn"


def upright(points: np.ndarray, turn: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """The x and the y of each of the (points, 2), on the page as it lies under that point's turn."""
    x, y = points.T
    if not np.count_nonzero(turn):
        return x, y
    return np.choose(turn, (x, y, -x, -y)), np.choose(turn, (y, -x, -y, x))


def box_edges(boxes: np.ndarray, turn: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Where each of the (boxes, 4) starts and ends in the direction of writing."""
    one, opposite = upright(boxes[:, :2], turn)[0], upright(boxes[:, 2:], turn)[0]
    return np.minimum(one, opposite), np.maximum(one, opposite)


def character_codes(handle: int) -> np.ndarray:
    """One code for each of PDFium's character positions."""
    length = max(_count_characters(handle), 0)
    utf16 = np.zeros(2 * length + 1, np.uint16)
    if _text(handle, 0, length, utf16.ctypes.data) == length + 1:  # with the closing zero
        return utf16[:length].astype(np.uint32)
    # The text leaves out control characters, which would shift every position after them.
    codes = np.array(calls.call_each(calls.char_code, handle, range(length)), np.uint32)
    return np.minimum(codes, _REPLACEMENT_CHARACTER)


def character_boxes(handle: int, positions: list[int]) -> np.ndarray:
    """(characters, 4): two corners of each character's advance and its ink together."""
    boxes = np.zeros((len(positions), 4), np.float32)
    return calls.fill_rows(calls.char_box, boxes, positions, owner=handle, pointers=1)


def character_origins(handle: int, positions: list[int]) -> np.ndarray:
    """(characters, 2): where the baseline of each character starts."""
    return calls.fill_rows(calls.char_origin, np.zeros((len(positions), 2)), positions, owner=handle, pointers=2)


def positions_within(start: np.ndarray, lengths: np.ndarray) -> np.ndarray:
    """All the positions of some stretches of text, one stretch after another."""
    ends = lengths.cumsum()
    return (start + lengths - ends).repeat(lengths) + np.arange(lengths.sum())


def read_glyphs(handle: int, text: str, words: PlacedWords, lines: list[range]) -> list[Line]:
    """The glyphs of each line's words in PDFium's order. The spaces that the file draws are glyphs of their own."""
    starts, ends = words.start[[line[0] for line in lines]], words.end[[line[-1] for line in lines]]
    positions = positions_within(starts, ends - starts)
    word = words.start.searchsorted(positions, side="right") - 1
    turn, listed = words.turn[word], positions.tolist()
    origin, baseline = upright(character_origins(handle, listed), turn)
    box_left, right = box_edges(character_boxes(handle, listed), turn)
    mirrored = origin > (box_left + right) / 2
    left = np.where(mirrored, box_left, np.maximum(origin, box_left))  # ink may hang over to the left of the origin
    opens_word = positions == words.start[word]
    columns = (left, right, baseline, words.size[word], turn, mirrored, opens_word)
    characters = map(Glyph, map(text.__getitem__, listed), listed, listed, *(column.tolist() for column in columns))

    # PDFium gives each character of a ligature, or of an /ActualText, the same origin and the same width.
    width = right - box_left
    repeats_place = np.append(False, (origin[1:] == origin[:-1]) & (np.abs(width[1:] - width[:-1]) < SAME_WIDTH))
    marked = zip(characters, repeats_place.tolist(), strict=True)
    return [_glyphs_of(handle, islice(marked, length)) for length in (ends - starts).tolist()]


def _glyphs_of(handle: int, characters: Iterable[tuple[Glyph, bool]]) -> Line:
    """Each character comes with whether it lies in the place of the one before."""
    glyphs: Line = []
    for character, is_repeat in characters:
        if character.text == " " and character.left == character.right:
            continue  # PDFium inferred it from a gap
        if is_repeat and glyphs and _are_one_glyph(handle, glyphs[-1], character):
            _extend(glyphs[-1], character)
        else:
            glyphs.append(character)
    return glyphs


def without_spaces(line: Line) -> Line:
    """The line with each space noted on the glyph after it."""
    for before, glyph in pairwise(line):
        if before.text.isspace():
            glyph.opens_word = glyph.after_space = True
    return [glyph for glyph in line if not glyph.text.isspace()]


def _are_one_glyph(handle: int, glyph: Glyph, character: Glyph) -> bool:
    if _may_lie_over_another(glyph.text) or _may_lie_over_another(character.text):
        return False
    return bool(calls.char_object(handle, glyph.position) == calls.char_object(handle, character.position))


def _may_lie_over_another(text: str) -> bool:
    """An accent does, and so does a space whose advance is taken back."""
    return text.isspace() or text == "~" or unicodedata.category(text[0]) in ("Sk", "Lm")


def _extend(glyph: Glyph, character: Glyph) -> None:
    # The characters of an /ActualText share out the glyph's box, from the right if they are read from there.
    lies_left = character.middle < glyph.left
    glyph.text = character.text + glyph.text if lies_left else glyph.text + character.text
    glyph.last_position = character.position
    glyph.left = min(glyph.left, character.left)
    glyph.right = max(glyph.right, character.right)
