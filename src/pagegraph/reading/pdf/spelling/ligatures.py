"""Spaces that a file draws inside a word, after a ligature.

InDesign fills out a ligature with a space for each letter after the first. These lie under the ligature, and the
next letter stands right against it.
"""

from __future__ import annotations

import numpy as np

from pagegraph.reading.pdf.spelling.glyphs import Glyph, Line, PlacedWords, character_origins, gap

TOUCHING = 0.06  # font sizes; a narrower gap or advance leaves no room for a space
BODY_SHARE = 0.7  # of a ligature's width; the rest may be the hook of an f, which hangs over a real space
MOST_LETTERS = 3


def ends_in_touching_ligature(handle: int, words: PlacedWords) -> np.ndarray:
    """Whether each word ends in a ligature that leaves no room before the next word."""
    touches = words.left[1:] - words.right[:-1] < TOUCHING * words.size[1:]
    goes_on = words.left[1:] > words.left[:-1]
    chosen = (touches & goes_on & (words.lengths[:-1] > 1)).nonzero()[0]
    found = np.zeros(len(words.start), bool)
    if len(chosen):
        # PDFium spells a ligature out, and gives its letters one origin.
        last, before_last = (character_origins(handle, (words.end[chosen] - back).tolist()) for back in (1, 2))
        found[chosen] = (last == before_last).all(axis=1)
    return found


def without_ligature_spaces(line: Line) -> Line:
    kept: Line = []
    spaces: Line = []
    for glyph in line:
        if glyph.text == " ":
            spaces.append(glyph)
            continue
        if kept and spaces and _take_no_room(kept[-1], spaces, glyph):
            glyph.opens_word = False
        else:
            kept += spaces
        kept.append(glyph)
        spaces = []
    return kept + spaces


def _take_no_room(before: Glyph, spaces: Line, after: Glyph) -> bool:
    if not _is_ligature(before) or after.left < before.middle or gap(before, after) >= TOUCHING:
        return False
    lie_under = spaces[-1].left < before.left + BODY_SHARE * (before.right - before.left)
    return lie_under or after.left - spaces[0].left < TOUCHING * after.size


def _is_ligature(glyph: Glyph) -> bool:
    return 1 < len(glyph.text) <= MOST_LETTERS and glyph.text.isascii() and glyph.text.isalpha()
