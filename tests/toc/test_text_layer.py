import io

import numpy as np
import pikepdf
import pypdfium2
import pytest
from reportlab.pdfbase import pdfmetrics, ttfonts
from typesetter import BOLD, HEIGHT, ITALIC, WIDTH, Typesetter

from pagegraph.reading.text_layer import read_text_layer


def read(content):
    with pypdfium2.PdfDocument(content) as pdf:
        return read_text_layer(pdf[0], 1)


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


def test_links_and_heading_tags_are_read():
    page = Typesetter()
    page.canvas.addLiteral("/H2 <</MCID 0>> BDC")
    page.put("Tagged words", 50, 100)
    page.canvas.addLiteral("EMC")
    page.put("Other words", 50, 130)
    page.canvas.linkAbsolute("", "there", (50, HEIGHT - 132, 110, HEIGHT - 120))
    page.next_page().canvas.bookmarkPage("there")

    def tag(pdf):
        root = pdf.make_indirect(pikepdf.Dictionary(Type=pikepdf.Name.StructTreeRoot))
        heading = pdf.make_indirect(pikepdf.Dictionary(S=pikepdf.Name.H2, P=root, Pg=pdf.pages[0].obj, K=0))
        root.K, root.ParentTree = [heading], pikepdf.Dictionary(Nums=[0, [heading]])
        pdf.Root.StructTreeRoot, pdf.Root.MarkInfo = root, pikepdf.Dictionary(Marked=True)
        pdf.pages[0].StructParents = 0

    found = read(edited(page.pdf(), tag))
    assert [segment.style.tag for segment in found.segments] == [2, 0]
    assert found.marks.links == [((50, 120, 110, 132), 2)]
