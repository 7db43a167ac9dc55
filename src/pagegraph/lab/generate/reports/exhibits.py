"""Tables, charts and key figures, with their captions. None of their text is a heading."""

from dataclasses import replace
from itertools import pairwise

from pagegraph.geometry import Box
from pagegraph.lab.generate.reports.design import Pen
from pagegraph.lab.generate.reports.typeset import WHITE, Align, Ink, Row, Shape, beside, lines, rule, stack

_CELL_PADDING = 2.5


def _captioned(pen: Pen, kind: str, rows: list[Row]) -> list[Row]:
    habit, design = pen.habit("caption"), pen.design
    ink = replace(
        design.body.scaled(habit.choice((0.85, 0.9, 1, 1))),
        bold=habit.chance(0.65),
        italic=habit.chance(0.25),
        color=design.accent if habit.chance(0.3) else design.body.color,
    )
    align: Align = habit.choice(("left", "centre"))
    name = f"{habit.choice(pen.prose.rules[kind])} {pen.next(kind)}{habit.choice(('.', pen.prose['colon'], ' –'))}"
    words = pen.prose(pen.dice.pick({"heading": 3, "long_heading": 1}))
    caption = replace(stack(pen.write((f"{name} {words}", ink), align=align, gap=design.line)), keep=True)
    rows[0].before = design.line * 0.6
    if habit.chance(0.75):
        rows = [caption, *rows] if kind == "table" or habit.chance(0.5) else [*rows, replace(caption, keep=False)]
    if pen.dice.chance(0.3):
        rows += pen.write((pen.prose("source"), replace(design.body.scaled(0.8), italic=True)), gap=3)
    return [*rows, Row(design.line * 0.6)]


def table(pen: Pen) -> list[Row]:
    dice, prose, design = pen.dice, pen.prose, pen.design
    style = pen.habit(f"table {dice.randrange(2)}").choice(("grid", "grid", "rules", "stripes", "dark head", "bare"))
    plain = design.body.scaled(pen.habit("table").choice((0.8, 0.9, 1)))
    bold, wordy, width = replace(plain, bold=True), dice.chance(0.35), pen.right - pen.left
    count = dice.randint(1, max(1, min(2 if wordy else 5, int(width / 95) - 1)))
    first = width * (dice.uniform(0.25, 0.4) if wordy else dice.uniform(0.35, 0.5))
    edges = [pen.left, *(pen.left + first + (width - first) * n / count for n in range(count + 1))]

    def cells(texts: list[str], inks: list[Ink], fill: int | None = None, ruled: bool = False) -> Row:
        bounds = list(pairwise(edges)) if len(texts) > 1 else [(pen.left, pen.right)]
        parts = [
            stack(lines([(text, ink)], left + 4, right - 4, align="left" if wordy or left == pen.left else "right"))
            for text, ink, (left, right) in zip(texts, inks, bounds, strict=False)
        ]
        row = beside(*parts).moved(0, _CELL_PADDING)
        row.height += 2 * _CELL_PADDING
        if fill is not None:
            row.shapes.append(Shape(Box(pen.left, 0, pen.right, row.height), fill))
        if style == "grid":
            row.shapes += [Shape(Box(left, 0, right, row.height), filled=False) for left, right in bounds]
        elif ruled and style != "bare":
            row.shapes.append(rule(pen.left, pen.right, row.height))
        return row

    head = replace(bold, color=WHITE) if style == "dark head" else bold
    fill = {"dark head": design.accent, "grid": dice.choice((None, design.tint))}.get(style)
    names = [prose(dice.choice(("unit", "term"))), *(prose("column") for _ in range(count))]
    rows = [replace(cells(names, [head] * len(names), fill, ruled=True), keep=True)]
    grouped, stub = dice.chance(0.4), bold if wordy and dice.chance(0.5) else plain
    for number in range(dice.choice((2, 3, 4, 6, 9, 16))):
        if grouped and number % 4 == 0:  # a bold line across the table
            rows.append(replace(cells([prose("heading")], [bold]), keep=True))
        values = [prose(dice.choice(("short", "item", "sentence"))) if wordy else _amount(pen) for _ in range(count)]
        stripe = design.tint if style == "stripes" and number % 2 == 0 else None
        rows.append(cells([prose("term"), *values], [stub, *[plain] * count], stripe, ruled=wordy))
    if not wordy:
        rows.append(cells([prose("total"), *(_amount(pen) for _ in range(count))], [bold] * len(names), ruled=True))
    return _captioned(pen, "table", rows)


def _amount(pen: Pen) -> str:
    value = pen.dice.lognormvariate(5, 2)
    return pen.dice.choice((f"{value:,.0f}", f"{value:,.1f}", f"({value:,.0f})", f"{value % 100:.2f}%", "–"))


def chart(pen: Pen) -> list[Row]:
    dice, design = pen.dice, pen.design
    small, tall = Ink(design.display, dice.uniform(6, 9), bold=dice.chance(0.3)), dice.uniform(70, 170)
    bars, left = dice.randint(3, 6), pen.left + 30
    step, year = (pen.right - left) / bars, int(pen.prose["year"])
    parts = [Row(tall + 30, shapes=[rule(left, pen.right, tall)])]
    for number in range(bars):
        x, top = left + number * step, tall * dice.uniform(0.15, 0.8)
        parts[0].shapes.append(Shape(Box(x + step / 4, top, x + step * 3 / 4, tall), design.accent))
        for text, y in ((_amount(pen), top - 12), (str(year + number), tall + 2)):
            parts.append(lines([(text, small)], x, x + step, align="centre")[0].moved(0, y))
    for tick in range(4):
        parts.append(
            lines([(str(25 * tick), small)], pen.left, left - 4, align="right")[0].moved(0, tall * (0.9 - tick / 4))
        )
    parts.append(lines([(pen.prose("term"), small)], left, pen.right, align="centre")[0].moved(0, tall + 16))
    return _captioned(pen, "figure", [beside(*parts)])


def key_figures(pen: Pen) -> list[Row]:
    """A few numbers in large type, each over its label."""
    design, count = pen.design, max(1, min(4, int((pen.right - pen.left) / 130)))
    large = Ink(design.display, design.body.size * pen.dice.uniform(1.6, 2.8), bold=True, color=design.accent)
    label, step = replace(design.body, bold=pen.dice.chance(0.4)), (pen.right - pen.left) / count
    parts = []
    for number in range(count):
        place = pen.inset(number * step + 5, (count - number - 1) * step + 5)
        figure = f"{pen.dice.randint(2, 950)}{pen.dice.choice(('%', ' M€', ' bn', '+'))}"
        spans = (figure, large), (pen.prose("term"), label)
        parts.append(stack([row for span in spans for row in place.write(span, align="centre", gap=0)]))
    return [replace(beside(*parts), before=design.line), Row(design.line / 2)]
