"""A page, or a part of it, in grey pixels for OCR."""

from __future__ import annotations

from contextlib import closing
from typing import NamedTuple

import numpy as np
import pypdfium2 as pdfium

from pagegraph.geometry import Box
from pagegraph.reading.pdf.coordinates import UprightFrame, upright_frame

# Programs that wrap a photo give it any size in points, so the pixels have bounds too.
POINTS_PER_INCH = 72
OCR_DPI = 200
LEAST_SHORT_SIDE, MOST_SHORT_SIDE = 700, 2400  # pixels
MOST_LONG_SIDE = 32_000  # pixels; OpenCV cannot warp a picture of 32,767 or more
MOST_PIXELS = 40e6
PREVIEW_ELONGATION = 2  # a preview of a longer area, such as a banner, gets no more pixels


class Drawing(NamedTuple):
    pixels: np.ndarray
    scale: float  # the points that a pixel spans
    area: Box  # of the page as shown


def shown_frame(page: pdfium.PdfPage) -> UprightFrame:
    return upright_frame(page, page.get_rotation() // 90)


def whole_page(page: pdfium.PdfPage) -> Box:
    return Box(0, 0, *page.get_size())


def draw(page: pdfium.PdfPage, area: Box | None = None, least_short_side: int = LEAST_SHORT_SIDE) -> Drawing:
    """The caller holds PDFium's lock. `area` lies on the page as shown, and is all of it by default."""
    area = area or whole_page(page)
    short, long = sorted((area.width, area.height))
    wanted_zoom = max(OCR_DPI / POINTS_PER_INCH, least_short_side / short)
    largest_zoom = min(MOST_SHORT_SIDE / short, MOST_LONG_SIDE / long, (MOST_PIXELS / (short * long)) ** 0.5)
    return _render(page, area, zoom=min(wanted_zoom, largest_zoom))


def preview(page: pdfium.PdfPage, area: Box, short_side: int) -> Drawing:
    """A quicker drawing, of at most `short_side` pixels across. A small area is no sharper than a page can be."""
    short, long = sorted((area.width, area.height))
    side_in_points = max(short, (short * long / PREVIEW_ELONGATION) ** 0.5)
    return _render(page, area, zoom=min(short_side / side_in_points, MOST_SHORT_SIDE / min(page.get_size())))


def _render(page: pdfium.PdfPage, area: Box, zoom: float) -> Drawing:
    width, height = page.get_size()
    margins = area.left, height - area.bottom, width - area.right, area.top
    with closing(page.render(zoom, crop=margins, grayscale=True)) as bitmap:
        pixels = bitmap.to_numpy().reshape(bitmap.height, bitmap.width).copy()
    return Drawing(pixels, 1 / zoom, area)
