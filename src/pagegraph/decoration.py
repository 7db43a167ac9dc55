"""What drawn shapes mean for the text near them: underlines, rules, shading and the sides of tables.

Text layers and scans share this. Boxes and shapes are rows of left, top, right, bottom, in the same units.
"""

from statistics import median
from typing import NamedTuple

import numpy as np

MOST_PAIRS = 2_000_000  # of a segment and a shape; each pair is compared, so this bounds the memory
THICKEST_RULE = 0.35  # in median heights of the page's segments
LEAST_COVER = 0.7  # the share of a segment's width that a rule or an underline runs along
MOST_WALLS = 3  # two are a frame, and any more a table
SHADING_TOLERANCE = 1  # in the boxes' units: how far text may stick out at each end of its band

# In heights of the segment:
LOWEST_RULE = 0.8  # below its bottom
LOWEST_UNDERLINE = 0.15  # below its bottom
UNDERLINE_BEFORE = 4  # an underline may start this far to the left, under a heading's number
UNDERLINE_AFTER = 1  # and end this far to the right
TALLEST_BAND = 4  # a taller shape is the background of a whole block


class Decoration(NamedTuple):
    """One value a segment, for each of `Style`'s fields of the same name."""

    underlined: np.ndarray
    shaded: np.ndarray
    ruled: np.ndarray
    walls: np.ndarray


def decoration(boxes: np.ndarray, shapes: np.ndarray) -> Decoration:
    """How the (shapes, 4) decorate the segments whose `boxes` are (segments, 4)."""
    nothing = np.zeros(len(boxes), bool)
    underlined, shaded, ruled, walls = nothing, nothing, nothing, nothing.astype(int)
    if 0 < len(boxes) * len(shapes) <= MOST_PAIRS:
        _, top, _, bottom = boxes.T
        thickest = THICKEST_RULE * median((bottom - top).tolist())
        shape_left, shape_top, shape_right, shape_bottom = shapes.T
        flat = shape_bottom - shape_top <= thickest
        narrow = shape_right - shape_left <= thickest
        if len(horizontal_rules := shapes[flat & ~narrow]):
            underlined, ruled = _underlined_and_ruled(boxes, horizontal_rules)
        if len(areas := shapes[~flat & ~narrow]):
            shaded = _shaded(boxes, areas)
        if len(vertical_rules := shapes[narrow & ~flat]):
            walls = _walls(boxes, vertical_rules)
    return Decoration(underlined=underlined, shaded=shaded, ruled=ruled, walls=walls)


def _underlined_and_ruled(boxes: np.ndarray, horizontal_rules: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """An underline fits its text closely, and may come in pieces. Any other line under the text is a rule."""
    left, top, right, bottom = boxes.T[:, :, None]  # (segments, 1), so each comparison is (segments, rules)
    height, width, middle = bottom - top, right - left, (top + bottom) / 2
    rule_left, rule_top, rule_right, _ = horizontal_rules.T

    overlap = np.maximum(np.minimum(right, rule_right) - np.maximum(left, rule_left), 0)
    is_under = (rule_top > middle) & (rule_top < bottom + LOWEST_RULE * height)
    ends_with_text = (rule_left > left - UNDERLINE_BEFORE * height) & (rule_right < right + UNDERLINE_AFTER * height)
    fits_text = ends_with_text & (rule_top < bottom + LOWEST_UNDERLINE * height)

    underlined_width = (overlap * (is_under & fits_text)).sum(axis=1)
    is_rule = is_under & ~fits_text & (overlap > LEAST_COVER * width)
    return underlined_width > LEAST_COVER * width[:, 0], is_rule.any(axis=1)


def _shaded(boxes: np.ndarray, areas: np.ndarray) -> np.ndarray:
    left, top, right, bottom = boxes.T[:, :, None]
    middle = (top + bottom) / 2
    area_left, area_top, area_right, area_bottom = areas.T

    spans_text = (area_left < left + SHADING_TOLERANCE) & (area_right > right - SHADING_TOLERANCE)
    on_its_row = (area_top < middle) & (area_bottom > middle)
    is_band = area_bottom - area_top < TALLEST_BAND * (bottom - top)
    return (spans_text & on_its_row & is_band).any(axis=1)


def _walls(boxes: np.ndarray, vertical_rules: np.ndarray) -> np.ndarray:
    _, top, _, bottom = boxes.T[:, :, None]
    middle = (top + bottom) / 2
    _, rule_top, _, rule_bottom = vertical_rules.T

    crosses_row = (rule_top < middle) & (rule_bottom > middle)
    return np.minimum(crosses_row.sum(axis=1), MOST_WALLS)
