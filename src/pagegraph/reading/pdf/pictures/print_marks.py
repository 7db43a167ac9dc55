"""How much print a picture holds, told without OCR: print is marks of one height that stand in a row."""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple

import cv2
import numpy as np

from pagegraph.geometry import Box

# In pixels:
PAPER_WINDOW = 25  # wider than any stroke
SHORTEST_LETTER, TALLEST_LETTER = 5, 120

LEAST_CONTRAST = 14  # grey levels between ink and the paper around it
INK_SHARE = 0.45  # of the contrast of the darkest pixel nearby; a paler pixel is the blur between two letters

# In letter heights:
LETTER_WIDTH = 0.75
WIDEST_BAR = 0.2
WIDEST_MARK = 6  # letters may run together
REACH, CORE = 0.6, 0.2  # how far a mark looks for its neighbours: to either side, and up and down from its middle
SHORTEST_ROW = 3
MOST_WOBBLE, MOST_HEIGHT_SCATTER = 0.17, 0.25  # standard deviations, of the middles and of the heights in a row

FEWEST_IN_A_ROW = 4  # marks
STEEPEST_ROW = 0.35  # a slope; 20 degrees
STRAY_SHARE = 0.05  # of the letters, on each side of the printed area; they may be the grain of a table

# For each contrast of the darkest pixel nearby, the contrast that ink exceeds.
_INK_THRESHOLDS = np.maximum(INK_SHARE * np.arange(256), LEAST_CONTRAST).astype(np.uint8)


class Print(NamedTuple):
    letters: int = 0
    rows: int = 0
    density: float = 0.0  # the share of the printed area that letters fill; it is low for the labels of a chart


def find_print(grey: np.ndarray, short_sides: Sequence[int], known: Sequence[Box] = ()) -> Print:
    """Dark on light or light on dark, level or sideways, at the best of these sizes in pixels.

    Print in the `known` boxes does not count.
    """
    if np.ptp(grey) <= LEAST_CONTRAST:
        return Print()  # a tint, such as the banner on every page of a report
    zooms = {min(side / min(grey.shape), 1) for side in short_sides}
    return max(_print_at(zoom, grey, known) for zoom in zooms)


def _print_at(zoom: float, picture: np.ndarray, known: Sequence[Box]) -> Print:
    grey = cv2.resize(picture, None, fx=zoom, fy=zoom, interpolation=cv2.INTER_AREA)
    window = np.ones((PAPER_WINDOW, PAPER_WINDOW), np.uint8)
    known_pixels = (zoom * np.maximum(known, 0)).round().astype(int).tolist()
    found = [Print()]
    for operation in (cv2.MORPH_BLACKHAT, cv2.MORPH_TOPHAT):
        contrast = cv2.morphologyEx(grey, operation, window)
        ink = contrast > cv2.LUT(cv2.dilate(contrast, window), _INK_THRESHOLDS)
        for left, top, right, bottom in known_pixels:
            ink[top:bottom, left:right] = False
        x, y, inked_width, inked_height = cv2.boundingRect(ink.view(np.uint8))
        if not inked_width:
            continue
        ink = ink[y : y + inked_height, x : x + inked_width]  # finding marks takes as long on bare paper
        left, top, width, height = _marks(ink)
        found += [_level_print(ink, left, top, width, height), _level_print(ink.T, top, left, height, width)]
    return max(found)


def _marks(ink: np.ndarray) -> np.ndarray:
    """(4, marks): left, top, width and height. OpenCV's own statistics take longer, as they measure the paper too."""
    count, mark_at = cv2.connectedComponents(np.ascontiguousarray(ink).view(np.uint8))
    inked = np.flatnonzero(ink)
    mark = mark_at.ravel()[inked].astype(int) - 1
    first, last = np.full((2, count - 1), ink.size), np.zeros((2, count - 1), int)
    for axis, places in enumerate(reversed(np.divmod(inked, ink.shape[1]))):
        np.minimum.at(first[axis], mark, places)
        np.maximum.at(last[axis], mark, places)
    return np.concatenate((first, last - first + 1))


def _level_print(ink: np.ndarray, left: np.ndarray, top: np.ndarray, width: np.ndarray, height: np.ndarray) -> Print:
    """The print among the marks with these boxes."""
    is_letter = (height >= SHORTEST_LETTER) & (height <= TALLEST_LETTER) & (width <= WIDEST_MARK * height)
    left, top, width, height = left[is_letter], top[is_letter], width[is_letter], height[is_letter]
    if len(left) < FEWEST_IN_A_ROW:
        return Print()
    middle = top + height // 2
    reaches = np.zeros(ink.shape, np.uint8)
    for x, y, mark_width, mark_height in np.column_stack((left, middle, width, height)).tolist():
        reach, core = round(REACH * mark_height), int(CORE * mark_height)
        reaches[max(y - core, 0) : y + core + 1, max(x - reach, 0) : x + mark_width + reach] = 1
    _, row_at = cv2.connectedComponents(reaches)
    row_of_mark = row_at[middle, left]
    rows = []
    for row in np.flatnonzero(np.bincount(row_of_mark) >= FEWEST_IN_A_ROW):
        own = row_of_mark == row
        if _is_line(left[own] + width[own] / 2, middle[own], height[own]) and not _is_bar_code(width[own], height[own]):
            rows.append(row)
    if not rows:
        return Print()
    in_row = np.isin(row_of_mark, rows)
    letters = np.maximum(width / height, 1)[in_row]  # in each mark
    inked_area = (LETTER_WIDTH * letters * height[in_row] ** 2).sum()
    printed_area = _spread(left[in_row]) * _spread(middle[in_row])
    return Print(letters=int(letters.sum()), rows=len(rows), density=float(inked_area / printed_area))


def _is_bar_code(width: np.ndarray, height: np.ndarray) -> bool:
    return bool(np.median(width / height) < WIDEST_BAR)


def _spread(positions: np.ndarray) -> float:
    low, high = np.quantile(positions, (STRAY_SHARE, 1 - STRAY_SHARE))
    return float(high - low + 1)


def _is_line(x: np.ndarray, y: np.ndarray, height: np.ndarray) -> bool:
    """Of marks with these centres and heights."""
    usual_height = np.median(height)
    if np.ptp(x) < SHORTEST_ROW * usual_height or np.std(height) > MOST_HEIGHT_SCATTER * usual_height:
        return False
    slope = np.cov(x, y)[0, 1] / x.var(ddof=1)
    return bool(abs(slope) < STEEPEST_ROW and np.std(y - slope * x) < MOST_WOBBLE * usual_height)
