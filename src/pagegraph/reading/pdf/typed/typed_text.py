"""Adds typed text to a page that has been read.

PDFium's text leaves annotations out. Its own remedy, flattening, loses the page's links and whatever the page
inherits. So each annotation's drawing is read apart, as a small page of its own.
"""

from __future__ import annotations

import io
import textwrap
from contextlib import closing
from dataclasses import replace

import numpy as np
import pikepdf
import pypdfium2 as pdfium

from pagegraph.document import Original, Page, Segment
from pagegraph.geometry import Affine, Box, shared_area
from pagegraph.reading import limits
from pagegraph.reading.pdf.coordinates import upright_frame
from pagegraph.reading.pdf.page_objects import read_objects
from pagegraph.reading.pdf.pdfium import locked_page, open_pdf
from pagegraph.reading.pdf.pictures.merging import from_shown
from pagegraph.reading.pdf.text_layer import read_text_layer
from pagegraph.reading.pdf.typed.annotations import Typed
from pagegraph.typography import UNKNOWN_FONT, Style

# How a viewer sets a value that has no drawing:
USUAL_SIZE = 12  # points
PADDING = 2  # points
ADVANCE, LINE_PITCH = 0.5, 1.15  # in font sizes

TOUCHING, SAME_PLACE = 0.2, 0.5  # shares of a box that lie in another
COVERED = 0.9  # the share of a segment that lies under something opaque
COVER_SIDE = 200  # pixels, of the picture that tells where a drawing is opaque

_BLACK, _WHITE = (0, 0, 0, 255), (255, 255, 255, 255)


def add_typed_text(page: Page, pdf: pdfium.PdfDocument, typed: list[Typed], unit: float) -> None:
    """`unit` is the points in one unit of the annotations' user space."""
    limits.check("annotations on a page", len(typed), limits.PAGE_SEGMENTS)
    with locked_page(pdf, page.number) as loaded:
        rotation = loaded.get_rotation()
        frame = upright_frame(loaded, rotation // 90)
    to_upright = from_shown(page)
    with open_pdf(Original(_drawings_as_pages(typed, rotation, unit))) as drawings:
        for number, item in enumerate(typed, 1):
            shown_area = Box(*(edge * unit for edge in item.area)).transformed(frame.from_user_space)
            area = shown_area.transformed(to_upright)
            drawn: list[Segment] = []
            if item.appearance is not None:
                with locked_page(drawings, number) as drawing:
                    _drop_covered(page, drawing, shown_area)
                    drawn = _drawn_text(drawing, shown_area, to_upright, item.value)
            # The drawing is preferred, since it has the value as it is formatted: $1,234.50 for 1234.5.
            segments = drawn or _typeset(item, area, unit)
            limits.check("segments on a page", len(page.segments) + len(segments), limits.PAGE_SEGMENTS)
            for segment in segments:
                if _share_inside(segment.box, Box(0, 0, page.width, page.height)) > 0:
                    _add(page, segment)


def _drawings_as_pages(typed: list[Typed], rotation: int, unit: float) -> bytes:
    name = pikepdf.Name.Drawing
    content = io.BytesIO()
    with pikepdf.new() as pdf:
        for item in typed:
            page = pdf.add_blank_page()
            if item.appearance is not None:
                placed = item.appearance.get_page_content_for_appearance(name, 0, forbidden_flags=0)
                drawing = pdf.copy_foreign(item.appearance.get_appearance_stream(pikepdf.Name.N))
                page.MediaBox = [edge * unit for edge in item.area]
                page.Rotate = rotation
                page.Resources = pikepdf.Dictionary(XObject=pikepdf.Dictionary(Drawing=drawing))
                page.Contents = pdf.make_stream(f"{unit:f} 0 0 {unit:f} 0 0 cm\n".encode() + placed)
        pdf.save(content, compress_streams=False, stream_decode_level=pikepdf.StreamDecodeLevel.none)
    return content.getvalue()


def _drawn_text(drawing: pdfium.PdfPage, shown_area: Box, to_upright: Affine, value: str) -> list[Segment]:
    layer = read_text_layer(drawing, read_objects(drawing), 1, {}, with_shapes=False, with_word_edges=True)
    if value and _garbles(layer, value):
        return []
    to_page = (1, 0, shown_area.left, 0, 1, shown_area.top)
    moved = []
    for segment in layer.segments:
        box = layer.shown(segment.box).transformed(to_page).transformed(to_upright)
        is_turned = (box.width > box.height) != (segment.box.width > segment.box.height)
        style = segment.style and replace(segment.style, sideways=segment.style.sideways != is_turned)
        moved.append(replace(segment, box=box, style=style))
    return moved


def _garbles(drawn: Page, value: str) -> bool:
    """Whether the drawing's font has no Unicode map, or lacks letters of the value."""
    letters = {character for character in value if character.isalpha() and not character.isascii()}
    lacking = letters.difference(*(segment.text for segment in drawn.segments))
    return bool(lacking or (drawn.marks and drawn.marks.unmapped))


def _typeset(item: Typed, area: Box, unit: float) -> list[Segment]:
    """The value's lines, about where a viewer would put them."""
    size = min(item.size * unit or USUAL_SIZE, area.height)
    width = max(area.width - 2 * PADDING, area.width / 2)
    if item.wraps:
        paragraphs = item.value.splitlines()
        columns = max(round(width / (ADVANCE * size)), 1)
        # The width of a line is a guess, so a word that seems too long is left whole.
        wrapper = textwrap.TextWrapper(columns, break_long_words=False, break_on_hyphens=False)
        lines = [line for paragraph in paragraphs for line in wrapper.wrap(paragraph)]
        top = area.top + min(PADDING, area.height - size)
    else:
        lines = [item.value]
        top = area.middle - size / 2
    pitch = min(LINE_PITCH * size, area.height / max(len(lines), 1))
    advance = area.width / item.cells if item.cells else ADVANCE * size
    style = Style(size=round(size, 1), font=UNKNOWN_FONT)
    segments = []
    for row, line in enumerate(lines):
        text = " ".join(line.split())[: limits.SEGMENT_CHARACTERS]
        length = min(advance * len(text), width)
        left = area.left + (area.width - width) / 2 + (width - length) * min(max(item.alignment, 0), 2) / 2
        box = Box(left, top + row * pitch, left + length, top + row * pitch + min(size, pitch))
        segments.append(Segment(text, box, style))
    return [segment for segment in segments if segment.text]


def _drop_covered(page: Page, drawing: pdfium.PdfPage, shown_area: Box) -> None:
    """A text box with a white ground is how a printed figure gets corrected."""
    under = [segment for segment in page.segments if _share_inside(page.shown(segment.box), shown_area) > COVERED]
    if not under or page.origin == "ocr":  # OCR saw the page with its annotations
        return
    zoom = COVER_SIDE / max(drawing.get_size())
    on_black, on_white = (_picture(drawing, zoom, ground) for ground in (_BLACK, _WHITE))
    is_opaque = on_black == on_white
    to_pixels = (zoom, 0, -zoom * shown_area.left, 0, zoom, -zoom * shown_area.top)
    for segment in under:
        left, top, right, bottom = (max(int(edge), 0) for edge in page.shown(segment.box).transformed(to_pixels))
        pixels = is_opaque[top : bottom + 1, left : right + 1]
        if pixels.size and pixels.mean() > COVERED:
            page.segments.remove(segment)


def _picture(drawing: pdfium.PdfPage, zoom: float, ground: tuple[int, int, int, int]) -> np.ndarray:
    with closing(drawing.render(zoom, fill_color=ground, grayscale=True)) as bitmap:
        return np.array(bitmap.to_numpy()).reshape(bitmap.height, bitmap.width)


def _add(page: Page, typed: Segment) -> None:
    """The page may have the text already: OCR reads annotations too, and some programs print a field under itself."""
    typed.box = Box(*(round(edge, 2) for edge in typed.box))
    touching = [segment for segment in page.segments if _share_inside(typed.box, segment.box) > TOUCHING]
    for segment in touching:
        lies_in_it = _share_inside(typed.box, segment.box) > SAME_PLACE
        fills_it = _share_inside(segment.box, typed.box) > SAME_PLACE
        if page.origin == "ocr" and lies_in_it and fills_it:
            segment.text, segment.confidence, segment.doubts = typed.text, 1.0, ()
            return
    is_there = _without_spaces(typed.text) in _without_spaces("".join(segment.text for segment in touching))
    if not (touching and is_there):
        page.segments.append(typed)


def _without_spaces(text: str) -> str:
    return "".join(text.split())


def _share_inside(box: Box, other: Box) -> float:
    shared = shared_area(box, other)
    return shared / (box.width * box.height) if shared else 0
