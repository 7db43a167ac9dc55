"""Strips and gutters: the white space that runs across a page, and down it between columns."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass
from itertools import pairwise
from typing import NamedTuple

from pagegraph.geometry import Box

# In ems, which are the page's usual line height.
NARROWEST_GUTTER = 0.6
NARROWEST_COLUMN = 4  # anything narrower holds bullets, numbers or page numbers
PROSE_WIDTH = 11  # a wider line is prose
WIDEST_STAGGER = 2  # between two lines of a column, with a line of the next column in between
TOUCHING = 0.3  # boxes that overlap by less do not share a strip


@dataclass(slots=True)
class Strip:
    """Boxes that no horizontal line can part. In columns whose lines are not level, a strip holds many lines."""

    members: list[int]  # positions of boxes, from the top
    top: float
    bottom: float
    spans: list[tuple[float, float]]  # the stretches of x that they cover, from the left


class Gutter(NamedTuple):
    """A gap from `left` to `right` that runs through the strips `start:stop`."""

    start: int
    stop: int
    left: float
    right: float


def find_strips(boxes: list[Box], members: Iterable[int], em: float) -> list[Strip]:
    """`members` are sorted by their tops."""
    strips: list[Strip] = []
    strip = None
    for member in members:
        left, top, right, bottom = boxes[member]
        if strip and top < strip.bottom - TOUCHING * em:
            strip.members.append(member)
            strip.spans.append((left, right))
            strip.bottom = max(strip.bottom, bottom)
        else:
            strip = Strip([member], top, bottom, [(left, right)])
            strips.append(strip)
    for strip in strips:
        if len(strip.spans) > 1:
            strip.spans = _merged(strip.spans, narrowest_gap=NARROWEST_GUTTER * em)
    return strips


def find_gutters(strips: list[Strip], em: float) -> list[Gutter]:
    """Those with a column on each side: the tallest first, and of equals that which parts its strips most evenly."""
    ranks = {}
    for gutter in _gaps(strips, em):
        band = strips[gutter.start : gutter.stop]
        left_width = gutter.left - min(strip.spans[0][0] for strip in band)
        right_width = max(strip.spans[-1][1] for strip in band) - gutter.right
        narrower, wider = sorted((left_width, right_width))
        if narrower > NARROWEST_COLUMN * em:
            ranks[gutter] = (band[-1].bottom - band[0].top, narrower / wider)
    return sorted(ranks, key=ranks.__getitem__, reverse=True)


def _merged(spans: list[tuple[float, float]], narrowest_gap: float) -> list[tuple[float, float]]:
    spans.sort()
    merged = [spans[0]]
    for left, right in spans[1:]:
        last_left, last_right = merged[-1]
        if left - last_right > narrowest_gap:
            merged.append((left, right))
        elif right > last_right:
            merged[-1] = (last_left, right)
    return merged


def _gaps(strips: list[Strip], em: float) -> list[Gutter]:
    """Each gap inside a strip, followed up and down for as long as it stays open."""
    gutters: list[Gutter] = []
    for position, strip in enumerate(strips):
        spans = strip.spans
        if len(spans) == 1:
            if not position or spans[0][0] <= strips[position - 1].spans[-1][1]:
                continue  # it starts under the line above, as most do
            spans = _staggered_spans(strips, position, em)
        for (_, left), (right, _) in pairwise(spans):
            for known in reversed(gutters):
                if known.stop > position and left <= known.left and known.right <= right:
                    break
            else:
                gutters.append(_followed(strips, Gutter(position, position + 1, left, right), NARROWEST_GUTTER * em))
    return gutters


def _staggered_spans(strips: list[Strip], position: int, em: float) -> list[tuple[float, float]]:
    """The widely spaced lines of two columns may take turns down the page, and so never share a strip."""
    if position == len(strips) - 1:
        return []
    own, above, below = strips[position].spans[0], strips[position - 1].spans[-1], strips[position + 1].spans[-1]
    if own[0] - max(above[1], below[1]) <= NARROWEST_GUTTER * em:
        return []
    is_close = strips[position + 1].top - strips[position - 1].bottom < WIDEST_STAGGER * em
    are_prose = all(right - left > PROSE_WIDTH * em for left, right in (own, above, below))
    return [(above[0], max(above[1], below[1])), own] if is_close and are_prose else []


def _followed(strips: list[Strip], gutter: Gutter, narrowest: float) -> Gutter:
    start, stop, left, right = gutter
    while stop < len(strips) and (gap := _widest_gap(strips[stop], left, right, narrowest)):
        stop += 1
        left, right = gap
    while start > 0 and (gap := _widest_gap(strips[start - 1], left, right, narrowest)):
        start -= 1
        left, right = gap
    return Gutter(start, stop, left, right)


def _widest_gap(strip: Strip, left: float, right: float, narrowest: float) -> tuple[float, float] | None:
    """What the strip leaves open between `left` and `right`."""
    widest, width = None, narrowest
    for span_left, span_right in strip.spans:
        if span_left >= right:
            break
        if span_right > left:
            if span_left - left > width:
                widest, width = (left, span_left), span_left - left
            left = span_right
    return (left, right) if right - left > width else widest
