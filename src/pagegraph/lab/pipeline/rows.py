"""The results of the rows of the GraphNEMR paper's tables. `params.yaml` names the rows: variants and ablations."""

from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any

import msgspec

from pagegraph.lab.pipeline import OUTPUTS, write_json
from pagegraph.lab.pipeline.params import read_params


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
