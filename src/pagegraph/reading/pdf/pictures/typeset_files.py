"""Whether a file is typeset, like a report or a manual. Its pictures are then more often ornaments than scans."""

from contextlib import closing, suppress

import pypdfium2 as pdfium

from pagegraph.reading.pdf.soundness.text_signs import LITTLE_TEXT

SHORT_FILE = 10  # pages
SAMPLED_PLACES = (0.5, 0.25, 0.75)  # as shares of the file's length


def is_short(pdf: pdfium.PdfDocument) -> bool:
    return len(pdf) <= SHORT_FILE


def is_cover(pdf: pdfium.PdfDocument, number: int) -> bool:
    """The caller holds PDFium's lock."""
    return number in (1, len(pdf)) and is_typeset(pdf, number)


def is_typeset(pdf: pdfium.PdfDocument, open_page: int) -> bool:
    """The file is long, and has pages of text. The caller holds PDFium's lock, and the page of that number."""
    sampled = (round(place * len(pdf)) for place in SAMPLED_PLACES)
    return not is_short(pdf) and any(_has_text(pdf, number) for number in sampled if number != open_page)


def _has_text(pdf: pdfium.PdfDocument, number: int) -> bool:
    with suppress(pdfium.PdfiumError), closing(pdf[number - 1]) as page, closing(page.get_textpage()) as text_page:
        return bool(text_page.count_chars() >= LITTLE_TEXT)
    return False
