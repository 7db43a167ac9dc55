"""Tells, before any recognition, which lines of a scan lie in paragraphs and tables. Those are no titles.

Arrays are (lines,) or (lines, lines). In the latter, [i, j] is about line j as seen from line i.
"""

import numpy as np

MOST_LINES = 1500  # on a page; each is compared with each
BODY_PERCENTILE = 60  # of the lines' lengths; the longer lines are taken for body text

REGULAR_STROKE = 0.09  # font sizes; where body text measures more, the rest is blur
THINNEST_STROKE = 0.01  # font sizes
BOLD_FROM = 1.27  # in regular strokes
NEARLY_BOLD = 0.05  # a line whose weight falls short of bold by less is read too

# The length of a line, in its own font size:
PAGE_NUMBER = 3  # at most
WIDE = 13  # shorter lines are cells, or the ends of paragraphs
VERY_WIDE = 26  # longer than a heading that wraps, or one in small print
TOO_WIDE = 40  # longer than any heading in plain type

# In font sizes of the body text:
LARGE_FROM, SMALL_BELOW = 1.12, 0.8
SAME_ROW = 0.5  # between the middles of two lines
DEEPEST_INDENT = 3
MOST_RAGGED = 5  # a full line may end so far before the one under it
WIDEST_LEADING = 2.2
LEADING_TOLERANCE = 0.25

LEADING_PERCENTILE = 30  # of the distances from a full line to the next; the larger ones lie between paragraphs
MOST_CELLS_OUTSIDE_TABLES = 3  # in a row, such as a number, a title and a page number
FEWEST_SHORT_CELLS = 3  # in a row of a table
FEWEST_CONTENTS_ENTRIES = 5  # on a page


def relative_strokes(strokes: np.ndarray, sizes: np.ndarray, typical: np.ndarray) -> np.ndarray:
    """Each line's stroke over that of the `typical` lines, so that 1 is regular type. Strokes are in font sizes.

    Blur adds the same width to every stroke, which thickens small letters most. It is taken out first.
    """
    measured = float(np.median(strokes[typical]))
    regular = max(min(measured, REGULAR_STROKE), THINNEST_STROKE)
    blur = (measured - regular) * np.median(sizes[typical])
    return (strokes - blur / sizes) / regular


def outside_paragraphs(boxes: np.ndarray, sizes: np.ndarray, strokes: np.ndarray, marked: np.ndarray) -> np.ndarray:
    """Whether each line could be a title or a contents entry.

    `boxes` are rows of left, top, right, bottom, and `sizes` are font sizes in the same units.
    `strokes` are in font sizes. `marked` lines are italic or underlined.
    """
    if not 0 < len(boxes) <= MOST_LINES:
        return np.ones(len(boxes), bool)
    layout = _Layout(boxes, sizes)
    large = sizes > LARGE_FROM * layout.body_size
    small = sizes < SMALL_BELOW * layout.body_size
    regular_weight = relative_strokes(strokes, sizes, layout.is_body) < BOLD_FROM - NEARLY_BOLD
    plain = regular_weight & ~large & ~marked

    in_table = layout.in_table_row() & ~large
    too_long = plain & (layout.length > np.where(small, VERY_WIDE, TOO_WIDE))
    is_no_title = in_table | layout.in_paragraph(plain) | too_long
    return layout.in_contents() | ~is_no_title


class _Layout:
    """How a page's lines lie to each other."""

    def __init__(self, boxes: np.ndarray, sizes: np.ndarray) -> None:
        self.left, top, self.right, bottom = boxes.T
        self.length = (self.right - self.left) / sizes
        self.is_body = self.length >= np.percentile(self.length, BODY_PERCENTILE)
        self.body_size = np.median(sizes[self.is_body])
        middle = (top + bottom) / 2
        self.distance_down = (middle[None, :] - middle[:, None]) / self.body_size
        self.same_row = np.abs(self.distance_down) < SAME_ROW
        self.in_crowded_row = self.same_row.sum(axis=1) > MOST_CELLS_OUTSIDE_TABLES

    def in_table_row(self) -> np.ndarray:
        short_cells = (self.same_row & (self.length < WIDE)).sum(axis=1)
        return self.in_crowded_row & (short_cells >= FEWEST_SHORT_CELLS)

    def in_contents(self) -> np.ndarray:
        """The lines that a page number follows, if the page has several."""
        to_the_right = self.left[None, :] > self.right[:, None]
        is_its_number = self.same_row & to_the_right & (self.length < PAGE_NUMBER)
        entries = is_its_number.any(axis=1) & ~self.in_crowded_row
        return entries if entries.sum() >= FEWEST_CONTENTS_ENTRIES else np.zeros_like(entries)

    def in_paragraph(self, plain: np.ndarray) -> np.ndarray:
        """Only `plain` lines make up paragraphs."""
        wraps = self._wraps() & plain[:, None] & plain[None, :]
        has_next, has_previous = wraps.any(axis=1), wraps.any(axis=0)
        # Two narrow lines may be a heading that wraps. Three, or two wide ones, are prose.
        three_lines = has_previous[:, None] | has_next[None, :]
        very_wide = (self.length > VERY_WIDE)[:, None]
        wraps_as_prose = wraps & (three_lines | very_wide)
        return wraps_as_prose.any(axis=1) | wraps_as_prose.any(axis=0)

    def _wraps(self) -> np.ndarray:
        """[i, j]: line i fills its column, and line j lies under it at the page's usual leading."""
        aligned = np.abs(self.left[None, :] - self.left[:, None]) < DEEPEST_INDENT * self.body_size
        reaches_margin = self.right[:, None] > self.right[None, :] - MOST_RAGGED * self.body_size
        is_full = (self.length > WIDE)[:, None] & reaches_margin
        could_wrap = is_full & aligned & (self.distance_down > SAME_ROW)
        if not could_wrap.any():
            return could_wrap
        to_next_line = np.where(could_wrap, self.distance_down, np.inf).min(axis=1)
        leading = float(np.percentile(to_next_line[to_next_line < np.inf], LEADING_PERCENTILE))
        return could_wrap & (self.distance_down < min(leading, WIDEST_LEADING) + LEADING_TOLERANCE)
