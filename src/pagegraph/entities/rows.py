"""A segment with its neighbours to the left and right, as one text in which the width of each gap shows.

Lines do not serve for this. They leave out far neighbours, and a minus sign whose box is only as high as its ink.
"""

from functools import cached_property
from itertools import pairwise

import numpy as np
from numpy.typing import NDArray

from pagegraph.document import Page, Segment
from pagegraph.entities.lines import MAX_VERTICAL_OFFSET, Line, Member

NEIGHBOURS = 4  # on each side: enough for a caption, a bracket, a sign and a currency

# Gaps, in heights of the segment whose row it is.
MAX_TOUCHING_GAP = 0.15  # no character in the text
MAX_WORD_GAP = 1.2  # a space
MAX_WIDE_GAP = 3.0  # a tab; any wider gap is a line break


class Rows:
    def __init__(self, page: Page) -> None:
        self.page = page
        self._made: dict[int, Line] = {}

    def around(self, position: int) -> Line:
        """A segment is often a candidate for several labels, so its row is made once."""
        if position not in self._made:
            self._made[position] = self._row(position)
        return self._made[position]

    def _row(self, position: int) -> Line:
        segments = self.page.segments
        box = segments[position].box
        is_level = np.abs(self._middles - box.middle) < MAX_VERTICAL_OFFSET * box.height
        level = [other for other in np.flatnonzero(is_level).tolist() if segments[other].text.strip()]
        level.sort(key=self._centre)
        left = [other for other in level if self._centre(other) < box.left]
        right = [other for other in level if self._centre(other) > box.right]
        positions = [*left[-NEIGHBOURS:], position, *right[:NEIGHBOURS]]

        first = segments[positions[0]]
        row = Line(first.text, first.box, [Member(positions[0], 0, len(first.text))])
        for previous, current in pairwise(positions):
            segment = segments[current]
            row.append(current, segment.text, segment.box, _separator(segments[previous], segment, box.height))
        return row

    @cached_property
    def _middles(self) -> NDArray[np.float64]:
        return np.array([segment.box.middle for segment in self.page.segments])

    def _centre(self, position: int) -> float:
        box = self.page.segments[position].box
        return (box.left + box.right) / 2


def _separator(left: Segment, right: Segment, height: float) -> str:
    gap = (right.box.left - left.box.right) / height
    # OCR pads its boxes, so those of two words may touch. Only a lone mark is taken to belong to its neighbour.
    if gap <= MAX_TOUCHING_GAP and (_is_mark(left.text) or _is_mark(right.text)):
        return ""
    if gap <= MAX_WORD_GAP:
        return " "
    return "\t" if gap <= MAX_WIDE_GAP else "\n"


def _is_mark(text: str) -> bool:
    return not any(map(str.isalnum, text))
