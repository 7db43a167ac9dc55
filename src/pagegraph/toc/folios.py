"""The page numbers that are printed on the pages, for files that state no page labels."""

import re
from collections import defaultdict
from itertools import pairwise

import numpy as np

from pagegraph.toc.lines import Lines
from pagegraph.toc.numbering import roman_value

_FOLIO = re.compile(r"(?<![\w.,/])(?:\d{1,4}|[ivx]{1,6}|[IVX]{1,6})(?![\w,]|\.\d)")
EDGE_LINES = 3
NEAR = 3  # pages
_ROMAN = ((10, "x"), (9, "ix"), (5, "v"), (4, "iv"), (1, "i"))

Count = tuple[str, int]  # how the numbers are written ("1", "i" or "I"), and what is added to the physical page


def page_labels(lines: Lines) -> list[str | None]:
    """Each page's label: the file's own, or else a number at its edge that counts in step with nearby pages."""
    bounds = np.searchsorted(lines.page, np.arange(len(lines.pages) + 1)).tolist()
    seen = [_counts(lines, position, *span) for position, span in enumerate(pairwise(bounds))]
    pages_of: dict[Count, set[int]] = defaultdict(set)
    for position, counts in enumerate(seen):
        for count in counts:
            pages_of[count].add(position)

    def support(count: Count, position: int) -> tuple[int, int, Count]:
        return (
            len(pages_of[count].intersection(range(position - NEAR, position + NEAR + 1))),
            len(pages_of[count]),
            count,
        )

    labels = []
    for position, (page, counts) in enumerate(zip(lines.pages, seen, strict=True)):
        # A chapter's first page often prints no number, between pages that do.
        before, after = seen[max(position - 2, 0) : position], seen[position + 1 : position + 3]
        around = set[Count]().union(*before) & set[Count]().union(*after)
        nearby, _, (script, offset) = max((support(c, position) for c in counts | around), default=(0, 0, ("1", 0)))
        labels.append(page.label or (_written(page.number + offset, script) if nearby >= 2 else None))
    return labels


def _counts(lines: Lines, position: int, first: int, end: int) -> set[Count]:
    page = lines.pages[position]
    order = (first + np.argsort(lines.top[first:end])).tolist()
    counts = set()
    for line in {*order[:EDGE_LINES], *order[-EDGE_LINES:]}:
        if 0.15 * page.height < lines.top[line] < 0.75 * page.height:
            continue
        text = lines.text[line]
        for found in _FOLIO.finditer(text):
            folio = found[0]
            if len(text) < 24 or found.start() < 6 or found.end() > len(text) - 8:
                script = "1" if folio.isdigit() else "i" if folio.islower() else "I"
                counts.add((script, (int(folio) if script == "1" else roman_value(folio)) - page.number))
    return counts


def _written(value: int, script: str) -> str:
    if script == "1":
        return str(value)
    numeral = ""
    for worth, digits in _ROMAN:
        times, value = divmod(value, worth)
        numeral += digits * times
    return numeral if script == "i" else numeral.upper()
