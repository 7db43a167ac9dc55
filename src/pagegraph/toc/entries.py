"""Rows that look like the entries of a table of contents: they end in a page number, or lie under a link."""

from __future__ import annotations

import re
from collections import defaultdict
from typing import NamedTuple

import numpy as np

from pagegraph.document import Page
from pagegraph.geometry import Box
from pagegraph.toc.layout import Layout
from pagegraph.toc.lines import Lines
from pagegraph.toc.wording import letters

KEY_LETTERS = 22  # an entry and its heading wrap in different places, so only their openings are compared
FEWEST_ENTRIES = 3  # in a table of contents
MOST_CELLS = 4  # in an entry's row
MOST_ROWS_APART = 5  # from one entry to the next
MOST_ROWS_APART_WITH_LEADER = 7
MOST_WRAPPED_LINES = 2  # of an entry, before the one with its page number

MOST_LINKS = 500  # on a page; more are not looked at
LINK_PROBE = 4  # line heights into a line, where a link is looked for: it may leave out the entry's number
LINK_TOLERANCE = 2  # page units by which a link may end before a short line does

# Only so many characters at the end of a row are searched.
PAGE_NUMBER_WITHIN = 5
LEADER_WITHIN = 16
LEADER_DOTS = 4  # the fewest that make a leader

# Digits that are no year, or a Roman numeral, after a space or a leader.
_PAGE_NUMBER = re.compile(r"(?:^|(?<=[\s.…·_-]))(?:(?!19\d\d|20\d\d)(?P<digits>\d{1,4})|[ivx]{1,5})(?<=[0-9ivx])$")
_LAST_NUMERALS = frozenset("0123456789ivx")
_LEADER = re.compile(rf"(?:[.·_-] ?){{{LEADER_DOTS}}}|……")


class Entry(NamedTuple):
    line: int
    key: str  # its first letters, by which its heading is found
    printed_page: int | None  # the number at its end, unless that is Roman
    linked_page: int | None
    has_leader: bool  # a row of dots before the page number


def entry_groups(lines: Lines, layout: Layout) -> list[list[Entry]]:
    """The entries, in groups that stand close on one page. Prose has lines that end in a number, but far apart."""
    groups: list[list[Entry]] = []
    for entry in _entries(lines, layout):
        farthest = MOST_ROWS_APART_WITH_LEADER if entry.has_leader else MOST_ROWS_APART
        last = groups[-1][-1].line if groups else None
        is_on_same_page = last is not None and lines.page[last] == lines.page[entry.line]
        if is_on_same_page and lines.row[entry.line] - lines.row[last] <= farthest:
            groups[-1].append(entry)
        else:
            groups.append([entry])
    return groups


def wrapped_openings(lines: Lines, layout: Layout, entries: list[Entry]) -> list[Entry]:
    """A copy of each entry for the lines just before it that are no entry themselves: it may begin there."""
    entry_rows = {int(lines.row[entry.line]) for entry in entries}
    openings = []
    for entry in entries:
        for line in reversed(range(max(entry.line - MOST_WRAPPED_LINES, 0), entry.line)):
            if lines.row[line] in entry_rows or lines.page[line] != lines.page[entry.line]:
                break
            if key := _key(lines, layout, line):
                openings.append(entry._replace(line=line, key=key))
    return openings


def lines_by_heading_key(lines: Lines, layout: Layout, candidates: np.ndarray) -> dict[str, list[int]]:
    """Each line under the keys that an entry for it may have: its own, and that of a heading which goes on below."""
    below = layout.below[candidates]
    next_lines = np.where((below >= 0) & (layout.block[below] == candidates), below, -1)
    found: dict[str, list[int]] = defaultdict(list)
    for line, next_line in zip(candidates.tolist(), next_lines.tolist(), strict=True):
        key = _key(lines, layout, line)
        found[key].append(line)
        if next_line >= 0 and len(key) < KEY_LETTERS and (rest := _key(lines, layout, next_line)):
            found[(key + rest)[:KEY_LETTERS]].append(line)
    return found


def _key(lines: Lines, layout: Layout, line: int) -> str:
    number = layout.numbers[line]
    start = number.end if number else 0
    opening = lines.text[line][start : start + 2 * KEY_LETTERS]
    return letters(opening)[:KEY_LETTERS]


def _entries(lines: Lines, layout: Layout) -> list[Entry]:
    links_of_page = [_links(page) for page in lines.pages]
    entries = []
    for line, last, page in _possible_rows(lines, layout, has_links=np.array(list(map(bool, links_of_page)))):
        last_cell, links = lines.text[last], links_of_page[page]
        if not last_cell:
            continue
        number = _PAGE_NUMBER.search(last_cell, max(len(last_cell) - PAGE_NUMBER_WITHIN, 0))
        linked_page = _linked_page(lines.box(line), links) if links else None
        if not (number or linked_page):
            continue
        key = _key(lines, layout, line)
        if key:
            printed_page = int(number["digits"]) if number and number["digits"] else None
            has_leader = _has_leader(lines.text[line : last + 1])
            entries.append(
                Entry(line=line, key=key, printed_page=printed_page, linked_page=linked_page, has_leader=has_leader)
            )
    return entries


def _links(page: Page) -> list[tuple[Box, int]]:
    return page.marks.links if page.marks and FEWEST_ENTRIES <= len(page.marks.links) <= MOST_LINKS else []


def _possible_rows(lines: Lines, layout: Layout, has_links: np.ndarray) -> list[list[int]]:
    """The first line, the last line and the page of each row that could be an entry. Few could."""
    first = np.flatnonzero(np.diff(lines.row, prepend=-1))
    cells, page = layout.cells[first], lines.page[first]
    last = first + cells - 1
    ends_in_numeral = np.array([lines.text[line][-1:] in _LAST_NUMERALS for line in last.tolist()])
    is_possible = (cells <= MOST_CELLS) & (ends_in_numeral | has_links[page])
    return list(np.column_stack([first, last, page])[is_possible].tolist())


def _has_leader(cells: list[str]) -> bool:
    last = cells[-1]
    if len(last) > LEADER_DOTS and _LEADER.search(last, len(last) - LEADER_WITHIN):
        return True
    # OCR keeps only a leader's ends.
    return len(cells) > 1 and (last.startswith((".", "…")) or cells[-2].endswith(("..", ". .", "…")))


def _linked_page(box: Box, links: list[tuple[Box, int]]) -> int | None:
    """Where the link over the opening of a line leads."""
    y = (box.top + box.bottom) / 2
    x = box.left + LINK_PROBE * box.height
    least_right = min(x, box.right - LINK_TOLERANCE)
    for link, page in links:
        if link.top < y < link.bottom and link.left < x and link.right > least_right:
            return page
    return None
