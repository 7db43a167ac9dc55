"""Pictures that hold a document, on pages that have text as well."""

import numpy as np
import pypdfium2
import pytest
from PIL import Image, ImageDraw, ImageFont
from reportlab.lib.utils import ImageReader
from reportlab.pdfgen.canvas import FILL_NON_ZERO
from sample_files import LINES, edited, pdf, picture, scanned, texts, typed

from pagegraph import load, read, text
from pagegraph.errors import UsageError
from pagegraph.geometry import Box
from pagegraph.reading import shown_size
from pagegraph.reading.pdf import layer_or_ocr
from pagegraph.reading.pdf.drawing import preview
from pagegraph.reading.pdf.pictures.typeset_files import SHORT_FILE
from pagegraph.run.extract import Options, extract

PAGE = (400, 560)
RECEIPT = ["Harbour Bakery", "27 Station Road Leeds", "Sourdough loaf 1.35", "Total due 18.40"]
TICKET = ["Northern Railways", "Single ticket to York", "Standard class seat", "Fare paid 32.10"]
MAIL = [f"Please find the receipt for lunch number {count} below, and pay it back to me." for count in range(6)]
PROSE = [f"The survey team sampled channel {count} at low tide" for count in range(6)]


def slip(lines=RECEIPT):
    return picture(lines, (320, 200))


def paste(canvas, image, left=40, bottom=200, width=128):
    canvas.drawImage(ImageReader(image), left, bottom, width, width * image.height / image.width)


def write(canvas, lines, top=520):
    canvas.setFont("Helvetica", 9)
    for row, line in enumerate(lines):
        canvas.drawString(30, top - 11 * row, line)


def ocr_pages(document):
    return document.to_dict()["ocr_pages"]


def shown_box(document, text):
    (page,) = document.pages
    (segment,) = (segment for segment in page.segments if segment.text == text)
    return page.shown(segment.box)


@pytest.fixture
def no_ocr(monkeypatch):
    monkeypatch.setattr(layer_or_ocr, "recognise_page", lambda *_: pytest.fail("the page went to OCR"))


@pytest.mark.parametrize("beside", [["7"], MAIL], ids=["a page number", "an e-mail"])
def test_a_small_pasted_receipt_is_read_and_the_text_beside_it_is_kept(beside):
    content = pdf(lambda canvas: (write(canvas, beside), paste(canvas, slip())), size=PAGE)
    document = read(content)
    assert (ocr_pages(document), texts(document), document.warnings) == ([1], beside + RECEIPT, [])
    assert document.pages[0].segments[: len(beside)] == read(content, ocr="never").pages[0].segments
    assert shown_box(document, RECEIPT[0])[:2] == pytest.approx((50, 290), abs=3)


def test_a_photo_on_a_dark_table_is_read_above_a_footer():
    table = Image.fromarray(np.random.default_rng(0).integers(20, 60, (640, 480), np.uint8))
    table.paste(slip().point(lambda grey: grey * 0.55), (80, 200))
    footer = ["Scanned with an app"]
    document = read(pdf(lambda canvas: (paste(canvas, table, 0, 27, 400), write(canvas, footer, 10)), size=PAGE))
    assert texts(document) == RECEIPT + footer


def test_each_of_several_pictures_is_read():
    def draw(canvas):
        write(canvas, MAIL)
        paste(canvas, slip())
        paste(canvas, slip(TICKET), 220, 60)

    assert texts(read(pdf(draw, size=PAGE))) == MAIL + RECEIPT + TICKET


def test_a_scan_in_strips_within_nested_forms_is_one_picture():
    def draw(canvas):
        canvas.beginForm("strips")
        for top in range(0, 200, 10):
            paste(canvas, slip().crop((0, top, 320, top + 10)), 0, 190 - top, 320)
        canvas.endForm()
        canvas.beginForm("scan")
        canvas.scale(0.5, 0.5)
        canvas.doForm("strips")
        canvas.endForm()
        write(canvas, MAIL)
        canvas.translate(100, 200)
        canvas.doForm("scan")

    document = read(pdf(draw, size=PAGE))
    assert texts(document) == MAIL + RECEIPT
    assert shown_box(document, RECEIPT[0])[:2] == pytest.approx((112, 272), abs=3)


@pytest.mark.parametrize("degrees", [0, 90])
def test_a_sideways_picture_stands_upright_and_all_boxes_stay_where_they_are_shown(degrees):
    sideways = slip().rotate(90, expand=True)
    content = pdf(lambda canvas: (write(canvas, ["Expenses"]), paste(canvas, sideways, width=100)), size=PAGE)
    content = edited(content, lambda file: file.pages[0].rotate(degrees, relative=True))
    document, plain = read(content), read(content, ocr="never")
    (page,) = document.pages
    assert [segment.text for segment in page.segments if segment.box.width > segment.box.height] == RECEIPT
    assert shown_size(page) == shown_size(plain.pages[0])
    assert shown_box(document, "Expenses") == pytest.approx(shown_box(plain, "Expenses"), abs=0.1)
    box = shown_box(document, RECEIPT[0])
    assert (box[:2] if degrees else (box.left, box.bottom)) == pytest.approx((212, 52) if degrees else (52, 348), abs=3)


def test_text_that_is_both_typed_and_pictured_comes_once():
    def draw(canvas):
        canvas.drawImage(ImageReader(picture(RECEIPT, (320, 200))), 0, -40, 320, 200)
        typed(canvas, RECEIPT[:1])

    content = edited(pdf(draw), lambda file: setattr(file.pages[0], "MediaBox", [0, -40, 320, 160]))
    assert texts(read(content)) == RECEIPT


@pytest.mark.parametrize("shrunk", [1, 0.8])
def test_a_scan_with_a_long_stamp_is_read_for_an_outline(shrunk):
    scan = picture(["Field Methods", *PROSE], (640, 896))

    def draw(canvas):
        paste(canvas, scan, 0, PAGE[1] * (1 - shrunk), PAGE[0] * shrunk)
        write(canvas, MAIL, top=62)

    document = read(pdf(draw, size=PAGE), only_titles=True)
    assert (ocr_pages(document), texts(document)[0], texts(document)[-6:]) == ([1], "Field Methods", MAIL)


@pytest.mark.parametrize("beside", [["7"], []], ids=["a page number", "nothing"])
def test_letters_drawn_as_shapes_are_read(beside):
    def draw(canvas):
        for y, row in enumerate(np.asarray(slip()) < 128):
            path = canvas.beginPath()
            for x in np.flatnonzero(row):
                path.rect(x + 20, 400 - y, 1, 1)
            if row.any():
                canvas.drawPath(path, stroke=0, fill=1, fillMode=FILL_NON_ZERO)
        write(canvas, beside, top=20)

    assert texts(read(pdf(draw, size=PAGE))) == RECEIPT + beside


def test_a_tinted_divider_page_needs_no_ocr(no_ocr):
    def draw(canvas):
        write(canvas, ["Annual report 7"], top=20)
        canvas.setFillColorRGB(0.9, 0.6, 0.4)
        canvas.rect(20, 0, *PAGE, stroke=0, fill=1)

    document = read(pdf(draw, size=PAGE))
    assert (texts(document), document.warnings) == ([], [])


def photo():
    blotches = np.random.default_rng(0).integers(0, 255, (30, 40), np.uint8)
    return Image.fromarray(blotches).resize((400, 300), Image.Resampling.BICUBIC)


def chart():
    image = Image.new("L", (600, 400), 255)
    pen, font = ImageDraw.Draw(image), ImageFont.load_default(14)
    pen.text((220, 10), "Visitors in each season", font=font)
    for position, season in enumerate(["Spring", "Summer", "Autumn", "Winter"]):
        pen.rectangle((80 + 130 * position, 60 + 50 * position, 150 + 130 * position, 360), fill=90)
        pen.text((90 + 130 * position, 370), season, font=font)
        pen.text((10, 60 + 90 * position), str(4000 - 1000 * position), font=font)
    return image


@pytest.mark.parametrize("figure", [photo(), chart(), picture(LINES[:1], (220, 70))], ids=["photo", "chart", "logo"])
@pytest.mark.parametrize("mode", ["auto", "never"])
def test_a_figure_costs_no_ocr_and_no_warning(figure, mode, no_ocr):
    document = read(pdf(lambda canvas: (write(canvas, MAIL), paste(canvas, figure, width=300)), size=PAGE), ocr=mode)
    assert (texts(document), document.warnings) == (MAIL, [])


def test_to_an_outline_a_picture_of_text_is_a_figure_and_a_letterhead_is_no_scan(no_ocr):
    def figure(canvas):
        write(canvas, MAIL)
        paste(canvas, slip(), width=320)

    def letter(canvas):
        paste(canvas, picture(RECEIPT, (800, 1120)), 0, 0, PAGE[0])
        write(canvas, MAIL, top=400)

    document = read(pdf(figure, letter, size=PAGE), only_titles=True)
    assert (texts(document, 1), texts(document, 2)) == (MAIL, MAIL)


def test_a_long_files_figures_are_read_only_if_asked_for():
    def figure(canvas):
        write(canvas, MAIL)
        paste(canvas, slip())

    content = pdf(figure, *[lambda canvas: write(canvas, MAIL)] * SHORT_FILE, size=PAGE)
    assert ocr_pages(read(content)) == ocr_pages(load("outlines")(content)) == []
    assert ocr_pages(read(content, figures=True)) == ocr_pages(load("receipts")(content)) == [1]


@pytest.mark.parametrize("beside", [["7"], ["Lunch on Monday"]], ids=["a page number", "a caption"])
def test_body_text_has_the_words_of_a_picture_with_little_beside_it(beside):
    content = pdf(lambda canvas: (write(canvas, beside, top=190), paste(canvas, slip())), size=PAGE)
    document = text(content)
    assert all(line in document.markdown for line in RECEIPT)
    assert document.warnings == []
    for options, pages in [(Options(max_chars=500), [1]), (Options(sections=True), [1]), (Options(), [])]:
        assert ocr_pages(extract(content, load("outlines"), options)) == pages


@pytest.mark.parametrize(
    ("figure", "beside"),
    [(slip(), MAIL), (slip(), MAIL[:2]), (photo(), ["7"]), (chart(), ["7"])],
    ids=["beside a page of text", "saying less than the text", "photo", "chart"],
)
def test_body_text_leaves_figures_unread(figure, beside, no_ocr):
    document = text(pdf(lambda canvas: (write(canvas, beside, 480), paste(canvas, figure, width=300)), size=PAGE))
    assert (texts(document), document.warnings) == (beside, [])


def test_body_text_warns_of_a_large_picture_of_print_that_it_leaves_unread(no_ocr):
    bill = picture(RECEIPT + TICKET + RECEIPT, (400, 540))
    content = pdf(lambda canvas: (write(canvas, MAIL, 480), paste(canvas, bill, bottom=20, width=280)), size=PAGE)
    assert text(content).warnings == [f"Page 1: {layer_or_ocr.UNREAD_FIGURE}."]
    assert load("outlines")(content).warnings == []


def test_an_unknown_choice_of_figures_is_refused():
    with pytest.raises(UsageError, match="figures is"):
        read(pdf(typed), figures="never")


def test_without_ocr_a_picture_of_text_gets_a_warning_and_a_photo_gets_none():
    def pasted(canvas):
        write(canvas, MAIL)
        paste(canvas, slip())

    content = pdf(scanned, pasted, lambda canvas: paste(canvas, photo()), typed, size=PAGE)
    assert read(content, ocr="never").warnings == [f"Pages 1, 2: {layer_or_ocr.UNREAD_PICTURE}."]


def test_what_ocr_could_not_read_in_a_picture_is_a_problem_of_the_page(monkeypatch):
    recognise_page = layer_or_ocr.recognise_page

    def with_problem(*arguments):
        page = recognise_page(*arguments)
        page.problems.append("the script is unknown")
        return page

    monkeypatch.setattr(layer_or_ocr, "recognise_page", with_problem)
    document = read(pdf(lambda canvas: (write(canvas, MAIL), paste(canvas, slip())), size=PAGE))
    assert document.warnings == ["Page 1: the script is unknown."]


@pytest.mark.parametrize("degrees", [90, 180, 270])
def test_a_hidden_layer_on_a_turned_page_takes_its_styles_from_the_scan(degrees):
    content = pdf(lambda canvas: (scanned(canvas), typed(canvas, hidden=True)))
    turned = read(edited(content, lambda file: file.pages[0].rotate(degrees, relative=True)))
    assert ocr_pages(turned) == []
    for segment, upright in zip(turned.pages[0].segments, read(content).pages[0].segments, strict=True):
        assert segment.style.stroke == pytest.approx(upright.style.stroke, rel=0.1)
        assert segment.style.size == pytest.approx(upright.style.size, rel=0.1)


def report(first, inner=lambda canvas: None):
    """A long typeset file. `inner` draws its third page."""
    pages = [lambda canvas: write(canvas, MAIL)] * SHORT_FILE
    return pdf(first, pages[0], inner, *pages[1:], size=PAGE)


def full_page(image):
    return lambda canvas: canvas.drawImage(ImageReader(image), 0, 0, *PAGE)


def test_a_reports_cover_is_read_for_its_body_text_but_not_for_its_outline():
    content = report(full_page(picture(RECEIPT, (400, 560))))
    assert texts(read(content, figures="alone")) == RECEIPT
    for mode in ("auto", "never"):
        outline = read(content, only_titles=True, ocr=mode)
        assert (texts(outline), outline.warnings) == ([], [])


def test_the_picture_under_a_covers_title_is_not_read_for_an_outline(no_ocr):
    def cover(canvas):
        full_page(picture(RECEIPT + TICKET, (400, 560)))(canvas)
        write(canvas, ["Survey"], top=150)

    assert texts(read(report(cover), only_titles=True)) == ["Survey"]


@pytest.mark.parametrize("options", [{"only_titles": True}, {"figures": "alone"}], ids=["outline", "body text"])
def test_a_photo_page_of_a_report_costs_no_ocr(options, no_ocr):
    document = read(report(full_page(photo()), full_page(photo())), **options)
    assert (texts(document, 1), texts(document, 3), document.warnings) == ([], [], [])


def test_a_reports_scanned_pages_are_read_for_its_outline():
    letter = full_page(picture(PROSE * 2, (700, 980)))
    divider = full_page(picture(["PART TWO"], (170, 238)))
    document = read(report(letter, divider), only_titles=True)
    assert (ocr_pages(document), texts(document, 3)) == ([1, 3], ["PART TWO"])


def test_the_first_page_of_a_long_scan_is_no_cover():
    scan = full_page(picture(RECEIPT, (400, 560)))
    content = pdf(*[scan] * (SHORT_FILE + 1), size=PAGE)
    assert ocr_pages(read(content, only_titles=True, pages=slice(1))) == [1]


@pytest.mark.parametrize("area", [Box(0, 0, 400, 560), Box(0, 0, 400, 40), Box(0, 0, 40, 40)], ids=str)
def test_a_preview_has_few_pixels_whatever_its_shape(area):
    with pypdfium2.PdfDocument(pdf(typed, size=PAGE)) as file:
        pixels = preview(file[0], area, short_side=800).pixels
    assert 200 < min(pixels.shape) <= 801
    assert pixels.size < 1.3e6
