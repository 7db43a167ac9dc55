"""Reads `params.yaml`, and adds corpora to it."""

import os
import re
from pathlib import Path
from typing import Any

import msgspec
from ruamel.yaml import YAML, YAMLError  # DVC's own parser: PyYAML would take 1e-3 for a string

from pagegraph.entities.types import TypeNames
from pagegraph.errors import UsageError
from pagegraph.lab.data.corpus import Corpus
from pagegraph.lab.data.formats import GENERATED
from pagegraph.lab.models.job import Hardware
from pagegraph.write.files import writing

PARAMS_FILE = Path("params.yaml")
GENERATORS = "src/pagegraph/lab/generate"  # the `source` of a generated corpus, which DVC watches
LINE_WIDTH = 120  # of `params.yaml`

# The sections of a new corpus, at full sizes. What is left out takes the model's own default.
ENTITY_SECTIONS = """
ocr: {engine: rapidocr}
order: {}
sweep: {trials: 4, epochs: 2, width: [256], depth: [1, 2], learning_rate: [0.002, 0.008]}
paper: {}
linegraph: {}
"""
TOC_SECTIONS = """
ocr: {max_pages: 6}
folds: {folds: 10, repeats: 5}
outliner: {generated: 120}
"""
MULTILINGUAL_ENCODER = "google-bert/bert-base-multilingual-cased"

Section = dict[str, Any]


class EntityCorpus(msgspec.Struct, forbid_unknown_fields=True):
    source: str
    options: Section
    ocr: Section
    order: Section
    sweep: Section
    paper: Section
    linegraph: Section


class TocCorpus(msgspec.Struct, forbid_unknown_fields=True):
    source: str
    options: Section
    ocr: Section
    folds: Section
    outliner: Section


class Params(msgspec.Struct):
    seed: int
    hardware: Hardware
    paper_variants: list[str]
    fintoc_classifiers: list[str]
    complete_labels: str
    entities: dict[str, EntityCorpus]
    toc: dict[str, TocCorpus]
    ablations: dict[str, Section] = {}

    def corpus(self, name: str) -> EntityCorpus | TocCorpus:
        entry = self.entities.get(name) or self.toc.get(name)
        if entry is None:
            raise UsageError(f"{PARAMS_FILE} has no corpus {name}")
        return entry

    def models(self, name: str) -> list[str]:
        """The models that the pipeline trains on a corpus. Of two that score the same, the first is champion."""
        if isinstance(self.corpus(name), EntityCorpus):
            return ["linegraph", *self.paper_variants]
        return ["outliner", *self.fintoc_classifiers]


def read_params() -> Params:
    try:
        return msgspec.convert(YAML(typ="safe").load(PARAMS_FILE), Params)
    except FileNotFoundError:
        raise UsageError(f"there is no {PARAMS_FILE} here: run this at the top of a clone of pagegraph") from None
    except (OSError, YAMLError, msgspec.ValidationError) as error:
        raise UsageError(f"{PARAMS_FILE} cannot be used: {error}") from error


def check_new_name(name: str) -> None:
    params = read_params()
    if not re.fullmatch(r"[a-z][a-z0-9_-]*", name):
        raise UsageError(f"{name!r} cannot name a corpus: use a-z, then a-z, 0-9, - and _")
    if name in params.entities or name in params.toc:
        raise UsageError(f"{PARAMS_FILE} already has a corpus {name}: edit it there, or choose another name")


def add_corpus(corpus: Corpus, path: str, types: TypeNames | None = None) -> None:
    """Append the corpus to `params.yaml`, whose comments and layout stay. `types` are those that the user chose."""
    yaml = YAML()
    yaml.width = LINE_WIDTH
    yaml.preserve_quotes = True
    sections = yaml.load(TOC_SECTIONS if corpus.task == "toc" else ENTITY_SECTIONS)
    if corpus.task == "entities":
        _adapt_entity_sections(sections, corpus)

    params = yaml.load(PARAMS_FILE)
    corpora = params[corpus.task]
    corpora.fa.set_block_style()  # An empty section is written `{}`, and would otherwise stay on one line.
    entry = _source_entry(path)
    if types:
        entry["options"]["types"] = dict(types)
    corpora[corpus.name] = entry | dict(sections)
    with writing(PARAMS_FILE) as stream:
        yaml.dump(params, stream)


def _source_entry(path: str) -> Section:
    if path.startswith(GENERATED):
        return {"source": GENERATORS, "options": {"generated": path.removeprefix(GENERATED)}}
    return {"source": Path(os.path.normpath(path)).as_posix(), "options": {}}


def _adapt_entity_sections(sections: dict[str, Section], corpus: Corpus) -> None:
    if any(example.language == "zh" for example in corpus.examples):
        sections["order"]["encoder"] = MULTILINGUAL_ENCODER
    if not all(example.file or example.fields for example in corpus.examples):
        # These segments are the publisher's own. No OCR has cut them up, so none need joining.
        sections["linegraph"]["join_gap"] = 0
