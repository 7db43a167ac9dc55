"""Running text, and the things in it that look like headings but are none."""

from dataclasses import replace

from pagegraph.lab.generate.reports.design import Pen
from pagegraph.lab.generate.reports.numbering import Numbering
from pagegraph.lab.generate.reports.typeset import Ink, Row, Span, Text, hang, lines, stack

_MARKERS = ("•", "•", "-", "–", "{n}.", "{n})", "({a})", "{a})", "({i})", "{A}.")
_LINK_BLUE = 0x0000EE


def emphasis(pen: Pen, habit: str) -> Ink:
    kind = pen.habit(habit).pick({"bold": 6, "italic": 2, "bold italic": 1.5, "underlined": 1, "bold underlined": 0.5})
    return replace(pen.design.body, bold="bold" in kind, italic="italic" in kind, underlined="underlined" in kind)


def paragraph(pen: Pen) -> list[Row]:
    dice, prose, body = pen.dice, pen.prose, pen.design.body
    spans: list[Span] = [(prose.sentences(1, pen.habit("paragraph").randint(2, 6)), body)]
    if dice.chance(0.2):  # a stressed phrase or a link, which may happen to fill a line
        link = (f" www.{prose['brand'].lower()}.example", replace(body, color=_LINK_BLUE, underlined=True))
        spans += [(" " + prose("clause"), body), dice.choice((link, (" " + prose["when"], emphasis(pen, "stress"))))]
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
        rows += pen.write((opening, emphasis(pen, "lead-in")), (text, pen.design.body), indent=pen.design.indent)
    return rows


def stressed_paragraph(pen: Pen) -> list[Row]:
    """A warning, all in bold, italics or capitals."""
    text, ink = pen.prose.sentences(1, 3), emphasis(pen, pen.dice.choice(("warning", "stress")))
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
            "lead-in": [(prose("term") + prose["colon"], emphasis(pen, "lead-in")), (" " + prose("sentence"), body)],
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
    pattern, ink = dice.choice(("{}", "“{}”", "{}" + prose["colon"])), dice.choice((emphasis(pen, "term"), body))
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
