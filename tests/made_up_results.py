"""The result files of a pipeline that has not run, in the current folder."""

import shutil
from dataclasses import replace
from pathlib import Path

import msgspec
import numpy as np
from paper_corpus import letter
from project import TOP, Project

from pagegraph.lab.data.corpus import Corpus, Example
from pagegraph.lab.models.graphnemr.settings import Settings
from pagegraph.lab.pipeline import OUTPUTS, write_json
from pagegraph.lab.pipeline.rows import DocumentCounts, RowResult, SeedResult, save_row

LABELS = ["person", "address", "company", "phone"]
DOCUMENTS = 100
VARIANTS = ["graphnemr", "graphie", "bilstm_crf"]
AS_WRITTEN = {"aggregation": "literal", "merge_offsets": False}
PAPER_ABLATIONS = {
    "no-order-loss": {"order_loss": False},
    "no-relative-location": {"relative_location": False},
    "no-merge-geometry": {"merge_geometry": False},
    "k-1": {"k": 1},
    "k-unlimited": {"k": 0},
}
ABLATIONS = {
    **PAPER_ABLATIONS,
    "eq3-literal": {"aggregation": "literal"},
    "as-written": AS_WRITTEN,
    **{f"as-written-{name}": AS_WRITTEN | changes for name, changes in PAPER_ABLATIONS.items()},
}
FIGURES = {
    "links_kept_k1": 0.9,
    "links_kept_k3": 0.99,
    "links_skipping": 0.3,
    "order_coverage": 1.0,
    "order_link_auc": 0.8,
}


def write_params(entities=("cards",), ablations=ABLATIONS):
    shutil.copy(TOP / "params.yaml", ".")
    project = Project(Path.cwd())
    section = project.params()["entities"]["cards"] | {"rows": "all"}
    project.change(paper_variants=VARIANTS, ablations=ablations, entities=dict.fromkeys(entities, section))


def write_corpus(name, task="entities", terms="free to use"):
    examples = [Example(split, split, letter(0)) for split in ("train", "validation", "test")]
    Corpus(name, task, LABELS, f"The {name}", terms, examples).save(OUTPUTS / "corpora" / name)


def write_row(name, row, share_right, seeds=5, changes=None, **figures):
    """A model gets this share of the paper's three labels right, give or take 1% by the seed, and no phone number."""
    changes = ABLATIONS.get(row, {}) if changes is None else changes
    params = msgspec.to_builtins(Settings(**changes))
    results = []
    for seed in range(seeds):
        right = round(DOCUMENTS * share_right) + (seed + len(row)) % 3 - 1 if seeds > 1 else DOCUMENTS * share_right
        documents = [_document(number, number < right) for number in range(DOCUMENTS)]
        pieces = [replace(document, matched=document.gold) for document in documents[:-1]] + documents[-1:]
        curves = [FIGURES | figures]
        results.append(SeedResult(seed, "", params, {}, test_documents=documents, test_pieces=pieces, curves=curves))
    save_row(name, row, RowResult(row if row in VARIANTS else "graphnemr", changes=changes, seeds=results))


def _document(number, is_right):
    one_each = dict.fromkeys(LABELS, 1)
    return DocumentCounts(str(number), "", dict.fromkeys(LABELS[:3], int(is_right)), one_each, one_each)


def write_all_rows(name, seeds=5):
    """The repaired model is at 90, the one as written at 60, and k = 1 costs either 20."""
    write_corpus(name)
    for row, share_right in (("graphnemr", 0.9), ("graphie", 0.5), ("bilstm_crf", 0.75)):
        write_row(name, row, share_right, seeds)
    for row, changes in ABLATIONS.items():
        base = 0.6 if changes.get("aggregation") == "literal" else 0.9
        write_row(name, row, base - 0.2 * (changes.get("k") == 1), seeds)


def write_folds(name, title_f1):
    """`title_f1` has a list of the folds' scores for each row."""
    write_corpus(name, task="toc")
    counts = {"documents": 20, "pages": 40, "regions": 900, "titles": 80, "matched": 0.8}
    rows = {
        row: {"by_fold": {"title_f1": scores, "toc": list(np.square(scores)), "region_f1": scores}}
        for row, scores in title_f1.items()
    }
    folds = {"folds": len(title_f1["rf"])}
    write_json(OUTPUTS / "scores" / f"{name}.folds" / "metrics.json", {"fr": counts | folds | rows})
