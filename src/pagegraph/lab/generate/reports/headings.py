"""Set one heading, and keep its label."""

from dataclasses import replace

from pagegraph.document import Title
from pagegraph.geometry import Box
from pagegraph.lab.generate.reports.design import Pen
from pagegraph.lab.generate.reports.looks import Look
from pagegraph.lab.generate.reports.typeset import Row, Shape, Span, hang, lines, rule, stack

PADDING = 3


def heading(pen: Pen, look: Look, number: str, words: str, depth: int) -> tuple[Row, Title]:
    """The heading's row, and its title, which gets its page and box when the row is drawn."""
    if look.case == "title":
        words = pen.prose.title_case(words)
    elif look.case == "upper":
        number, words = number.upper() if look.numbering.worded else number, words.upper()
    if look.colon and not words.endswith("?") and pen.dice.chance(0.9):
        words += pen.prose["colon"]
    if look.bracketed:
        words = f"[{words}]"
    if look.number_above:
        number = number.rstrip(" .:-–")
    text = f"{number} {words}".strip()
    title = Title(text.upper() if look.case == "small caps" else text, depth, page=0)

    row = stack(_lines(pen, look, number, words))
    for piece in row.texts:
        piece.title = title
    row = _ornamented(pen, look, row)
    stray = pen.dice.choice((-0.4, 1)) * pen.design.line if pen.dice.chance(0.06) else 0  # a blank line more or less
    keep = depth == 1 or pen.habit("keep with next").chance(0.75)  # else a heading may end its page
    return replace(row, before=max(look.before + stray, pen.design.gap), keep=keep, new_page=look.new_page), title


def _lines(pen: Pen, look: Look, number: str, words: str) -> list[Row]:
    inset = 2 * PADDING if look.ornament in ("band", "dark band", "frame", "bar") else 0
    left, right = pen.left + look.indent + inset, pen.right - inset

    def set_from(x: float, text: str, style: Look = look) -> list[Row]:
        return lines(_spans(style, text), x, right, min(pen.design.leading, 1.25), look.align, 0, pen.design.hyphens)

    if number and look.number_above:
        rows = set_from(left, words)
        rows[0].before = look.ink.size * pen.habit("chapter gap").uniform(0, 1.2)
        return [*set_from(left, number, replace(look, ink=look.ink.scaled(look.number_above))), *rows]
    if number and look.tab and not look.numbering.worded:
        words_at = left + max(look.tab, look.ink.width(number) + 0.6 * look.ink.size)
        return hang(set_from(left, number)[0], set_from(words_at, words))
    return set_from(left, f"{number} {words}".strip())


def _spans(look: Look, text: str) -> list[Span]:
    if look.case != "small caps":
        return [(text, look.ink)]
    small = look.ink.scaled(0.8)
    spans = []
    for position, word in enumerate(text.split()):
        spaced = " " * bool(position) + word
        capitals = max((index + 1 for index, letter in enumerate(spaced) if letter.isupper()), default=0)
        spans += [(spaced[:capitals].upper(), look.ink), (spaced[capitals:].upper(), small)]
    return spans


def _ornamented(pen: Pen, look: Look, row: Row) -> Row:
    if look.ornament == "none":
        return row
    row = replace(row.moved(0, PADDING), height=row.height + 2 * PADDING)
    design, box = pen.design, Box(pen.left + look.indent, 0, pen.right, row.height)
    above, below = (rule(box.left, box.right, y, look.ink.color) for y in (0, box.bottom - 1))
    shapes = {
        "rule below": [below],
        "rule above": [above],
        "rules": [above, below],
        "band": [Shape(box, design.tint)],
        "dark band": [Shape(box, design.accent)],
        "frame": [Shape(box, filled=False)],
        "bar": [Shape(box._replace(right=box.left + PADDING), design.accent)],
    }
    return replace(row, shapes=shapes[look.ornament])
