"""A page's words spelt as a reader sees them, where PDFium's own spelling is in doubt."""

from __future__ import annotations

from itertools import zip_longest
from typing import NamedTuple

import numpy as np

from pagegraph.bidi import has_right_to_left
from pagegraph.reading.pdf import calls
from pagegraph.reading.pdf.spelling.accents import compose_accents
from pagegraph.reading.pdf.spelling.doubtful import doubtful_lines
from pagegraph.reading.pdf.spelling.glyphs import Line, PlacedWords, cut, read_glyphs, without_spaces
from pagegraph.reading.pdf.spelling.ligatures import without_ligature_spaces
from pagegraph.reading.pdf.spelling.right_to_left import sort_as_seen
from pagegraph.reading.pdf.spelling.spacing import mend_spaces

NARROWEST_HYPHEN = 0.1  # font sizes; a soft hyphen that is narrower is not drawn

_SOFT_HYPHEN = "\N{SOFT HYPHEN}"


class Spelling(NamedTuple):
    """Each array has one value a word."""

    text: str
    start: np.ndarray  # the word is text[start:end]
    end: np.ndarray
    first: np.ndarray  # the positions of its first and its last glyph among PDFium's characters
    last: np.ndarray


_Word = tuple[str, int, int]  # its text, `first` and `last`; a named tuple is slow to make for every word of a page


def mend(handle: int, text: str, codes: np.ndarray, words: PlacedWords) -> Spelling | None:
    """`codes` are those of the text's characters. None if nothing needs mending."""
    doubtful = doubtful_lines(handle, codes, words)
    if not doubtful:
        return None
    lines = compose_accents(read_glyphs(handle, text, words, doubtful))
    mended = [_words_of(_mend_line(handle, line)) for line in lines]
    if mended == [_unchanged(text, words, line) for line in doubtful]:
        return None
    page = _unchanged(text, words, range(len(words.start)))
    # From the end, so that the positions of the lines still to come stay right.
    for line, new in zip(reversed(doubtful), reversed(mended), strict=True):
        page[line.start : line.stop] = new
    return _spelling(page) if page else None


def _unchanged(text: str, words: PlacedWords, chosen: range) -> list[_Word]:
    span = slice(chosen.start, chosen.stop)
    starts, ends = words.start[span].tolist(), words.end[span].tolist()
    return [(text[start:end], start, end - 1) for start, end in zip(starts, ends, strict=True)]


def _mend_line(handle: int, line: Line) -> Line:
    text = "".join([glyph.text for glyph in line])
    if _SOFT_HYPHEN in text:
        line = _without_soft_hyphens(line)
    if has_right_to_left(text):
        _mark_unmapped(handle, line)
        line = sort_as_seen(line)
    line = without_spaces(without_ligature_spaces(line))
    mend_spaces(line)
    return line


def _mark_unmapped(handle: int, line: Line) -> None:
    """Arabic fonts have shapes that some files give no Unicode. Their numbers would pass for Greek or Latin letters."""
    for glyph in line:
        if not glyph.text.isascii() and calls.char_unmapped(handle, glyph.position) == 1:
            glyph.text = "\N{REPLACEMENT CHARACTER}"


def _without_soft_hyphens(line: Line) -> Line:
    """Some files have them wherever a word may break. Others give that code to the hyphen that they draw."""
    for glyph, following in zip_longest(line, line[1:]):
        if _SOFT_HYPHEN in glyph.text:
            advance = (following.left if following else glyph.right) - glyph.left
            is_drawn = glyph.text == _SOFT_HYPHEN and advance > NARROWEST_HYPHEN * glyph.size
            glyph.text = glyph.text.replace(_SOFT_HYPHEN, "-" if is_drawn else "")
    return [glyph for glyph in line if glyph.text]


def _words_of(line: Line) -> list[_Word]:
    words = cut(line, lambda glyph: glyph.opens_word and not glyph.tied)
    return [_word(glyphs) for glyphs in words if glyphs]


def _word(glyphs: Line) -> _Word:
    text = "".join([f" {glyph.text}" if glyph.tied else glyph.text for glyph in glyphs])
    first, last = glyphs[0], glyphs[-1]
    if first.mirrored and last.mirrored:
        first, last = last, first  # a word reaches from the origin of its first glyph to the far side of its last
    return text, first.position, last.last_position


def _spelling(words: list[_Word]) -> Spelling:
    texts, first, last = zip(*words, strict=True)
    lengths = np.array(list(map(len, texts)))
    end = np.cumsum(lengths + 1) - 1
    return Spelling(text=" ".join(texts), start=end - lengths, end=end, first=np.array(first), last=np.array(last))
