"""The rows of one entity corpus: their scores, and which row is an ablation of which."""

from collections.abc import Collection, Iterable
from dataclasses import dataclass
from typing import Any, Literal

import numpy as np

from pagegraph.errors import DataError
from pagegraph.lab.data.corpus import Corpus
from pagegraph.lab.pipeline.report import published
from pagegraph.lab.pipeline.report.intervals import Sample
from pagegraph.lab.pipeline.report.table import corpus_title
from pagegraph.lab.pipeline.rows import RowResult, read_rows

Measure = Literal["entity", "tagging"]
Ratio = Literal["precision", "recall", "F1"]
Changes = dict[str, Any]

GRAPHNEMR = "graphnemr"
UNLIMITED_K = 0
# The two forms of GraphNEMR, and their settings. Each is the base of its own ablations.
REPAIRED = "repaired"
AS_WRITTEN = "as written"
FORMS: dict[str, Changes] = {REPAIRED: {}, AS_WRITTEN: {"aggregation": "literal", "merge_offsets": False}}


@dataclass
class EntityResults:
    corpus: Corpus
    rows: dict[str, RowResult]

    @property
    def title(self) -> str:
        return corpus_title(self.corpus)

    @property
    def seeds(self) -> int:
        return len(next(iter(self.rows.values())).seeds)

    @property
    def paper_labels(self) -> tuple[str, ...]:
        """The paper's three labels, if this corpus stands in for one of the paper's."""
        labels = published.LABELS.get(self.corpus.name, ())
        return labels if set(labels) <= set(self.corpus.labels) else ()

    def sample(
        self, row: str, measure: Measure = "entity", ratio: Ratio = "F1", labels: Collection[str] | None = None
    ) -> Sample:
        """Over `labels`, or all labels if that is empty. By default, over those that compare with the paper."""
        chosen = self.paper_labels if labels is None else labels

        def total(by_label: dict[str, int]) -> int:
            return sum(count for label, count in by_label.items() if not chosen or label in chosen)

        by_seed = [seed.test_documents if measure == "entity" else seed.test_pieces for seed in self.rows[row].seeds]
        counts = [[(total(one.matched), total(one.predicted), total(one.gold)) for one in seed] for seed in by_seed]
        matched, predicted, gold = np.moveaxis(np.array(counts), -1, 0)
        if ratio == "F1":
            return Sample.of_ratio(2 * matched, predicted + gold)
        return Sample.of_ratio(matched, predicted if ratio == "precision" else gold)

    def graphnemr(self, form: str, **changes: Any) -> str | None:
        """The row that is this form of GraphNEMR with just these changes, if it was trained."""
        for name, row in self.rows.items():
            if row.variant == GRAPHNEMR and row.changes == FORMS[form] | changes:
                return name
        base = self.graphnemr(form) if changes else None
        return base if base and changes.items() <= self.settings(base).items() else None

    def ablation(self, row: str) -> tuple[str, Changes] | None:
        """The form that a row is compared with, and what it changes in that. A variant's own row changes nothing."""
        changes = self.rows[row].changes
        if not changes:
            return None
        form = AS_WRITTEN if FORMS[AS_WRITTEN].items() < changes.items() else REPAIRED
        return form, {name: value for name, value in changes.items() if name not in FORMS[form]}

    def base(self, row: str) -> str | None:
        """The row that this one is an ablation of. A form of GraphNEMR is no ablation."""
        ablation = self.ablation(row)
        return self.graphnemr(ablation[0]) if ablation and self.rows[row].changes not in FORMS.values() else None

    def settings(self, row: str) -> dict[str, Any]:
        return self.rows[row].seeds[0].params

    def figure(self, row: str | None, name: str) -> float | None:
        """One that every epoch and seed of a training reports alike, such as the share of links that the mask keeps."""
        curves = self.rows[row].seeds[0].curves if row else []
        return curves[-1].get(name) if curves else None


def entity_results(corpora: Iterable[Corpus]) -> list[EntityResults]:
    """For the corpora that have test documents, and a trained row."""
    found = []
    for corpus in corpora:
        if corpus.task == "entities" and corpus.split("test") and (rows := read_rows(corpus.name)):
            _check_paired(corpus.name, rows)
            found.append(EntityResults(corpus, rows))
    return found


def _check_paired(name: str, rows: dict[str, RowResult]) -> None:
    designs = {
        tuple((seed.seed, *(document.id for document in seed.test_documents)) for seed in row.seeds)
        for row in rows.values()
    }
    if len(designs) > 1:
        raise DataError(f"the rows of {name} differ in their seeds or test documents: run `dvc repro`")
