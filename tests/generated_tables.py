"""Pages that each hold one generated table between paragraphs, and the measure of how well a table was found."""

import io
import random

from reportlab.lib import colors
from reportlab.lib.styles import ParagraphStyle
from reportlab.platypus import Paragraph, SimpleDocTemplate, Spacer, Table

from pagegraph.body.tables import Cell

VOCABULARY = """
    revenue cost income asset lease goodwill reserve deposit interest dividend margin capital equity supplier
    provision property equipment deferred current operating financial foreign pension payable receivable net other
    inventory contract service licence royalty grant tax loan bond hedge share fund
"""
WORDS = VOCABULARY.split()
RULINGS = ("grid", "rows", "three rules", "columns", "stripes", "none")
KINDS = ("statement", "statistics", "text")


def words(rng, count):
    return " ".join(rng.choices(WORDS, k=count)).capitalize()


def prose(rng, sentences=5):
    return " ".join(words(rng, rng.randint(8, 16)) + "." for _ in range(sentences))


def _amount(rng, separator):
    text = f"{rng.randint(1, 10 ** rng.randint(2, 6)):,}".replace(",", separator)
    return rng.choices([text, f"({text})", "–"], [8, 2, 1])[0]


def _statement(rng):
    """Rows of text, the header's spans as (row, column, rows, columns), and the widths of the columns."""
    groups, has_notes, separator = rng.randint(1, 2), rng.random() < 0.5, rng.choice(", .")
    stub = ["", "Note"][: 1 + has_notes]
    rows, spans = [[*stub, *["2024", "2023"] * groups]], []
    if groups > 1:
        rows.insert(0, [""] * len(stub) + ["Consolidated group", "", "Parent company", ""])
        spans = [(0, len(stub), 1, 2), (0, len(stub) + 2, 1, 2)]
    for _ in range(rng.randint(1, 3)):
        rows.append([words(rng, rng.randint(1, 2))] + [""] * (len(rows[0]) - 1))
        for _ in range(rng.randint(2, 5)):
            note = [rng.choice(["", "", str(rng.randint(2, 30))])] * has_notes
            amounts = [_amount(rng, separator) for _ in range(2 * groups)]
            rows.append([words(rng, rng.choice([1, 2, 3, 3, 4, 9])), *note, *amounts])
    return rows, spans, [170, *[40] * has_notes, *[58] * 2 * groups]


def _statistics(rng):
    count = rng.randint(2, 6)
    rows = [[words(rng, rng.randint(1, 3)) for _ in range(count + 1)]]
    for _ in range(rng.randint(3, 10)):
        values = [f"{rng.uniform(0, 120):.1f}" if rng.random() < 0.9 else "" for _ in range(count - 1)]
        rows.append([words(rng, rng.randint(1, 3)), f"{rng.uniform(0, 99):.1f}%", *values])
    return rows, [], [100, *[rng.randint(56, 60)] * count]


def _text(rng):
    count = rng.randint(1, 3)
    rows = [[words(rng, rng.randint(1, 2)) for _ in range(count + 1)]]
    for _ in range(rng.randint(4, 7)):
        rows.append([words(rng, rng.randint(1, 3)), *(words(rng, rng.randint(1, 24 // count)) for _ in range(count))])
    return rows, [], [100, *[330 / count] * count]


def _rules(ruling, header_rows):
    def line(where, start, end):
        return where, start, end, 0.5, colors.black

    under_header = line("LINEBELOW", (0, header_rows - 1), (-1, header_rows - 1))
    return {
        "grid": [line("GRID", (0, 0), (-1, -1))],
        "rows": [line("LINEBELOW", (0, header_rows - 1), (-1, -1))],
        "three rules": [line("LINEABOVE", (0, 0), (-1, 0)), under_header, line("LINEBELOW", (0, -1), (-1, -1))],
        "columns": [line("BOX", (0, 0), (-1, -1)), line("LINEAFTER", (0, 0), (-1, -1)), under_header],
        "stripes": [("ROWBACKGROUNDS", (0, 0), (-1, -1), [colors.lightgrey, None])],
        "none": [],
    }[ruling]


def generated_table(seed, kind, ruling):
    """A PDF of one page, and its table's cells."""
    rng = random.Random(f"{seed} {kind} {ruling}")
    rows, spans, widths = {"statement": _statement, "statistics": _statistics, "text": _text}[kind](rng)
    header_rows = 2 if spans else 1
    plain, bold = rng.choice([("Helvetica", "Helvetica-Bold"), ("Times-Roman", "Times-Bold")])
    size, padding = rng.choice([8, 9]), rng.choice([0, 1, 2, 4])
    figure_alignment = 0 if kind == "text" else 2 if kind == "statement" else rng.choice([1, 2])

    def paragraph(text, row=-1, column=0):
        font = bold if 0 <= row < header_rows else plain
        alignment = 1 if spans and row == 0 else figure_alignment if column else 0
        return Paragraph(
            text, ParagraphStyle("", fontName=font, fontSize=size, leading=1.2 * size, alignment=alignment)
        )

    style = [
        *_rules(ruling, header_rows),
        *(("SPAN", (column, row), (column + width - 1, row + height - 1)) for row, column, height, width in spans),
        ("VALIGN", (0, 0), (-1, -1), rng.choice(["TOP", "MIDDLE"] if kind == "text" else ["TOP", "MIDDLE", "BOTTOM"])),
        *((f"{side}PADDING", (0, 0), (-1, -1), padding + (ruling == "grid")) for side in ("TOP", "BOTTOM")),
        *((f"{side}PADDING", (0, 0), (-1, -1), 5) for side in ("LEFT", "RIGHT")),
    ]
    content = [[paragraph(text, row, column) for column, text in enumerate(texts)] for row, texts in enumerate(rows)]
    table = Table(content, widths, style=style, hAlign="LEFT")
    stream = io.BytesIO()
    story = [paragraph(prose(rng)), Spacer(0, 12), table, Spacer(0, 12), paragraph(prose(rng))]
    SimpleDocTemplate(stream, leftMargin=60, rightMargin=60).build(story)
    sizes = {(row, column): (height, width) for row, column, height, width in spans}
    cells = [
        Cell(text, row, column, *sizes.get((row, column), (1, 1)))
        for row, texts in enumerate(rows)
        for column, text in enumerate(texts)
        if text
    ]
    return stream.getvalue(), cells
