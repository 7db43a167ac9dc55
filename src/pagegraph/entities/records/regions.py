"""Cuts a page that shows several receipts, side by side or one under another."""

from collections.abc import Iterator
from itertools import islice

from pagegraph.entities.findings import SURE, Finder, Findings
from pagegraph.entities.labels import NO_KIND
from pagegraph.entities.lines import Line, page_lines
from pagegraph.entities.records.item_sums import is_probable
from pagegraph.entities.records.same_expense import is_one_expense

MIN_LINES = 6  # of a receipt
MIN_GAP = 1.0  # between two receipts, in line heights
MAX_TRIED_CUTS = 3
MIN_HINT = 0.1  # the confidence of a field on the uncut page that makes a cut worth trying
HEADING_LABELS = ("company", "address", "date")  # a whole receipt has one of these besides its total


def page_regions(whole: Findings, find: Finder) -> list[Findings]:
    """A cut holds if each part, read alone, is a whole receipt, and they are two expenses."""
    if find.settings.kind or not _has_several(whole, "total"):
        return [whole]
    for cut in islice(_cuts(whole), MAX_TRIED_CUTS):
        parts = [find(whole.page, _lines_alone(lines, whole, find)) for lines in cut]
        if all(_is_whole_receipt(part, whole) for part in parts) and not is_one_expense(*parts):
            return [region for part in parts for region in page_regions(part, find)]
    return [whole]


def _has_several(findings: Findings, label: str) -> bool:
    return sum(prediction.label == label for prediction in findings.fields) > 1


def _cuts(whole: Findings) -> Iterator[tuple[list[Line], list[Line]]]:
    """The lines on the two sides of each clear strip that has signs of a receipt on both, the widest strip first."""
    lines = whole.lines
    line_height = sorted(line.box.height for line in lines)[len(lines) // 2]
    strips = [*_strips(lines, "left", "right"), *_strips(lines, "top", "bottom")]
    for width, one, other in sorted(strips, key=lambda strip: strip[0], reverse=True):
        if width >= MIN_GAP * line_height and _has_signs(one, whole) and _has_signs(other, whole):
            yield one, other


def _strips(lines: list[Line], start: str, end: str) -> Iterator[tuple[float, list[Line], list[Line]]]:
    """Each clear strip across the page between these edges of the boxes: its width, and the lines on its sides."""
    ordered = sorted(lines, key=lambda line: getattr(line.box, start))
    reach = float("-inf")
    for count, line in enumerate(ordered):
        width = getattr(line.box, start) - reach
        if width > 0 and MIN_LINES <= count <= len(ordered) - MIN_LINES:
            yield width, ordered[:count], ordered[count:]
        reach = max(reach, getattr(line.box, end))


def _has_signs(lines: list[Line], whole: Findings) -> bool:
    segments = _segments(lines)
    here = [prediction for prediction in whole.fields if prediction.entity.parts[0].segment in segments]
    labels = {prediction.label for prediction in here if prediction.label_probability >= MIN_HINT}
    # `_is_whole_receipt` would turn down a part of an invoice that has no date, so it need not be read.
    may_be_sale = whole.is_receipt or any(prediction.label == "date" for prediction in here)
    return may_be_sale and "total" in labels and not labels.isdisjoint(HEADING_LABELS)


def _segments(lines: list[Line]) -> set[int]:
    return {member.position for line in lines for member in line.members}


def _lines_alone(lines: list[Line], whole: Findings, find: Finder) -> list[Line]:
    """Put in rows afresh, because the rows of the whole page run across both receipts."""
    return page_lines(whole.page, find.settings.join_gap, among=_segments(lines))


def _is_whole_receipt(part: Findings, whole: Findings) -> bool:
    if part.opens is None or part.opens < SURE or part.kinds[NO_KIND] > 1 - SURE:
        return False
    # The foot of an invoice may name the seller, an amount and a charge, but it has no date of its own.
    has_sale = part.best("date") or (whole.is_receipt and any(map(is_probable, part.items)))
    return bool(part.best("total") and has_sale) and any(map(part.best, HEADING_LABELS))
