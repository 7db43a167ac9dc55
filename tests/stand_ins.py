"""A few generated documents, laid out like the data folder that the bundled models learn from."""

import hashlib
import json
import shutil
import tempfile
import zipfile
from functools import partial
from pathlib import Path

from sample_files import SIZE, pdf, picture

from pagegraph.lab.generate import reports
from pagegraph.write.fintoc import FINTOC_SUFFIX, fintoc_entries

# No other document prints a word of the first three, so a lexicon tells whether its model has seen their receipts.
SROIE_SHOPS = ("Quorvex Zalimond", "Brindolf Yaxley", "Throvane Ulmwick", *["Harbour Bakery"] * 4)
OTHER_SHOPS = ("Maple Garage", "Orchard Books")  # in each other set, one to train on and one to validate on

# The side of each receipt in `random_70_30` and in `unseen_merchant`. Each split tests on one that the other trains on.
SROIE_SPLITS = {
    "r0": ("test", "test"),
    "r1": ("test", "train"),
    "r2": ("train", "test"),
    "r3": ("train", "train"),
    "r4": ("train", "train"),
    "r5": ("train", "train"),
    "r6": ("train", "train"),
}
SROIE_TEST_IDS = {"random_70_30": {"sroie/r0", "sroie/r1"}, "unseen_merchant": {"sroie/r0", "sroie/r2"}}
LINE_STEP = 32  # pixels


def write_record_sets(data, labels):
    """`labels` is the file for the labels of the scans, which the project holds and not the data folder."""
    _write_sroie(data / "sroie")
    _write_lines(data / "records/sroie/gold.jsonl", [{"id": "r3", "fields": {"tip": []}}])
    _write_cord(data)
    _write_lines(data / "records/srd/gold.jsonl", _write_pdfs(data / "records/srd"))
    _write_lines(data / "records/invoices/train/gold.jsonl", _write_pdfs(data / "records/invoices/train"))
    _write_lines(labels, _write_pdfs(data / "records/unlabelled"))


def write_outlines(data, labels):
    """PDFs with FinTOC JSON in `toc/`, and in `prospectuses/` those that the table `labels` labels completely."""
    places = ["toc/train"] * 3 + ["toc/test"] * 2 + ["prospectuses/train", "prospectuses/test"]
    rows = ["sha256,split,page,depth,left,top,right,bottom"]
    with tempfile.TemporaryDirectory() as scratch:
        corpus = reports.generate("", Path(scratch), count=len(places), pages=2, scanned=0)
        for place, example in zip(places, corpus.examples, strict=True):
            file = data / place / f"{example.id}.pdf"
            file.parent.mkdir(parents=True, exist_ok=True)
            shutil.copyfile(corpus.path(example), file)
            titles = example.document.titles
            if place.startswith("toc"):
                entries = [{"text": title.text, "page": title.page, "depth": title.depth} for title in titles]
                Path(f"{file}{FINTOC_SUFFIX}").write_text(json.dumps(fintoc_entries(example.document.title, entries)))
            else:
                sha256 = hashlib.sha256(file.read_bytes()).hexdigest()
                cells = [(sha256, file.parent.name, title.page, title.depth, *title.box) for title in titles]
                rows += [",".join(map(str, row)) for row in cells]
    labels.write_text("\n".join(rows))


def _receipt(number, shops=OTHER_SHOPS):
    """Its printed lines, and its keys."""
    keys = {"company": shops[number], "address": "4 Mill Road", "date": f"1{number}/03/2021", "total": f"1{number}.40"}
    return [keys["company"], keys["address"], f"Date {keys['date']}", f"Total {keys['total']}"], keys


def _line_box(row):
    """Where `picture` draws the line."""
    return 24, 20 + LINE_STEP * row, 260, 48 + LINE_STEP * row


def _gold_line(name, keys):
    return {"id": name, "fields": {label: [text] for label, text in keys.items()}}


def _write_lines(file, lines):
    file.parent.mkdir(parents=True, exist_ok=True)
    file.write_text("\n".join(map(json.dumps, lines)))


def _write_sroie(folder):
    for part in ("box", "entities", "img"):
        (folder / part).mkdir(parents=True)
    splits = ["id,merchant,random_70_30,unseen_merchant"]
    for number, (name, sides) in enumerate(SROIE_SPLITS.items()):
        lines, keys = _receipt(number, SROIE_SHOPS)
        boxes = []
        for row, text in enumerate(lines):
            left, top, right, bottom = _line_box(row)
            boxes.append(",".join(map(str, (left, top, right, top, right, bottom, left, bottom, text))))
        (folder / f"box/{name}.txt").write_text("\n".join(boxes))
        (folder / f"entities/{name}.txt").write_text(json.dumps(keys))
        picture(lines, step=LINE_STEP).save(folder / f"img/{name}.png")
        splits.append(",".join((name, name, *sides)))
    (folder / "splits.csv").write_text("\n".join(splits))


def _write_cord(data):
    gold = []
    with zipfile.ZipFile(data / "cord-r.zip", "w") as archive:
        for number in range(len(OTHER_SHOPS)):
            lines, keys = _receipt(number)
            segments = [{"box": _line_box(row), "words": [{"id": row, "text": text}]} for row, text in enumerate(lines)]
            annotation = {"img": {"width": 320, "height": 160}, "document": segments, "label_entities": []}
            archive.writestr(f"jsons/{number}.json", json.dumps(annotation))
            gold.append(_gold_line(str(number), keys))
        archive.writestr("data.train.txt", "jsons/0.json")
        archive.writestr("data.val.txt", "jsons/1.json")
    _write_lines(data / "records/cord/gold-train.jsonl", gold)


def _write_pdfs(folder):
    """They have text layers, and so cost no OCR. Returns their gold."""
    folder.mkdir(parents=True)
    gold = []
    for number in range(len(OTHER_SHOPS)):
        lines, keys = _receipt(number)
        (folder / f"shop{number}.pdf").write_bytes(pdf(partial(_type, lines)))
        gold.append(_gold_line(f"shop{number}", keys))
    return gold


def _type(lines, canvas):
    for row, line in enumerate(lines, 1):
        canvas.drawString(24, SIZE[1] - LINE_STEP * row, line)
