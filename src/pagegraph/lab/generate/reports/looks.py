"""How the headings of each depth look. The depths of a document differ in size, emphasis, colour, place or number."""

import math
from dataclasses import dataclass, replace
from typing import Literal

from pagegraph.lab.generate.reports.design import Pen
from pagegraph.lab.generate.reports.numbering import Numbering, draw_numbering
from pagegraph.lab.generate.reports.typeset import WHITE, Align, Ink

Case = Literal["sentence", "title", "upper", "small caps"]
Ornament = Literal["none", "rule below", "rule above", "rules", "band", "dark band", "frame", "bar"]

# From the strongest to the faintest, each with how often it is used.
_EMPHASES = {
    "caps bold underlined": 1,
    "caps bold": 5,
    "caps": 1.5,
    "bold underlined": 1.5,
    "bold": 9,
    "bold colour": 1.5,
    "bold italic": 3.5,
    "colour": 1,
    "underlined": 3,
    "italic underlined": 1,
    "italic": 4,
}


@dataclass(frozen=True)
class Look:
    ink: Ink
    numbering: Numbering
    case: Case
    before: float
    after: float
    align: Align = "left"
    ornament: Ornament = "none"
    indent: float = 0
    tab: float = 0  # from the number's start to the words; 0 for a plain space
    number_above: float = 0  # the size, against the words', of a number on a line of its own
    colon: bool = False
    bracketed: bool = False
    new_page: bool = False
    at_side: bool = False


def draw_looks(pen: Pen) -> list[Look]:
    """A look for each depth."""
    dice, design = pen.dice, pen.design
    depths = dice.pick({2: 2, 3: 6, 4: 6, 5: 3, 6: 1.5})
    told_by = dice.pick({"size": 6, "size, then emphasis": 7, "emphasis": 5, "number": 1.5, "indent": 0.7})
    sized = {"size": depths - dice.randrange(2), "size, then emphasis": dice.randint(1, min(2, depths - 1))}.get(
        told_by, 0
    )
    emphases = _sized_emphases(pen, sized) + _emphases(pen, depths - sized)
    if told_by in ("number", "indent"):
        emphases = [
            dice.choice(("caps bold", "bold")),
            *[dice.pick({"bold": 6, "underlined": 1, "italic": 1})] * depths,
        ]
    steps = [dice.uniform(1.07, 1.3 if sized > 2 else 1.55) for _ in range(sized)]
    if sized and not {"bold", "colour", "caps"} & set(emphases[sized - 1].split()):
        steps[-1] = max(steps[-1], 1.2)  # size is all that sets the smallest apart from the text
    indent = dice.uniform(10, 24) / design.columns if told_by == "indent" or dice.chance(0.15) else 0
    tab = dice.choice((0, 0, 2.2, 3.2, 3.6)) * design.body.size
    case: Case = "title" if dice.chance(0.45 if pen.prose["colon"] == ":" else 0.05) else "sentence"
    like_paragraphs = design.gap > 0.4 * design.line and dice.chance(0.4)  # as when typed without styles

    looks = []
    for level, numbering in enumerate(draw_numbering(pen, depths, told_by == "number")):
        scale = max(1, min(math.prod(steps[level:]), 3.4 - 0.4 * design.columns - 0.25 * level))
        marks = emphases[level].split()
        size = round(2 * design.body.size * scale) / 2
        color = design.accent if "colour" in marks else design.body.color
        ink = Ink(design.display, size, "bold" in marks, "italic" in marks, "underlined" in marks, color)
        before = design.gap + design.line * dice.uniform(0.3, 1.1) * (1.5 if level == 0 else 1 - 0.1 * level)
        after = dice.choice((0, design.gap / 2, design.gap, design.line * 0.4)) + (size - design.body.size) / 2
        if like_paragraphs:
            before, after = design.gap * (2 if level == 0 else 1), design.gap * dice.chance(0.75)
        look = Look(ink, numbering, "upper" if "caps" in marks else case, before, after, indent=indent * level, tab=tab)
        looks.append(_adorned(pen, look, level))
    if depths > 2 and dice.chance(0.18):
        looks[-1] = _plain(pen, looks[-1])
    if design.side:
        looks[1] = replace(
            looks[1], at_side=True, ornament="none", indent=0, tab=0, align="left", ink=_modest(pen, looks[1])
        )
    return looks


def _sized_emphases(pen: Pen, count: int) -> list[str]:
    dice = pen.dice
    weight, colour = dice.pick({"bold": 3, "": 1}), dice.pick({"colour": 1, "": 1})
    return [
        " ".join(
            (
                weight if dice.chance(0.85) else "bold",
                colour if dice.chance(0.8) else "",
                "caps" if dice.chance(0.4 if level == 0 else 0.07) else "",
                "italic" if level and dice.chance(0.12) else "",
            )
        )
        for level in range(count)
    ]


def _emphases(pen: Pen, count: int) -> list[str]:
    left, chosen = dict(_EMPHASES), []
    for _ in range(count):
        chosen.append(pen.dice.pick(left))
        del left[chosen[-1]]
    ranks = {name: rank + pen.dice.gauss(0, 1.2) for rank, name in enumerate(_EMPHASES)}  # authors disagree a little
    return sorted(chosen, key=ranks.__getitem__)


def _adorned(pen: Pen, look: Look, level: int) -> Look:
    dice = pen.dice
    if dice.chance((0.4, 0.14, 0.03)[min(level, 2)]) and not look.ink.underlined:
        ornament: Ornament = dice.pick(
            {"rule below": 6, "rule above": 1.5, "rules": 1, "band": 2.5, "dark band": 2.5, "frame": 2, "bar": 1}
        )
        ink = replace(look.ink, color=WHITE) if ornament == "dark band" else look.ink
        look = replace(look, ornament=ornament, ink=ink, after=look.after + 3)
    if dice.chance((0.25, 0.04, 0)[min(level, 2)]):
        look = replace(look, align=dice.pick({"centre": 9, "right": 1}), tab=0, indent=0)
    if look.case == "upper" and dice.chance(0.2):
        spaced = replace(look, ink=replace(look.ink, tracking=look.ink.size * dice.uniform(0.04, 0.14)))
        look = dice.choice((spaced, replace(look, case="small caps")))
    if level:
        return replace(look, colon=look.ink.size == pen.design.body.size and dice.chance(0.2))
    above = dice.chance(0.55 if look.numbering.worded else 0.08)
    return replace(look, new_page=dice.chance(0.45), number_above=dice.choice((0.6, 0.8, 1, 1, 1.6)) if above else 0)


def _plain(pen: Pen, look: Look) -> Look:
    """In the type of the text, told from it by a number, a colon, brackets or capitals alone."""
    design = pen.design
    before = max(design.gap, design.line / 2)
    plain = Look(design.body, Numbering(), "sentence", before, pen.dice.choice((0, 0, design.gap)), indent=look.indent)
    if look.numbering.pattern:
        return replace(plain, numbering=look.numbering)
    lettered = replace(plain, numbering=Numbering(pen.dice.choice(("{a})", "({n})", "({i})"))))
    marked = replace(plain, colon=True), replace(plain, bracketed=True), replace(plain, case="upper")
    return pen.dice.choice((lettered, lettered, *marked))


def sentence_look(pen: Pen) -> Look:
    """For headings that are whole sentences, as over each of a company's risks."""
    design, (bold, italic) = pen.design, pen.dice.choice(((True, True), (True, True), (True, False), (False, True)))
    ink = replace(design.body, bold=bold, italic=italic)
    return Look(ink, Numbering(), "sentence", max(design.gap, design.line * 0.7), design.gap)


def _modest(pen: Pen, look: Look) -> Ink:
    """Ink that fits a narrow margin, and shows without a band."""
    color = pen.design.accent if look.ink.color == WHITE else look.ink.color
    return replace(look.ink, size=min(look.ink.size, 11.5), bold=True, color=color, tracking=0)
