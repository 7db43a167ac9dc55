"""One page of a PDF: from its text layer where that is sound, and by OCR where it is wrong or lacks something."""

from __future__ import annotations

from dataclasses import replace

import numpy as np
import pypdfium2 as pdfium
import pypdfium2.raw as raw

from pagegraph.document import Page
from pagegraph.geometry import IDENTITY, Box
from pagegraph.reading import limits
from pagegraph.reading.ocr import Figures, OcrOptions, recognise_page
from pagegraph.reading.pdf.drawing import Drawing, draw
from pagegraph.reading.pdf.page_objects import PageObjects, read_objects
from pagegraph.reading.pdf.pdfium import locked_page
from pagegraph.reading.pdf.pictures import documents, typeset_files
from pagegraph.reading.pdf.pictures.documents import Pictures
from pagegraph.reading.pdf.pictures.merging import merged
from pagegraph.reading.pdf.soundness import text_signs
from pagegraph.reading.pdf.soundness.cut_lines import cuts_lines
from pagegraph.reading.pdf.soundness.doubtful_fonts import Doubts, find_doubts, may_change_outline
from pagegraph.reading.pdf.soundness.letter_shapes import StatedShapes
from pagegraph.reading.pdf.text_layer import read_text_layer
from pagegraph.reading.pdf.visible.pixels import LEAST_STROKE_CONTRAST

UNREAD_PICTURE = "text in a picture was not read, because of --ocr never"
UNREAD_FIGURE = "a large picture beside the text is full of print, which only --ocr always reads"
UNREAD_FONT = "a font has a wrong Unicode map, and its text was not read by OCR, because of --ocr never"

FEWEST_PICTURE_LINES = 3  # what OCR finds in a pattern or a logo is no document


def read_page(
    pdf: pdfium.PdfDocument, number: int, tags: dict[int, int], ocr: OcrOptions, shapes: StatedShapes
) -> Page:
    with locked_page(pdf, number) as page:
        objects = read_objects(page)
        for_tables = ocr.styles and not ocr.only_titles
        layer = read_text_layer(
            page, objects, number, tags, with_shapes=for_tables, with_word_edges=not ocr.only_titles
        )
        limits.check("segments on a page", len(layer.segments), limits.PAGE_SEGMENTS)
        is_hidden = text_signs.is_hidden(layer)
        is_for_ocr = ocr.mode == "always" or not layer.segments
        if not layer.segments and _has_nothing_to_read(page, objects, number, ocr):
            return layer
        doubts, pictures = None, Pictures([])
        if not is_for_ocr:
            doubts = None if is_hidden else _doubts(page, objects, layer, shapes, ocr)
            pictures = documents.document_pictures(page, objects, layer, _reads_figures(pdf, layer, ocr))
            if pictures.leaves_print:
                layer.problems.append(UNREAD_FIGURE)
        if ocr.mode == "never":
            if documents.holds_print(page) if is_for_ocr else pictures.hold_print:
                layer.problems.append(UNREAD_PICTURE)
            if doubts and any(font.is_surely_wrong for font in doubts.fonts):
                layer.problems.append(UNREAD_FONT)
            return layer
        drawn_pictures = [documents.draw_picture(page, objects, layer, area) for area in pictures.wanted]
        drawing = draw(page) if is_for_ocr or is_hidden or doubts else None

    # The rest is slow and needs nothing of PDFium, so it runs without the lock.
    if drawing and is_for_ocr:
        is_blank = not layer.segments and _is_blank(drawing, objects)
        return layer if is_blank else _in_place_of(layer, _recognise(drawing, number, ocr))
    if drawing and is_hidden:
        layer = _hidden_layer_or_scan(layer, drawing, ocr)
        if layer.origin == "ocr":
            return layer
    if drawing and doubts:
        from pagegraph.reading.pdf.soundness.rereading import with_fonts_reread  # OpenVINO is slow to import

        layer = with_fonts_reread(layer, doubts, drawing, ocr)
    return _with_pictures(layer, drawn_pictures, ocr)


def _has_nothing_to_read(page: pdfium.PdfPage, objects: PageObjects, number: int, ocr: OcrOptions) -> bool:
    """Of a page without text. Entities may lie in any picture, but an outline and body text can skip an ornament."""
    if ocr.mode == "always":
        return False
    if not len(objects.handles):
        return True
    if ocr.figures not in (False, "alone") or not typeset_files.is_typeset(page.pdf, number):
        return False
    return documents.is_illustration(page, on_cover=ocr.only_titles and typeset_files.is_cover(page.pdf, number))


def _doubts(
    page: pdfium.PdfPage, objects: PageObjects, layer: Page, shapes: StatedShapes, ocr: OcrOptions
) -> Doubts | None:
    doubts = find_doubts(page, objects, layer, shapes)
    return None if doubts and ocr.only_titles and not may_change_outline(doubts) else doubts


def _reads_figures(pdf: pdfium.PdfDocument, layer: Page, ocr: OcrOptions) -> Figures:
    """A picture beside a page of text may be the receipt in a short file. In a long one, it illustrates the text."""
    if ocr.figures is not None:
        return ocr.figures
    return typeset_files.is_short(pdf) or text_signs.has_little_text(layer)


def _is_blank(drawing: Drawing, objects: PageObjects) -> bool:
    """Print in an image may be faint or blurred. Drawn letters are sharp strokes, which a tinted divider page lacks."""
    if drawing.pixels.min() == drawing.pixels.max():
        return True
    if len(objects.rows_of(raw.FPDF_PAGEOBJ_IMAGE)):
        return False
    steps = np.diff(drawing.pixels.astype(np.int16))
    lightens, darkens = steps >= LEAST_STROKE_CONTRAST, steps <= -LEAST_STROKE_CONTRAST
    return not (lightens.any(axis=1) & darkens.any(axis=1)).any()  # a row of pixels does both where it crosses a stroke


def _recognise(drawing: Drawing, number: int, ocr: OcrOptions) -> Page:
    return recognise_page(drawing.pixels, number, drawing.scale, ocr)


def _in_place_of(layer: Page, recognised: Page) -> Page:
    return replace(recognised, label=layer.label, problems=layer.problems + recognised.problems)


def _with_pictures(layer: Page, pictures: list[Drawing], ocr: OcrOptions) -> Page:
    readings = {picture.area: _recognise(picture, layer.number, ocr) for picture in pictures}
    with_text = {area: page for area, page in readings.items() if len(page.segments) >= FEWEST_PICTURE_LINES}
    layer.problems += [problem for page in readings.values() for problem in page.problems]
    return merged(layer, with_text) if with_text else layer


def _hidden_layer_or_scan(layer: Page, scan: Drawing, ocr: OcrOptions) -> Page:
    from pagegraph.reading.pdf.soundness.spot_check import matches_scan  # OpenVINO is slow to import

    pixels, boxes = _upright_scan(layer, scan)
    if cuts_lines(boxes, pixels) or not matches_scan(layer, scan, ocr):
        recognised = _recognise(scan, layer.number, ocr)
        if not recognised.problems:
            return _in_place_of(layer, recognised)
        # The layer may well be right in a script that OCR lacks, unless it has none of that script's letters.
        text = text_signs.sample_text(layer.segments)
        if text.isascii() or text_signs.looks_garbled(text):
            layer.problems += recognised.problems
    _take_styles_from_scan(layer, pixels, boxes, scan.scale)
    return layer


def _upright_scan(layer: Page, scan: Drawing) -> tuple[np.ndarray, list[Box]]:
    """The scan's pixels turned as the layer is, and the boxes of the layer's segments on them."""
    from pagegraph.reading.ocr.pixels import turned  # OpenCV is slow to import

    cosine, _, _, sine, _, _ = layer.to_shown or IDENTITY
    quarters = round(np.arctan2(sine, cosine) / (np.pi / 2)) % 4
    boxes = [Box(*(edge / scan.scale for edge in segment.box)) for segment in layer.segments]
    return turned(scan.pixels, quarters), boxes


def _take_styles_from_scan(layer: Page, pixels: np.ndarray, boxes: list[Box], scale: float) -> None:
    """An invisible layer has one font for everything, so its styles come from the scan under it."""
    from pagegraph.reading.ocr.ink import PageInk  # OpenCV is slow to import

    ink = PageInk(pixels)
    for segment, style in zip(layer.segments, ink.styles(boxes, scale), strict=True):
        segment.style = style
    if layer.marks:
        layer.marks.shapes.rules += ink.rules(boxes, scale)
