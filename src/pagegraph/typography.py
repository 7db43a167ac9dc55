"""How text looks on a page, and what else on the page tells about its structure."""

from dataclasses import dataclass, field

from pagegraph.geometry import Box


@dataclass(frozen=True, slots=True)
class Style:
    """The look of a segment. `size` is in the page's units."""

    size: float
    font: str = ""
    bold: bool = False
    italic: bool = False


@dataclass(slots=True)
class Marks:
    """What a PDF page holds beside its text."""

    links: list[tuple[Box, int]] = field(default_factory=list)
