"""Run one rival with its defaults over files, in a process of its own, and print a line of JSON for each.

python benchmarks/rivals.py NAME FILE...
"""

import json
import os
import re
import sys
import time
from collections.abc import Iterator
from typing import Any

Rows = Iterator[dict[str, Any]]

os.environ["ORT_DISABLE_TELEMETRY"] = "1"


def rapidocr(files: list[str]) -> Rows:
    from rapidocr import RapidOCR

    engine = RapidOCR(params={"Global.log_level": "error"})
    for file in files:
        started = time.perf_counter()
        found = engine(file)
        seconds = time.perf_counter() - started
        yield {"seconds": seconds, "texts": found.txts or [], "corners": found.boxes.tolist() if found.txts else []}


def pymupdf4llm(files: list[str]) -> Rows:
    from pymupdf4llm import to_markdown

    for file in files:
        pages = to_markdown(file, page_chunks=True, use_ocr=False)
        yield {
            "titles": [
                {"text": re.sub(r"[*_`]|</?\w+>", "", text).strip(), "depth": len(marks), "page": number}
                for number, page in enumerate(pages, 1)
                for marks, text in re.findall(r"(?m)^(#+) (.+)", page["text"])
            ]
        }


def pdfium(files: list[str]) -> Rows:
    from pypdfium2 import PdfDocument

    for file in files:
        with PdfDocument(file) as pdf:
            yield {"characters": sum(len(page.get_textpage().get_text_range()) for page in pdf)}


def pytesseract(files: list[str]) -> Rows:
    """Only the OCR is timed, not the drawing of the pages."""
    from pypdfium2 import PdfDocument
    from pytesseract import image_to_string

    for file in files:
        with PdfDocument(file) as pdf:
            for page in pdf:
                image = page.render(300 / 72).to_pil()
                started = time.perf_counter()
                yield {"text": image_to_string(image), "seconds": time.perf_counter() - started}


if __name__ == "__main__":
    name, *paths = sys.argv[1:]
    for row in {run.__name__: run for run in (rapidocr, pymupdf4llm, pdfium, pytesseract)}[name](paths):
        print(json.dumps(row))
