"""The body of a document: a tree of sections, filled with text."""

from collections import Counter
from collections.abc import Callable
from dataclasses import replace

from pagegraph.document import Title
from pagegraph.lab.generate.reports import blocks, displays, exhibits
from pagegraph.lab.generate.reports.design import Pen
from pagegraph.lab.generate.reports.headings import heading
from pagegraph.lab.generate.reports.looks import Look, draw_looks, sentence_look
from pagegraph.lab.generate.reports.numbering import Numbering
from pagegraph.lab.generate.reports.typeset import Row, hang, height

# How often each comes beside ten paragraphs, in a document that has it at all.
_BLOCKS: dict[Callable[[Pen], list[Row]], float] = {
    blocks.listing: 2.5,
    blocks.one_liner: 1,
    blocks.lead_ins: 1.2,
    blocks.stressed_paragraph: 0.9,
    blocks.numbered_paragraphs: 1,
    blocks.definitions: 0.8,
    displays.addresses: 0.4,
    displays.directory: 0.15,
    displays.bold_values: 0.4,
    blocks.with_footnote: 1,
    displays.boxed_note: 0.4,
    displays.callout: 0.5,
    displays.pull_quote: 0.15,
    displays.code: 0.4,
    displays.formula: 0.25,
    exhibits.table: 1.8,
    exhibits.chart: 0.5,
    exhibits.key_figures: 0.15,
}


class Story:
    """Writes about `pages` pages into `rows`, and their headings into `titles`."""

    def __init__(self, pen: Pen, pages: int) -> None:
        dice, design = pen.dice, pen.design
        self.pen, self.looks = pen, draw_looks(pen)
        self.rows: list[Row] = []
        self.titles: list[Title] = []
        self._running: Counter[int] = Counter()
        self._blocks = {block: share * dice.expovariate(1) for block, share in _BLOCKS.items() if dice.chance(0.65)}
        self._blocks[blocks.paragraph] = 10
        self._shortest = design.line * dice.triangular(4, 24, 6) * (1.3 if len(self.looks) < 4 else 0.9)
        self._wordings = {"heading": 12, "long_heading": dice.choice((0.2, 1, 3)), "question": dice.pick({0: 8, 8: 1})}
        self._text_follows_indent = dice.chance(0.5)
        self._introduced = dice.uniform(0.2, 0.9)  # the share of sections with text before their first subsection
        self._write(pages * design.columns * (design.bottom - design.top) * 0.7, pages)

    def _write(self, room: float, pages: int) -> None:
        dice, prose, first = self.pen.dice, self.pen.prose, self.looks[0]
        unnumbered = [replace(first, numbering=Numbering()), *self.looks[1:]]
        if dice.chance(0.5):
            self._section(unnumbered[:1], [0], prose("first_chapter"), room * 0.05)
        shares = self._shares(room, dice.randint(2, max(2, min(9, pages // 2 + 1))))
        funds = dice.randrange(len(shares)) if len(self.looks) > 2 and dice.chance(0.4) else None
        risks = dice.randrange(len(shares)) if dice.chance(0.25) else None
        for index, share in enumerate(shares):
            if index == funds:
                self._funds([index + 1], share)
            elif index == risks:
                self._risks([index + 1], share)
            else:
                self._section(self.looks, [index + 1], self._words(), share)
        if dice.chance(0.35):
            self._section(unnumbered[:1], [0], prose("last_chapter"), room * 0.03)
        if dice.chance(0.4):
            pattern = (
                f"{prose['appendix']} {dice.choice(('{A}', '{n}', '{I}'))}{dice.choice(('', ' –', prose['colon']))}"
            )
            lower = [replace(look, numbering=Numbering()) for look in self.looks[1:2]]
            appendix = [replace(first, numbering=Numbering(pattern), new_page=first.new_page or pages > 8), *lower]
            for rank in range(1, dice.randint(2, 2 + pages // 8) + 1):
                self._section(appendix, [rank], self._words(), room * 0.05)

    def _section(self, looks: list[Look], path: list[int], words: str, room: float) -> None:
        """`looks` are this section's and its descendants'."""
        dice = self.pen.dice
        divided = len(looks) > 1 and room > 1.6 * self._shortest and dice.chance(0.92)
        if not divided:
            self._headed(looks[0], path, words, room)
            return
        self._headed(looks[0], path, words, min(room / 5, self._shortest) if dice.chance(self._introduced) else 0)
        lower = looks[1:]
        if len(lower) > 1 and room < 5 * self._shortest and not lower[-1].numbering.pattern and dice.chance(0.25):
            lower = lower[-1:]  # authors go straight to their smallest heading
        most = max(2, round(room / self._shortest))
        count = min(most, dice.randint(2, 5) if len(lower) > 1 else dice.randint(3, 12))
        for rank, share in enumerate(self._shares(room * 0.9, count), 1):
            self._section(lower, [*path, rank], self._words(), share)

    def _funds(self, path: list[int], room: float) -> None:
        """A chapter whose sections all repeat the same subheadings, as a prospectus does for each fund."""
        dice, prose = self.pen.dice, self.pen.prose
        parts = dice.sample(prose.rules["fund_heading"], dice.randint(3, 7))
        count, paged = max(2, min(8, round(room / self._shortest / len(parts)))), dice.chance(0.6)
        self._headed(self.looks[0], path, self._words(), self._shortest * dice.randrange(2))
        for rank in range(1, count + 1):
            self._headed(replace(self.looks[1], new_page=paged and rank > 1), [*path, rank], prose("fund"), 0)
            for number, part in enumerate(parts, 1):
                share = room / count / len(parts) * dice.uniform(0.1, 1.2)
                self._section(self.looks[2:], [*path, rank, number], part.capitalize(), share)

    def _risks(self, path: list[int], room: float) -> None:
        """A chapter whose headings are sentences, each over a few paragraphs."""
        pen, look = self.pen, sentence_look(self.pen)
        self._headed(self.looks[0], path, self._words(), self._shortest)
        for rank in range(1, max(4, round(room / pen.design.line / 16)) + 1):
            self._headed(look, [*path, rank], pen.prose("sentence"), 0)
            for _ in range(pen.dice.randint(1, 3)):
                self.rows += blocks.paragraph(pen.inset(pen.design.side))

    def _headed(self, look: Look, path: list[int], words: str, room: float) -> None:
        """A heading and the text right under it."""
        pen, design, depth = self.pen, self.pen.design, len(path)
        self._running[depth] += 1
        spans = depth == 1 and look.new_page and design.columns > 1 and pen.habit("spanning").chance(0.7)
        place = replace(pen, right=design.text_width) if spans else pen
        if look.at_side:
            place, room = replace(pen, right=design.side - 10), max(room, design.line * 5)
        elif depth > 1:
            place = pen.inset(design.side)
        row, title = heading(place, look, look.numbering.label(path, self._running[depth]), words, depth)
        self.titles.append(title)

        inset = look.indent + (look.tab if look.numbering.pattern and design.columns == 1 else 0)
        text = self._text(pen.inset(design.side + (inset if self._text_follows_indent else 0)), room)
        if look.at_side:
            text = hang(row, text)
            text[0] = replace(text[0], before=row.before, new_page=row.new_page)
            self.rows += text
            return
        if text and not spans and pen.dice.chance(0.03):
            text = [*displays.aside(place, look.align), *text]
        row.spans = spans
        if spans:
            row.height += look.after + design.line
        if text:
            text[0].before = max(look.after, text[0].before if text[0].shapes else 0)
        self.rows += [row, *text]

    def _text(self, pen: Pen, room: float) -> list[Row]:
        if 0 < room < 3 * pen.design.line and pen.dice.chance(0.5):
            return pen.write((pen.prose("short"), pen.design.body))
        rows: list[Row] = []
        while height(rows) < room * 0.7:
            rows += (blocks.paragraph if not rows and pen.dice.chance(0.6) else pen.dice.pick(self._blocks))(pen)
        return rows

    def _shares(self, room: float, count: int) -> list[float]:
        weights = [self.pen.dice.lognormvariate(0, 0.8) for _ in range(count)]
        return [room * weight / sum(weights) for weight in weights]

    def _words(self) -> str:
        return self.pen.prose(self.pen.dice.pick(self._wordings))
