"""Which of a page's fonts may have a wrong or missing Unicode map, told without OCR. Mostly there are none."""

from __future__ import annotations

import re
from collections import defaultdict
from contextlib import closing
from enum import IntEnum
from functools import lru_cache
from itertools import groupby
from typing import NamedTuple

import numpy as np
import pypdfium2 as pdfium
import pypdfium2.raw as raw

from pagegraph.document import Page, Segment
from pagegraph.geometry import shared_area
from pagegraph.reading.pdf import boxes, calls
from pagegraph.reading.pdf.fonts import face_of
from pagegraph.reading.pdf.page_objects import PageObjects
from pagegraph.reading.pdf.soundness import text_signs
from pagegraph.reading.pdf.soundness.letter_shapes import Shapes, StatedShapes, drawn_shapes
from pagegraph.reading.pdf.soundness.runs import Characters, Run

# Bullets and formulas often lack a Unicode map. A font is judged only if it spells out something like a word.
SHORTEST_WORD = 4  # characters
WORD_PROPORTIONS = 2.5  # its length over its height

DISPLAY_SIZE = 1.05  # over the page's usual size
COMMON_SHARE = 0.5  # of the page's characters

_SIGN_FONT = re.compile(
    r"math|symbol|ding|awesome|icon|barcode|^(?:CM(?:MI|B?SY|EX)|MS[AB]M|[tp]x(?:mi|sy|ex))", re.IGNORECASE
)


class _Doubt(IntEnum):
    NONE = 0
    SOME = 1
    SURE = 2


class _Texts(NamedTuple):
    """One row for each of the page's text objects, in the order of drawing."""

    font: np.ndarray
    box: np.ndarray


class DoubtfulFont(NamedTuple):
    runs: list[Run]
    is_surely_wrong: bool  # as far as can be told without OCR


class Doubts(NamedTuple):
    fonts: list[DoubtfulFont]
    runs: list[Run]  # of the whole page
    scraps: list[Run]  # in fonts without a map that have too little text to be judged


def find_doubts(page: pdfium.PdfPage, objects: PageObjects, layer: Page, stated_shapes: StatedShapes) -> Doubts | None:
    """The caller holds PDFium's lock."""
    rows = objects.rows_of(raw.FPDF_PAGEOBJ_TEXT)
    texts = _Texts(objects.ask(calls.object_font, rows), objects.box[rows])
    shapes = {font: stated_shapes.of(font) for font in dict.fromkeys(texts.font.tolist())}
    suspects = _suspects(texts, layer, shapes)
    if not suspects:
        return None
    with closing(page.get_textpage()) as text_page:
        characters = Characters(text_page)
        if not any(_doubt_about(characters, font, shapes[font]) for font in suspects):
            return None
        doubts = {font: _doubt_about(characters, font, stated) for font, stated in shapes.items()}
        runs = [run for run in characters.runs(layer) if _is_content(run, layer)]
        unmapped = {font for font in shapes if _lacks_map(characters, font)}
    fonts = [
        DoubtfulFont([run for run in runs if run.font == font], is_surely_wrong=doubt is _Doubt.SURE)
        for font, doubt in doubts.items()
        if doubt
    ]
    with_words = [font for font in fonts if any(_is_word(run) for run in font.runs)]
    judged = {font.runs[0].font for font in with_words}
    scraps = [run for run in runs if run.font in unmapped - judged]
    return Doubts(with_words, runs, scraps) if with_words else None


def may_change_outline(doubts: Doubts) -> bool:
    """A font that is only a little doubtful, and is plain and rare on its page, is nearly always that of some code."""
    characters = [len(run.text) for run in doubts.runs]
    usual_size = np.median(np.repeat([run.style.size for run in doubts.runs], characters))
    for font in doubts.fonts:
        stands_out = any(run.style.bold or run.style.size > DISPLAY_SIZE * usual_size for run in font.runs)
        is_common = sum(len(run.text) for run in font.runs) > COMMON_SHARE * sum(characters)
        if font.is_surely_wrong or stands_out or is_common:
            return True
    return False


def _suspects(texts: _Texts, layer: Page, shapes: dict[int, Shapes]) -> list[int]:
    """The fonts that are worth a closer look. Every page is asked this, so it must be quick."""
    if _has_odd_text(layer):
        return list(shapes)  # a segment does not tell all the fonts that it holds
    odd_fonts = (font for font, stated in shapes.items() if stated in (Shapes.MISFIT, Shapes.NO_LATIN))
    return [font for font in odd_fonts if not _is_for_signs(face_of(font).family) and _draws_words(texts, font)]


def _has_odd_text(layer: Page) -> bool:
    by_face: dict[tuple[str, bool, bool], list[Segment]] = defaultdict(list)
    for segment in layer.segments:
        if style := segment.style:
            by_face[style.font, style.bold, style.italic].append(segment)
    in_letters = (segments for (family, _, _), segments in by_face.items() if not _is_for_signs(family))
    if any(text_signs.looks_garbled(text_signs.sample_text(segments)) for segments in in_letters):
        return True
    unmapped = [layer.segments[position] for position in layer.marks.unmapped] if layer.marks else []
    words = [segment for segment in unmapped if len(segment.text.replace(" ", "")) >= SHORTEST_WORD]
    return bool(words) and not text_signs.is_prose(text_signs.sample_text(words))


@lru_cache(maxsize=1024)
def _is_for_signs(family: str) -> bool:
    return bool(_SIGN_FONT.search(family))


def _draws_words(texts: _Texts, font: int) -> bool:
    """Whether text objects of the font, one after another, are as long as a word."""
    is_own = texts.font == font
    width, height = boxes.sides(texts.box[is_own]).T
    stretch = np.cumsum(~is_own)[is_own]
    length = np.bincount(stretch, np.maximum(width, height)).max()
    return bool(length > WORD_PROPORTIONS * np.minimum(width, height).max() > 0)


def _doubt_about(characters: Characters, font: int, stated: Shapes) -> _Doubt:
    text = characters.text_in(font)
    if max(map(len, text.split(" "))) < SHORTEST_WORD or _is_for_signs(face_of(font).family):
        return _Doubt.NONE
    if text_signs.has_wrong_alphabet(text):
        return _Doubt.SURE
    is_unmapped, is_garbled = characters.is_unmapped(font), text_signs.looks_garbled(text)
    if not is_unmapped and (text_signs.is_in_other_script(text) or (stated is Shapes.FIT and not is_garbled)):
        return _Doubt.NONE
    drawn = drawn_shapes(characters.letter_measures(font))
    if drawn is not Shapes.UNTELLING:
        # Old TeX fonts have no map, and listings look garbled, but their letters are right all the same.
        return _Doubt.SURE if drawn is Shapes.MISFIT else _Doubt.NONE
    has_odd_map = (is_unmapped or stated is Shapes.MISFIT) and not text_signs.is_prose(text)
    if is_garbled and has_odd_map:
        return _Doubt.SURE
    return _Doubt.SOME if is_garbled or has_odd_map else _Doubt.NONE


def _lacks_map(characters: Characters, font: int) -> bool:
    is_for_letters = not _is_for_signs(face_of(font).family)
    return is_for_letters and characters.is_unmapped(font) and not text_signs.is_prose(characters.text_in(font))


def _is_word(run: Run) -> bool:
    """A row of one sign is a rule or a leader."""
    return len([sign for sign, _ in groupby(run.text.replace(" ", ""))]) >= SHORTEST_WORD - 1


def _is_content(run: Run, layer: Page) -> bool:
    """The layer leaves out what a reader does not see, but also codes that are no printable characters."""
    box = run.box
    if max(run.text) <= " ":
        return box.right > 0 and box.left < layer.width and 0 < box.middle < layer.height
    return any(shared_area(box, segment.box) for segment in layer.segments)
