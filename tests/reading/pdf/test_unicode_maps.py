"""Fonts whose Unicode map is wrong or missing, and sound text that only looks so."""

import io
import re
import shutil
import string
from dataclasses import replace
from pathlib import Path

import matplotlib
import pikepdf
import pytest
from reportlab.pdfbase import pdfmetrics, ttfonts
from sample_files import edited, pdf, scanned, texts

from pagegraph import read
from pagegraph.reading.pdf import layer_or_ocr
from pagegraph.reading.pdf.soundness import letter_shapes, rereading, strips

PAGE = (420, 200)
HEADING = "12 Purpose of the Survey"
BODY = ["The field office recorded tidal pools (see §4) with", "borrowed equipment over three working weeks."]
RUSSIAN = ["Накопитель SSD WD SN770 NVMe 100.00 RUB", "Кабель HDMI-DVI KRMT 102.00 RUB", "Спасибо за покупку"]

SHIFTED = {code: code - 29 for code in range(33, 127)}  # as glyph numbers are
PRONOUNCEABLE = str.maketrans("aeioubcdfghklmnprstvwy", "oiuaelmtnrpsbfgdhcwykv")
PRIVATE = {code: 0xF000 + code for code in range(33, 127)}
WESTERN_CODE_PAGE = {ord(bytes([code]).decode("cp1251")): code for code in range(0xC0, 0x100)}


def font(name):
    pdfmetrics.registerFont(ttfonts.TTFont(name, Path(matplotlib.get_data_path()) / f"fonts/ttf/{name}.ttf"))
    return name


def page_of(*lines):
    """Each line is a list of runs: a font and a text."""

    def draw(canvas):
        text = canvas.beginText(20, 170)
        for line in lines:
            for name, words in line:
                text.setFont(name, 12, leading=24)
                text.textOut(words)
            text.textLine()
        canvas.drawText(text)

    return pdf(draw, size=PAGE)


def in_font(name, lines):
    return [[(name, line)] for line in lines]


def remapped(content, changes):
    """With the characters in its embedded fonts' Unicode maps changed."""

    def changed(match):
        return f"{match[1]} <{ord(chr(int(match[2], 16)).translate(changes)):04X}>"

    def edit(file):
        for embedded in file.pages[0].Resources.Font.values():
            if "/ToUnicode" in embedded:
                stated = embedded.ToUnicode.read_bytes().decode()
                embedded.ToUnicode.write(re.sub(r"(<\w\w>) <(\w{4})>", changed, stated).encode())

    return edited(content, edit)


def ocr_pages(document):
    return document.to_dict()["ocr_pages"]


@pytest.mark.parametrize("changes", [SHIFTED, PRONOUNCEABLE, PRIVATE], ids=["shifted", "pronounceable", "private"])
def test_a_wrong_heading_font_is_read_by_ocr_and_the_rest_stays(changes):
    content = page_of([(font("DejaVuSerif-Bold"), HEADING)], *in_font("Times-Roman", BODY))
    document = read(remapped(content, changes))
    assert (ocr_pages(document), texts(document), document.warnings) == ([1], [HEADING, *BODY], [])
    (heading, *body), (sound_heading, *sound_body) = document.pages[0].segments, read(content).pages[0].segments
    assert body == sound_body
    assert heading.style == sound_heading.style
    assert heading.box == pytest.approx(sound_heading.box, abs=2)


def test_a_wrong_font_within_a_line_is_read_by_ocr():
    bold = font("DejaVuSans-Bold")
    line = [
        ("Times-Roman", "Under §4 we owe "),
        (bold, "Harbour Bakery"),
        ("Times-Roman", ", in all "),
        (bold, "18.40"),
    ]
    document = read(remapped(page_of(line, *in_font("Times-Roman", BODY)), SHIFTED))
    assert texts(document) == ["Under §4 we owe Harbour Bakery, in all 18.40", *BODY]


def test_amounts_whose_codes_are_no_printable_characters_are_read():
    content = page_of([("Times-Roman", "Total due")], [(font("DejaVuSans-Bold"), "1,218.40")])
    assert texts(read(remapped(content, SHIFTED))) == ["Total due", "1,218.40"]


def test_a_typewriter_font_with_its_letters_shuffled_is_read_by_ocr():
    lines = [HEADING, BODY[1]]
    shuffled = str.maketrans(string.ascii_lowercase, string.ascii_lowercase[::-1])
    assert texts(read(remapped(page_of(*in_font(font("DejaVuSansMono"), lines)), shuffled))) == lines


@pytest.mark.parametrize(
    "lines",
    [
        RUSSIAN,
        ["Σύνολο SSD WD NVMe HDMI KRMT 100,00", "Καλώδιο HDMI DVBT WLNX προς πώληση"],
        ["HÓA ĐƠN BÁN HÀNG", "ĐƯỜNG HƯNG ĐẠO, PHƯỜNG 7", "Cộng: 510.000 đ"],
        ["STRČ PRST SKRZ KRK", "ČTVRTHRST ZMRZL, ŘEŘICHA ŽĎÁR", "VLK ZHLTL HRST ZRN"],
        ["if (!x && $y) { #z = @w | ~v; }", "grep -rnx $PWD ~/src <tmp> `pwd`"],
        ["KVRX TPLNK HDMX KRMT", "NVMX WLNX DVBT SCSX 1024"],
    ],
    ids=["Russian", "Greek", "Vietnamese", "Czech", "code", "codes"],
)
@pytest.mark.parametrize("face", ["DejaVuSans", "DejaVuSansMono"])
def test_sound_text_is_kept(lines, face):
    content = page_of(*in_font(font(face), lines))
    document, without_ocr = read(content), read(content, ocr="never")
    assert (ocr_pages(document), texts(document)) == ([], lines)
    assert document.warnings == without_ocr.warnings == []


def test_a_wrong_map_over_a_script_that_ocr_lacks_is_kept_with_a_warning():
    lines = ["Общество с ограниченной ответственностью", "Благодарим за покупку, ждём вас снова"]
    content = remapped(page_of(*in_font(font("DejaVuSans"), lines)), WESTERN_CODE_PAGE)
    document = read(content)
    assert (ocr_pages(document), texts(document)) == ([], texts(read(content, ocr="never")))
    assert len(document.warnings) == 1


def lacking_the_script(monkeypatch, module):
    recognise_page = module.recognise_page
    monkeypatch.setattr(
        module, "recognise_page", lambda *given: replace(recognise_page(*given), problems=["no script"])
    )


def test_a_reading_with_a_problem_does_not_replace_a_font(monkeypatch):
    lacking_the_script(monkeypatch, strips)
    document = read(remapped(page_of([(font("DejaVuSerif-Bold"), HEADING)]), SHIFTED))
    assert (ocr_pages(document), document.warnings) == ([], ["Page 1: no script."])


def test_a_reading_with_a_problem_does_not_replace_a_hidden_layer(monkeypatch):
    lacking_the_script(monkeypatch, layer_or_ocr)
    document = read(pdf(lambda canvas: (scanned(canvas), canvas.drawString(24, 120, "Cnacubo 3a nokynky", mode=3))))
    assert ("Cnacubo 3a nokynky" in texts(document), document.warnings) == (True, ["Page 1: no script."])


def test_without_ocr_a_wrong_font_gets_a_warning():
    content = page_of([(font("DejaVuSerif-Bold"), HEADING)], *in_font("Times-Roman", BODY))
    assert read(remapped(content, PRONOUNCEABLE), ocr="never").warnings == [f"Page 1: {layer_or_ocr.UNREAD_FONT}."]


@pytest.mark.skipif(not shutil.which("tesseract"), reason="needs Tesseract")
def test_tesseract_reads_a_wrong_font():
    content = page_of([(font("DejaVuSerif-Bold"), HEADING)], *in_font("Times-Roman", BODY))
    assert texts(read(remapped(content, SHIFTED), ocr_engine="tesseract")) == [HEADING, *BODY]


def test_each_font_is_judged_for_itself_where_every_page_embeds_its_own():
    sound = page_of(*in_font(font("DejaVuSerif"), BODY))
    wrong = remapped(sound, PRONOUNCEABLE)
    is_wrong = [number % 7 == 0 for number in range(1, letter_shapes.MOST_HELD_FONTS + 10)]
    sources = [pikepdf.open(io.BytesIO(wrong if one else sound)) for one in is_wrong]
    joined, content = pikepdf.new(), io.BytesIO()
    joined.pages.extend(source.pages[0] for source in sources)
    joined.save(content)
    assert [bool(page.problems) for page in read(content.getvalue(), ocr="never").pages] == is_wrong


@pytest.mark.parametrize(
    ("face", "only_titles", "is_checked"),
    [("DejaVuSansMono", True, False), ("DejaVuSansMono", False, True), ("DejaVuSansMono-Bold", True, True)],
)
def test_an_outline_checks_a_slightly_doubtful_font_only_if_it_stands_out(face, only_titles, is_checked, monkeypatch):
    checked = []
    monkeypatch.setattr(rereading, "with_fonts_reread", lambda layer, *_: checked.append(layer) or layer)
    read(page_of([(font(face), "{#$&} <@> {#$&}")], *in_font("Times-Roman", BODY)), only_titles=only_titles)
    assert bool(checked) == is_checked


def test_an_outline_reads_a_plain_font_that_is_surely_wrong():
    content = page_of([(font("DejaVuSerif"), HEADING)], *in_font("Times-Roman", BODY))
    assert texts(read(remapped(content, SHIFTED), only_titles=True)) == [HEADING, *BODY]
