"""All the lines of a document in reading order, as arrays with one entry a line."""

from __future__ import annotations

from dataclasses import dataclass, replace
from itertools import chain

import numpy as np

from pagegraph.document import Page, Segment
from pagegraph.geometry import Box
from pagegraph.toc import numbering
from pagegraph.toc.order import columns
from pagegraph.typography import ASCENT, DESCENT, Style

LONGEST_NUMBER = 18  # characters, as in "Sous-section 12 -"
WIDEST_TAB = 9  # line heights between a number and its title


@dataclass(slots=True)
class Lines:
    """A line is a segment, together with the number or bullet that is set apart before it."""

    pages: list[Page]
    text: list[str]  # empty for a line of a scan that was not worth reading
    styles: list[Style]  # the distinct ones
    style: np.ndarray  # positions in `styles`
    page: np.ndarray  # positions in `pages`
    column: np.ndarray  # columns and rows are numbered through the document
    row: np.ndarray
    in_columns: np.ndarray
    left: np.ndarray
    top: np.ndarray
    right: np.ndarray
    bottom: np.ndarray

    def __len__(self) -> int:
        return len(self.text)

    def styled(self, field: str) -> np.ndarray:
        """One of `Style`'s fields, for each line."""
        return np.array([getattr(style, field) for style in self.styles])[self.style]

    def box(self, line: int) -> Box:
        return Box(float(self.left[line]), float(self.top[line]), float(self.right[line]), float(self.bottom[line]))


def read_lines(pages: list[Page]) -> Lines:
    segments: list[Segment] = []
    places: list[tuple[int, int, int, bool]] = []
    column_number = row_number = 0
    for position, page in enumerate(pages):
        level = page if page.origin == "text" else replace(page, segments=list(map(_on_baseline, page.segments)))
        for column in columns(level):
            for row in column.rows:
                cells = _with_numbers_joined(row) if len(row) > 1 else row
                segments += cells
                places += [(position, column_number, row_number, column.beside_others)] * len(cells)
                row_number += 1
            column_number += 1
    styles: dict[Style, int] = {}
    style = [styles.setdefault(s.style or Style(round(max(s.box.height, 1.0), 1)), len(styles)) for s in segments]
    page_of, column_of, row_of, in_columns = np.fromiter(chain.from_iterable(places), int).reshape(-1, 4).T
    left, top, right, bottom = np.fromiter(chain.from_iterable(s.box for s in segments), float).reshape(-1, 4).T
    text = [segment.text.strip() for segment in segments]
    return Lines(
        pages,
        text,
        list(styles),
        np.array(style, int),
        page_of,
        column_of,
        row_of,
        in_columns,
        left,
        top,
        right,
        bottom,
    )


def _on_baseline(segment: Segment) -> Segment:
    """A recognised line with the box that a text layer would give it."""
    style, box = segment.style, segment.box
    if not style or not style.stroke:
        return segment
    baseline = box.bottom - style.rise * style.size
    box = box._replace(top=baseline - ASCENT * style.size, bottom=baseline + DESCENT * style.size)
    return Segment(segment.text, box, style)


def _with_numbers_joined(row: list[Segment]) -> list[Segment]:
    cells = [row[0]]
    for segment in row[1:]:
        before, box = cells[-1], segment.box
        near = box.left - before.box.right < WIDEST_TAB * box.height
        # Justified lines of few words have spaces as wide as the gap between two cells.
        spaced = len(row) == 2 and box.left - before.box.right < 1.6 * box.height and before.style == segment.style
        if ((near and len(cells) <= 2 and _is_marker(before.text)) or spaced) and _has_words(segment.text):
            joined = Box(before.box.left, box.top, box.right, box.bottom)
            cells[-1] = Segment(segment.text and f"{before.text} {segment.text}", joined, segment.style)
        else:
            cells.append(segment)
    return cells


def _is_marker(text: str) -> bool:
    if len(text) == 1:
        return text not in "$€£%"
    number = numbering.parse(text) if len(text) <= LONGEST_NUMBER else None
    return number is not None and number.end == len(text)


def _has_words(text: str) -> bool:
    return not text or any(map(str.isalpha, text[:12]))
