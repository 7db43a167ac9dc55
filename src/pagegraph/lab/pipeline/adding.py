"""Adds a corpus to `params.yaml`."""

import os
import re
from pathlib import Path

from ruamel.yaml import YAML
from ruamel.yaml.comments import CommentedMap
from ruamel.yaml.mergevalue import MergeValue

from pagegraph.entities.types import TypeNames
from pagegraph.errors import UsageError
from pagegraph.lab.data.corpus import Corpus
from pagegraph.lab.data.formats import GENERATED
from pagegraph.lab.pipeline.params import NAME, NAME_RULE, PARAMS_FILE, Section, read_params
from pagegraph.write.files import writing

GENERATORS = "src/pagegraph/lab/generate"  # the `source` of a generated corpus, which DVC watches
LINE_WIDTH = 120  # of `params.yaml`

# The sections of a new corpus, at full sizes. What is left out takes the model's own default.
ENTITY_SECTIONS = """
ocr: {engine: rapidocr}
seeds: 1
rows: variants
order: {}
sweep: {trials: 4, epochs: 2, width: [256], depth: [1, 2], learning_rate: [0.002, 0.008]}
paper: {}
linegraph: {generated: auto}
"""
TOC_SECTIONS = """
ocr: {max_pages: 6}
folds: {folds: 10, repeats: 5}
outliner: {generated: 120}
"""
MULTILINGUAL_ENCODER = "google-bert/bert-base-multilingual-cased"


def check_new_name(name: str) -> None:
    params = read_params()
    if not re.fullmatch(NAME, name):
        raise UsageError(f"{name!r} cannot name a corpus: {NAME_RULE}")
    if name in params.entities or name in params.toc:
        raise UsageError(f"{PARAMS_FILE} already has a corpus {name}: edit it there, or choose another name")


def add_corpus(corpus: Corpus, path: str, types: TypeNames | None = None) -> None:
    """Append the corpus to `params.yaml`, whose comments and layout stay. `types` are those that the user chose."""
    yaml = YAML()
    yaml.width = LINE_WIDTH
    yaml.preserve_quotes = True
    params = yaml.load(PARAMS_FILE)
    sections = yaml.load(TOC_SECTIONS if corpus.task == "toc" else ENTITY_SECTIONS)
    if corpus.task == "entities":
        _adapt_entity_sections(sections, corpus)
    _name_every_setting(sections, params.get("unset", {}).get(corpus.task, {}))

    corpora = params[corpus.task]
    corpora.fa.set_block_style()  # An empty section is written `{}`, and would otherwise stay on one line.
    entry = _source_entry(path)
    if types:
        entry["options"]["types"] = dict(types)
    corpora[corpus.name] = entry | dict(sections)
    with writing(PARAMS_FILE) as stream:
        yaml.dump(params, stream)


def _name_every_setting(sections: CommentedMap, unset: CommentedMap) -> None:
    """Merge into each section its list of null settings, as in `paper: {<<: *paper}`."""
    for name, settings in unset.items():
        merge = MergeValue()
        merge.append(settings)
        merge.merge_pos = 0
        sections[name].add_yaml_merge(merge)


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
