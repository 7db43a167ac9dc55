"""Writes the generated documents in this folder. Needs the `lab` extra."""

import shutil
import tempfile
from pathlib import Path
from random import Random

from PIL import Image, ImageDraw, ImageFont

from pagegraph.lab.generate import reports
from pagegraph.lab.generate.fonts import families
from pagegraph.lab.generate.photo import photograph

HERE = Path(__file__).parent
COLUMNS = 34
HEAD = ["Unit 4, Mill Retail Park", "27 Station Road", "Leeds LS4 2AB", "Tel: 0113 496 0000", ""]
BILL = [
    ("Date:25/03/2026 08:13", "Till 2"),
    ("", ""),
    ("2 Rye loaf", "8.40"),
    ("1 Flat white", "3.30"),
    ("3 Almond croissant", "7.80"),
    ("", ""),
    ("Subtotal", "19.50"),
    ("Discount", "-1.95"),
    ("TOTAL", "£17.55"),
    ("Cash", "20.00"),
    ("Change", "2.45"),
]


def receipt() -> Image.Image:
    family = next(family for family in families() if family.kind == "mono")
    paper = Image.new("RGB", (560, 680), "#fbfaf5")
    draw = ImageDraw.Draw(paper)
    draw.text((280, 55), "Harbour Lights Bakery", "#222", ImageFont.truetype(family.bold, 36), "mm")
    lines = [line.center(COLUMNS) for line in HEAD] + [key + amount.rjust(COLUMNS - len(key)) for key, amount in BILL]
    for row, line in enumerate([*lines, "", "Thank you".center(COLUMNS)]):
        draw.text((35, 95 + 31 * row), line, "#222", ImageFont.truetype(family.regular, 24))
    return photograph(paper, Random(4))[0]


if __name__ == "__main__":
    receipt().save(HERE / "receipt.jpg", quality=80)
    with tempfile.TemporaryDirectory() as scratch:
        corpus = reports.generate("reports", Path(scratch), count=5, seed=2027, pages=10, scanned=0)
        shutil.copyfile(corpus.path(corpus.split("test")[0]), HERE / "report.pdf")
