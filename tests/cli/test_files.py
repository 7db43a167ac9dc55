"""Files as people have them, through both commands."""

import numpy as np
import pikepdf
import pillow_heif
import pytest
from command_line import rows_of, run
from PIL import Image, ImageOps
from sample_files import SIZE, edited, encoded, pdf, picture, scanned, typed

LINES = ["Harbour Bakery", "Date 25/12/2018", "Total 18.40"]
DATE_AT = 150, 74  # a point in the date, on the upright page


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    folder = tmp_path_factory.mktemp("files")
    upright, text = picture(LINES), pdf(lambda canvas: typed(canvas, LINES))
    turn = Image.Exif()
    turn[274] = 6
    transparent = Image.new("RGBA", SIZE, "black")
    transparent.putalpha(ImageOps.invert(upright))
    contents = {
        "upright/UPPER.JPG": encoded(upright.convert("CMYK"), "JPEG"),
        "upright/exif.jpg": encoded(upright.rotate(90, expand=True), "JPEG", exif=turn),
        "upright/mpo.jpg": encoded(upright, "MPO", save_all=True, append_images=[picture([])]),
        "upright/wrong-suffix.pdf": encoded(upright, "WEBP"),
        "upright/transparent.png": encoded(transparent),
        "upright/deep.png": encoded(Image.fromarray(np.asarray(upright).astype(np.uint16) * 257)),
        "upright/two-pages.tif": encoded(upright, "TIFF", save_all=True, append_images=[picture([])]),
        "upright/owner-lock.pdf": edited(text, encryption=pikepdf.Encryption("boss")),
        "upright/user-lock.pdf": edited(text, encryption=pikepdf.Encryption("boss", "secret")),
        "turned/pixels.png": encoded(upright.rotate(-90, expand=True)),
        "turned/flag.pdf": edited(text, lambda file: file.pages[0].rotate(90, relative=True)),
        "mixed.pdf": pdf(typed, scanned),
        "blank.png": encoded(picture([])),
        "bad/other-lock.pdf": edited(text, encryption=pikepdf.Encryption("boss", "other")),
        "bad/empty.jpg": b"",
        "bad/truncated.pdf": text[:200],
        "bad/truncated.jpg": encoded(upright, "JPEG")[:900],
        "bad/letter.png": b"Dear customer",
    }
    for name, content in contents.items():
        (folder / name).parent.mkdir(exist_ok=True)
        (folder / name).write_bytes(content)
    pillow_heif.from_pillow(upright.convert("RGB")).save(folder / "upright/phone.heic")
    return folder


def results(verb, folder, *options):
    """The rows of the good files by name, once what holds for both commands is checked."""
    result = run(verb, folder, "--password", "secret", "--workers", 1, "--format", "jsonl", *options)
    rows = {row["source"].removeprefix(f"{folder}/"): row for row in rows_of(result.stdout)}
    bad = [rows.pop(name) for name in list(rows) if name.startswith("bad/")]
    assert (result.exit_code, len(bad), len(rows)) == (1, 5, 14)
    assert result.stderr.splitlines() == [*(f"Error: {row['error']}" for row in bad), "5 of 19 files failed"]
    assert all(row["error"].startswith(row["source"]) for row in bad)
    assert rows["mixed.pdf"]["ocr_pages"] == [2]
    assert rows["upright/two-pages.tif"]["pages"] == 2
    return rows


def test_entities_lie_on_the_page_as_shown(folder):
    rows = results("entities", folder)
    assert rows.pop("blank.png")["entities"] == []
    del rows["mixed.pdf"]
    for name, row in rows.items():
        (date,) = (entity for entity in row["entities"] if entity["label"] == "date")
        left, top, right, bottom = date["parts"][0]["box"]
        x, y = DATE_AT if name.startswith("upright") else (SIZE[1] - DATE_AT[1], DATE_AT[0])
        assert (date["value"], left < x < right, top < y < bottom) == ("2018-12-25", True, True), name


def test_each_good_file_gets_an_outline_and_a_bookmarked_copy(folder, tmp_path):
    rows = results("toc", folder, "--bookmarks", tmp_path)
    assert rows["blank.png"]["titles"] == []
    assert len(list(tmp_path.rglob("*.pdf"))) == len(rows)
    for name, row in rows.items():
        with pikepdf.open((tmp_path / name).with_suffix(".pdf"), password="boss" if "lock" in name else "") as copy:
            assert (len(copy.pages), copy.is_encrypted) == (row["pages"], "lock" in name)
