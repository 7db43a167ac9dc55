"""The printed contents pages: which lines are their entries, and which headings those entries name."""

from __future__ import annotations

import re
from collections import Counter, defaultdict
from dataclasses import dataclass
from itertools import groupby, pairwise
from typing import NamedTuple

import numpy as np

from pagegraph.geometry import Box
from pagegraph.toc.layout import Layout
from pagegraph.toc.lines import Lines
from pagegraph.toc.wording import CONTENTS, letters

_PAGE_NUMBER = re.compile(r"(?:^|(?<=[\s.…·_-]))(?:(?!19\d\d|20\d\d)(\d{1,4})|[ivx]{1,5})$")
_LEADER = re.compile(r"(?:[.·_-] ?){4}|……")
KEY_LETTERS = 22  # an entry and its heading wrap in different places, so only their openings are compared
FEWEST_ENTRIES = 3
MOST_ROWS = 5  # from one entry to the next
MOST_NAMESAKES = 400


class Entry(NamedTuple):
    line: int
    key: str
    printed: int | None  # the page number at its end
    target: int | None  # the page that its link leads to
    leader: bool


@dataclass(slots=True)
class Contents:
    """One entry a line."""

    is_entry: np.ndarray
    among_entries: np.ndarray  # between a page's first entry and its last
    on_page: np.ndarray
    named: np.ndarray  # some entry has its words
    entry: np.ndarray  # the line of the entry that has its words and its page, or -1


def find_contents(lines: Lines, layout: Layout, candidates: np.ndarray) -> Contents:
    namesakes: dict[str, list[int]] = defaultdict(list)
    for line in candidates.tolist():
        for key in _keys(lines, layout, line):
            namesakes[key].append(line)
    is_entry, among, on_page, named = np.zeros((4, len(lines)), bool)
    bounds = np.searchsorted(lines.page, np.arange(len(lines.pages) + 1)).tolist()
    entries: list[Entry] = []
    previous_page = -2
    for page, (first, end) in enumerate(pairwise(bounds)):
        rows = _entries(lines, layout, page, first, end)
        for found in _close_together(lines, rows):
            start = found[0].line
            headed = any(CONTENTS.match(text) for text in lines.text[max(first, start - 6) : start])
            expected = headed or previous_page == page or (previous_page == page - 1 and start - first < 8)
            if not _is_contents(found, expected, namesakes, range(first, end)):
                continue
            is_entry[[entry.line for entry in found]] = among[found[0].line : found[-1].line + 1] = True
            on_page[first:end] = True
            entries += found + _wrapped_openings(lines, layout, found)
            previous_page = page

    page_number = np.array([page.number for page in lines.pages])[lines.page].tolist()
    named_by = [(e, line) for e in entries for line in namesakes.get(e.key, [])[:MOST_NAMESAKES] if not among[line]]
    offsets = Counter(page_number[line] - entry.printed for entry, line in named_by if entry.printed)
    most = max(offsets.values(), default=0)
    entry_of = np.full(len(lines), -1)
    for entry, line in named_by:
        named[line] = True
        offset_fits = entry.printed and offsets[page_number[line] - entry.printed] >= max(2, most / 3)
        if entry.target == page_number[line] or offset_fits:
            entry_of[line] = entry.line
    return Contents(is_entry, among, on_page, named, entry_of)


def _key(lines: Lines, layout: Layout, line: int) -> str:
    number, text = layout.numbers[line], lines.text[line]
    return letters(text[number.end if number else 0 :][: 2 * KEY_LETTERS])[:KEY_LETTERS]


def _keys(lines: Lines, layout: Layout, line: int) -> set[str]:
    """The line's key, and that of a heading which goes on in the line below."""
    key, below = _key(lines, layout, line), layout.below[line]
    if len(key) < KEY_LETTERS and below >= 0 and layout.run[below] == line:
        return {key, (key + _key(lines, layout, below))[:KEY_LETTERS]}
    return {key}


def _entries(lines: Lines, layout: Layout, page: int, first: int, end: int) -> list[Entry]:
    """The rows of a page that end in a page number or lie under a link."""
    marks = lines.pages[page].marks
    links = marks.links if marks and FEWEST_ENTRIES <= len(marks.links) <= 500 else []
    found = []
    for _, members in groupby(zip(lines.row[first:end].tolist(), range(first, end), strict=True), lambda pair: pair[0]):
        row = [line for _, line in members]
        line, last = row[0], lines.text[row[-1]]
        if len(row) > 4 or not last:
            continue
        leader = len(last) > 4 and bool(_LEADER.search(last, len(last) - 16))
        number = _PAGE_NUMBER.search(last, max(len(last) - 5, 0)) if last[-1] in "0123456789ivx" else None
        target = _link_over(lines, line, links) if links else None
        if (number or target) and (key := _key(lines, layout, line)):
            # OCR keeps only a leader's ends.
            leader = leader or (len(row) > 1 and (last[0] in ".…" or lines.text[row[-2]].endswith(("..", ". .", "…"))))
            found.append(Entry(line, key, int(number[1]) if number and number[1] else None, target, leader))
    return found


def _close_together(lines: Lines, entries: list[Entry]) -> list[list[Entry]]:
    """Prose has lines that end in a number too, but far apart."""
    groups: list[list[Entry]] = []
    for entry in entries:
        if not groups or lines.row[entry.line] - lines.row[groups[-1][-1].line] > MOST_ROWS + 2 * entry.leader:
            groups.append([])
        groups[-1].append(entry)
    return groups


def _link_over(lines: Lines, line: int, links: list[tuple[Box, int]]) -> int | None:
    left, top, right, bottom = lines.box(line)
    middle, start = (top + bottom) / 2, left + 4 * (bottom - top)
    over = (page for (x0, y0, x1, y1), page in links if y0 < middle < y1 and x0 < start and x1 > min(start, right - 2))
    return next(over, None)


def _is_contents(entries: list[Entry], expected: bool, namesakes: dict[str, list[int]], own: range) -> bool:
    """Tables end their rows in numbers too, but those do not rise, and their rows name no headings."""
    leaders = sum(entry.leader for entry in entries)
    if len(entries) < (1 if expected and leaders else FEWEST_ENTRIES):
        return False
    pages = [page for entry in entries if (page := entry.target or entry.printed)]
    rising = sum(a <= b for a, b in pairwise(pages)) / max(len(pages) - 1, 1)
    elsewhere = [namesakes.get(entry.key, [own.start]) for entry in entries]
    naming = sum(found[0] not in own or found[-1] not in own for found in elsewhere) / len(entries)
    if leaders >= len(entries) / 2:
        return rising >= 0.75 or naming >= 0.6 or expected
    if expected:
        return rising >= 0.7 and naming >= 0.4 and len(set(pages)) > 2
    return rising >= 0.85 and naming >= 0.6 and len(set(pages)) >= 5


def _wrapped_openings(lines: Lines, layout: Layout, entries: list[Entry]) -> list[Entry]:
    """The lines just before an entry that are no entry themselves: it may begin there."""
    taken = {int(lines.row[entry.line]) for entry in entries}
    openings = []
    for entry in entries:
        for line in range(entry.line - 1, max(entry.line - 3, -1), -1):
            if lines.row[line] in taken or lines.page[line] != lines.page[entry.line]:
                break
            if key := _key(lines, layout, line):
                openings.append(entry._replace(line=line, key=key))
    return openings
