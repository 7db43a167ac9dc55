"""One whole generated document: cover, contents, body and page furniture."""

from dataclasses import dataclass, replace

from pagegraph.document import Title
from pagegraph.lab.generate.reports import front
from pagegraph.lab.generate.reports.design import Dice, Pen, draw_design
from pagegraph.lab.generate.reports.furniture import furnish
from pagegraph.lab.generate.reports.headings import heading
from pagegraph.lab.generate.reports.numbering import roman
from pagegraph.lab.generate.reports.pages import Sheet, draw, label_titles, paginate
from pagegraph.lab.generate.reports.prose import Prose
from pagegraph.lab.generate.reports.story import Story


@dataclass
class Book:
    content: bytes
    pages: int
    title: str
    titles: list[Title]


def write_book(dice: Dice, language: str, pages: int) -> Book:
    design = draw_design(dice)
    pen = Pen(dice, Prose(dice, language), design, 0, design.column_width, seed=dice.random())
    name, owner = pen.prose("document"), pen.prose("name")
    name = name.upper() if dice.chance(0.35) else name
    story = Story(pen, pages)

    covers = [front.cover(pen, name, owner)] if dice.chance(0.8) else []
    body = paginate(story.rows if covers else [front.title_block(pen, name, owner, False), *story.rows], design)
    label_titles(body, 1)
    restarts = dice.chance(0.4)  # the body's printed numbers start at 1, after Roman ones
    listing, titles = _contents(pen, story, restarts) if covers and dice.chance(0.75) else ([], [])
    before = len(covers) + len(listing)
    titles += [replace(title, page=title.page + before) for title in story.titles]

    sheets = [*covers, *listing, *body]
    for page, sheet in enumerate(sheets[len(covers) :], len(covers) + 1):
        printed = str(page) if not restarts else roman(page).lower() if page <= before else str(page - before)
        fields = {"document": name, "owner": owner, "page": printed, **_running_titles(titles, page)}
        furnish(pen, sheet, fields, page % 2 == 0, any(title.page == page and title.depth == 1 for title in titles))
    content = draw(sheets, design, roman_pages=before if restarts and dice.chance(0.6) else 0)
    return Book(content, len(sheets), name, titles)


def _contents(pen: Pen, story: Story, restarts: bool) -> tuple[list[Sheet], list[Title]]:
    """The contents pages, which follow the cover, and their own heading."""
    dice = pen.dice
    design = pen.design if dice.chance(0.4) else replace(pen.design, columns=1)
    pen = replace(pen, design=design, right=design.column_width)
    look = replace(story.looks[0], align="centre") if dice.chance(0.2) else story.looks[0]
    row, title = heading(pen, look, "", pen.prose("contents"), 1)
    row.height += design.line
    linked = dice.chance(0.5)

    def sheets(before: int) -> list[Sheet]:
        offset = 0 if restarts else before
        entries = front.contents(pen, story.titles, lambda page: str(page + offset), before if linked else None)
        return paginate([row, *entries], design)

    listing = sheets(1 + len(sheets(0)))
    label_titles(listing, 2)
    return listing, [title]


def _running_titles(titles: list[Title], page: int) -> dict[str, str]:
    latest = {title.depth: title.text for title in titles if title.page <= page}
    return {"chapter": latest.get(1, ""), "section": latest.get(2, "")}
