"""The pages of a PDF, read or drawn."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import closing, suppress
from functools import cached_property
from itertools import count
from typing import TYPE_CHECKING

import pypdfium2 as pdfium
import pypdfium2.raw as raw

from pagegraph.document import Original, Page
from pagegraph.reading.ocr import OcrOptions
from pagegraph.reading.pdf.damage.damaged_images import has_damaged_image
from pagegraph.reading.pdf.drawing import draw
from pagegraph.reading.pdf.layer_or_ocr import read_page
from pagegraph.reading.pdf.pdfium import LOCK, UnloadablePageError, loadable_pages, locked_page, open_pdf, scale_page
from pagegraph.reading.pdf.screening import needs_closer_look
from pagegraph.reading.pdf.soundness.letter_shapes import StatedShapes
from pagegraph.reading.pdf.soundness.text_signs import has_little_text
from pagegraph.typography import Marks

if TYPE_CHECKING:
    import numpy as np
    from PIL.Image import Image

    from pagegraph.reading.pdf.file_objects import FileObjects

PAGES_PER_OPENING = 200  # PDFium keeps a copy of every image that it has met until the file is closed
LETTER_SIZE = (612.0, 792.0)  # points; what viewers give a page that states no size

DAMAGED_CONTENT = "the content is damaged, so text may be missing"
DAMAGED_IMAGE = "a picture is damaged, so any text in it may be missing"


def read_pdf(original: Original, pages: slice, ocr: OcrOptions) -> Iterator[Page]:
    with closing(_Reader(original, ocr)) as reader:
        for start in count(0, PAGES_PER_OPENING):
            with open_pdf(original) as pdf, closing(StatedShapes(pdf)) as shapes:
                with LOCK:
                    remaining = range(1, len(pdf) + 1)[pages][start:]
                    is_tagged = ocr.styles and pdf.is_tagged()
                for number in remaining[:PAGES_PER_OPENING]:
                    yield reader.read(pdf, number, shapes, is_tagged)
            if len(remaining) <= PAGES_PER_OPENING:
                return


def render_page(original: Original, number: int, max_side: int) -> Image | None:
    with open_pdf(original) as pdf, suppress(UnloadablePageError), locked_page(pdf, number) as page:
        zoom = (max_side - 0.01) / max(page.get_size())  # the size is rounded up, so aim just under it
        with closing(page.render(zoom)) as bitmap:
            return bitmap.to_pil().convert("RGB")
    return None


def page_for_ocr(original: Original, number: int) -> np.ndarray:
    with open_pdf(original) as pdf, locked_page(pdf, number) as page:
        return draw(page).pixels


class _Reader:
    """Reads pages with PDFium. It opens the file with pikepdf as well, once, if a page needs that."""

    def __init__(self, original: Original, ocr: OcrOptions) -> None:
        self.original, self.ocr = original, ocr
        self.opened: FileObjects | None = None

    @cached_property
    def is_ordinary(self) -> bool:
        return not needs_closer_look(self.original.content)

    def read(self, pdf: pdfium.PdfDocument, number: int, shapes: StatedShapes, is_tagged: bool) -> Page:
        try:
            tags = self._objects(pdf).tags.get(number, {}) if is_tagged else {}
            if self.is_ordinary:
                page = read_page(pdf, number, tags, self.ocr, shapes)
            else:
                page = self._read_with_objects(pdf, number, tags, shapes)
            page.problems += self._damage(pdf, page)
        except UnloadablePageError:
            if not self._objects(pdf).has_pages:
                raise
            page = Page(number, *LETTER_SIZE, origin="text", marks=Marks(), problems=[DAMAGED_CONTENT])
        return page

    def close(self) -> None:
        if self.opened:
            self.opened.close()

    def _read_with_objects(
        self, pdf: pdfium.PdfDocument, number: int, tags: dict[int, int], shapes: StatedShapes
    ) -> Page:
        objects = self._objects(pdf)
        unit = objects.unit(number)
        if unit != 1:
            scale_page(pdf, number, unit)  # PDFium ignores /UserUnit
        page = read_page(pdf, number, tags, self.ocr, shapes)
        if typed := objects.typed(number):
            from pagegraph.reading.pdf.typed.typed_text import add_typed_text  # it imports pikepdf

            add_typed_text(page, pdf, typed, unit)
        page.problems += objects.stands_in_for(page)
        return page

    def _damage(self, pdf: pdfium.PdfDocument, page: Page) -> list[str]:
        is_empty = has_damaged_picture = False
        was_recognised = page.origin == "ocr"
        if was_recognised or has_little_text(page):
            with locked_page(pdf, page.number) as loaded:
                is_empty = raw.FPDFPage_CountObjects(loaded) == 0
                gave_text = was_recognised and bool(page.segments)
                has_damaged_picture = self.ocr.mode != "never" and has_damaged_image(loaded, gave_text)
        if (is_empty or not self.is_ordinary) and self._objects(pdf).is_damaged(page.number, is_empty):
            return [DAMAGED_CONTENT]
        return [DAMAGED_IMAGE] if has_damaged_picture else []

    def _objects(self, pdf: pdfium.PdfDocument) -> FileObjects:
        if self.opened is None:
            from pagegraph.reading.pdf.file_objects import FileObjects  # pikepdf is slow to import

            with LOCK:
                page_count, loadable = len(pdf), loadable_pages(pdf)
            self.opened = FileObjects(self.original, page_count, loadable)
        return self.opened
