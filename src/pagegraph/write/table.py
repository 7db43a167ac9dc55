"""For a terminal: records as tables, an outline as a tree."""

from pagegraph.tree import levels
from pagegraph.write import Row
from pagegraph.write.records import computed_fields, filled_columns, is_numeric, record_entities, summary, value_or_text
from pagegraph.write.text import one_line

# One long title must not push the page numbers of all others off the screen.
TREE_WIDTH = 88
CELL_WIDTH = 48  # the same for one long description of an item


def table(row: Row) -> str:
    heading = row["source"] + (f": {row['title']}" if row.get("title") else "")
    if row["ocr_pages"] and row["pages"] > 1:
        heading += f"  ({len(row['ocr_pages'])} of {row['pages']} pages read by OCR)"
    lines = _tree(row["titles"]) if "titles" in row else _records(row)
    return "\n".join([one_line(heading), *(lines or ["  nothing found"]), ""])


def page_reference(title: Row) -> str:
    """The physical page or pages, then the printed number where that differs."""
    first, last = title["section"]["pages"] if "section" in title else (title["page"], title["page"])
    reference = f"{first}-{last}" if last != first else str(first)
    return reference + (f" ({title['page_label']})" if title["page_label"] not in (None, "", str(first)) else "")


def _records(row: Row) -> list[str]:
    with_pages = row["pages"] > 1
    lines = []
    for number, record in enumerate(row["records"], 1):
        if number > 1:
            lines.append("")
        lines.append(summary(record, number, with_pages=with_pages))
        lines += _fields(record, record_entities(row, record), with_pages)
        lines += _items(record["items"])
        lines += [f"Review: {reason}" for reason in record["review"]]
    return [f"  {one_line(line)}".rstrip() for line in lines]


def _fields(record: Row, entities: list[Row], with_pages: bool) -> list[str]:
    details = []
    for entity in entities:
        page = f"p. {entity['parts'][0]['page']:<3} " if with_pages else ""
        value = f"  → {entity['value']}" if entity["value"] not in (None, entity["text"]) else ""
        details.append((entity["label"], f"{entity['score']:.2f}  {page}{entity['text']}{value}"))
    details += [(label, f"      → {value}") for label, value in computed_fields(record, entities).items()]
    width = max((_width(one_line(label)) for label, _ in details), default=0)
    return [f"{_padded(one_line(label), width)}  {detail}" for label, detail in details]


def _items(items: list[Row]) -> list[str]:
    columns = [_column(items, name) for name in filled_columns(items)]
    return ["│ " + "  ".join(cells) for cells in zip(*columns, strict=True)]


def _column(items: list[Row], name: str) -> list[str]:
    cells = [one_line(name), *(one_line(value_or_text(item.get(name))) for item in items)]
    width = min(max(map(_width, cells)), CELL_WIDTH)
    if is_numeric(items, name):
        return [cell.rjust(width) for cell in cells]
    return [_padded(cell, width) for cell in cells]


def _tree(titles: list[Row]) -> list[str]:
    branches = _branches(levels(title["depth"] for title in titles))
    lines = [branch + one_line(title["text"]) for branch, title in zip(branches, titles, strict=True)]
    width = min(max(map(_width, lines), default=0), TREE_WIDTH)
    return [
        f"{_padded(line, width)}  {one_line(page_reference(title))}" for line, title in zip(lines, titles, strict=True)
    ]


def _branches(title_levels: list[int]) -> list[str]:
    """The lines in front of each title. Going backwards tells which levels have more to come."""
    continued: set[int] = set()
    found = []
    for level in reversed(title_levels):
        trunks = "".join("│  " if above in continued else "   " for above in range(level))
        found.append(trunks + ("├─ " if level in continued else "└─ "))
        continued = {above for above in continued if above < level} | {level}
    return found[::-1]


def _padded(text: str, width: int) -> str:
    return text + " " * (width - _width(text))


def _width(text: str) -> int:
    """In the columns of a terminal."""
    if text.isascii():
        return len(text)
    from wcwidth import wcswidth  # slow to import

    return wcswidth(text)
