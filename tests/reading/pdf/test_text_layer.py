import io

import numpy as np
import pikepdf
import pypdfium2
import pytest
import sample_files
from reportlab.pdfbase import pdfmetrics, ttfonts
from typesetter import BOLD, HEIGHT, ITALIC, WIDTH, Typesetter

import pagegraph


def read(content):
    return pagegraph.read(content, ocr="never").pages[0]


def styles(content):
    return {segment.text: segment.style for segment in read(content).segments}


def edited(content, change):
    stream = io.BytesIO()
    with pikepdf.open(io.BytesIO(content)) as pdf:
        change(pdf)
        pdf.save(stream)
    return stream.getvalue()


def test_lines_have_their_look():
    page = Typesetter()
    page.put("Bold words", 50, 100, BOLD, 14)
    page.put("Slanted words", 50, 130, ITALIC)
    page.put("Underlined words", 50, 160)
    page.canvas.line(50, HEIGHT - 161.5, 121, HEIGHT - 161.5)
    page.canvas.setFillColorRGB(1, 0, 0)
    page.canvas.scale(12, 12)
    page.canvas.setFont("Helvetica", 1)
    page.canvas.drawString(4, 40, "Scaled words")
    found = styles(page.pdf())
    assert {text: (s.size, s.bold, s.italic, s.underlined, s.color) for text, s in found.items()} == {
        "Bold words": (14, True, False, False, 0),
        "Slanted words": (10, False, True, False, 0),
        "Underlined words": (10, False, False, True, 0),
        "Scaled words": (12, False, False, False, 0xFF0000),
    }


def test_cells_are_apart_and_a_lead_in_stays_in_its_line():
    page = Typesetter().prose(8, lead_in="Liquidity risk.")
    page.put("Net total", 50, 300)
    page.put("9.00", 130, 300)
    line, *cells = read(page.pdf()).segments
    assert [cell.text for cell in cells] == ["Net total", "9.00"]
    assert line.text.startswith("Liquidity risk. ")
    assert (line.style.lead_in, line.style.bold) == (True, False)


def test_a_bold_font_without_a_name_is_known_by_its_file():
    pdfmetrics.registerFont(ttfonts.TTFont("nameless", "VeraBd.ttf"))
    page = Typesetter()
    page.put("Heavy words", 50, 100, "nameless")

    def forget(pdf):
        for font in pdf.pages[0].Resources.Font.values():
            if "/FontDescriptor" in font:
                font.BaseFont = font.FontDescriptor.FontName = pikepdf.Name("/CIDFont+F2")
                font.FontDescriptor.StemV, font.FontDescriptor.Flags = 50, 4

    assert styles(edited(page.pdf(), forget))["Heavy words"].bold


@pytest.mark.parametrize("flag", [0, 90, 180, 270])
@pytest.mark.parametrize("drawn", [0, 90, 180, 270])
def test_turned_pages_are_read_upright_with_boxes_on_the_ink(flag, drawn):
    page = Typesetter()
    page.canvas.translate(WIDTH / 2, HEIGHT / 2)
    page.canvas.rotate(drawn)
    page.put("First line of text", 30, HEIGHT + 40, BOLD, 20)
    page.put("Second line of text", 30, HEIGHT + 70, BOLD, 20)

    def turn(pdf):
        pdf.pages[0].Rotate, pdf.pages[0].CropBox = flag, [20, 30, WIDTH - 10, HEIGHT - 50]

    content = edited(page.pdf(), turn)
    found = read(content)
    assert [s.text for s in sorted(found.segments, key=lambda s: s.box.top)] == [
        "First line of text",
        "Second line of text",
    ]
    with pypdfium2.PdfDocument(content) as pdf:
        ys, xs = np.nonzero(np.asarray(pdf[0].render().to_pil().convert("L")) < 128)
    shown = np.array([found.shown(segment.box) for segment in found.segments])
    around = [*shown[:, :2].min(axis=0), *shown[:, 2:].max(axis=0)]
    assert around == pytest.approx([xs.min(), ys.min(), xs.max(), ys.max()], abs=6)


def test_links_are_read():
    page = Typesetter()
    page.put("Other words", 50, 130)
    page.canvas.linkAbsolute("", "there", (50, HEIGHT - 132, 110, HEIGHT - 120))
    page.next_page().canvas.bookmarkPage("there")
    assert read(page.pdf()).marks.links == [((50, 120, 110, 132), 2)]


@pytest.mark.parametrize(
    ("element", "level"),
    [
        (b"/S /H2 /K 0", 2),
        (b"/S /Titre#203 /K [<< /S /Span /K [0] >>]", 3),
        (b"/S /Sect /K << /S /G#e9n#e9ral /K << /Type /MCR /MCID 0 >> >>", 1),
        (b"/S /P /K 0", 0),
        (b"/S (H2) /K [null (text) 0.5 0]", 0),
    ],
)
def test_heading_tags_are_read_though_their_tree_has_a_loop(element, level):
    page = Typesetter()
    page.canvas.addLiteral("/H2 <</MCID 0>> BDC")
    page.put("Tagged words", 50, 100)
    page.canvas.addLiteral("EMC")
    page.put("Other words", 50, 130)

    def tag(pdf):
        root = pdf.make_indirect(pikepdf.Object.parse(b"<< /RoleMap << /G#e9n#e9ral /H1 >> >>"))
        heading = pikepdf.Object.parse(b"<< %s >>" % element)
        heading.Pg = pdf.pages[0].obj
        root.K = [heading, root, root]
        pdf.Root.StructTreeRoot, pdf.Root.MarkInfo = root, pikepdf.Dictionary(Marked=True)

    assert [segment.style.tag for segment in read(edited(page.pdf(), tag)).segments] == [level, 0]


def test_an_outline_gets_the_same_segments_without_what_only_tables_need():
    def draw(canvas):
        canvas.drawString(24, 100, "Underlined words")
        canvas.line(24, 98, 115, 98)

    content = sample_files.pdf(draw)
    (whole,), (for_outline,) = (pagegraph.read(content, only_titles=only).pages for only in (False, True))
    assert for_outline.segments == whole.segments
    assert for_outline.segments[0].style.underlined
    assert (len(whole.marks.shapes.rules), len(whole.segments[0].word_edges)) == (1, 16)
    assert (for_outline.marks.shapes.rules, for_outline.segments[0].word_edges) == ([], b"")
