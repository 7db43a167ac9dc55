"""Matter that is set off from the text and looks like a heading, but is none."""

from dataclasses import replace

from pagegraph.geometry import Box
from pagegraph.lab.generate.reports.blocks import emphasis
from pagegraph.lab.generate.reports.design import Pen
from pagegraph.lab.generate.reports.typefaces import MONOSPACED
from pagegraph.lab.generate.reports.typeset import Align, Ink, Row, Shape, beside, stack


def addresses(pen: Pen) -> list[Row]:
    """One or two addresses or signatures. The first line names a firm or an office, often in bold."""
    dice, prose, body = pen.dice, pen.prose, pen.design.body
    first = replace(body, bold=dice.chance(0.5))
    rules = dice.choice((("name", "street", "town"), ("name", "street", "street", "town"), ("name", "role", "date")))
    half = (pen.right - pen.left) / 2
    places = (
        [pen.inset(0, half + 8), pen.inset(half)]
        if half > 150 and dice.chance(0.4)
        else [pen.inset(dice.choice((0, 30)))]
    )
    align: Align = dice.pick({"left": 4, "centre": 1})
    blocks = [
        stack(
            [
                row
                for rule in rules
                for row in place.write((prose(rule), first if rule == "name" else body), align=align, gap=0)
            ]
        )
        for place in places
    ]
    return [replace(beside(*blocks), before=pen.design.line)]


def directory(pen: Pen) -> list[Row]:
    return [row for _ in range(pen.dice.randint(3, 6)) for row in addresses(pen)]


def bold_values(pen: Pen) -> list[Row]:
    """Lines such as `Currency: Euro`, bold from end to end."""
    prose, ink = pen.prose, replace(pen.design.body, bold=True)
    texts = [f"{prose('term')}{prose['colon']} {prose['short']}" for _ in range(pen.dice.randint(1, 3))]
    return [row for text in texts for row in pen.write((text, ink), align="left")]


def aside(pen: Pen, align: Align) -> list[Row]:
    """A remark such as `(unaudited)`, right under a heading."""
    ink = emphasis(pen, "aside") if pen.dice.chance(0.7) else pen.design.body
    return pen.write((f"({pen.prose('unit').strip('()')})", ink), align=align, gap=0)


def callout(pen: Pen) -> list[Row]:
    """A tag such as `Warning` on a line of its own, over indented text."""
    habit, design = pen.habit("callout"), pen.design
    ink = replace(design.body, bold=True, color=habit.choice((design.body.color, design.accent)))
    tag = pen.prose("warning") + habit.choice(("", "", pen.prose["colon"]))
    place = pen.inset(habit.choice((0, 12, 24)))
    rows = place.write((tag.upper() if habit.chance(0.3) else tag, ink), gap=design.line * 0.8)
    rows[0].keep = True
    return rows + place.write((pen.prose.sentences(1, 2), replace(design.body, italic=habit.chance(0.3))), gap=1)


def boxed_note(pen: Pen) -> list[Row]:
    design, prose = pen.design, pen.prose
    label = (prose("warning") + prose["colon"], replace(design.body, bold=True))
    text = (" " + prose.sentences(1, 3), replace(design.body, bold=pen.dice.chance(0.2)))
    row = stack(pen.inset(6, 6).write(label, text)).moved(0, 5)
    filled = pen.habit("notes").chance(0.5)
    frame = Shape(Box(pen.left, 0, pen.right, row.height + 10), design.tint if filled else design.accent, filled)
    return [replace(row, height=row.height + 10, shapes=[frame], before=design.line)]


def pull_quote(pen: Pen) -> list[Row]:
    design = pen.design
    ink = replace(
        design.body.scaled(pen.habit("quote").uniform(1.2, 1.7)), italic=pen.dice.chance(0.5), color=design.accent
    )
    row = stack(pen.inset(12, 12).write((f"“{pen.prose('sentence')}”", ink), align="left", gap=design.line))
    return [replace(row, height=row.height + design.line / 2)]


def code(pen: Pen) -> list[Row]:
    prose, ink = pen.prose, Ink(MONOSPACED, pen.design.body.size * 0.9, bold=pen.dice.chance(0.15))
    patterns = ("$ {noun} --{verb} {small}", "{noun} = {small}", "# {heading}", "[{topic}]", "{verb}({noun}, {year})")
    texts = [pen.dice.choice(patterns).format_map(prose) for _ in range(pen.dice.randint(1, 6))]
    row = stack([row for text in texts for row in pen.inset(12).write((text, ink), align="left", gap=0)])
    return [replace(row, before=pen.design.line / 2, height=row.height + pen.design.line / 2)]


def formula(pen: Pen) -> list[Row]:
    dice, body = pen.dice, pen.design.body
    left, first, second = dice.sample(("NAV", "P(t)", "R", "VaR", "x", "F(n)", "K", "S(t – 1)"), 3)
    ink = replace(body, italic=True, bold=dice.chance(0.3))
    text = f"{left} = {first} {dice.choice('+×/')} {second} – {dice.randint(1, 9)}"
    rows = pen.write((text, ink), align="centre", gap=pen.design.line)
    number = pen.write((f"({pen.next('formula')})", body), align="right")
    return [beside(rows[0], number[0], Row(pen.design.line * 1.6)), *rows[1:]]
