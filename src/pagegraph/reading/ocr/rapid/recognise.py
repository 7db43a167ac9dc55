"""What a line of text says. A *strip* is the pixels of one line."""

from __future__ import annotations

import math

import cv2
import numpy as np

from pagegraph.reading.ocr import networks
from pagegraph.reading.ocr.networks.symbol_scores import GOOD_FIT
from pagegraph.reading.ocr.pixels import resized, turned
from pagegraph.reading.ocr.rapid.decoding import decode
from pagegraph.reading.ocr.rapid.detect import sides
from pagegraph.reading.ocr.rapid.letters import Reading

# A strip's height over its width:
MAYBE_VERTICAL, SURELY_VERTICAL = 1.5, 3
EVEN_CONFIDENCE = 0.5  # a letter that is read with less counts against the direction in which it was read

# The recogniser's input, in pixels. Code is compiled for each new width, so widths are rounded up to few steps.
NARROWEST, WIDEST = 8, 3200
FINE_STEP, COARSE_STEP = 32, 64
FINE_STEPS_UP_TO = 384
PADDING_GREY = 127  # about 0 to the network, as in its training
TRIM = 0.05  # of a strip's height, at its top and its bottom: blank margin, whose rows the letters use better


class LineReader:
    """Reads the lines of one picture, by their index in `lines`, which are corners as `find_lines` gives them."""

    def __init__(self, picture: np.ndarray, lines: np.ndarray) -> None:
        self.lines = lines
        self._picture = picture
        self.readings: dict[int, Reading] = {}  # of the lines read so far

    def read(self, index: int) -> Reading:
        """Each line is read once, so those that showed the page to be upright cost nothing more."""
        if index not in self.readings:
            self.readings[index] = _read_any_direction(self._strip(index))
        return self.readings[index]

    def read_turned(self, index: int, turn: int) -> Reading:
        """After `turn` quarter turns to the left."""
        return read_horizontal(turned(self._strip(index), turn))

    def _strip(self, index: int) -> np.ndarray:
        return cut_out(self._picture, self.lines[index])


def cut_out(picture: np.ndarray, line: np.ndarray) -> np.ndarray:
    """The levelled strip between the line's (4, 2) corners."""
    (size,) = sides(line[None])
    width, height = np.maximum(size.round(), 1)
    top_left, top_right, _, bottom_left = line
    along, down = (top_right - top_left) / width, (bottom_left - top_left) / height
    return cv2.warpAffine(
        picture,
        np.column_stack((along, down, top_left)),
        (int(width), int(height)),
        flags=cv2.INTER_CUBIC | cv2.WARP_INVERSE_MAP,
        borderMode=cv2.BORDER_REPLICATE,
    )


def read_horizontal(strip: np.ndarray, height: int = networks.LINE_HEIGHT, trim: float = TRIM) -> Reading:
    """Lines are read one by one: a batch is no quicker, and its padding would make them depend on each other."""
    with networks.recogniser().outputs(recogniser_input(strip, height, trim)) as (common, fit, features, scripts):
        if fit.min() >= GOOD_FIT:
            reading = decode(*_top_two(common), networks.common_symbols())
        else:
            with networks.full_scorer().outputs(features) as (every_symbol,):
                reading = decode(*_top_two(every_symbol), networks.symbols())
        return reading._replace(scripts=tuple(scripts.tolist()))


def recogniser_input(strip: np.ndarray, height: int = networks.LINE_HEIGHT, trim: float = TRIM) -> np.ndarray:
    """The strip at the recogniser's height, padded on the right."""
    strip_height, strip_width = strip.shape
    width = min(max(NARROWEST, round(strip_width * height / strip_height)), WIDEST)
    step = FINE_STEP if width <= FINE_STEPS_UP_TO else COARSE_STEP
    padded = np.full((height, math.ceil(width / step) * step), PADDING_GREY, np.uint8)
    margin = round(trim * strip_height)
    padded[:, :width] = resized(strip[margin : strip_height - margin], width, height)
    return padded


def _read_any_direction(strip: np.ndarray) -> Reading:
    height, width = strip.shape
    if height < MAYBE_VERTICAL * width:
        return read_horizontal(strip)
    # A tall box holds a column of Chinese, a line on its side, or one narrow character.
    turns = (0, 1) if height < SURELY_VERTICAL * width else (1, 3)
    readings = [read_horizontal(turned(strip, turn)) for turn in turns]
    return max(readings, key=lambda reading: len(reading.text) * (reading.confidence - EVEN_CONFIDENCE))


def _top_two(columns: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """From (columns, symbols) probabilities, which it overwrites, the two highest and their ids: (columns, 2) each.

    Two scans of the symbols are far quicker than any top-k.
    """
    every_column = np.arange(len(columns))
    best = columns.argmax(axis=1)
    best_probability = columns[every_column, best]
    columns[every_column, best] = -1
    second = columns.argmax(axis=1)
    second_probability = columns[every_column, second]
    return np.column_stack((best_probability, second_probability)), np.column_stack((best, second))
