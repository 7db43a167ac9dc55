"""OCR of lines whose places are known. A *strip* is the pixels of one line."""

from __future__ import annotations

from dataclasses import replace
from typing import NamedTuple

import numpy as np

from pagegraph.document import Page
from pagegraph.geometry import IDENTITY
from pagegraph.reading.ocr import OcrOptions, recognise_page
from pagegraph.reading.ocr.pixels import resized
from pagegraph.reading.ocr.rapid.recognise import cut_out, read_horizontal
from pagegraph.reading.pdf.coordinates import transform_points
from pagegraph.reading.pdf.drawing import Drawing

LINE_MARGIN = 0.15  # in line heights, on each side of a line that is cut out
TIGHT_MARGIN = 0.04

# An engine that reads only whole pages gets the strips one below another on a sheet. In pixels:
STRIP_HEIGHT, ROW_HEIGHT = 48, 72
LONGEST_STRIP = 6000
STRIPS_ON_A_SHEET = 60
WHITE = 255

_OUTWARDS = np.array(((-1, -1), (1, -1), (1, 1), (-1, 1)))  # from each corner, along the line and down


class LineReading(NamedTuple):
    text: str
    confidence: float


def strip_at(corners: np.ndarray, layer: Page, drawing: Drawing, end_margin: float = LINE_MARGIN) -> np.ndarray:
    """`corners` are (4, 2) on the upright page, clockwise from the top left. `drawing` is of the whole page."""
    down = corners[3] - corners[0]
    along = np.array((down[1], -down[0]))
    with_margin = corners + _OUTWARDS @ np.array((end_margin * along, LINE_MARGIN * down))
    in_pixels = transform_points(with_margin, layer.to_shown or IDENTITY) / drawing.scale
    height, width = drawing.pixels.shape
    return cut_out(drawing.pixels, in_pixels.clip(0, (width, height)))


def strip_within(corners: np.ndarray, layer: Page, drawing: Drawing) -> np.ndarray:
    """With blank paper at its ends, in place of the comma or the letter that may stand there."""
    strip = strip_at(corners, layer, drawing, TIGHT_MARGIN)
    padding = round(LINE_MARGIN * len(strip))
    return np.pad(strip, ((0, 0), (padding, padding)), constant_values=np.median(strip))


def read_strips(strips: list[np.ndarray], ocr: OcrOptions) -> list[LineReading]:
    if ocr.engine == "rapidocr":
        readings = map(read_horizontal, strips)
        return [LineReading(reading.text.strip(), reading.confidence) for reading in readings]
    sheets = (strips[start : start + STRIPS_ON_A_SHEET] for start in range(0, len(strips), STRIPS_ON_A_SHEET))
    return [line for sheet in sheets for line in _lines_of(_read_sheet(sheet, ocr), len(sheet))]


def problems_with(strips: list[np.ndarray], ocr: OcrOptions) -> list[str]:
    """What the engine says that it cannot read in these few strips, such as their script."""
    return _read_sheet(strips, ocr).problems


def _read_sheet(strips: list[np.ndarray], ocr: OcrOptions) -> Page:
    """The first and the last row stay blank, as margins."""
    widths = [int(np.clip(strip.shape[1] * STRIP_HEIGHT / strip.shape[0], 1, LONGEST_STRIP)) for strip in strips]
    sheet = np.full(((len(strips) + 2) * ROW_HEIGHT, max(widths) + 2 * ROW_HEIGHT), WHITE, np.uint8)
    for row, (strip, width) in enumerate(zip(strips, widths, strict=True), 1):
        top = row * ROW_HEIGHT + (ROW_HEIGHT - STRIP_HEIGHT) // 2
        sheet[top : top + STRIP_HEIGHT, ROW_HEIGHT : ROW_HEIGHT + width] = resized(strip, width, STRIP_HEIGHT)
    return recognise_page(sheet, 1, 1.0, replace(ocr, only_titles=False))


def _lines_of(sheet: Page, count: int) -> list[LineReading]:
    lines = []
    for row in range(1, count + 1):
        found = [segment for segment in sheet.segments if sheet.shown(segment.box).middle // ROW_HEIGHT == row]
        confidence = min((segment.confidence for segment in found), default=0.0)
        lines.append(LineReading(" ".join(segment.text for segment in found), confidence))
    return lines
