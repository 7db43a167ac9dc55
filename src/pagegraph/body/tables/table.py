"""A table and its cells. Rows and columns count from 0."""

from __future__ import annotations

from dataclasses import dataclass, replace
from typing import NamedTuple

from pagegraph.geometry import Box


class Cell(NamedTuple):
    """`row` and `column` are those of its top left corner. It spans so many `rows` and `columns`."""

    text: str
    row: int
    column: int
    rows: int = 1
    columns: int = 1


@dataclass(slots=True)
class Table:
    """`cells` are the filled ones, row by row. Any place that none of them covers is empty."""

    box: Box  # on the upright page
    cells: list[Cell]
    segments: list[int]  # positions in `Page.segments`; all their text is in the cells, but leaders and typed rules
    header_rows: int = 1

    @property
    def row_count(self) -> int:
        return max((cell.row + cell.rows for cell in self.cells), default=0)

    @property
    def column_count(self) -> int:
        return max((cell.column + cell.columns for cell in self.cells), default=0)

    @property
    def body_rows(self) -> int:
        return self.row_count - self.header_rows

    def part(self, start: int, end: int) -> Table:
        """The body rows `start:end` under the header. A cell that spans a cut is repeated on both sides of it."""
        first, last = self.header_rows + start, self.header_rows + end
        cells = [cell for cell in self.cells if cell.row < self.header_rows]
        for cell in self.cells[len(cells) :]:
            if cell.row >= last:
                break
            top, bottom = max(cell.row, first), min(cell.row + cell.rows, last)
            if top < bottom:
                cells.append(Cell(cell.text, top - start, cell.column, bottom - top, cell.columns))
        return replace(self, cells=sorted(cells, key=lambda cell: (cell.row, cell.column)))
