"""From bands and columns to cells. Places with no border between them are one cell."""

from __future__ import annotations

from itertools import pairwise

from pagegraph.bidi import is_right_to_left
from pagegraph.body.tables.page.phrases import Phrase
from pagegraph.body.tables.structure.bands import Band
from pagegraph.body.tables.structure.layout import Layout
from pagegraph.body.tables.structure.rows import Wrap, wrap
from pagegraph.body.tables.table import Cell

WIDEST_WRAP = 0.6  # font sizes between two lines of a cell that spans rows
MOST_PARTED = 0.25  # of the rows in which a vertical rule is missing, that have text on both sides of it

Place = tuple[int, int]  # a band and a column


def find_cells(layout: Layout, bands: list[Band]) -> list[Cell]:
    """The filled cells, row by row. A row is a band."""
    texts: dict[Place, list[Phrase]] = {}
    for row, band in enumerate(bands):
        for phrase in band.phrases:
            texts.setdefault((row, phrase.first), []).append(phrase)
    joins_left = _run_across(bands, texts) | _open_sides(layout, bands, texts)
    joins_above = _open_tops(layout, bands, texts)

    cells = []
    taken: set[Place] = set()
    for row in range(len(bands)):
        for column in range(layout.columns.count):
            if (row, column) in taken:
                continue
            width = height = 1
            while (row, column + width) in joins_left and (row, column + width) not in taken:
                width += 1
            while _goes_on(row + height, range(column, column + width), joins_left, joins_above):
                height += 1
            if width == height == 1:
                phrases = texts.get((row, column), [])
            else:
                places = [(row + down, column + right) for down in range(height) for right in range(width)]
                taken.update(places)
                phrases = [phrase for place in places for phrase in texts.get(place, [])]
            if phrases:
                cells.append(Cell(" ".join(_text(phrases).split()), row, column, height, width))
    return cells


def _goes_on(row: int, columns: range, joins_left: set[Place], joins_above: set[Place]) -> bool:
    """Whether a cell over these columns reaches down into the row."""
    if (row, columns.start) not in joins_above or not all((row, column) in joins_above for column in columns):
        return False
    return (row, columns.start) not in joins_left and (row, columns.stop) not in joins_left


def _run_across(bands: list[Band], texts: dict[Place, list[Phrase]]) -> set[Place]:
    """The places that a phrase runs into from the left. In the body, a long label spans nothing."""
    return {
        (row, column)
        for row, band in enumerate(bands)
        for phrase in band.phrases
        for column in range(phrase.first + 1, phrase.last + 1)
        if band.is_header or (phrase.first > 0 and (row, column) not in texts)
    }


def _open_sides(layout: Layout, bands: list[Band], texts: dict[Place, list[Phrase]]) -> set[Place]:
    """The places on whose left a vertical rule is missing."""
    found: set[Place] = set()
    middles = [(band.top + band.bottom) / 2 for band in bands]
    for column, gutter in enumerate(layout.columns.gutters, 1):
        if not gutter.is_ruled:
            continue
        walls = layout.walls_at(gutter.left)
        rows = [row for row, y in enumerate(middles) if not any(wall.passes(y) for wall in walls)]
        parted = [row for row in rows if (row, column) in texts and _has_own_text(texts.get((row, column - 1), []))]
        # Where a rule is often missing between two cells, its absence elsewhere says nothing either.
        if len(parted) <= MOST_PARTED * len(rows):
            found.update((row, column) for row in rows if row not in parted)
    return found


def _has_own_text(phrases: list[Phrase]) -> bool:
    return bool(phrases) and all(phrase.first == phrase.last for phrase in phrases)


def _open_tops(layout: Layout, bands: list[Band], texts: dict[Place, list[Phrase]]) -> set[Place]:
    """The places that are one cell with the place above them."""
    found = set()
    for column in range(layout.columns.count):
        cell: list[Phrase] = []
        for row, band in enumerate(bands):
            own = texts.get((row, column), [])
            is_open = band.ruled is not None and column not in band.ruled
            if is_open and not band.is_header:
                is_open = bool(layout.walls) and not bands[row - 1].is_header
                if is_open and cell and own:
                    is_close = own[0].top - cell[-1].bottom < WIDEST_WRAP * layout.em
                    is_open = (
                        is_close and not own[0].is_figure and wrap(cell, own[0], layout.width_of(column)) is not Wrap.NO
                    )
            if is_open:
                found.add((row, column))
            cell = cell + own if is_open else own
    return found


def _text(phrases: list[Phrase]) -> str:
    if len(phrases) == 1:
        return phrases[0].text
    lines: list[list[Phrase]] = []
    for phrase in sorted(phrases, key=lambda phrase: phrase.middle):
        if lines and phrase.middle < lines[-1][0].bottom:
            lines[-1].append(phrase)
        else:
            lines.append([phrase])
    leftwards = is_right_to_left(" ".join(phrase.text for phrase in phrases))
    ordered = [phrase.text for line in lines for phrase in sorted(line, key=lambda p: p.left, reverse=leftwards)]
    text = ordered[0]
    for before, after in pairwise(ordered):
        is_broken_word = before.endswith("-") and before[-2:-1].isalnum()
        text += after if is_broken_word else f" {after}"
    return text
