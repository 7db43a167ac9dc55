"""Run one rival with its defaults over files, and print a line of JSON for each.

python benchmarks/rivals.py NAME PROCESSES FILE...
"""

import json
import os
import sys
import time
from collections.abc import Callable, Iterator
from functools import cache, partial
from typing import Any

Row = dict[str, Any]

os.environ["ORT_DISABLE_TELEMETRY"] = "1"


def rapidocr(file: str) -> Row:
    found = _rapidocr_engine()(file)
    return {"texts": found.txts or [], "corners": found.boxes.tolist() if found.txts else []}


@cache
def _rapidocr_engine() -> Any:
    from rapidocr import RapidOCR

    return RapidOCR(params={"Global.log_level": "error"})


def pdf_inspector(file: str) -> Row:
    from pdf_inspector import extract_pages_markdown

    return {"pages": [page.markdown for page in extract_pages_markdown(file).pages]}


def liteparse(file: str) -> Row:
    return {"pages": [page.markdown for page in _liteparse_parser().parse(file).pages]}


@cache
def _liteparse_parser() -> Any:
    from liteparse import LiteParse

    return LiteParse(ocr_enabled=False, output_format="markdown", quiet=True)


def pdf_oxide(file: str) -> Row:
    from pdf_oxide import PdfDocument

    pdf = PdfDocument(file)
    return {"pages": [pdf.to_markdown(page) for page in range(pdf.page_count())]}


def pdfium(file: str) -> Row:
    from pypdfium2 import PdfDocument

    with PdfDocument(file) as pdf:
        return {"characters": sum(len(page.get_textpage().get_text_range()) for page in pdf)}


def pytesseract(file: str) -> Row:
    """`ocr_seconds` is the processor time of the OCR, without the drawing of the pages."""
    from pypdfium2 import PdfDocument
    from pytesseract import image_to_string

    with PdfDocument(file) as pdf:
        images = [page.render(300 / 72).to_pil() for page in pdf]
        before = _processor_seconds()
        return {"pages": list(map(image_to_string, images)), "ocr_seconds": _processor_seconds() - before}


def _processor_seconds() -> float:
    times = os.times()
    return times.user + times.system + times.children_user + times.children_system


RIVALS: dict[str, Callable[[str], Row]] = {
    "rapidocr": rapidocr,
    "pdf-inspector": pdf_inspector,
    "liteparse": liteparse,
    "pdf_oxide": pdf_oxide,
    "pdfium": pdfium,
    "pytesseract": pytesseract,
}


def _line(name: str, file: str) -> str:
    started = time.perf_counter()
    row = RIVALS[name](file)
    return json.dumps(row | {"seconds": time.perf_counter() - started})


def _lines(name: str, processes: int, files: list[str]) -> Iterator[str]:
    if processes == 1:
        yield from map(partial(_line, name), files)
        return
    from multiprocessing import Pool

    largest_first = sorted(files, key=os.path.getsize, reverse=True)
    pool = Pool(processes)
    lines = dict(zip(largest_first, pool.imap(partial(_line, name), largest_first), strict=True))
    pool.close()
    pool.join()
    yield from map(lines.__getitem__, files)


if __name__ == "__main__":
    for line in _lines(sys.argv[1], int(sys.argv[2]), sys.argv[3:]):
        print(line)
