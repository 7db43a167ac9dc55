"""Running heads and feet, page numbers and tabs. Some repeat the chapter's title, in type as strong as a heading's."""

from dataclasses import replace

from pagegraph.geometry import Box
from pagegraph.lab.generate.reports.design import Pen
from pagegraph.lab.generate.reports.pages import Sheet
from pagegraph.lab.generate.reports.typeset import WHITE, Align, Ink, Row, Shape, Text, beside, lines, rule

_HEADS = (
    ("", "", ""),
    ("", "", ""),
    ("{document}", "", ""),
    ("", "{document}", ""),
    ("", "", "{chapter}"),
    ("{chapter}", "", "{page}"),
    ("{document}", "", "{chapter}"),
    ("{chapter}", "", "{section}"),
    ("{owner}", "", "{date}"),
    ("", "{chapter}", ""),
    ("{chapter} {continued}", "", ""),
    ("{contents}", "", ""),
)
_FEET = (
    ("", "{page}", ""),
    ("", "- {page} -", ""),
    ("", "", "{page}"),
    ("{document}", "", "{page}"),
    ("{owner}", "{date}", "{Page} {page}"),
    ("{page} | {chapter}", "", ""),
    ("", "", "{document} – {page}"),
)
_ALIGNS: tuple[Align, ...] = ("left", "centre", "right")


def furnish(pen: Pen, sheet: Sheet, fields: dict[str, str], even: bool, opens_chapter: bool) -> None:
    """Add them to a sheet. `fields` has the `document`, `owner`, `chapter`, `section` and `page`."""
    design, habit, rules = pen.design, pen.habit("furniture"), pen.prose.rules
    fields = fields | {name: habit.choice(rules[name]) for name in ("contents", "continued")}
    fields |= {"date": f"{habit.choice(rules['month'])} {habit.choice(rules['year'])}", "Page": rules["page"][0]}
    head, foot, mirrored = habit.choice(_HEADS), habit.choice(_FEET), habit.chance(0.3)
    ink = Ink(
        design.display,
        design.body.size * habit.choice((0.75, 0.85, 0.9, 1, 1, 1.2)),
        bold=habit.chance(0.35),
        italic=habit.chance(0.2),
        color=habit.choice((design.body.color, design.body.color, design.accent, 0x777777)),
    )
    upper, ruled, tabbed = habit.chance(0.25), habit.chance(0.4), habit.chance(0.07)
    head_at = max(10, design.top - ink.size * habit.uniform(2.2, 4))
    foot_at = design.bottom + habit.uniform(14, 28)

    def band(patterns: tuple[str, ...], ink: Ink) -> Row:
        texts = [pattern.format_map(fields) for pattern in (patterns[::-1] if mirrored and even else patterns)]
        width = design.text_width / max(1, sum(map(bool, texts))) - 10
        parts = [Row(0)]
        for text, align in zip(texts, _ALIGNS, strict=True):
            if text.strip():
                left = design.margin + (design.text_width - width) * _ALIGNS.index(align) / 2
                parts.append(lines([(text.upper() if upper else text, ink)], left, left + width, align=align)[0])
        return beside(*parts)

    rows = [band(foot, replace(ink, size=min(ink.size, design.body.size))).moved(0, foot_at)]
    if any(head) and not (opens_chapter and "{chapter}" in "".join(head) and habit.chance(0.7)):
        rows.append(band(head, ink).moved(0, head_at))
        if ruled:
            rows[-1].shapes.append(
                rule(design.margin, design.width - design.margin, head_at + 1.4 * ink.size, ink.color)
            )
    if tabbed:
        words = Text(
            design.width - 7, 330, fields["chapter"][:32], Ink(design.display, 9, True, color=WHITE), sideways=True
        )
        rows.append(Row(0, [words], [Shape(Box(design.width - 20, 120, design.width, 340), design.accent)]))
    position = 0 if pen.habit("furniture first").chance(0.6) else len(sheet)  # writers differ in what they draw first
    sheet[position:position] = rows
