"""Rows to pages, and pages to a PDF."""

import io
from collections.abc import Iterator, Sequence

from reportlab import rl_config
from reportlab.lib.colors import HexColor
from reportlab.pdfgen.canvas import Canvas

from pagegraph.geometry import union
from pagegraph.lab.generate.reports.design import GUTTER, Design
from pagegraph.lab.generate.reports.typeset import Row, Text, height, rule, stack

Sheet = list[Row]  # the rows of one page, moved to their places on it

rl_config.useA85 = False  # spelling streams in ASCII is slow, and makes files a quarter larger


def paginate(rows: Sequence[Row], design: Design) -> list[Sheet]:
    sheets: list[Sheet] = [[]]
    column, top, y = 0, design.top, design.top
    notes: list[Row] = []

    def left() -> float:
        return design.margin + column * (design.column_width + GUTTER)

    def end_column() -> None:
        if notes:
            block = stack([Row(4, shapes=[rule(0, design.column_width / 3, 0)]), *notes])
            sheets[-1].append(block.moved(left(), design.bottom - block.height + 6))
            notes.clear()

    for group in _unbroken(rows):
        new_notes = [row.footnote for row in group if row.footnote]
        new_page = group[0].new_page and any(not row.spans for row in sheets[-1])
        if new_page or (y > top and y + height([*group, *notes, *new_notes]) > design.bottom):
            end_column()
            column = 0 if new_page else (column + 1) % design.columns
            if column == 0:
                sheets.append([])
                top = design.top
            y = top
        for row in group:
            y += row.before if y > top else 0
            sheets[-1].append(row.moved(left(), y))
            y += row.height
            if row.spans:
                top = y
        notes += new_notes
    end_column()
    return sheets


def _unbroken(rows: Sequence[Row]) -> Iterator[list[Row]]:
    group: list[Row] = []
    for row in rows:
        if group and (row.new_page or not group[-1].keep):
            yield group
            group = []
        group.append(row)
    yield group


def label_titles(sheets: Sequence[Sheet], first_page: int) -> None:
    """Give the headings on these sheets their pages and boxes."""
    for page, sheet in enumerate(sheets, first_page):
        for text in (text for row in sheet for text in row.texts):
            if title := text.title:
                title.page, title.box = page, union([text.box, title.box or text.box])


def draw(sheets: Sequence[Sheet], design: Design, roman_pages: int) -> bytes:
    """The PDF. With `roman_pages`, viewers show i, ii for that many pages, and then count from 1."""
    stream = io.BytesIO()
    canvas = Canvas(stream, (design.width, design.height), invariant=True, pageCompression=True)
    if roman_pages:
        canvas.addPageLabel(0, "ROMAN_LOWER")
        canvas.addPageLabel(roman_pages, "ARABIC")
    for page, sheet in enumerate(sheets, 1):
        canvas.bookmarkPage(str(page))
        for shape in (shape for row in sheet for shape in row.shapes):
            canvas.setFillColor(HexColor(shape.color))
            canvas.setStrokeColor(HexColor(shape.color))
            canvas.setLineWidth(0.5)
            box = shape.box
            canvas.rect(box.left, design.height - box.bottom, box.width, box.height, not shape.filled, shape.filled)
        for row in sheet:
            for text in row.texts:
                _draw_text(canvas, text, design.height)
            if row.link:
                box = union(text.box for text in row.texts)
                area = box.left, design.height - box.bottom, box.right, design.height - box.top
                canvas.linkRect("", str(row.link), area, thickness=0)
        canvas.showPage()
    canvas.save()
    return stream.getvalue()


def _draw_text(canvas: Canvas, text: Text, page_height: float) -> None:
    ink, y = text.ink, page_height - text.baseline
    canvas.setFillColor(HexColor(ink.color))
    pen = canvas.beginText(text.x, y)
    if text.sideways:
        pen.setTextTransform(0, 1, -1, 0, text.x, y)
    pen.setFont(ink.font, ink.size)
    pen.setCharSpace(ink.tracking)
    pen.setWordSpace(text.stretch)
    pen.textOut(text.text)
    canvas.drawText(pen)
    if ink.underlined:
        left = text.x + (ink.width(" ") + text.stretch) * text.text.startswith(" ")
        canvas.rect(left, y - 0.16 * ink.size, text.box.right - left, 0.055 * ink.size, stroke=False, fill=True)
