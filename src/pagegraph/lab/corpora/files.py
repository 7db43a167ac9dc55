"""What the importers share: reading a file, and finding the documents of a folder."""

from collections.abc import Iterable
from pathlib import Path
from typing import TypeVar

import msgspec

from pagegraph.document import Page, Segment
from pagegraph.errors import DataError
from pagegraph.geometry import reading_order

T = TypeVar("T")


def parse_json(content: bytes | str, schema: type[T], name: object) -> T:
    """Decode JSON of a known shape. `name` says in the error where it came from."""
    try:
        text = content.decode("utf-8-sig") if isinstance(content, bytes) else content
        return msgspec.json.decode(text, type=schema)
    except (msgspec.DecodeError, UnicodeError, RecursionError) as error:
        raise DataError(f"{name} cannot be read: {error}") from error


def text_lines(path: Path) -> list[tuple[str, str]]:
    """The lines that are not blank, each after its place, such as `gold.jsonl, line 3`."""
    try:
        lines = path.read_text("utf-8-sig").split("\n")
    except UnicodeError as error:
        raise DataError(f"{path} is not UTF-8 text: save it as UTF-8") from error
    return [(f"{path}, line {number}", line) for number, line in enumerate(lines, 1) if line.strip()]


def documents_under(folder: Path) -> list[Path]:
    """The files at any depth that could be documents, hidden ones aside."""
    from pagegraph.reading import SUFFIXES

    return sorted(
        path
        for path in folder.rglob("*")
        if path.suffix.lower() in SUFFIXES
        and not any(part.startswith(".") for part in path.relative_to(folder).parts)
        and path.is_file()
    )


def ordered_page(segments: Iterable[Segment], size: tuple[float, float] | None = None) -> tuple[Page, list[int]]:
    """A page in geometric order, and each segment's position on it.

    Annotation files often list an entity's segments together, which would give the merges away.
    """
    given = list(segments)
    by_text = sorted(range(len(given)), key=lambda index: given[index].text)  # equal boxes need an order too
    order = [by_text[rank] for rank in reading_order([given[index].box for index in by_text])]
    width, height = size or (
        max((segment.box.right for segment in given), default=1.0),
        max((segment.box.bottom for segment in given), default=1.0),
    )
    positions = sorted(range(len(order)), key=order.__getitem__)
    return Page(1, width, height, [given[index] for index in order]), positions
