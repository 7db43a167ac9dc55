"""The report's tables on outlines: the FinTOC paper's Table 1, its claims, and scores on whole test documents."""

from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np

from pagegraph.lab.data.corpus import Corpus
from pagegraph.lab.models.fintoc import published
from pagegraph.lab.pipeline import OUTPUTS, read_json
from pagegraph.lab.pipeline.report.intervals import over_folds, verdicts
from pagegraph.lab.pipeline.report.table import (
    WORDING,
    Table,
    allowance,
    corpus_title,
    difference_cell,
    score_cell,
    share_cell,
    table,
)

LANGUAGES = {"en": "English", "fr": "French"}
MEASURES = {"title_f1": "Title F1", "toc": "TOC", "region_f1": "Region F1"}
PAPER_MEASURES = ("title_f1", "toc")
FOREST = "rf"
WITHOUT_MORPHOLOGY = "rf_without_morphology"
# The paper claims that the forest beats each of these rows.
RIVALS = {
    "lr": "The forest beats logistic regression",
    "svm": "The forest beats the SVM",
    WITHOUT_MORPHOLOGY: "Morphology helps the forest",
}
# For test documents with each kind of labels: the name of each score that is shown, and its column's heading.
WHOLE_TEST_MEASURES = {
    "partial": {"recall": "Recall", "title_f1": "F1", "parent": "Parent", "toc": "Outline score"},
    "complete": {
        "complete_precision": "Precision",
        "complete_recall": "Recall",
        "complete_f1": "F1",
        "fintoc2020_title_f1": "Title F1",
        "fintoc2020_toc": "TOC",
    },
}


class Folded(NamedTuple):
    """The cross-validation of one language of one corpus."""

    corpus: str
    language: str
    entries: dict[str, Any]  # its counts, and each row's scores

    @property
    def place(self) -> tuple[str, str]:
        return self.corpus, LANGUAGES[self.language]

    @property
    def rows(self) -> list[str]:
        return [row for row in WORDING["outline_models"] if row in self.entries]

    def scores(self, row: str, measure: str) -> np.ndarray:
        return np.array(self.entries[row]["by_fold"][measure])


def fintoc_tables(corpora: Sequence[Corpus]) -> list[Table]:
    folded = []
    for corpus in corpora:
        file = OUTPUTS / "scores" / f"{corpus.name}.folds" / "metrics.json"
        if file.exists():
            folded += [Folded(corpus_title(corpus), language, entries) for language, entries in read_json(file).items()]
    whole_tests = [_whole_test_table(corpora, kind) for kind in WHOLE_TEST_MEASURES]
    return [_claims_table(folded), _table_1(folded), _folds_table(folded), *whole_tests]


def _claims_table(folded: Sequence[Folded]) -> Table:
    leads = {
        ((claim, *one.place), measure): over_folds(one.scores(FOREST, measure) - one.scores(rival, measure))
        for rival, claim in RIVALS.items()
        for one in folded
        for measure in PAPER_MEASURES
        if rival in one.rows
    }
    judged = verdicts(leads)
    cells = {key: difference_cell(lead, judged.get(key, "too few folds")) for key, lead in leads.items()}
    lines = dict.fromkeys(line for line, _ in leads)
    rows = [[*line, *(cells[line, measure] for measure in PAPER_MEASURES)] for line in lines]
    header = ["Claim", "Corpus", "Language", *(MEASURES[measure] for measure in PAPER_MEASURES)]
    return table("fintoc_claims", header, rows, allowance=allowance(len(judged), "folds"))


def _table_1(folded: Sequence[Folded]) -> Table:
    rows = []
    for one in folded:
        for row in one.rows:
            paper = _paper_scores(one.language, row)
            cells = [score_cell(over_folds(one.scores(row, measure)), paper.get(measure)) for measure in MEASURES]
            rows.append([*one.place, WORDING["outline_models"][row], *cells])
    return table("fintoc", ["Corpus", "Language", "Classifier", *MEASURES.values()], rows)


def _paper_scores(language: str, row: str) -> dict[str, str]:
    scores = (
        (published.WITHOUT_MORPHOLOGY,) if row == WITHOUT_MORPHOLOGY else published.TABLE_1.get((language, row), ())
    )
    return {measure: f"{100 * score:.0f}" for measure, score in zip(PAPER_MEASURES, scores, strict=False)}


def _folds_table(folded: Sequence[Folded]) -> Table:
    counts = ("folds", "documents", "pages", "titles")
    rows = [
        [*one.place, *(f"{one.entries[count]:,}" for count in counts), share_cell(one.entries["matched"])]
        for one in folded
    ]
    return table("folds", ["Corpus", "Language", *map(str.capitalize, counts), "Titles matched"], rows)


def _whole_test_table(corpora: Sequence[Corpus], kind: str) -> Table:
    measures = WHOLE_TEST_MEASURES[kind]
    rows = []
    for corpus in corpora:
        file = OUTPUTS / "whole_tests" / f"{corpus.name}.json"
        if test := file.exists() and read_json(file).get(kind):
            for model, scores in test["scores"].items():
                place = [corpus_title(corpus), str(len(test["documents"])), WORDING["outline_models"].get(model, model)]
                rows.append([*place, *(share_cell(scores.get(measure)) for measure in measures)])
    return table(kind, ["Corpus", "Documents", "Model", *measures.values()], rows)
