"""The results of the rows of the GraphNEMR paper's tables. `params.yaml` names the rows: variants and ablations."""

from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any, NamedTuple

import msgspec

from pagegraph.lab.models.variants import VARIANTS, default_variant
from pagegraph.lab.pipeline import OUTPUTS, write_json
from pagegraph.lab.pipeline.params import FINTOC_VARIANT, read_params
from pagegraph.model import Task


@dataclass
class DocumentCounts:
    """One test document's complete entities, or in `test_pieces` their pieces, by label."""

    id: str
    group: str
    matched: dict[str, int]
    predicted: dict[str, int]
    gold: dict[str, int]


@dataclass
class SeedResult:
    seed: int
    run_id: str
    params: dict[str, Any]  # every setting that the training used
    scores: dict[str, float]
    test_documents: list[DocumentCounts]
    curves: list[dict[str, float]] = field(default_factory=list)
    test_pieces: list[DocumentCounts] = field(default_factory=list)


@dataclass
class RowResult:
    variant: str
    base: str | None = None  # the row that an ablation changes
    changes: dict[str, Any] = field(default_factory=dict)  # from the variant, those of the base included
    same_as: str | None = None  # a row with the same settings, which was trained for both
    seeds: list[SeedResult] = field(default_factory=list)


def save_row(name: str, row: str, result: RowResult) -> None:
    write_json(_row_path(name, row), result)


def read_rows(name: str) -> dict[str, RowResult]:
    """The rows that have been trained on a corpus, in the order of `params.yaml`."""
    params = read_params()
    paths = {row: _row_path(name, row) for row in (*params.paper_variants, *params.ablations)}
    rows = {row: msgspec.json.decode(path.read_bytes(), type=RowResult) for row, path in paths.items() if path.exists()}
    for row, result in rows.items():
        if result.same_as in rows:
            rows[row] = replace(result, seeds=rows[result.same_as].seeds)
    return {row: result for row, result in rows.items() if result.seeds}


def _row_path(name: str, row: str) -> Path:
    return OUTPUTS / "rows" / name / f"{row}.json"


UNLIMITED_K = 0


class Row(NamedTuple):
    variant: str
    overrides: dict[str, Any]  # of the variant's tuned settings


# A row's key names its runs in MLflow.
VARIANT_ROWS = {
    "bilstm_crf": Row("bilstm_crf", {}),
    "graphie": Row("graphie", {}),
    "no-order-loss": Row("graphnemr", {"order_loss": False}),
    "graphnemr": Row("graphnemr", {}),
}
K_ROWS = {
    "k-1": Row("graphnemr", {"k": 1}),
    "k-2": Row("graphnemr", {"k": 2}),
    "k-3": Row("graphnemr", {"k": 3}),
    "k-unlimited": Row("graphnemr", {"k": UNLIMITED_K}),
}
ABLATION_ROWS = {
    "no-relative-location": Row("graphnemr", {"relative_location": False}),
    "no-merge-geometry": Row("graphnemr", {"merge_geometry": False}),
    "no-merge-offsets": Row("graphnemr", {"merge_offsets": False}),
    "eq3-normalised": Row("graphnemr", {"aggregation": "normalised"}),
    "eq3-literal": Row("graphnemr", {"aggregation": "literal"}),
    "as-written": Row("graphnemr", {"aggregation": "literal", "merge_offsets": False}),
    **K_ROWS,
}
ROWS = VARIANT_ROWS | ABLATION_ROWS

PAPER_VARIANTS = tuple(name for name, row in VARIANT_ROWS.items() if not row.overrides)


def added_variants(task: Task) -> list[str]:
    """The variants that neither paper has, apart from the task's default. The report shows them under their names."""
    known = {*PAPER_VARIANTS, FINTOC_VARIANT, default_variant(task)}
    return [name for name, variant in VARIANTS.items() if variant.task == task and name not in known]
