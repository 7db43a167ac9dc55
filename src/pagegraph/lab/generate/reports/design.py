"""The page and the body text of one document, drawn at random."""

from collections import Counter
from dataclasses import dataclass, field, replace
from random import Random
from typing import TypeVar

from pagegraph.lab.generate.reports.prose import Prose
from pagegraph.lab.generate.reports.typefaces import families
from pagegraph.lab.generate.reports.typeset import BLACK, Align, Family, Ink, Row, Span, lines

T = TypeVar("T")

A4, LETTER, A5, LANDSCAPE = (595, 842), (612, 792), (420, 595), (842, 595)
ACCENTS = (0x1F3864, 0x2E74B5, 0x005B82, 0xA6192E, 0x00754A, 0xD35400, 0x5B2C83, 0x008C95, 0x4F81BD, 0x7F6000)
GUTTER = 20


class Dice(Random):
    def chance(self, share: float) -> bool:
        return self.random() < share

    def pick(self, weights: dict[T, float]) -> T:
        return self.choices(list(weights), list(weights.values()))[0]


@dataclass(frozen=True)
class Design:
    width: float
    height: float
    margin: float
    top: float
    bottom: float
    columns: int
    side: float  # the width kept free on the left, for side headings
    body: Ink
    display: Family  # of headings
    accent: int
    leading: float
    gap: float  # between paragraphs
    indent: float  # of a paragraph's first line
    align: Align
    hyphens: bool

    @property
    def text_width(self) -> float:
        return self.width - 2 * self.margin

    @property
    def column_width(self) -> float:
        return (self.text_width - GUTTER * (self.columns - 1)) / self.columns

    @property
    def line(self) -> float:
        return self.body.size * self.leading

    @property
    def tint(self) -> int:
        """A pale shade of the accent, for backgrounds."""
        return int.from_bytes(bytes(255 - (255 - part) // 6 for part in self.accent.to_bytes(3)))


def draw_design(dice: Dice) -> Design:
    width, height = dice.pick({A4: 12, LETTER: 6, A5: 1, LANDSCAPE: 1})
    columns = 1 if (width, height) == A5 else dice.pick({1: 14 if width < height else 2, 2: 5, 3: 1.5})
    size = dice.choice((8, 9, 9.5, 10, 10, 10, 10.5, 11, 11, 12) if columns == 1 else (7.5, 8, 8.5, 9, 9.5, 10))
    leading = dice.choice((1.12, 1.15, 1.15, 1.2, 1.2, 1.25, 1.35, 1.5))
    indented = dice.chance(0.2)
    family = dice.choice(families())
    return Design(
        width,
        height,
        margin=dice.uniform(40, 90) if columns == 1 and width > A5[0] else dice.uniform(30, 55),
        top=dice.uniform(40, 95),
        bottom=height - dice.uniform(50, 85),
        columns=columns,
        side=dice.uniform(105, 140) if columns == 1 and width > A5[0] and dice.chance(0.1) else 0,
        body=Ink(family, size, color=dice.pick({BLACK: 8, 0x231F20: 1, 0x484848: 1})),
        display=family if dice.chance(0.65) else dice.choice(families()),
        accent=dice.choice(ACCENTS),
        leading=leading,
        gap=0 if indented and dice.chance(0.6) else size * leading * dice.choice((0.3, 0.5, 0.5, 0.7, 1, 1)),
        indent=size * dice.uniform(1, 3) if indented else 0,
        align=dice.choice(("left", "justify")),
        hyphens=dice.chance(0.15 * columns),
    )


@dataclass(frozen=True)
class Pen:
    """What writes one document, and the edges between which it writes now."""

    dice: Dice
    prose: Prose
    design: Design
    left: float
    right: float
    counts: Counter[str] = field(default_factory=Counter)  # of tables, figures and notes so far
    seed: float = 0

    def habit(self, name: str) -> Dice:
        """Dice that fall the same way throughout the document, for what its author always does alike."""
        return Dice(f"{self.seed} {name}")

    def next(self, name: str) -> int:
        self.counts[name] += 1
        return self.counts[name]

    def inset(self, left: float, right: float = 0) -> "Pen":
        return replace(self, left=self.left + left, right=self.right - right)

    def write(self, *spans: Span, align: Align | None = None, indent: float = 0, gap: float | None = None) -> list[Row]:
        """A paragraph, with the usual space above it."""
        design = self.design
        rows = lines(spans, self.left, self.right, design.leading, align or design.align, indent, design.hyphens)
        rows[0].before = design.gap if gap is None else gap
        return rows
