"""A model is a folder: `model.json`, and weights that load without running code."""

from __future__ import annotations

import importlib
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, Literal, Protocol

import msgspec

from pagegraph.document import Document
from pagegraph.errors import MissingDependencyError, ModelError

Task = Literal["entities", "toc"]

FORMAT_VERSION = 1
DESCRIPTION_FILE = "model.json"
BUNDLED = Path(__file__).parent / "models"

# The module that runs each variant; it has `load(folder, description)`. A folder can only choose
# among these, so it never names code to run.
RUNTIMES = {
    "linegraph": "pagegraph.entities.extractor",
    "outliner": "pagegraph.toc.extractor",
    "graphnemr": "pagegraph.lab.paper.extractor",
    "graphie": "pagegraph.lab.paper.extractor",
    "bilstm_crf": "pagegraph.lab.paper.extractor",
    "fintoc": "pagegraph.lab.fintoc.extractor",
}


@dataclass
class Description:
    """The content of `model.json`. `settings` holds what the variant needs to run its weights."""

    task: Task
    variant: str
    labels: list[str] = field(default_factory=list)
    ocr_engine: Literal["rapidocr", "tesseract"] = "rapidocr"
    data: str = ""
    terms: str = ""
    scores: dict[str, float] = field(default_factory=dict)
    settings: dict[str, Any] = field(default_factory=dict)
    format_version: int = FORMAT_VERSION

    def save(self, folder: Path) -> None:
        (folder / DESCRIPTION_FILE).write_bytes(msgspec.json.format(msgspec.json.encode(self)) + b"\n")


class Model(Protocol):
    description: Description

    def __call__(self, document: Document) -> Document:
        """A copy of the document with its entities, or its titles, filled in. Thread-safe."""


def locate(model: str | Path) -> Path:
    """The folder of a bundled name, a path, or an MLflow `models:/NAME@ALIAS`."""
    if isinstance(model, str) and model.startswith("models:/"):
        folder: Path = _import("pagegraph.lab.registry", model).model_folder(model)
        return folder
    names = sorted(path.parent.name for path in BUNDLED.glob(f"*/{DESCRIPTION_FILE}"))
    if model in names:
        return BUNDLED / model
    if not Path(model, DESCRIPTION_FILE).is_file():
        raise ModelError(
            f"{model} is neither a bundled model ({', '.join(names)}) nor a folder with {DESCRIPTION_FILE}"
        )
    return Path(model)


def describe(folder: Path) -> Description:
    path = folder / DESCRIPTION_FILE
    try:
        fields = msgspec.json.decode(path.read_bytes(), type=dict[str, Any])
        if (version := fields.get("format_version")) != FORMAT_VERSION:
            raise ModelError(
                f"{folder} has model format {version}, and this release reads {FORMAT_VERSION}: upgrade pagegraph"
            )
        return msgspec.convert(fields, Description)
    except (OSError, msgspec.DecodeError) as error:
        raise ModelError(f"{path} is not a model description: {error}") from error


def load(model: str | Path) -> Model:
    """Load `receipts`, `cards`, `outlines`, a model folder, or `models:/NAME@ALIAS`."""
    folder = locate(model)
    description = describe(folder)
    if description.variant not in RUNTIMES:
        raise ModelError(f"{folder} is of the unknown variant {description.variant!r}: upgrade pagegraph")
    runtime = _import(RUNTIMES[description.variant], model)
    try:
        loaded: Model = runtime.load(folder, description)
    except Exception as error:  # each weights library has its own errors for a damaged file
        raise ModelError(f"the weights in {folder} cannot be loaded: {error}") from error
    return loaded


def _import(name: str, model: str | Path) -> Any:
    try:
        return importlib.import_module(name)
    except ModuleNotFoundError as error:
        raise MissingDependencyError(f"{model} needs {error.name}: install pagegraph with its `lab` extra") from error
