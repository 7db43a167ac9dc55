"""Small input files, and the command run on them."""

import json

from click.testing import CliRunner
from reportlab.pdfgen.canvas import Canvas

from pagegraph.cli import main

CHAPTERS = ("Investment policy", "Risk factors", "Fees and expenses", "Taxation", "Dealing", "Distributions")
SENTENCES = (
    "The fund invests in shares of companies that are listed on a regulated market in Europe, and it may",
    "hold bonds or cash where the manager thinks that this serves the holders better over several years.",
    "No more than a tenth of its assets is placed with one issuer, save where the law allows a larger part,",
    "and the depositary checks these limits on each day on which units are sold or bought back.",
)


def run(*arguments, stdin=None):
    return CliRunner().invoke(main, list(map(str, arguments)), stdin, catch_exceptions=False)


def rows_of(text):
    return [json.loads(line) for line in text.splitlines()]


def write_receipt(path, total=9.5):
    lines = [
        "GREEN LEAF TRADING SDN BHD",
        "NO. 12, JALAN MAWAR 3, TAMAN INDAH,",
        "81100 JOHOR BAHRU, JOHOR",
        "TEL: 07-355 1234",
        "DATE: 25/12/2018 10:15",
        f"1 X NOTEBOOK A5 {total:.2f}",
        f"TOTAL {total:.2f}",
        f"CASH {total + 5:.2f}",
        "CHANGE 5.00",
        "THANK YOU",
    ]
    segments = [
        {"text": text, "box": [30, 40 + 36 * row, 30 + 14 * len(text), 66 + 36 * row]} for row, text in enumerate(lines)
    ]
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(json.dumps({"pages": [{"width": 560, "height": 460, "segments": segments}]}))
    return path


def write_report(path, pages=3, **options):
    """Each page has a chapter and a section. The chapters have bookmarks, in capitals."""
    path.parent.mkdir(parents=True, exist_ok=True)
    canvas = Canvas(str(path), pagesize=(595, 842), **options)
    for number in range(1, pages + 1):
        chapter = CHAPTERS[(number - 1) % len(CHAPTERS)]
        canvas.bookmarkPage(str(number))
        canvas.addOutlineEntry(chapter.upper(), str(number))
        for top, size, heading in (
            (740, 18, f"{number} {chapter}"),
            (520, 13, f"{number}.1 Limits on {chapter.lower()}"),
        ):
            canvas.setFont("Helvetica-Bold", size)
            canvas.drawString(72, top, heading)
            canvas.setFont("Helvetica", 10)
            for row in range(12):
                canvas.drawString(72, top - 28 - 13 * row, SENTENCES[(row + number) % len(SENTENCES)])
        canvas.showPage()
    canvas.save()
    return path
