"""A small typesetter. Everything becomes rows, so that the place of each heading is known exactly.

Within a row, x counts from the left of its column and y from the row's top, in points.
"""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from functools import lru_cache
from typing import Literal

from reportlab.pdfbase.pdfmetrics import stringWidth

from pagegraph.document import Title
from pagegraph.geometry import Box

Align = Literal["left", "centre", "right", "justify"]
Family = tuple[str, str, str, str]  # the names of the regular, bold, italic and bold italic fonts

BLACK, WHITE = 0x000000, 0xFFFFFF

_SYLLABLE = re.compile(r"(?<=\w\w[aeiouéAEIOUÉ])(?=[^\W\daeiouéAEIOUÉ][aeiouéAEIOUÉ]\w\w)")
_width = lru_cache(50_000)(stringWidth)


@dataclass(frozen=True)
class Ink:
    family: Family
    size: float
    bold: bool = False
    italic: bool = False
    underlined: bool = False
    color: int = BLACK
    tracking: float = 0  # added between letters

    @property
    def font(self) -> str:
        return self.family[self.bold + 2 * self.italic]

    def width(self, text: str) -> float:
        return float(_width(text, self.font, 1)) * self.size + self.tracking * len(text)

    def scaled(self, factor: float) -> "Ink":
        return replace(self, size=round(self.size * factor, 1))


Span = tuple[str, Ink]


@dataclass
class Text:
    x: float
    baseline: float
    text: str
    ink: Ink
    stretch: float = 0  # added to each space
    sideways: bool = False
    title: Title | None = None  # the heading that this is a part of

    @property
    def box(self) -> Box:
        width = self.ink.width(self.text) + self.stretch * self.text.count(" ")
        descent = 0.21 if re.search("[gjpqyç(,]", self.text) else 0
        return Box(
            self.x, self.baseline - 0.72 * self.ink.size, self.x + width, self.baseline + descent * self.ink.size
        )


@dataclass
class Shape:
    """A rectangle, filled or outlined. A thin filled one is a rule."""

    box: Box
    color: int = BLACK
    filled: bool = True


@dataclass
class Row:
    height: float
    texts: list[Text] = field(default_factory=list)
    shapes: list[Shape] = field(default_factory=list)
    before: float = 0  # space above, dropped at the top of a column
    keep: bool = False  # stays in one column with the next row
    new_page: bool = False
    spans: bool = False  # lies across all columns, at the top of a page
    footnote: "Row | None" = None
    link: int | None = None  # the page that a click leads to

    def moved(self, right: float, down: float) -> "Row":
        texts = [replace(text, x=text.x + right, baseline=text.baseline + down) for text in self.texts]
        shapes = [replace(shape, box=shape.box.transformed((1, 0, right, 0, 1, down))) for shape in self.shapes]
        return replace(self, texts=texts, shapes=shapes)


def rule(left: float, right: float, y: float, color: int = BLACK, weight: float = 0.6) -> Shape:
    return Shape(Box(left, y, right, y + weight), color)


def height(rows: Sequence[Row]) -> float:
    return sum(row.before + row.height for row in rows)


def beside(*rows: Row) -> Row:
    """One row of several that share their top. It flows like the first."""
    return replace(
        rows[0],
        height=max(row.height for row in rows),
        texts=[text for row in rows for text in row.texts],
        shapes=[shape for row in rows for shape in row.shapes],
    )


def stack(rows: Sequence[Row]) -> Row:
    """One row, which no page break can part, of several below each other."""
    placed, y = [], -rows[0].before
    for row in rows:
        placed.append(row.moved(0, y + row.before))
        y += row.before + row.height
    return replace(beside(*placed), height=y, keep=rows[-1].keep)


def hang(label: Row, rows: list[Row]) -> list[Row]:
    """Put a label in the margin of the first rows."""
    count = next((n for n in range(1, len(rows)) if height(rows[:n]) - rows[0].before >= label.height), len(rows))
    first = stack(rows[:count])
    return [replace(beside(first, label), texts=label.texts + first.texts), *rows[count:]]


def lines(
    spans: Sequence[Span],
    left: float,
    right: float,
    leading: float = 1.2,
    align: Align = "left",
    indent: float = 0,
    hyphens: bool = False,
) -> list[Row]:
    """Break text into a row for each line. `indent` moves the first line."""
    size = max(ink.size for _, ink in spans)
    broken = list(_break(spans, right - left, indent, hyphens))
    rows = []
    for number, words in enumerate(broken):
        x = left + (indent if number == 0 else 0)
        slack = right - x - sum(ink.width(word) for word, ink in words)
        stretched = align == "justify" and number < len(broken) - 1
        stretch = slack / max(len(words) - 1, 1) if stretched else 0
        x += {"centre": slack / 2, "right": slack}.get(align, 0)
        texts: list[Text] = []
        for word, ink in words:
            if texts and texts[-1].ink is ink:
                texts[-1].text += word
            else:
                texts.append(Text(x, size * (leading / 2 + 0.3), word, ink, stretch))
            x += ink.width(word) + stretch * word.count(" ")
        rows.append(Row(size * leading, texts))
    return rows


def _break(spans: Sequence[Span], width: float, indent: float, hyphens: bool) -> Iterator[list[Span]]:
    line: list[Span] = []
    room = width - indent
    for text, ink in spans:
        for word in re.findall(r" ?[^ ]+(?: [:;?»%])?", text):
            if line and word.startswith(" ") and ink.width(word) > room:
                cuts = [found.start() for found in _SYLLABLE.finditer(word)] if hyphens else []
                if cut := max((cut for cut in cuts if ink.width(word[:cut] + "-") <= room), default=0):
                    line.append((word[:cut] + "-", ink))
                yield line
                line, room, word = [], width, word[cut:].lstrip()
            line.append((word, ink))
            room -= ink.width(word)
    yield line
