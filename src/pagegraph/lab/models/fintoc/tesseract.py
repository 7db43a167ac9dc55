"""A page as the text regions that Tesseract finds: its paragraphs, in its reading order."""

from collections import defaultdict

import numpy as np

from pagegraph import reading
from pagegraph.document import Document, Page, Segment
from pagegraph.errors import UnreadableError
from pagegraph.geometry import Box, union
from pagegraph.reading.ocr.tesseract import tesseract_rows
from pagegraph.reading.source import errors_named
from pagegraph.reading.text.tsv import WORD_LEVEL, Row
from pagegraph.run.worker_process import heartbeat
from pagegraph.typography import Style

LONG_SIDE = 2339  # pixels: A4 at 200 dots an inch

_DATA_FILES = {"en": "eng", "fr": "fra"}
# Stored corpora have this as each region's font, and nothing else in them tells regions from other OCR segments.
_REGION_FONT = "Tesseract region"
_GREY_TO_RGB = 0x010101  # A grey level times this is its colour as 0xRRGGBB.


def read_regions(document: Document, page: Page, language: str) -> Page:
    """The page as shown, with a segment for each region. A region's colour is the mean of its pixels."""
    if document.original is None and all(map(_is_region, page.segments)):
        return page  # It comes from a corpus, already read.
    image = reading.render(document, page.number, LONG_SIDE)
    if image is None:
        raise UnreadableError(f"{document.source} has no picture of its pages, which the FinTOC system needs")
    pixels = np.asarray(image.convert("L"))
    with errors_named(document.source):
        rows = tesseract_rows(pixels, _DATA_FILES[language])
    paragraphs: dict[tuple[int, int], list[Row]] = defaultdict(list)
    for row in rows:
        if row.level == WORD_LEVEL and row.text:
            paragraphs[row.block_num, row.par_num].append(row)
    heartbeat()
    width, height = reading.shown_size(page)
    regions = [_region(words, pixels, width / image.width) for words in paragraphs.values()]
    return Page(number=page.number, width=width, height=height, segments=regions, origin="ocr", label=page.label)


def _is_region(segment: Segment) -> bool:
    return segment.style is not None and segment.style.font == _REGION_FONT


def _region(words: list[Row], pixels: np.ndarray, units_per_pixel: float) -> Segment:
    """The words are measured in pixels, and the region in the page's units."""
    pixel_box = union(Box(word.left, word.top, word.left + word.width, word.top + word.height) for word in words)
    left, top, right, bottom = map(int, pixel_box)
    grey = round(float(pixels[top : bottom + 1, left : right + 1].mean()))
    size = round(units_per_pixel * max(word.height for word in words), 1)
    return Segment(
        text=" ".join(word.text for word in words),
        box=Box(*(round(units_per_pixel * edge, 2) for edge in pixel_box)),
        style=Style(size=size, font=_REGION_FONT, color=grey * _GREY_TO_RGB),
    )


def mean_grey(region: Segment) -> int:
    """From 0 for a black box to 255 for a white one."""
    assert region.style
    return region.style.color // _GREY_TO_RGB


def pixels_per_unit(page: Page) -> float:
    return LONG_SIDE / max(page.width, page.height)
