"""Receipts and invoices to records. The rival is RapidOCR with its defaults."""

import shutil
from collections.abc import Callable, Iterator
from functools import cache, partial
from pathlib import Path
from statistics import median
from typing import Any

from measure import Row, Run, Setting, call, faster, letters, pagegraph, rival, typical_runs
from serving_load import post, served

from pagegraph import Document, Entity, load, read
from pagegraph.geometry import around, reading_order
from pagegraph.lab.data.alignment import align
from pagegraph.lab.data.corpus import Example
from pagegraph.lab.data.formats.gold_lines import read_gold_lines
from pagegraph.lab.data.formats.sroie import TYPES, read_sroie
from pagegraph.lab.metrics.entities import score
from pagegraph.loading import locate
from pagegraph.reading import page_count
from pagegraph.run.workers import Workers

SCANS, PHOTOS = "SROIE test scans", "WildReceipt photos"
USUAL_COUNTS = {SCANS: 30, PHOTOS: 20}


def folder(setting: Setting) -> Iterator[Row]:
    yield _folder_row(setting, SCANS)._replace(target="6x")


def photos(setting: Setting) -> Iterator[Row]:
    yield _folder_row(setting, PHOTOS)


def invoice(setting: Setting) -> Iterator[Row]:
    examples = read_gold_lines("invoices", setting.data / "records/invoices/test").examples
    examples = [e for e in examples if Path(str(e.file)).suffix == ".pdf" and page_count(str(e.file)) == 1]
    examples = setting.sample(examples, len(examples))
    files, model = _files(examples), load("receipts")
    documents = list(map(model, files))  # which also loads whatever these files need
    ocr_count = sum(document.pages[0].origin == "ocr" for document in documents)
    field_f1 = _field_f1(examples, [document.to_dict() for document in documents])
    yield Row(
        "A one-page text invoice to its record in Python, warm",
        f"median of {len(files)} sample invoices, {ocr_count} of which need OCR",
        f"{1000 * _median_seconds(lambda file: call(partial(model, file)), files):.0f} ms",
        rival="",
        result="",
        accuracy=f"field F1 {field_f1:.1f}",
        target="20 ms",
    )


def start(setting: Setting) -> Iterator[Row]:
    files = _files(_examples(setting, SCANS))[: setting.count(6)]
    pagegraph("entities", files[0])  # the first run compiles the OCR networks
    yield Row(
        "Cold start to a receipt's record",
        f"median of {len(files)} {SCANS}; a whole command for each",
        f"{_median_seconds(partial(pagegraph, 'entities'), files):.2f} s",
        rival="",
        result="",
        accuracy="as for the folder of scans",
        target="1.2 s",
    )


def single(setting: Setting) -> Iterator[Row]:
    """One receipt at a time, with the models loaded."""
    files, model = _files(_examples(setting, SCANS))[: setting.count(18)], load("receipts")
    warm = len(files) // 3 or 1
    rival_seconds = median(row["seconds"] for row in rival("rapidocr", files).rows[warm:])
    with served(locate("receipts")) as (url, _):
        over_http = [call(partial(post, url, [file])).seconds for file in files]
    in_python = [call(partial(model, file)).seconds for file in files]
    for work, seconds in (("over HTTP", over_http), ("in Python", in_python)):
        ours = median(seconds[warm:])
        yield Row(
            f"One receipt {work}, warm",
            f"median of {len(files) - warm} {SCANS}, after {warm} others",
            f"{ours:.2f} s",
            f"RapidOCR in Python, OCR alone: {rival_seconds:.2f} s",
            faster(ours, rival_seconds),
            "as for the folder of scans",
        )


def _folder_row(setting: Setting, kind: str) -> Row:
    examples = _examples(setting, kind)
    files = _files(examples)
    images = setting.scratch / kind
    images.mkdir()
    for file in files:
        shutil.copy(file, images)
    pagegraph("entities", files[0])  # the first run compiles the OCR networks
    ours, theirs = typical_runs(
        {
            "ours": partial(pagegraph, "entities", images, "--format", "jsonl"),
            "theirs": partial(rival, "rapidocr", files),
        }
    ).values()
    accuracy = _fields_in_text(examples, theirs)
    if kind == PHOTOS:  # the bundled model has learnt from every SROIE receipt, and from no photo
        rows = {Path(row["source"]).name: row for row in ours.rows}
        accuracy += f"; our field F1 {_field_f1(examples, [rows[file.name] for file in files]):.1f}"
    return Row(
        f"{kind} to whole records, a folder",
        f"{len(files)} images; whole commands",
        f"{ours.seconds:.1f} s",
        f"RapidOCR, OCR alone: {theirs.seconds:.1f} s",
        faster(ours.seconds, theirs.seconds),
        accuracy,
    )


@cache
def _examples(setting: Setting, kind: str) -> list[Example]:
    if kind == SCANS:
        corpus = read_sroie("sroie", setting.data / "sroie")
    else:
        corpus = read_gold_lines("wildreceipt", setting.data / "wildreceipt")
    corpus.examples = setting.sample(corpus.split("test"), USUAL_COUNTS[kind])
    if kind == SCANS:
        align(corpus)  # where a key differs from its transcript, this accepts the transcript too
    return corpus.examples


def _files(examples: list[Example]) -> list[Path]:
    return [Path(str(example.file)) for example in examples]


def _median_seconds(work: Callable[[Path], Run], files: list[Path]) -> float:
    runs = typical_runs({str(file): partial(work, file) for file in files})
    return median(run.seconds for run in runs.values())


def _fields_in_text(examples: list[Example], theirs: Run) -> str:
    with Workers() as workers:
        documents = dict(workers.map(partial(read, threads=1), _files(examples)))
    our_texts = []
    for document in map(documents.get, _files(examples)):
        assert isinstance(document, Document), document
        our_texts.append("".join(segment.text for segment in document.pages[0].segments))
    their_texts = [
        "".join(row["texts"][position] for position in reading_order(list(map(around, row["corners"]))))
        for row in theirs.rows
    ]
    found = [
        sum(
            any(letters(spelling) in letters(text) for spelling in spellings)
            for example, text in zip(examples, texts, strict=True)
            for spellings in example.fields.values()
        )
        for texts in (our_texts, their_texts)
    ]
    return f"of {sum(len(e.fields) for e in examples)} fields, {found[0]} are in our text and {found[1]} in the rival's"


def _field_f1(examples: list[Example], rows: list[dict[str, Any]]) -> float:
    predicted = [
        Document(row["source"], entities=[Entity(e["label"], e["text"], [], e["score"]) for e in row["entities"]])
        for row in rows
    ]
    return 100 * score(examples, [example.document for example in examples], predicted, TYPES)["field_f1"]
