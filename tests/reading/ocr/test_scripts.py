"""Text that OCR cannot read gives a warning, and text that it can read gives none."""

import shutil
from random import Random

import numpy as np
import pytest
from PIL import Image, ImageDraw, ImageFilter, ImageFont
from sample_files import picture, texts

from pagegraph import read
from pagegraph.document import Segment
from pagegraph.geometry import Box
from pagegraph.lab.generate.photo import photograph
from pagegraph.reading.ocr import tesseract
from pagegraph.reading.ocr.legibility import ILLEGIBLE

needs_tesseract = pytest.mark.skipif(not shutil.which("tesseract"), reason="Tesseract is not installed")

ENGLISH = ["Harbour Bakery", "Brown bread", "Total due", "Thank you"]
RUSSIAN = ["Хлеб белый", "Итого к оплате", "Наличными", "Спасибо"]
# The script's name, its language's code, a font that has it, and the words of a receipt.
UNREADABLE = [
    ("Cyrillic", "rus", "DejaVuSans.ttf", RUSSIAN),
    ("Cyrillic", "rus", "DejaVuSansMono.ttf", ["КАССОВЫЙ ЧЕК", "МОЛОКО", "ИТОГО", "СДАЧА"]),
    ("Cyrillic", "rus", "DejaVuSans.ttf", [*ENGLISH * 2, *RUSSIAN[:2]]),
    ("Greek", "ell", "DejaVuSans.ttf", ["Απόδειξη", "Σύνολο", "Μετρητά"]),
    ("Vietnamese", "vie", "DejaVuSans.ttf", ["Sữa tươi", "Tổng cộng", "Tiền mặt", "Tiền thừa"]),
    ("Arabic", "ara", "DejaVuSans.ttf", ["فاتورة ضريبية", "المجموع", "شكرا لزيارتكم"]),
    ("Hebrew", "heb", "DejaVuSans.ttf", ["חשבונית מס", "מזומן", "תודה רבה"]),
    ("Korean", "kor", "wqy-microhei.ttc", ["영수증", "거스름돈", "감사합니다"]),
    ("Devanagari", "hin", "FreeSerif.ttf", ["कुल योग", "धन्यवाद", "नई दिल्ली"]),
    ("Thai", "tha", "FreeSerif.ttf", ["ใบเสร็จรับเงิน", "รวมทั้งสิ้น", "เงินสด"]),
]
READABLE = [
    ("DejaVuSans.ttf", ENGLISH),
    ("DejaVuSans.ttf", ["Chleb żytni", "Děkujeme", "Teşekkürler", "Pão de açúcar"]),
    ("wqy-microhei.ttc", ["谢谢惠顾", "合计金额", "ありがとう"]),
]


def receipt(words, font_name="DejaVuSans.ttf"):
    try:
        font = ImageFont.truetype(font_name, 24)
    except OSError:
        pytest.skip(f"the font {font_name} is not installed")
    image = Image.new("L", (480, 40 * len(words) + 40), 255)
    for row, word in enumerate(words):
        ImageDraw.Draw(image).text((24, 20 + 40 * row), word, fill=0, font=font)
        ImageDraw.Draw(image).text((380, 20 + 40 * row), f"{row + 12}.50", fill=0, font=font)
    return image


def problems(image, **options):
    return read(image, threads=1, **options).pages[0].problems


@pytest.mark.parametrize(("script", "language", "font", "words"), UNREADABLE)
def test_a_script_that_the_recogniser_lacks_is_named_with_its_remedy(script, language, font, words):
    scan = receipt(words, font)
    photo, _ = photograph(scan.convert("RGB"), Random(0))
    remedy = f"use --ocr-engine tesseract with PAGEGRAPH_TESSERACT_LANG set to its language, such as {language}+eng"
    assert problems(scan) == problems(photo) == [f"OCR could not read the {script} text; {remedy}"]


@pytest.mark.parametrize(("font", "words"), READABLE)
def test_latin_and_chinese_give_no_warning(font, words):
    assert problems(receipt(words, font)) == []


def test_a_single_ideograph_in_a_latin_line_is_read():
    words = ["Green tea 茶 large", "Total 12.50元", "合计金额"]
    page = read(receipt(words, "wqy-microhei.ttc"), threads=1).pages[0]
    assert {word.replace(" ", "") for word in words} <= {segment.text.replace(" ", "") for segment in page.segments}


def test_a_script_is_noticed_with_only_titles_and_upside_down():
    (problem,) = problems(receipt(RUSSIAN).rotate(180), only_titles=True)
    assert "Cyrillic" in problem


@needs_tesseract
def test_tesseract_warns_of_a_script_beyond_its_languages(monkeypatch):
    monkeypatch.setenv("PAGEGRAPH_TESSERACT_LANG", "eng")
    assert problems(receipt(RUSSIAN), ocr_engine="tesseract") == problems(receipt(RUSSIAN)) != []
    assert problems(receipt(ENGLISH), ocr_engine="tesseract") == []


@needs_tesseract
@pytest.mark.parametrize(("language", "font", "words"), [UNREADABLE[row][1:] for row in (0, 4, 5, 6, 7, 9)])
def test_the_remedy_reads_the_page(language, font, words, monkeypatch):
    if language not in tesseract.pytesseract.get_languages():
        pytest.skip(f"Tesseract lacks the language {language}")
    monkeypatch.setenv("PAGEGRAPH_TESSERACT_LANG", f"{language}+eng")
    document = read(receipt(words, font), ocr_engine="tesseract")
    assert texts(document)[:2] == [words[0], "12.50"]
    assert document.warnings == []


def test_tesseracts_pieces_of_a_thai_word_are_joined():
    pieces = [("เงิน", 0), ("สด", 32), ("รวม", 80), ("a", 112), ("b", 144)]
    line = [Segment(text, Box(left, 0, left + 30, 20)) for text, left in pieces]
    assert [word.text for word in tesseract._whole_words(line)] == ["เงินสด", "รวม", "a", "b"]


@pytest.mark.parametrize(
    "spoil",
    [lambda image: image.filter(ImageFilter.GaussianBlur(6)), lambda image: image.reduce(8)],
    ids=["blur", "tiny"],
)
def test_text_that_nobody_could_read_gives_a_warning(spoil):
    assert problems(spoil(receipt(ENGLISH * 3))) == [ILLEGIBLE]


def test_pages_with_little_or_no_text_give_no_warning():
    grain = Image.fromarray(np.random.default_rng(0).integers(0, 255, (40, 40), np.uint8)).resize((400, 400))
    ruled = picture([], (400, 400))
    for top in range(40, 400, 40):
        ImageDraw.Draw(ruled).line((20, top, 380, top), fill=0, width=2)
    assert [problems(image) for image in (grain, ruled, picture([]), picture(["7"]))] == [[]] * 4
