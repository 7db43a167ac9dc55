"""Which pictures on a page with text hold a document, and so are worth OCR."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from typing import TYPE_CHECKING, NamedTuple

import pypdfium2 as pdfium
import pypdfium2.raw as raw

from pagegraph.document import Page, Segment
from pagegraph.geometry import Box, union
from pagegraph.reading.ocr import Figures
from pagegraph.reading.pdf.coordinates import transform_boxes
from pagegraph.reading.pdf.drawing import Drawing, draw, preview, shown_frame, whole_page
from pagegraph.reading.pdf.page_objects import PageObjects
from pagegraph.reading.pdf.pictures.typeset_files import is_cover
from pagegraph.reading.pdf.soundness.text_signs import characters, has_little_text, is_hidden

if TYPE_CHECKING:
    from pagegraph.reading.pdf.pictures.print_marks import Print

# In points:
SEAM = 1.5  # images that lie so close are strips or layers of one picture
NARROWEST_PICTURE = 40

# Shares of the page:
SMALLEST_PICTURE = 0.02
LARGE_PICTURE = 0.1
SCAN_WITHIN_MARGINS, SCAN = 0.4, 0.85
MARGIN = 0.12  # of the height, at the top and the bottom, where stamps and running heads stand

LONGEST_STAMP = 1200  # characters of the text layer, on an outline's page

# The letters that `find_print` counts, which misses those of short words:
FEWEST_LETTERS = 5  # on a divider page; fewer marks line up by chance in a photo
FEW_LETTERS = 20  # a large picture with so many is the content of a page with little text
SOME_LETTERS, MANY_LETTERS = 40, 150  # with some, only a picture of dense print is a document
PAGE_OF_LETTERS, PROSE_ROW = 100, 18  # in a scan that might be a figure, and in its average row
FULL_PAGE_LETTERS, FULL_PAGE_DENSITY = 600, 0.1  # in one with short rows, such as lists and tables
STAMP_OUTNUMBERED = 1.5  # times, by the letters of the scan under it
FEWEST_ROWS = 3
PAGE_OF_ROWS = 8  # a letterhead has fewer
DENSE_PRINT = 0.055

SQUAREST_PAPER, LONGEST_PAPER = 1.15, 1.8  # the long side over the short one
SAME_ELONGATION = 0.03
FEWEST_LETTER_PATHS = 30  # on a page whose letters are drawn as shapes
MOST_IMAGES = 5000  # with more, all of them count as one picture
LEAST_SHORT_SIDE = 1000  # pixels; a small picture is likely to have small print
# The short sides, in pixels, at which print is looked for. Dot-matrix and blurred print shows better at the smaller.
PHOTO_SIDES, SCAN_SIDES = (1000, 500), (800,)
DISPLAY_SIDES = (800, 250)  # the smaller finds the huge type of a divider page
TALLEST_KNOWN_LINE = 40  # points; a taller segment is a stamp across the print, and no copy of it


class Pictures(NamedTuple):
    wanted: list[Box]  # areas of the page as shown
    hold_print: bool = False  # some of those do; another may be wanted only because the page has nothing else
    leaves_print: bool = False  # the body text will lack a large picture that is full of print


def document_pictures(page: pdfium.PdfPage, objects: PageObjects, layer: Page, figures: Figures) -> Pictures:
    """The caller holds PDFium's lock.

    Entities may lie in a picture of any size. To an outline, a picture is a figure unless it stands for the whole page.
    Body text also takes the `figures` that are "alone": they say more than the little text beside them.
    """
    if is_hidden(layer) and not has_little_text(layer):
        return Pictures([])  # the layer is the reading of the picture
    for_body = figures == "alone"
    for_entities = bool(figures) and not for_body
    if not for_entities and characters(layer) > LONGEST_STAMP:
        return Pictures([])
    areas = _areas(page, objects, layer)
    is_drawn = _may_have_drawn_letters(objects, layer) and not any(_cover(area, layer) >= SCAN for area in areas)
    wanted, hold_print, leaves_print = [], False, False
    for area in [whole_page(page)] if is_drawn else areas:
        cover = _cover(area, layer)
        may_be_alone = for_body and has_little_text(layer)
        if not (for_entities or may_be_alone or _may_be_scan(area, layer)):
            continue
        if not figures and _is_titled_cover(page, layer):
            break
        with objects.without_text():
            found = _print_in(page, area, PHOTO_SIDES if for_entities else SCAN_SIDES, _known_lines(layer))
        if for_entities:
            is_whole_content = not is_drawn and cover >= SCAN_WITHIN_MARGINS and not _body(layer)
            is_wanted = is_whole_content or _is_document(found, cover, layer)
        else:
            is_scan = _may_be_scan(area, layer) and _is_scan(found, area, cover >= SCAN and not is_drawn, layer)
            is_wanted = is_scan or (may_be_alone and _is_full_of_text(found) and _says_more(found, layer))
        if is_wanted:
            wanted.append(area)
            hold_print |= found.letters >= FEW_LETTERS
        elif for_body and cover >= SCAN_WITHIN_MARGINS and _is_page_of_print(found):
            leaves_print = True
    return Pictures(wanted, hold_print, leaves_print)


def draw_picture(page: pdfium.PdfPage, objects: PageObjects, layer: Page, area: Box) -> Drawing:
    """For OCR, without the page's text."""
    with objects.without_text():
        return draw(page, area) if _cover(area, layer) >= SCAN else draw(page, area, LEAST_SHORT_SIDE)


def holds_print(page: pdfium.PdfPage) -> bool:
    return _print_in(page, whole_page(page), PHOTO_SIDES).letters >= FEW_LETTERS


def is_illustration(page: pdfium.PdfPage, on_cover: bool) -> bool:
    """Of a page without text in a typeset file. A cover has a few words on it, but is no scan for that."""
    found = _print_in(page, whole_page(page), SCAN_SIDES if on_cover else DISPLAY_SIDES)
    return not _is_page_of_print(found) if on_cover else found.letters < FEWEST_LETTERS


def _is_titled_cover(page: pdfium.PdfPage, layer: Page) -> bool:
    """A scan is stamped in its margins, whereas a cover has its title on the picture."""
    return bool(_body(layer)) and is_cover(page.pdf, layer.number)


def _may_have_drawn_letters(objects: PageObjects, layer: Page) -> bool:
    """Printer drivers turn letters into shapes, and a page number may be stamped on afterwards."""
    paths = objects.rows_of(raw.FPDF_PAGEOBJ_PATH)
    return len(paths) >= FEWEST_LETTER_PATHS and has_little_text(layer) and not _body(layer)


def _areas(page: pdfium.PdfPage, objects: PageObjects, layer: Page) -> list[Box]:
    """Of the pictures that are large enough to hold a document, on the page as shown."""
    rows = objects.rows_of(raw.FPDF_PAGEOBJ_IMAGE)
    if not len(rows):
        return []
    frame = shown_frame(page)
    boxes = transform_boxes(objects.box[rows], frame.from_user_space)
    on_page = boxes.clip(0, (frame.width, frame.height) * 2).tolist()
    images = [box for box in map(Box._make, on_page) if box.width and box.height]
    pictures = _joined(images) if len(images) <= MOST_IMAGES else [union(images)]
    wide_enough = (area for area in pictures if min(area.width, area.height) >= NARROWEST_PICTURE)
    return [area for area in wide_enough if _cover(area, layer) >= SMALLEST_PICTURE]


def _joined(images: list[Box]) -> list[Box]:
    """The boxes around images that touch. None of them touches another."""
    pictures: list[Box] = []
    for picture in images:
        while touching := [other for other in pictures if _touch(picture, other)]:
            pictures = [other for other in pictures if other not in touching]
            picture = union([picture, *touching])
        pictures.append(picture)
    return pictures


def _touch(one: Box, other: Box) -> bool:
    is_level = one.top - SEAM < other.bottom and other.top - SEAM < one.bottom
    return is_level and one.left - SEAM < other.right and other.left - SEAM < one.right


def _may_be_scan(area: Box, layer: Page) -> bool:
    """A stamping program may shrink the scan to make room, but it keeps the shape of a page."""
    cover = _cover(area, layer)
    if cover < SCAN_WITHIN_MARGINS:
        return False
    return cover >= SCAN or SQUAREST_PAPER < _elongation(area) < LONGEST_PAPER


def _says_more(found: Print, layer: Page) -> bool:
    """Than the page's own text. A letterhead or a slide's background says less."""
    return found.letters > STAMP_OUTNUMBERED * _length(_body(layer))


def _is_scan(found: Print, area: Box, fills_page: bool, layer: Page) -> bool:
    if not _says_more(found, layer):
        return False
    if fills_page:
        return found.letters >= FEW_LETTERS
    is_prose = found.letters >= max(PAGE_OF_LETTERS, PROSE_ROW * found.rows) and found.density >= DENSE_PRINT
    is_full = found.letters >= FULL_PAGE_LETTERS and found.density >= FULL_PAGE_DENSITY
    has_page_shape = abs(_elongation(area) - _elongation(Box(0, 0, layer.width, layer.height))) < SAME_ELONGATION
    return is_prose or (is_full and has_page_shape)


def _is_document(found: Print, cover: float, layer: Page) -> bool:
    if cover >= LARGE_PICTURE and has_little_text(layer):
        return found.letters >= FEW_LETTERS
    return _is_full_of_text(found)


def _is_page_of_print(found: Print) -> bool:
    return found.letters >= PAGE_OF_LETTERS and found.rows >= PAGE_OF_ROWS and found.density >= DENSE_PRINT


def _is_full_of_text(found: Print) -> bool:
    needed = SOME_LETTERS if found.density >= DENSE_PRINT else MANY_LETTERS
    return found.letters >= needed and found.rows >= FEWEST_ROWS


def _known_lines(layer: Page) -> list[Box]:
    """Where the text layer states a picture's print already, on the page as shown."""
    return [layer.shown(segment.box) for segment in layer.segments if segment.box.height < TALLEST_KNOWN_LINE]


def _print_in(page: pdfium.PdfPage, area: Box, short_sides: Sequence[int], known: Sequence[Box] = ()) -> Print:
    """Print in the `known` boxes does not count."""
    from pagegraph.reading.pdf.pictures.print_marks import find_print  # OpenCV is slow to import

    picture = preview(page, area, max(short_sides))
    zoom = 1 / picture.scale
    to_pixels = zoom, 0, -area.left * zoom, 0, zoom, -area.top * zoom
    return find_print(picture.pixels, short_sides, [box.transformed(to_pixels) for box in known])


def _body(layer: Page) -> list[Segment]:
    """The level text between the page's margins."""
    top, bottom = MARGIN * layer.height, (1 - MARGIN) * layer.height
    level = (segment for segment in layer.segments if not (segment.style and segment.style.sideways))
    return [segment for segment in level if top < segment.box.middle < bottom]


def _length(segments: Iterable[Segment]) -> int:
    return sum(len(segment.text) for segment in segments)


def _elongation(area: Box) -> float:
    return max(area.width, area.height) / min(area.width, area.height)


def _cover(area: Box, layer: Page) -> float:
    return area.width * area.height / (layer.width * layer.height)
