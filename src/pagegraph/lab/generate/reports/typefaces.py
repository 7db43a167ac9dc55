"""The font families of generated reports, by the names that reportlab knows them under."""

from functools import cache

from reportlab.pdfbase.pdfmetrics import registerFont
from reportlab.pdfbase.ttfonts import TTFont

from pagegraph.lab.generate import fonts
from pagegraph.lab.generate.reports.typeset import Family

# Every PDF viewer has these, so they are not embedded.
_HELVETICA = ("Helvetica", "Helvetica-Bold", "Helvetica-Oblique", "Helvetica-BoldOblique")
_TIMES = ("Times-Roman", "Times-Bold", "Times-Italic", "Times-BoldItalic")
MONOSPACED = ("Courier", "Courier-Bold", "Courier-Oblique", "Courier-BoldOblique")


@cache
def families() -> list[Family]:
    found = [_HELVETICA, _TIMES]
    for family in fonts.families():
        if family.kind != "mono":
            files = family.regular, family.bold, family.italic, family.bold_italic
            for file in files:
                registerFont(TTFont(file.stem, file))
            found.append((family.regular.stem, family.bold.stem, family.italic.stem, family.bold_italic.stem))
    return found
