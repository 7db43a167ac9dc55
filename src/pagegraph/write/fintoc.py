"""The FinTOC shared task's JSON."""

from collections.abc import Iterable

from pagegraph.write import Row

FINTOC_SUFFIX = ".fintoc4.json"


def fintoc_entries(title: str | None, titles: Iterable[Row]) -> list[Row]:
    """The task counts the document's own title as depth 1, so with one the chapters are depth 2."""
    root = [{"text": title, "page": 1, "depth": 0}] if title else []
    return [
        {"text": entry["text"], "page": entry["page"], "id": number, "depth": entry["depth"] + len(root)}
        for number, entry in enumerate([*root, *titles], 1)
    ]
