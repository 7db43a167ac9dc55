"""Running text, and the things in it that look like headings but are none."""

from dataclasses import replace

from pagegraph.geometry import Box
from pagegraph.lab.generate.reports.design import Pen
from pagegraph.lab.generate.reports.numbering import Numbering
from pagegraph.lab.generate.reports.typefaces import MONOSPACED
from pagegraph.lab.generate.reports.typeset import Ink, Row, Shape, Span, Text, beside, hang, lines, stack

_MARKERS = ("•", "•", "-", "–", "{n}.", "{n})", "({a})", "{a})", "({i})", "{A}.")
_LINK_BLUE = 0x0000EE


def _emphasis(pen: Pen, habit: str) -> Ink:
    kind = pen.habit(habit).pick({"bold": 6, "italic": 2, "bold italic": 1.5, "underlined": 1, "bold underlined": 0.5})
    return replace(pen.design.body, bold="bold" in kind, italic="italic" in kind, underlined="underlined" in kind)


def paragraph(pen: Pen) -> list[Row]:
    dice, prose, body = pen.dice, pen.prose, pen.design.body
    spans: list[Span] = [(prose.sentences(1, pen.habit("paragraph").randint(2, 6)), body)]
    if dice.chance(0.2):  # a stressed phrase or a link, which may happen to fill a line
        link = (f" www.{prose['brand'].lower()}.example", replace(body, color=_LINK_BLUE, underlined=True))
        spans += [(" " + prose("clause"), body), dice.choice((link, (" " + prose["when"], _emphasis(pen, "stress"))))]
        spans.append((". " + prose.sentences(0, 2), body))
    return pen.write(*spans, indent=pen.design.indent)


def one_liner(pen: Pen) -> list[Row]:
    return pen.write((pen.prose(pen.dice.choice(("short", "announcement"))), pen.design.body), indent=pen.design.indent)


def with_footnote(pen: Pen) -> list[Row]:
    body, number = pen.design.body, str(pen.next("note"))
    rows = paragraph(pen)
    last = rows[-1].texts[-1]
    rows[-1].texts.append(Text(last.box.right, last.baseline - 0.35 * body.size, number, body.scaled(0.6)))
    note = pen.dice.choice((pen.prose.sentences(1, 2), pen.prose("source"), pen.prose("heading")))
    rows[-1].footnote = stack(lines([(f"{number} {note}", body.scaled(0.8))], 0, pen.design.column_width))
    return rows


def lead_ins(pen: Pen) -> list[Row]:
    """Paragraphs that open with a few stressed words."""
    end = pen.habit("lead-in").choice((".", ".", pen.prose["colon"], " –"))
    rows = []
    for _ in range(pen.dice.randint(1, 4)):
        opening = pen.prose(pen.dice.pick({"heading": 9, "long_heading": 1})) + end
        text = " " + pen.prose.sentences(1, 3)
        rows += pen.write((opening, _emphasis(pen, "lead-in")), (text, pen.design.body), indent=pen.design.indent)
    return rows


def stressed_paragraph(pen: Pen) -> list[Row]:
    """A warning, all in bold, italics or capitals."""
    text, ink = pen.prose.sentences(1, 3), _emphasis(pen, pen.dice.choice(("warning", "stress")))
    if pen.dice.chance(0.2):
        text, ink = text.upper(), pen.dice.choice((ink, pen.design.body))
    return pen.write((text, ink), align="centre" if pen.dice.chance(0.1) else None, gap=max(pen.design.gap, 4))


def _marked(pen: Pen, marker: Span, spans: list[Span], tab: float, gap: float) -> list[Row]:
    rows = pen.inset(max(tab, marker[1].width(marker[0]) + 4)).write(*spans, gap=gap)
    rows[0].texts.insert(0, Text(pen.left, rows[0].texts[0].baseline, *marker))
    return rows


def listing(pen: Pen) -> list[Row]:
    dice, prose, body = pen.dice, pen.prose, pen.design.body
    marker = Numbering(pen.habit(f"list {dice.randrange(3)}").choice(_MARKERS))
    inset, gap = dice.choice((0, 1, 2)) * body.size, dice.choice((0, 2, pen.design.gap))
    kind, end = dice.pick({"item": 5, "sentence": 3, "heading": 1.5, "lead-in": 1.5}), dice.choice(("", ";", ",", "."))
    rows = pen.write((prose("announcement"), body))
    for rank in range(1, dice.randint(3, 7)):
        spans = {
            "item": [(prose["item"] + end, body)],
            "sentence": [(prose.sentences(1, 2), body)],
            "heading": [(prose(dice.choice(("heading", "fund"))), body)],
            "lead-in": [(prose("term") + prose["colon"], _emphasis(pen, "lead-in")), (" " + prose("sentence"), body)],
        }[kind]
        rows += _marked(pen.inset(inset), (marker.label([rank], rank), body), spans, 1.9 * body.size, gap)
    return rows


def numbered_paragraphs(pen: Pen) -> list[Row]:
    """Clauses, as in a contract."""
    habit, body = pen.habit("clauses"), pen.design.body
    pattern = habit.choice(("{running}.", "{path}", "{path}", "({n})"))
    ink, series = replace(body, bold=habit.chance(0.3)), pen.next("clauses")
    rows = []
    for rank in range(1, pen.dice.randint(3, 6)):
        number = Numbering(pattern).label([series, rank], pen.next("clause"))
        rows += _marked(pen, (number, ink), [(pen.prose.sentences(1, 3), body)], 3 * body.size, pen.design.gap)
    return rows


def definitions(pen: Pen) -> list[Row]:
    """Terms or labels, each beside or before what it stands for."""
    dice, prose, body = pen.dice, pen.prose, pen.design.body
    pattern, ink = dice.choice(("{}", "“{}”", "{}" + prose["colon"])), dice.choice((_emphasis(pen, "term"), body))
    meaning, share = dice.choice(("means", "short")), dice.uniform(0.28, 0.42)
    tabular = not pen.design.side and pen.design.columns < 3 and dice.chance(0.6)
    width = pen.right - pen.left
    rows = []
    for term in sorted(prose("term") for _ in range(dice.randint(3, 9))):
        label, text = (pattern.format(term), ink), prose[meaning]
        if tabular:
            margin = stack(pen.inset(0, (1 - share) * width + 8).write(label, align="left"))
            rows += hang(margin, pen.inset(share * width).write((text, body), gap=max(pen.design.gap, 3)))
        else:
            rows += pen.write(label, (" " + text, body))
    return rows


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
    align = dice.pick({"left": 4, "centre": 1})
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
