"""The printed contents pages: which lines are their entries, and which headings those entries name."""

from __future__ import annotations

from collections import Counter
from dataclasses import dataclass
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from pagegraph.toc.entries import FEWEST_ENTRIES, Entry, entry_groups, lines_by_heading_key, wrapped_openings
from pagegraph.toc.layout import Layout
from pagegraph.toc.lines import Lines
from pagegraph.toc.wording import CONTENTS_TITLE

TITLE_WITHIN = 6  # lines before the first entry, in which "Contents" is looked for
RESUMES_WITHIN = 8  # lines from the top of a page, in which the contents of the page before go on
MOST_MATCHES = 400  # lines that one entry is compared with

# The offset from printed to physical page numbers is trusted if enough entries agree on it.
FEWEST_OFFSET_VOTES = 2
OFFSET_VOTES_RATIO = 3  # the commonest offset has at most this many times its votes


class Evidence(NamedTuple):
    """What tells contents from a table, whose rows end in numbers too."""

    rising: float  # the share of page numbers that are no lower than the one before
    naming: float  # the share of entries whose words come again on another page
    pages: int  # how many different pages they point to

    def reaches(self, least: Evidence) -> bool:
        return self.rising >= least.rising and self.naming >= least.naming and self.pages >= least.pages


# Entries with dot leaders need one of these two.
RISING_WITH_LEADERS = 0.75
NAMING_WITH_LEADERS = 0.6
# Those without need less where contents are expected: under their title, or after other contents.
LEAST_IF_EXPECTED = Evidence(rising=0.7, naming=0.4, pages=3)
LEAST_IF_UNEXPECTED = Evidence(rising=0.85, naming=0.6, pages=5)


@dataclass(slots=True)
class Contents:
    """Arrays have one value a line."""

    is_entry: np.ndarray
    among_entries: np.ndarray  # it lies between a page's first entry and its last
    on_contents_page: np.ndarray
    named: np.ndarray  # some entry has its words
    entry: np.ndarray  # the line of the entry that has its words and its page, or -1


def find_contents(lines: Lines, layout: Layout, candidates: np.ndarray) -> Contents:
    lines_by_key = lines_by_heading_key(lines, layout, candidates)
    lines_of_page = lines.by_page()
    is_entry, among_entries, on_contents_page = np.zeros((3, len(lines)), bool)
    entries: list[Entry] = []
    contents_pages: set[int] = set()
    for group in entry_groups(lines, layout):
        start = group[0].line
        page = int(lines.page[start])
        page_lines = lines_of_page[page]
        resumes = page - 1 in contents_pages and start - page_lines.start < RESUMES_WITHIN
        expected = page in contents_pages or resumes or _follows_contents_title(lines, start, page_lines)
        if not _is_contents(group, expected, lines_by_key, page_lines):
            continue
        is_entry[[entry.line for entry in group]] = True
        among_entries[start : group[-1].line + 1] = True
        on_contents_page[page_lines.start : page_lines.stop] = True
        entries += group + wrapped_openings(lines, layout, group)
        contents_pages.add(page)

    matches = [
        (entry, line)
        for entry in entries
        for line in lines_by_key.get(entry.key, [])[:MOST_MATCHES]
        if not among_entries[line]
    ]
    named = np.zeros(len(lines), bool)
    named[[line for _, line in matches]] = True
    return Contents(
        is_entry=is_entry,
        among_entries=among_entries,
        on_contents_page=on_contents_page,
        named=named,
        entry=_entries_with_the_right_page(lines, matches),
    )


def _follows_contents_title(lines: Lines, line: int, page_lines: range) -> bool:
    first = max(page_lines.start, line - TITLE_WITHIN)
    return any(CONTENTS_TITLE.match(text) for text in lines.text[first:line])


def _is_contents(entries: list[Entry], expected: bool, lines_by_key: dict[str, list[int]], page_lines: range) -> bool:
    leaders = sum(entry.has_leader for entry in entries)
    fewest = 1 if expected and leaders else FEWEST_ENTRIES
    if len(entries) < fewest:
        return False
    evidence = _evidence(entries, lines_by_key, page_lines)
    if leaders >= len(entries) / 2:
        return expected or evidence.rising >= RISING_WITH_LEADERS or evidence.naming >= NAMING_WITH_LEADERS
    return evidence.reaches(LEAST_IF_EXPECTED if expected else LEAST_IF_UNEXPECTED)


def _evidence(entries: list[Entry], lines_by_key: dict[str, list[int]], page_lines: range) -> Evidence:
    def comes_again_elsewhere(entry: Entry) -> bool:
        found = lines_by_key.get(entry.key)
        return found is not None and (found[0] not in page_lines or found[-1] not in page_lines)

    pages = list(filter(None, (entry.linked_page or entry.printed_page for entry in entries)))
    return Evidence(
        rising=sum(earlier <= later for earlier, later in pairwise(pages)) / max(len(pages) - 1, 1),
        naming=sum(map(comes_again_elsewhere, entries)) / len(entries),
        pages=len(set(pages)),
    )


def _entries_with_the_right_page(lines: Lines, matches: list[tuple[Entry, int]]) -> np.ndarray:
    """`Contents.entry`, from the pairs of an entry and a line that have the same words."""
    page_number = lines.page_field("number").tolist()
    votes = Counter(page_number[line] - entry.printed_page for entry, line in matches if entry.printed_page)
    fewest_votes = max(FEWEST_OFFSET_VOTES, max(votes.values(), default=0) / OFFSET_VOTES_RATIO)
    entry_of_line = np.full(len(lines), -1)
    for entry, line in matches:
        link_fits = entry.linked_page == page_number[line]
        number_fits = entry.printed_page and votes[page_number[line] - entry.printed_page] >= fewest_votes
        if link_fits or number_fits:
            entry_of_line[line] = entry.line
    return entry_of_line
