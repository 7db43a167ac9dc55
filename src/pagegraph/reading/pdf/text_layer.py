"""A PDF page's text layer as a page of styled segments, turned so that most of its text is upright."""

from __future__ import annotations

import numpy as np
import pypdfium2 as pdfium
import pypdfium2.raw as raw

from pagegraph.document import Page, Segment
from pagegraph.geometry import turn_right
from pagegraph.reading.pdf.coordinates import UprightFrame, transform_boxes, upright_frame
from pagegraph.reading.pdf.marks import read_links
from pagegraph.reading.pdf.page_objects import NO_FORM, PageObjects
from pagegraph.reading.pdf.segments import join_words
from pagegraph.reading.pdf.shapes import read_shapes
from pagegraph.reading.pdf.visible.content import drop_other_words, read_words_apart, remove_other_text
from pagegraph.reading.pdf.visible.hidden import Hidden
from pagegraph.reading.pdf.words import Words
from pagegraph.typography import Marks

MOST_OBJECTS = 6000  # past this a page is a drawing, whose strokes are no rules


def read_text_layer(
    page: pdfium.PdfPage,
    objects: PageObjects,
    number: int,
    tags: dict[int, int],
    *,
    with_shapes: bool,
    with_word_edges: bool,
) -> Page:
    """The caller holds PDFium's lock. `tags` has the heading level of each marked-content id that lies in a heading."""
    shown_turn = page.get_rotation() // 90
    hidden = remove_other_text(page, number, objects)
    words, turn = _upright_words(page, shown_turn, objects, hidden)
    frame = upright_frame(page, turn)
    if words:
        words = drop_other_words(words, frame, hidden)
    turns_to_shown = (shown_turn - turn) % 4
    marks = Marks(links=read_links(page, frame.from_user_space))
    layer = Page(
        number=number,
        width=frame.width,
        height=frame.height,
        origin="text",
        label=page.pdf.get_page_label(number - 1) or None,
        to_shown=turn_right(turns_to_shown, frame.width, frame.height) if turns_to_shown else None,
        marks=marks,
    )
    if words:
        joined = join_words(words, frame, _path_boxes(objects, frame), tags, with_word_edges)
        kept = [position for position, segment in enumerate(joined.segments) if _shows_on(layer, segment)]
        layer.segments = [joined.segments[position] for position in kept]
        marks.unmapped = np.flatnonzero(joined.unmapped[kept]).tolist()
        marks.hidden = hidden.is_scan or joined.mostly_invisible
        if with_shapes:
            marks.shapes = read_shapes(objects, frame.from_user_space)
    return layer


def _upright_words(
    page: pdfium.PdfPage, shown_turn: int, objects: PageObjects, hidden: Hidden
) -> tuple[Words | None, int]:
    """The page's words, and the rotation, in quarter turns, under which most of them are upright."""
    words = read_words_apart(page, objects, hidden)
    turn = words.main_turn if words else shown_turn
    if turn != shown_turn:
        # PDFium orders characters as the page is shown, which scrambles text that is shown sideways.
        page.set_rotation(90 * turn)
        words = read_words_apart(page, objects, hidden)
        page.set_rotation(90 * shown_turn)
    return words, turn


def _path_boxes(objects: PageObjects, frame: UprightFrame) -> np.ndarray:
    """The box of each of the page's own paths on the upright page: (paths, 4)."""
    on_page = objects.form == NO_FORM
    paths = objects.box[on_page & (objects.kind == raw.FPDF_PAGEOBJ_PATH)]
    if not len(paths) or np.count_nonzero(on_page) > MOST_OBJECTS:
        return np.zeros((0, 4))
    return transform_boxes(paths, frame.from_user_space)


def _shows_on(page: Page, segment: Segment) -> bool:
    box = segment.box
    return bool(segment.text) and box.right > 0 and box.left < page.width and 0 < box.middle < page.height
