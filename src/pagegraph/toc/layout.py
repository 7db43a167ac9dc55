"""How lines stand to each other: neighbours, spacing, margins, and the paragraphs that they form."""

from __future__ import annotations

from dataclasses import dataclass

import numpy as np

from pagegraph.toc import numbering
from pagegraph.toc.arrays import at, group_max, group_min, group_size
from pagegraph.toc.lines import Lines
from pagegraph.toc.looks import Looks

FARTHEST_NEIGHBOUR = 10  # lines away in reading order
BULLETS = frozenset("•●○◦▪■□‣·∙-–—−*>►▶➢➤✓✔❖◆♦→")


@dataclass(slots=True)
class Layout:
    """One entry a line. Positions of other lines are -1 where there is none, and gaps are then NaN."""

    numbers: list[numbering.Number | None]
    has_number: np.ndarray
    bullet: np.ndarray
    cells: np.ndarray  # how many lines share its row
    above: np.ndarray
    below: np.ndarray
    gap_above: np.ndarray  # in body sizes, beyond the body's usual leading
    gap_below: np.ndarray
    margin_left: np.ndarray
    margin_right: np.ndarray
    room: np.ndarray  # what would be left of the line, in font sizes, with the next line's first word on it
    run: np.ndarray  # the first of the close lines of one look that it belongs to
    paragraph: np.ndarray  # the same, but a short line, a number or a bullet also parts them


def find_layout(lines: Lines, looks: Looks) -> Layout:
    numbers = numbering.settled([numbering.parse(text) for text in lines.text])
    has_number = np.array([number is not None for number in numbers])
    bullet = np.array([text[:1] in BULLETS or "\ue000" <= text[:1] <= "\uf8ff" for text in lines.text])
    above, below = _neighbour(lines, -1), _neighbour(lines, 1)
    body_size = looks.size[looks.body]
    gap = lines.top - at(lines.bottom, above)
    same_look = (above >= 0) & (looks.look[above] == looks.look)
    usual = gap[same_look & (looks.look == looks.look[looks.body]) & (looks.amount[above] > 15)] / body_size
    leading = float(np.median(usual)) if len(usual) else 0.2

    margin_left, margin_right = _margins(lines)
    word = np.array([(text.find(" ") + 1 or len(text)) / len(text) if text else 0.1 for text in lines.text])
    room = (margin_right - lines.right - np.nan_to_num(at(word * (lines.right - lines.left), below))) / looks.size

    # Weight and slant may change within a paragraph, and in a scan the measured look does.
    wavering = lines.styled("mixed") | (looks.scanned & (looks.amount > 20))
    alike = same_look | ((np.abs(np.log(looks.size[above] / looks.size)) < 0.05) & wavering & wavering[above])
    close = gap / looks.size < np.where(looks.look == looks.look[looks.body], leading + 0.25, max(leading + 0.25, 0.6))
    in_run = alike & close & (below[above] == np.arange(len(lines)))
    wrapped = room[above] < 0.15 * looks.amount[above]
    return Layout(
        numbers,
        has_number,
        bullet,
        group_size(lines.row),
        above,
        below,
        gap / body_size - leading,
        (at(lines.top, below) - lines.bottom) / body_size - leading,
        margin_left,
        margin_right,
        room,
        _chain_starts(above, in_run),
        _chain_starts(above, in_run & wrapped & ~bullet),
    )


def _neighbour(lines: Lines, step: int) -> np.ndarray:
    """The nearest line above (-1) or below (1): in the next row, or past a row of cells that miss it."""
    found = np.full(len(lines), -1)
    beside = found.copy()
    open_ = np.arange(len(lines))
    for distance in range(1, FARTHEST_NEIGHBOUR + 1):
        other = open_ + step * distance
        inside = (other >= 0) & (other < len(lines))
        open_, other = open_[inside], other[inside]
        on_page = lines.page[other] == lines.page[open_]
        open_, other = open_[on_page], other[on_page]
        beyond = (lines.row[other] != lines.row[open_]) & (step * (lines.top[other] - lines.top[open_]) > 0)
        overlaps = beyond & (lines.left[other] < lines.right[open_]) & (lines.right[other] > lines.left[open_])
        found[open_[overlaps]] = other[overlaps]
        first_miss = beyond & ~overlaps & (beside[open_] < 0) & (lines.column[other] == lines.column[open_])
        beside[open_[first_miss]] = other[first_miss]
        open_ = open_[~overlaps]
    # A centred heading need not overlap the short line next to it.
    cells = group_size(lines.row)
    return np.where((beside >= 0) & ((found < 0) | ((cells == 1) & (cells[beside] == 1))), beside, found)


def _margins(lines: Lines) -> tuple[np.ndarray, np.ndarray]:
    """The edges of each line's column. A page of short lines borrows the document's usual right margin."""
    area = np.where(lines.in_columns, len(lines.pages) + lines.column, lines.page)
    whole_left, whole_right = group_min(lines.page, lines.left), group_max(lines.page, lines.right)
    width = np.array([page.width for page in lines.pages])[lines.page]
    usual_left, usual_right = np.median(whole_left / width) * width, np.median(whole_right / width) * width
    sparse = whole_right - whole_left < 0.85 * (usual_right - usual_left)
    whole_left = np.where(sparse, np.minimum(whole_left, usual_left), whole_left)
    whole_right = np.where(sparse, np.maximum(whole_right, usual_right), whole_right)
    return (
        np.where(lines.in_columns, group_min(area, lines.left), whole_left),
        np.where(lines.in_columns, group_max(area, lines.right), whole_right),
    )


def _chain_starts(above: np.ndarray, follows: np.ndarray) -> np.ndarray:
    start = np.where(follows, above, np.arange(len(above)))
    while not np.array_equal(further := start[start], start):
        start = further
    return start
