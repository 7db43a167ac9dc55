"""Arrange a card's groups. A layout is drawn, not picked from templates: an order, cut into bands or columns."""

import re
from dataclasses import dataclass
from random import Random
from typing import NamedTuple

from pagegraph.entities.tokens import CJK
from pagegraph.geometry import Box
from pagegraph.lab.generate.cards.content import Cell, Group
from pagegraph.lab.generate.cards.wording import split_of

USUAL_PLACE = {"brand": 0.0, "who": 0.5, "reach": 1.5, "where": 1.6}

_WIDTHS = (  # against an average letter's 0.54 em
    (re.compile(f"[{CJK}]"), 0.46),
    (re.compile(r"[A-HJ-Z@&mw]"), 0.15),
    (re.compile(r"[ .,:;|'!()/ijlftrI-]"), -0.25),
    (re.compile("[\ue000-\ue0ff]"), -0.54),
)
_FACE_WIDTH = {"bold": 1.05, "spaced": 1.22}

Plan = list[list[list[str]]]  # bands from the top, each of columns, each a stack of groups


class Placed(NamedTuple):
    cell: Cell
    box: Box


@dataclass
class Block:
    """Cells with their boxes, from the block's own top left corner."""

    width: float
    height: float
    cells: list[Placed]

    def at(self, x: float, y: float) -> list[Placed]:
        return [Placed(c, Box(b.left + x, b.top + y, b.right + x, b.bottom + y)) for c, b in self.cells]


def draw_plan(random: Random, names: list[str], shape: str, split: str) -> tuple[Plan, str]:
    """A plan and its name, such as `wide: brand / who | reach + where`. Each name belongs to one split."""
    while True:
        order = sorted(names, key=lambda name: USUAL_PLACE[name] + random.gauss(0, 0.6))
        plan: Plan = [[[order[0]]]]
        for name in order[1:]:
            band = plan[-1]
            if random.random() > (0.55 if shape == "wide" else 0.1):
                plan.append([[name]])
            elif len(band) == 1 and (len(plan) == 1 or random.random() < 0.6):
                band.append([name])
            elif len(band) == 1:  # a column beside the last two bands
                above = plan[-2]
                plan[-2:] = [[above[0] + band[0], [name]]] if len(above) == 1 else [above, [band[0], [name]]]
            else:
                band[1].append(name)
        title = f"{shape}: " + " / ".join(" | ".join(" + ".join(column) for column in band) for band in plan)
        if split_of(title) == split:
            return plan, title


class Setter:
    """Sets type in units of the body size, with one card's spacing."""

    def __init__(self, random: Random) -> None:
        self.random = random
        self.stretch = random.uniform(0.9, 1.08)
        self.leading = random.uniform(0.12, 0.5)
        self.cell_gap = random.uniform(0.4, 1.3)
        self.align = random.choices((0.0, 0.5, 1.0), (60, 30, 10))[0]

    def width(self, cell: Cell) -> float:
        if cell.face in ("icon", "logo", "code"):
            return cell.size
        ems = 0.54 * len(cell.text) + sum(change * len(kind.findall(cell.text)) for kind, change in _WIDTHS)
        return ems * cell.size * self.stretch * _FACE_WIDTH.get(cell.face, 1)

    def group(self, rows: Group, align: float) -> Block:
        """Rows of a key and a value line up as a table."""
        widths = [[self.width(cell) for cell in row] for row in rows]
        keys = [row_widths for row, row_widths in zip(rows, widths, strict=True) if len(row) == 2 and row[0].size == 1]
        key_width = max((row[0] for row in keys), default=0)
        blocks = []
        for row, row_widths in zip(rows, widths, strict=True):
            height, x, cells = 1.15 * max(cell.size for cell in row), 0.0, []
            for cell, width in zip(row, row_widths, strict=True):
                bottom = height - (height - 1.15 * cell.size) * 0.3
                cells.append(Placed(cell, Box(x, bottom - 1.15 * cell.size, x + width, bottom)))
                x += (max(width, key_width) if not x and not align and row_widths in keys else width) + self.cell_gap
            blocks.append(Block(x - self.cell_gap, height, cells))
        return stack(blocks, align, self.leading)

    def page(self, plan: Plan, groups: dict[str, list[Group]], aspect: float) -> Block:
        """The whole plan, spread out to `aspect`, its width over its height."""
        random = self.random
        bands = []
        for band in plan:
            usual = [self.align] if len(band) == 1 else [random.choice((0, 0, 0.5)), random.choice((0, 0, 1))]
            aligns = [random.choice((0, 0.5, 1)) if random.random() < 0.2 else align for align in usual]
            columns = [
                stack(
                    [self._side_by_side(groups[name], align, aspect) for name in column], align, random.uniform(0.7, 2)
                )
                for column, align in zip(band, aligns, strict=True)
            ]
            bands.append((columns, aligns[0]))
        least_width = max(sum(column.width + 1.6 for column in columns) - 1.6 for columns, _ in bands)
        gaps = [random.uniform(0.2, 1) for _ in bands[1:]]
        used = sum(max(column.height for column in columns) for columns, _ in bands) + 0.6 * len(gaps)
        # Type is no larger than on real cards, however little there is to say.
        width = max(least_width, used * aspect, random.uniform(26, 40) * min(aspect, 1) ** 0.9)
        spare = width / aspect - used
        shares = [random.uniform(0, 0.4), *gaps, random.uniform(0, 0.3)]
        y, cells = spare * shares[0] / sum(shares), []
        for (columns, align), share in zip(bands, shares[1:], strict=True):
            free = width - sum(column.width for column in columns)
            row = beside(columns, max(1.6, free * random.choice((1, 1, 0.7, 0.4))), random.choice((0, 0.5, 1)))
            cells += row.at((width - row.width) * (align if len(columns) == 1 else 0.3), y)
            y += row.height + 0.6 + spare * share / sum(shares)
        return Block(width, width / aspect, cells)

    def _side_by_side(self, groups: list[Group], align: float, aspect: float) -> Block:
        blocks = [self.group(rows, align) for rows in groups]
        if aspect > 1 and self.random.random() < 0.8:
            return beside(blocks, self.random.uniform(1.5, 4), 0)
        return stack(blocks, align, 0.7)


def stack(blocks: list[Block], align: float, gap: float) -> Block:
    width, y, cells = max(block.width for block in blocks), 0.0, []
    for block in blocks:
        cells += block.at((width - block.width) * align, y)
        y += block.height + gap
    return Block(width, y - gap, cells)


def beside(blocks: list[Block], gap: float, align: float) -> Block:
    height, x, cells = max(block.height for block in blocks), 0.0, []
    for block in blocks:
        cells += block.at(x, (height - block.height) * align)
        x += block.width + gap
    return Block(x - gap, height, cells)
