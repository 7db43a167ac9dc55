"""Boxes and reading order. The origin is the top left corner, and y grows downwards."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from itertools import repeat
from typing import NamedTuple

# (a, b, c, d, e, f) sends (x, y) to (a x + b y + c, d x + e y + f).
Affine = tuple[float, float, float, float, float, float]
IDENTITY: Affine = (1, 0, 0, 0, 1, 0)

VERTICAL_ASPECT = 2  # a box of several characters that is this many times as tall as wide holds vertical text
ROW_NEIGHBOURS = 8  # a box is compared with this many of the last ones in its row


class Box(NamedTuple):
    left: float
    top: float
    right: float
    bottom: float

    @property
    def width(self) -> float:
        return self.right - self.left

    @property
    def height(self) -> float:
        return self.bottom - self.top

    @property
    def middle(self) -> float:
        """The y of the centre."""
        return (self.top + self.bottom) / 2

    def rounded(self) -> list[float]:
        return [round(float(edge), 1) for edge in self]

    def transformed(self, affine: Affine) -> Box:
        a, b, c, d, e, f = affine
        left, top, right, bottom = self
        corners = ((left, top), (left, bottom), (right, top), (right, bottom))
        return around([(a * x + b * y + c, d * x + e * y + f) for x, y in corners])

    def slice(self, start: int, end: int, length: int) -> Box:
        """Estimate where characters `start:end` lie, of the `length` that fill this box."""
        if length > 1 and self.height > VERTICAL_ASPECT * self.width:
            step = self.height / length
            return Box(self.left, self.top + start * step, self.right, self.top + end * step)
        step = self.width / max(length, 1)
        return Box(self.left + start * step, self.top, self.left + end * step, self.bottom)


def as_boxes(rows: Iterable[Sequence[float]]) -> list[Box]:
    """Of rows of four edges. This runs no Python for each, as `Box(*row)` does."""
    return list(map(tuple.__new__, repeat(Box), rows))


def around(points: Iterable[Sequence[float]]) -> Box:
    """The smallest box that holds all the points."""
    xs, ys = zip(*points, strict=True)
    return Box(float(min(xs)), float(min(ys)), float(max(xs)), float(max(ys)))


def union(boxes: Iterable[Box]) -> Box:
    lefts, tops, rights, bottoms = zip(*boxes, strict=True)
    return Box(min(lefts), min(tops), max(rights), max(bottoms))


def turn_right(quarters: int, width: float, height: float) -> Affine:
    """Where the points of a page of this size go when it is given 0 to 3 quarter turns to the right."""
    by_quarters: tuple[Affine, ...] = (
        IDENTITY,
        (0, -1, height, 1, 0, 0),
        (-1, 0, width, 0, -1, height),
        (0, 1, 0, -1, 0, width),
    )
    return by_quarters[quarters]


def shared_area(one: Box, other: Box) -> float:
    width = min(one.right, other.right) - max(one.left, other.left)
    height = min(one.bottom, other.bottom) - max(one.top, other.top)
    return max(width, 0) * max(height, 0)


def rows(boxes: Sequence[Box]) -> list[list[int]]:
    """Group positions into rows, top to bottom and left to right, whatever order they came in."""
    found: list[list[int]] = []
    middle = height = 0.0
    for position in sorted(range(len(boxes)), key=lambda i: (boxes[i].middle, boxes[i])):
        box = boxes[position]
        level = found and box.middle - middle <= min(height, box.height) / 2
        if level and not any(_stacked(boxes[other], box) for other in found[-1][-ROW_NEIGHBOURS:]):
            found[-1].append(position)
            middle += (box.middle - middle) / len(found[-1])
        else:
            found.append([position])
            middle, height = box.middle, box.height
    return [sorted(row, key=boxes.__getitem__) for row in found]


def _stacked(above: Box, below: Box) -> bool:
    """On curled paper, the boxes of two lines overlap so much that only their widths tell them apart."""
    shared = min(above.right, below.right) - max(above.left, below.left)
    return shared > min(above.width, below.width) / 2 and below.middle > above.middle


def reading_order(boxes: Sequence[Box]) -> list[int]:
    return [position for row in rows(boxes) for position in row]
