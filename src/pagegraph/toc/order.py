"""A page's segments in reading order: band by band, column by column, row by row."""

from __future__ import annotations

from bisect import bisect_right
from collections import Counter
from itertools import groupby
from typing import NamedTuple

from pagegraph.document import Page, Segment

PROSE = 11  # a line of prose is at least this many times as wide as it is high
FEWEST_LINES = 4  # on each side of a gutter


class Column(NamedTuple):
    rows: list[list[Segment]]
    beside_others: bool


def columns(page: Page) -> list[Column]:
    segments = sorted((s for s in page.segments if not (s.style and s.style.sideways)), key=_middle)
    gutters = _gutters(segments, page.width)
    if not gutters:
        return [Column(_rows(segments), False)] if segments else []

    def spans(row: list[Segment]) -> bool:
        return any(bisect_right(gutters, s.box.left) != bisect_right(gutters, s.box.right - 2) for s in row)

    found: list[Column] = []
    for spanning, group in groupby(_rows(segments), spans):
        rows = list(group)
        if spanning:
            found.append(Column(rows, False))
            continue
        sides: list[list[Segment]] = [[] for _ in range(len(gutters) + 1)]
        lone = _opening_of_next_band(rows, gutters[0])
        for row in rows[: len(rows) - lone]:
            for segment in row:
                sides[bisect_right(gutters, segment.box.left)].append(segment)
        if sum(any(map(_is_prose, side)) for side in sides) < 2:
            found.append(Column(rows, False))
            continue
        found += [Column(_rows(sorted(side, key=_middle)), True) for side in sides if side]
        if lone:
            found.append(Column(rows[-lone:], False))
    return found


def _opening_of_next_band(rows: list[list[Segment]], gutter: float) -> int:
    """How many last rows are a short heading under all the columns, and so not the end of the first."""
    for count in range(1, min(3, len(rows))):
        row, above = rows[-count], rows[-count - 1]
        if row[-1].box.left > gutter:
            break
        if row[0].box.top - above[0].box.bottom > row[0].box.height:
            return count
    return 0


def _gutters(segments: list[Segment], width: float) -> list[float]:
    """The x just before each edge where lines of prose start, level with other prose that ends before it."""
    prose = [s.box for s in segments if _is_prose(s)]
    step = width / 100
    starts = Counter(int(box.left / step) for box in prose if box.left > 0.22 * width)
    gutters: list[float] = []
    for start in sorted(starts):
        x = (start - 0.5) * step
        if starts[start] + starts[start + 1] < FEWEST_LINES - 1 or (gutters and x < gutters[-1] + 0.15 * width):
            continue
        right = [box for box in prose if x <= box.left < x + 6 * step]
        top, bottom = right[0].top - right[0].height, right[-1].bottom + right[-1].height
        level = [box for box in prose if box.left < x and box.bottom > top and box.top < bottom]
        left = sum(box.right <= x + step / 2 for box in level)
        if min(left, len(right)) >= FEWEST_LINES and left >= 0.4 * len(level):
            gutters.append(x)
    return gutters


def _rows(segments: list[Segment]) -> list[list[Segment]]:
    """`geometry.rows`, for segments that are already sorted from the top: this runs on every page."""
    rows: list[list[Segment]] = []
    row_top = row_bottom = 0.0
    for segment in segments:
        _, top, _, bottom = segment.box
        if rows and row_bottom - top > 0.55 * min(bottom - top, row_bottom - row_top):
            rows[-1].append(segment)
        else:
            rows.append([segment])
            row_top, row_bottom = top, bottom
    for row in rows:
        if len(row) > 1:
            row.sort(key=lambda segment: segment.box)
    return rows


def _middle(segment: Segment) -> float:
    return segment.box[1] + segment.box[3]


def _is_prose(segment: Segment) -> bool:
    left, top, right, bottom = segment.box
    return right - left > PROSE * (bottom - top)
