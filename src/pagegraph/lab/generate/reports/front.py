"""Covers and printed contents pages."""

from collections.abc import Callable, Sequence
from dataclasses import replace

from pagegraph.document import Title
from pagegraph.geometry import Box
from pagegraph.lab.generate.reports.design import Pen
from pagegraph.lab.generate.reports.pages import Sheet
from pagegraph.lab.generate.reports.typeset import WHITE, Align, Ink, Row, Shape, Text, lines, stack


def title_block(pen: Pen, title: str, owner: str, on_cover: bool, color: int | None = None) -> Row:
    """The document's own title, with the lesser lines around it."""
    dice, design = pen.dice, pen.design
    align: Align = dice.pick({"centre": 5, "left": 4, "right": 1})
    size = dice.uniform(20, 38) if on_cover else design.body.size * dice.uniform(2.2, 2.9)
    ink = Ink(design.display, size, dice.chance(0.7), color=color or dice.choice((design.accent, design.body.color)))
    texts = [(owner, dice.uniform(0.4, 0.65))] if dice.chance(0.4) and owner != title else []
    texts += [
        (title, 1),
        *((pen.prose("subtitle"), dice.uniform(0.4, 0.6)) for _ in range(dice.randint(1, 2 + on_cover))),
    ]
    rows = []
    for text, scale in texts:
        part = lines(
            [(text, replace(ink.scaled(scale), bold=ink.bold and (scale == 1 or dice.chance(0.5))))],
            0,
            design.text_width,
            align=align,
        )
        rows.append(replace(stack(part), before=size * dice.uniform(0.3, 1.8 if on_cover else 0.6)))
    return replace(stack([*rows, Row(2 * design.line)]), spans=True)


def cover(pen: Pen, title: str, owner: str) -> Sheet:
    dice, design = pen.dice, pen.design
    dark, top = dice.chance(0.25), design.height * dice.uniform(0.12, 0.35)
    block = title_block(pen, title, owner, True, WHITE if dark else None).moved(design.margin, top)
    if dark:
        block.shapes.append(Shape(Box(0, top - 40, design.width, top + block.height + 10), design.accent))
    if dice.chance(0.5):
        return [block]
    notice = (pen.prose.sentences(1, 3), replace(design.body, bold=dice.chance(0.4)))
    small_print = stack(replace(pen, right=design.text_width).write(notice, align="centre"))
    return [block, small_print.moved(design.margin, design.bottom - small_print.height)]


def contents(pen: Pen, titles: Sequence[Title], printed: Callable[[int], str], linked_at: int | None) -> list[Row]:
    """The entries. `printed` gives the number that a title's page shows; links lead `linked_at` pages further."""
    habit, design = pen.habit("contents"), pen.design
    depths = habit.pick({1: 3, 2: 5, 3: 3})
    numbers = habit.pick({"leaders": 6, "right": 3, "left": 0.7, "after": 0.5, "none": 0.5})
    dot, step = habit.choice((".", ".", ". ", "_")), habit.choice((0, 1, 1.5, 2)) * design.body.size
    chapter_ink = replace(design.body.scaled(habit.choice((1, 1, 1.1, 1.25))), bold=habit.chance(0.7))
    if habit.chance(0.25):
        chapter_ink = replace(chapter_ink, color=design.accent)
    upper, gap = habit.chance(0.25), design.line * habit.choice((0, 0.3, 0.6, 1))
    rows = []
    for title in (title for title in titles if title.depth <= depths):
        ink, page = chapter_ink if title.depth == 1 else design.body, printed(title.page)
        text = (title.text.upper() if upper and title.depth == 1 else title.text).rstrip(" :")
        left = pen.left + step * (title.depth - 1) + 28 * (numbers == "left")
        entry = lines([(f"{text}, {page}" if numbers == "after" else text, ink)], left, pen.right - 30, design.leading)
        last = entry[-1].texts[-1]
        if numbers == "left":
            entry[0].texts.insert(0, Text(pen.left, last.baseline, page, ink))
        elif numbers in ("leaders", "right"):
            x = pen.right - ink.width(page)
            dots = dot * int((x - last.box.right - 4) / ink.width(dot)) * (numbers == "leaders")
            entry[-1].texts.append(Text(x - ink.width(dots), last.baseline, dots + page, ink))
        link = None if linked_at is None else title.page + linked_at
        rows.append(replace(stack(entry), before=gap if title.depth == 1 else gap / 3, link=link))
    return rows
