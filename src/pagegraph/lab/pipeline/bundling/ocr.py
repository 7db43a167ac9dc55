"""The stages that make the two files that OCR ships with."""

from pathlib import Path
from random import Random

import msgspec
import numpy as np

from pagegraph import reading
from pagegraph.errors import DataError
from pagegraph.lab.pipeline.bundling import NETWORK_FILES, SROIE
from pagegraph.lab.pipeline.bundling.recipes import read_recipes
from pagegraph.write.files import writing


def ranges_stage() -> None:
    from pagegraph.lab.models.ocr_ranges import measure_sample

    sample = read_recipes().ocr_ranges
    ranges = measure_sample(SROIE, receipt_count=sample.receipts, card_count=sample.cards, report_count=sample.reports)
    with writing(NETWORK_FILES / "ranges.json") as stream:
        stream.write(msgspec.json.encode(ranges) + b"\n")


def scripts_stage() -> None:
    from pagegraph.lab.models.ocr_scripts import fit_classifier

    sample = read_recipes().ocr_scripts
    pages = [page for folder, count in sample.pages.items() for page in _draw_pages(Path(folder), count)]
    weights = fit_classifier(map(Path, sample.fonts), sample.generated_lines, pages)
    with writing(NETWORK_FILES / "script_classifier.npz") as stream:
        np.savez_compressed(stream, allow_pickle=False, **weights)


def _draw_pages(folder: Path, count: int) -> list[Path]:
    pages = sorted(file for file in folder.glob("*") if file.suffix.lower() in reading.SUFFIXES)
    if len(pages) < count:
        raise DataError(f"{folder} has {len(pages)} pages, and `ocr_scripts` in params.yaml asks for {count}")
    return Random(0).sample(pages, count)
