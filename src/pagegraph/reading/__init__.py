"""File to Document. A file's kind is told by its content, never by its name.

Each kind's reader is imported when a file first needs it, because their libraries are slow to import.
"""

from __future__ import annotations

import os
from collections.abc import Callable, Iterator
from dataclasses import replace
from typing import TYPE_CHECKING, get_args

from pagegraph.cores import default_threads
from pagegraph.document import Document, Original, Page
from pagegraph.errors import UsageError
from pagegraph.geometry import Box
from pagegraph.reading.ocr import Figures, OcrMode, OcrOptions
from pagegraph.reading.ocr.engines import DEFAULT_ENGINE, check_engine
from pagegraph.reading.source import Source, content_of, errors_named, is_pdf, kind_of, name_of

if TYPE_CHECKING:
    from PIL.Image import Image

__all__ = ["SUFFIXES", "is_pdf", "page_count", "read", "read_again", "render", "shown_size"]

MOST_THREADS = 4  # by default; each holds memory of its own, and finding the lines stays on one core

_IMAGE_SUFFIXES = ".jpg .jpeg .jfif .mpo .png .webp .tif .tiff .heic .heif .avif .bmp .gif .jp2 .pbm .pgm .ppm"
SUFFIXES = frozenset(f".pdf .json .hocr .tsv {_IMAGE_SUFFIXES}".split())


def read(
    source: Source,
    *,
    name: str | None = None,
    ocr: OcrMode = "auto",
    ocr_engine: str = DEFAULT_ENGINE,
    password: str | None = None,
    pages: slice | None = None,
    threads: int | None = None,
    only_titles: bool = False,
    figures: Figures | None = None,
    styles: bool = True,
    on_page: Callable[[], None] | None = None,
) -> Document:
    """Read a PDF, an image, segments JSON, hOCR or Tesseract's TSV. A string is a path, never a URL.

    `pages` slices the list of pages, which keep their numbers. `threads` share the OCR of one page,
    one a core up to four by default, and change no result. With `only_titles`, OCR leaves the text
    of lines that cannot be titles empty, and a PDF's pages lack what only their tables need.
    `figures` says whether OCR reads the pictures that stand beside a PDF page's text;
    by default it does, except on the full pages of a long file.
    With `"alone"` it reads those that have little text beside them, as Markdown needs.
    Without `styles`, what only outlines and Markdown need is left out: the styles and rules of an image, and the
    heading tags and shapes of a PDF.
    `on_page` is called after each page.
    """
    if ocr not in get_args(OcrMode):
        raise UsageError(f"ocr is auto, always or never, not {ocr!r}")
    if figures not in (True, False, "alone", None):
        raise UsageError(f'figures is True, False or "alone", not {figures!r}')
    check_engine(ocr_engine)
    threads = threads or default_threads(MOST_THREADS)
    if only_titles and figures is None:
        figures = False
    options = OcrOptions(
        mode=ocr, engine=ocr_engine, threads=threads, only_titles=only_titles, figures=figures, styles=styles
    )
    document = Document(name or name_of(source))
    with errors_named(document.source):
        document.original = Original(content_of(source), password)
        for page in _read_pages(document.original, pages or slice(None), options):
            document.pages.append(page)
            if on_page:
                on_page()
    return document


def read_again(original: Original, page: Page, positions: list[int]) -> Page:
    """A copy of a page that the default OCR engine has read, with a closer reading of some of its segments."""
    from pagegraph.reading.ocr.rapid import rereading

    if is_pdf(original.content):
        from pagegraph.reading.pdf.pages import page_for_ocr

        picture = page_for_ocr(original, page.number)
    else:
        from pagegraph.reading.ocr.images import frame_for_ocr

        picture = frame_for_ocr(original.content, page.number)
    scale = shown_size(page)[0] / picture.shape[1]  # a PDF page may have units of its own
    segments = list(page.segments)
    for position in positions:
        segments[position] = rereading.read_again(picture, scale, page, segments[position])
    return replace(page, segments=segments)


def page_count(source: str | os.PathLike[str] | bytes, *, name: str | None = None, password: str | None = None) -> int:
    """The pages of a PDF. Any other file counts as one."""
    with errors_named(name or name_of(source)):
        content = content_of(source)
        if not is_pdf(content):
            return 1
        from pagegraph.reading.pdf.pdfium import LOCK, open_pdf

        with open_pdf(Original(content, password)) as pdf, LOCK:
            return len(pdf)


def render(document: Document, page_number: int, max_side: int) -> Image | None:
    """The page as a viewer shows it, no larger than `max_side`. None if the file holds no picture of it."""
    if document.original is None:
        return None
    with errors_named(document.source):
        match kind_of(document.original.content):
            case "pdf":
                from pagegraph.reading.pdf.pages import render_page

                return render_page(document.original, page_number, max_side)
            case "image":
                from pagegraph.reading.ocr.images import render_frame

                return render_frame(document.original.content, page_number, max_side)
            case _:
                return None


def shown_size(page: Page) -> tuple[float, float]:
    """The width and height of the page as a viewer shows it, in the units of a result's boxes."""
    # Turning and levelling keep the centre in the centre, whereas the corners of a levelled page lie outside.
    x, y = page.width / 2, page.height / 2
    centre = page.shown(Box(x, y, x, y))
    return round(2 * centre.left, 2), round(2 * centre.top, 2)


def _read_pages(original: Original, pages: slice, ocr: OcrOptions) -> Iterator[Page]:
    kind = kind_of(original.content)
    match kind:
        case "pdf":
            from pagegraph.reading.pdf.pages import read_pdf

            return read_pdf(original, pages, ocr)
        case "image":
            from pagegraph.reading.ocr.images import read_image

            return read_image(original.content, pages, ocr)
        case _:
            from pagegraph.reading.text.segments import read_segments

            return iter(read_segments(original.content, kind)[pages])
