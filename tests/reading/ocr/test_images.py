import io
from dataclasses import replace

import numpy as np
import pillow_heif
import pytest
from PIL import Image, ImageOps
from sample_files import LINES, SIZE, encoded, picture, texts

from pagegraph import read
from pagegraph.errors import UnreadableError
from pagegraph.reading import render, shown_size


def heic(image):
    stream = io.BytesIO()
    pillow_heif.from_pillow(image.convert("RGB")).save(stream, quality=80)
    return stream.getvalue()


def ink_on_nothing(colour):
    image = Image.new("RGBA", SIZE, colour)
    image.putalpha(ImageOps.invert(picture()))
    return encoded(image)


FORMATS = {
    "heic": lambda: heic(picture()),
    "avif": lambda: encoded(picture(), "AVIF", speed=10),
    "webp": lambda: encoded(picture(), "WEBP"),
    "lossless webp": lambda: encoded(picture(), "WEBP", lossless=True),
    "cmyk jpeg": lambda: encoded(picture().convert("CMYK"), "JPEG"),
    "mpo": lambda: encoded(picture(), "MPO", save_all=True, append_images=[picture(["Depth map"])]),
    "transparent png": lambda: ink_on_nothing("black"),
    "white on transparent png": lambda: ink_on_nothing("white"),
    "16-bit png": lambda: encoded(Image.fromarray(np.asarray(picture()).astype(np.uint16) * 200 + 5000)),
    "jpeg 2000": lambda: encoded(picture(), "JPEG2000"),
    "bmp": lambda: encoded(picture(), "BMP"),
    "pnm": lambda: encoded(picture(), "PPM"),
    "palette gif": lambda: encoded(picture(), "GIF"),
    "fax tiff": lambda: encoded(picture().convert("1", dither=0), "TIFF", compression="group4"),
}


@pytest.mark.parametrize("kind", FORMATS)
def test_formats_read_alike(kind):
    document = read(FORMATS[kind]())
    assert [page.origin for page in document.pages] == ["ocr"]
    assert texts(document) == LINES
    assert render(document, 1, 160).size == (160, 80)


@pytest.mark.parametrize("name", ["PHOTO.JPG", "photo.pdf", "photo.json", "photo"])
def test_the_suffix_does_not_matter(tmp_path, name):
    (tmp_path / name).write_bytes(encoded(picture(LINES[:1])))
    assert texts(read(tmp_path / name)) == LINES[:1]


def test_a_pillow_image_reads_like_its_file():
    assert read(picture()).pages == read(encoded(picture())).pages


def test_each_tiff_frame_is_a_page():
    content = encoded(picture(LINES[:1]), "TIFF", save_all=True, append_images=[picture(LINES[1:2]), picture([])])
    document = read(content)
    assert [texts(document, number) for number in (1, 2, 3)] == [LINES[:1], LINES[1:2], []]
    assert read(content, pages=slice(1, 2)).pages == document.pages[1:2]


@pytest.mark.parametrize("format", ["JPEG", "WEBP", "TIFF"])
def test_an_exif_turn_is_applied(format):
    exif = Image.Exif()
    exif[274] = 6
    document = read(encoded(picture().rotate(90, expand=True), format, exif=exif))
    assert texts(document) == LINES
    assert document.pages[0].to_shown is None
    assert shown_size(document.pages[0]) == render(document, 1, 1000).size == SIZE


def test_a_long_narrow_receipt_is_read_whole():
    lines = [f"Item {number} costs {number}.25" for number in range(10, 30)]
    assert texts(read(picture(lines, (300, 5000), step=250))) == lines


@pytest.mark.parametrize("format", ["JPEG", "TIFF"])
def test_a_large_mostly_blank_scan_keeps_its_own_pixels_as_units(format):
    sheet = Image.new("L", (3000, 3200), 255)
    sheet.paste(picture().resize((640, 320)), (2000, 2500))
    document = read(encoded(sheet, format))
    assert texts(document) == LINES
    assert shown_size(document.pages[0]) == pytest.approx(sheet.size, abs=1)
    assert document.pages[0].shown(document.pages[0].segments[0].box)[:2] == pytest.approx((2050, 2550), abs=12)


def test_only_titles_leaves_the_inside_of_paragraphs_unread():
    body = ["the fund may lend its shares to other banks"] * 7
    found = texts(read(picture(["Lending", "", *body], (540, 320), step=30), only_titles=True))
    assert found[0] == "Lending"
    assert len(found) == 8
    assert found.count("") >= 4


def test_an_image_needs_ocr():
    with pytest.raises(UnreadableError, match=r"a\.png is an image.*--ocr never"):
        read(picture(), name="a.png", ocr="never")


def test_without_styles_the_text_and_the_boxes_are_the_same():
    styled, plain = (read(picture(), styles=styles).pages[0].segments for styles in (True, False))
    assert styled and all(segment.style for segment in styled)
    assert plain == [replace(segment, style=None) for segment in styled]
