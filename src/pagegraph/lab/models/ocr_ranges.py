"""Measures the range of the input to each of the OCR recogniser's large layers.

Quantising those layers to eight bits needs it.
"""

import tempfile
from collections.abc import Iterator
from pathlib import Path
from random import Random
from typing import NamedTuple

import numpy as np

from pagegraph import reading
from pagegraph.document import Document, Original
from pagegraph.errors import DataError
from pagegraph.lab.data.formats.sroie import RANDOM, UNSEEN, read_sroie
from pagegraph.lab.generate import cards, reports
from pagegraph.reading.ocr.networks import float_recogniser
from pagegraph.reading.ocr.networks.no_telemetry import ov
from pagegraph.reading.ocr.networks.quantisation import Range, large_layers
from pagegraph.reading.ocr.networks.runtime import Network, compiled
from pagegraph.reading.ocr.rapid.detect import find_lines
from pagegraph.reading.ocr.rapid.recognise import cut_out, recogniser_input

REPORT_PAGES = 4
LINES_PER_FILE = 10
PAGE_SIDE = 2000  # pixels, at most
UNCLIPPED = 90  # percent of lines; to span the rare peaks of the others would coarsen every value


class _InputSummary(NamedTuple):
    """Of one layer's input, for one line."""

    lowest: float
    highest: float
    channel_means: np.ndarray


def measure_sample(sroie: Path, *, receipt_count: int, card_count: int, report_count: int) -> dict[str, Range]:
    with tempfile.TemporaryDirectory() as scratch:
        files = [*_untested_receipts(sroie, receipt_count), *_generated_files(Path(scratch), card_count, report_count)]
        return measure([line for file in files for line in sample_lines(file)])


def _untested_receipts(sroie: Path, count: int) -> list[Path]:
    """Receipts that neither split tests on."""
    random_train, unseen_train = (
        {example.file for example in read_sroie("", sroie, split).split("train")} for split in (RANDOM, UNSEEN)
    )
    never_tested = sorted(Path(file) for file in random_train & unseen_train if file)
    if len(never_tested) < count:
        raise DataError(f"{sroie} has {len(never_tested)} scans that both splits train on, and {count} are needed")
    return Random(0).sample(never_tested, count)


def _generated_files(scratch: Path, card_count: int, report_count: int) -> list[Path]:
    # Twice as many are generated as are needed, so that the training side alone has enough.
    corpora = (
        cards.generate("", scratch, 2 * card_count),
        reports.generate("", scratch, 2 * report_count, pages=REPORT_PAGES),
    )
    generated = [
        corpus.path(example) for corpus in corpora for example in corpus.split("train")[: len(corpus.examples) // 2]
    ]
    return list(filter(None, generated))


def sample_lines(file: Path) -> Iterator[np.ndarray]:
    """Random lines of the file's last page, as the recogniser takes them."""
    document = Document(source="", original=Original(file.read_bytes()))
    image = reading.render(document, page_number=reading.page_count(file), max_side=PAGE_SIDE)
    picture = np.asarray(image and image.convert("L"))
    for line in np.random.default_rng(0).permutation(find_lines(picture))[:LINES_PER_FILE]:
        yield recogniser_input(cut_out(picture, line))


def measure(lines: list[np.ndarray]) -> dict[str, Range]:
    """The range of each large layer's input over these lines, by the layer's checksum."""
    model = float_recogniser()
    layers = large_layers(model)
    layer_inputs = [layer.input_value(0) for layer in layers.values()]
    network = Network(compiled(ov.Model(layer_inputs, model.get_parameters())))
    summaries: dict[str, list[_InputSummary]] = {checksum: [] for checksum in layers}
    for line in lines:
        with network.outputs(line) as inputs:
            for checksum, values in zip(layers, inputs, strict=True):
                summaries[checksum].append(_summarise(values))
    return {checksum: _range_of(summaries[checksum]) for checksum in layers}


def _summarise(values: np.ndarray) -> _InputSummary:
    # A convolution takes (channels, rows, columns), and a matrix (columns, channels).
    channel_means = values.mean(axis=(1, 2) if values.ndim == 3 else 0)
    return _InputSummary(lowest=float(values.min()), highest=float(values.max()), channel_means=channel_means)


def _range_of(summaries: list[_InputSummary]) -> Range:
    low = np.percentile([summary.lowest for summary in summaries], 100 - UNCLIPPED)
    high = np.percentile([summary.highest for summary in summaries], UNCLIPPED)
    means = np.array([summary.channel_means for summary in summaries], float).mean(axis=0)
    return Range(low=float(low.round(3)), high=float(high.round(3)), means=means.round(3).tolist())
