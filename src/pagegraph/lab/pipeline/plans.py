"""What each row of a corpus trains. DVC watches a row's plan, and so retrains only the rows that have changed."""

from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import msgspec

from pagegraph.lab.models.graphnemr.settings import Settings
from pagegraph.lab.pipeline import OUTPUTS, read_json, write_json
from pagegraph.lab.pipeline.params import Params, read_params
from pagegraph.lab.settings import parse_settings


@dataclass
class Plan:
    variant: str
    base: str | None = None  # the row that an ablation changes
    changes: dict[str, Any] = field(default_factory=dict)  # from the variant, those of the base included
    settings: dict[str, Any] = field(default_factory=dict)
    seeds: list[int] = field(default_factory=list)  # none if the corpus does not get this row, or with `same_as`
    same_as: str | None = None  # an earlier row with the same settings


def plan_stage(name: str) -> None:
    for row, plan in plan_rows(read_params(), name).items():
        write_json(OUTPUTS / "plans" / name / f"{row}.json", plan)


def plan_rows(params: Params, name: str) -> dict[str, Plan]:
    """A plan for every variant and ablation, since DVC has a stage for each."""
    seeds = list(range(params.seed, params.seed + params.entities[name].seeds))
    plans = {
        row: Plan(variant=params.variant_of(row), base=params.base_of(row), changes=params.changes(row))
        for row in (*params.paper_variants, *params.ablations)
    }
    trained: dict[tuple[str, Settings | None], str] = {}
    for row in params.rows(name):
        plan = plans[row]
        with_defaults = None
        if params.tuned_row(row) in params.swept_rows(name):
            plan.settings = read_json(tuned_settings_path(name, params.tuned_row(row))) | params.changes(row)
            with_defaults = parse_settings(plan.settings, Settings, f"{row} on {name}")
            plan.settings = msgspec.structs.asdict(with_defaults)
        first = trained.setdefault((plan.variant, with_defaults), row)
        if first == row:
            plan.seeds = seeds
        else:
            plan.same_as = first
    return plans


def tuned_settings_path(name: str, row: str) -> Path:
    return OUTPUTS / "settings" / name / f"{row}.json"
