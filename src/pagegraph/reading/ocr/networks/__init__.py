"""RapidOCR's bundled PP-OCRv6 networks, run on OpenVINO."""

from functools import cache
from importlib.util import find_spec
from pathlib import Path
from typing import Literal

from pagegraph.errors import MissingDependencyError
from pagegraph.reading.ocr.networks import quantisation, rewrites, script_classifier, symbol_scores
from pagegraph.reading.ocr.networks.disk_cache import cached
from pagegraph.reading.ocr.networks.no_telemetry import ov
from pagegraph.reading.ocr.networks.runtime import Network, Precision, capabilities, compiled, core

Task = Literal["det", "rec"]  # detection and recognition, as RapidOCR's file names have them

# The recogniser was trained on several heights. Its last pooling fits those from 33 to 48 pixels.
FULL_LINE_HEIGHT = 48
LINE_HEIGHT = 40  # nearly as accurate on receipts, at seven tenths of the work

# For so many sizes of input, a network keeps the code that OpenVINO has written. The detector's takes megabytes.
KEPT_PAGE_SIZES, KEPT_LINE_SIZES = 2, 30


@cache
def detector() -> Network:
    """From a picture whose sides are multiples of 32 to each pixel's probability of lying in the core of a line."""
    # Its layers are too narrow to gain from eight bits.
    precision: Precision = "bf16" if "BF16" in capabilities() else "f32"
    blob = cached("detector", _model_file("det"), lambda: compiled(_detector_model(), precision))
    return Network(blob, precision=precision, kept_sizes=KEPT_PAGE_SIZES)


@cache
def recogniser() -> Network:
    """From a line to four arrays, in which a column stands for eight columns of its pixels.

    (columns, common symbols): each one's probability. (columns,): the fit of the best of them.
    (columns, features): the input of `full_scorer`. (scripts,): each script's probability.
    """
    blob = cached("recogniser", _model_file("rec"), lambda: compiled(_recogniser_model()))
    return Network(blob, kept_sizes=KEPT_LINE_SIZES)


@cache
def full_scorer() -> Network:
    """From the recogniser's features to each symbol's probability: (columns, symbols)."""
    blob = cached("scorer", _model_file("rec"), lambda: compiled(_full_scorer_model()))
    return Network(blob, kept_sizes=KEPT_LINE_SIZES)


@cache
def symbols() -> list[str]:
    """What the symbol ids stand for. The first is CTC's blank, and the last the space."""
    characters = cached("symbols", _model_file("rec"), _character_list).decode().splitlines()
    return ["", *characters, " "]


@cache
def common_symbols() -> list[str]:
    """The same without the ideographs."""
    return list(filter(symbol_scores.is_common, symbols()))


def published_model(task: Task) -> ov.Model:
    return core().read_model(_model_file(task))


def float_recogniser() -> ov.Model:
    """The published recogniser, for grey lines of `LINE_HEIGHT`."""
    model = published_model("rec")
    rewrites.take_grey(model, LINE_HEIGHT)
    return model


def _recogniser_model() -> ov.Model:
    published = float_recogniser()
    probabilities, fit = symbol_scores.common_scores(published, symbols())
    features = symbol_scores.last_layer(published).input_value(0).get_node()
    scripts = script_classifier.script_probabilities(script_classifier.column_features(published))
    model = ov.Model([probabilities, fit, features, scripts], published.get_parameters())
    quantisation.quantise(model)
    model.reshape([1, 1, rewrites.ANY_SIZE, rewrites.ANY_SIZE])  # only now, because the height tells the large layers
    return model


def _full_scorer_model() -> ov.Model:
    model = symbol_scores.full_scorer(published_model("rec"))
    quantisation.quantise(model)
    return model


def _detector_model() -> ov.Model:
    model = rewrites.with_quick_upsampling(published_model("det"))
    rewrites.take_grey(model, height=rewrites.ANY_SIZE)
    return model


def _character_list() -> bytes:
    """One character a line, from the ONNX file's metadata."""
    return str(published_model("rec").get_rt_info(["framework", "character"]).astype(str)).encode()


def _model_file(task: Task) -> Path:
    package = find_spec("rapidocr")  # only its files are needed, and importing it is slow
    folder = Path(package.origin).parent if package and package.origin else Path()
    path = folder / f"models/PP-OCRv6_{task}_small.onnx"
    if not path.is_file():
        raise MissingDependencyError(f"the OCR model {path.name} is missing: pip install 'rapidocr>=3.10,<3.11'")
    return path
