"""A table as Markdown."""

import html
import re

from pagegraph.body.tables.table import Table

# An underscore inside a word is no emphasis, and an ampersand is only special where it opens an entity.
_MARKUP = re.compile(r"[\\|*`~\[<]|(?<!\w)_|_(?!\w)|&(?=#?\w+;)")


def table_markdown(table: Table) -> str:
    """A pipe table, or HTML if any cell spans, which a pipe table cannot show. It has no final line break."""
    if any(cell.rows > 1 or cell.columns > 1 for cell in table.cells):
        return _html_table(table)
    return _pipe_table(table)


def _pipe_table(table: Table) -> str:
    """Markdown wants exactly one header row, so the first row is that whatever `header_rows` says."""
    width = table.column_count
    rows = [[""] * width for _ in range(table.row_count)]
    for cell in table.cells:
        rows[cell.row][cell.column] = _MARKUP.sub(_with_backslash, cell.text)
    rows.insert(1, ["---"] * width)
    return "\n".join(f"| {' | '.join(row)} |" for row in rows)


def _with_backslash(sign: re.Match[str]) -> str:
    return f"\\{sign[0]}"


def _html_table(table: Table) -> str:
    tags = ["th" if row < table.header_rows else "td" for row in range(table.row_count)]
    width = table.column_count
    rows = [[f"<{tag}></{tag}>"] * width for tag in tags]
    for text, row, column, row_span, column_span in table.cells:
        attributes = ""
        if row_span > 1 or column_span > 1:
            attributes = _span("rowspan", row_span) + _span("colspan", column_span)
            for covered in rows[row : row + row_span]:
                covered[column : column + column_span] = [""] * column_span
        rows[row][column] = f"<{tags[row]}{attributes}>{html.escape(text, quote=False)}</{tags[row]}>"
    return "\n".join(["<table>", *(f"<tr>{''.join(cells)}</tr>" for cells in rows), "</table>"])


def _span(name: str, count: int) -> str:
    return f' {name}="{count}"' if count > 1 else ""
