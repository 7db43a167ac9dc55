"""PDFs: each page from its text layer where that is sound, and by OCR where it is not."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import closing
from dataclasses import replace
from typing import TYPE_CHECKING

import numpy as np
import pypdfium2 as pdfium
import pypdfium2.raw as raw

from pagegraph.document import Original, Page
from pagegraph.reading import limits, soundness
from pagegraph.reading.ocr import Ocr
from pagegraph.reading.pdfium import LOCK, locked_page, opened
from pagegraph.reading.text_layer import read_text_layer

if TYPE_CHECKING:
    from PIL.Image import Image

OCR_DPI = 200
STAMP = 300  # characters: no more text than a scanner, a court or a library stamps on a scan


def read_pdf(original: Original, pages: slice, ocr: Ocr) -> Iterator[Page]:
    with opened(original) as pdf:
        with LOCK:
            numbers, is_form = range(1, len(pdf) + 1)[pages], pdf.get_formtype() != raw.FORMTYPE_NONE
        for number in numbers:
            if is_form:
                with locked_page(pdf, number) as page:
                    _flatten_fields(page)
            yield _read_page(pdf, number, ocr)


def render_page(original: Original, number: int, max_side: int) -> Image:
    with opened(original) as pdf, locked_page(pdf, number) as page:
        zoom = (max_side - 0.01) / max(page.get_size())  # the size is rounded up, so aim just under it
        with closing(page.render(zoom)) as bitmap:
            return bitmap.to_pil().convert("RGB")


def _flatten_fields(page: pdfium.PdfPage) -> None:
    """Make what is typed into a form part of the page's text, in memory, from the next time that it is loaded."""
    for position in range(raw.FPDFPage_GetAnnotCount(page)):
        annotation = raw.FPDFPage_GetAnnot(page, position)
        is_field = raw.FPDFAnnot_GetSubtype(annotation) == raw.FPDF_ANNOT_WIDGET
        raw.FPDFPage_CloseAnnot(annotation)
        if is_field:
            raw.FPDFPage_Flatten(page, raw.FLAT_NORMALDISPLAY)
            return


def _read_page(pdf: pdfium.PdfDocument, number: int, ocr: Ocr) -> Page:
    with locked_page(pdf, number) as page:
        layer = read_text_layer(page, number)
        limits.check("segments on a page", len(layer.segments), limits.PAGE_SEGMENTS)
        if ocr.when == "never":
            return layer
        length = _characters(layer)
        absent = not length and raw.FPDFPage_CountObjects(page) > 0
        doubtful = bool(length) and ((layer.marks and layer.marks.hidden) or soundness.looks_garbled(layer))
        stamped = 0 < length < STAMP and soundness.looks_scanned(page)
        if not (ocr.when == "always" or absent or doubtful or stamped):
            return layer
        picture, scale = _picture(page)
    if absent and picture.min() == picture.max():
        return layer
    unsound = ocr.when == "always" or absent or (doubtful and not soundness.matches(layer, picture, scale, ocr.threads))
    if not (unsound or stamped):
        return layer
    read = replace(ocr.read(picture, number, scale), label=layer.label)
    return read if unsound or len(read.segments) > 2 * len(layer.segments) else layer


def _characters(page: Page) -> int:
    return sum(len(segment.text) for segment in page.segments)


def _picture(page: pdfium.PdfPage) -> tuple[np.ndarray, float]:
    """The page in grey, and the points that a pixel spans."""
    short, long = sorted(page.get_size())
    # Programs that wrap a photo give it any size in points, so bound the pixels too.
    zoom = min(max(OCR_DPI / 72, 700 / short), 2400 / short, (40e6 / (short * long)) ** 0.5, 32_000 / long)
    with closing(page.render(zoom, grayscale=True)) as bitmap:
        return bitmap.to_numpy().reshape(bitmap.height, bitmap.width).copy(), 1 / zoom
