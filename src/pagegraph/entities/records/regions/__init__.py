"""Cuts a page that shows several receipts or several cards, side by side or one under another."""

from collections.abc import Iterator
from typing import NamedTuple

from pagegraph.entities.findings import Finder, Findings
from pagegraph.entities.lines import Line, page_lines
from pagegraph.entities.records.regions.cards import Cards
from pagegraph.entities.records.regions.receipts import Receipts

MIN_GAP = 1.0  # between two documents, in line heights
MAX_TRIED_CUTS = 3
MIN_HINT = 0.1  # the label probability of a field on the uncut page that makes a cut worth trying


class _Cut(NamedTuple):
    """Along a clear strip across the page."""

    signs: int
    width: float
    sides: list[list[Line]]


def page_regions(whole: Findings, find: Finder) -> list[Findings]:
    """A cut holds if each part, read alone, is a whole document, and they are not the same one."""
    if find.settings.kind not in (None, "card"):
        return [whole]
    documents = Cards(whole) if find.settings.kind else Receipts(whole)
    if not documents.may_be_several():
        return [whole]
    for cut in _cuts(whole, documents)[:MAX_TRIED_CUTS]:
        parts = [find(whole.page, _lines_alone(lines, whole, find)) for lines in cut.sides]
        if documents.are_two(*parts):
            return [region for part in parts for region in page_regions(part, find)]
    return [whole]


def _cuts(whole: Findings, documents: Cards | Receipts) -> list[_Cut]:
    """Those that leave signs of a document on both sides, the likeliest first."""
    lines = whole.lines
    line_height = sorted(line.box.height for line in lines)[len(lines) // 2]
    cuts = []
    for width, *sides in [*_strips(lines, "left", "right"), *_strips(lines, "top", "bottom")]:
        if width < MIN_GAP * line_height or min(map(len, sides)) < documents.min_lines:
            continue
        if signs := documents.signs(*(_labels_among(side, whole) for side in sides)):
            cuts.append(_Cut(signs, width, sides))
    return sorted(cuts, key=lambda cut: (cut.signs, cut.width), reverse=True)


def _strips(lines: list[Line], start: str, end: str) -> Iterator[tuple[float, list[Line], list[Line]]]:
    """Each clear strip across the page between these edges of the boxes: its width, and the lines on its sides."""
    ordered = sorted(lines, key=lambda line: getattr(line.box, start))
    reach = getattr(ordered[0].box, end)
    for count, line in enumerate(ordered):
        width = getattr(line.box, start) - reach
        if width > 0:
            yield width, ordered[:count], ordered[count:]
        reach = max(reach, getattr(line.box, end))


def _labels_among(lines: list[Line], whole: Findings) -> set[str]:
    segments = _segments(lines)
    here = [prediction for prediction in whole.fields if prediction.entity.parts[0].segment in segments]
    return {prediction.label for prediction in here if prediction.label_probability >= MIN_HINT}


def _segments(lines: list[Line]) -> set[int]:
    return {member.position for line in lines for member in line.members}


def _lines_alone(lines: list[Line], whole: Findings, find: Finder) -> list[Line]:
    """Put in rows afresh, because the rows of the whole page run across both documents."""
    return page_lines(whole.page, find.settings.join_gap, among=_segments(lines))
