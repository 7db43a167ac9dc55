"""Finds the mistakes in `params.yaml` before any work is done, and not hours into it."""

from pathlib import Path

from pagegraph.errors import UsageError
from pagegraph.lab.models.graphnemr.settings import OrderSettings, Settings
from pagegraph.lab.pipeline.params import PARAMS_FILE, Params, read_params, read_yaml
from pagegraph.lab.pipeline.sweep import SweepSettings
from pagegraph.lab.settings import parse_settings


def check_stage() -> None:
    params = read_params()
    _check_entries_of_rows()
    for name in params.entities:
        _check_paper_settings(params, name)
    for name, entry in (params.entities | params.toc).items():
        if not Path(entry.source).exists():
            raise UsageError(f"the source of {name}, {Path(entry.source).resolve()}, does not exist")


def _check_entries_of_rows() -> None:
    """`dvc.yaml` names these, so they can have no default. DVC would report them one at a time."""
    written = read_yaml()
    additions = [] if "ablations" in written else ["`ablations: {}` at the top level"]
    for name, entry in written.get("entities", {}).items():
        lines = [f"`{key}: {value}`" for key, value in {"seeds": 1, "rows": "variants"}.items() if key not in entry]
        if lines:
            additions.append(f"{' and '.join(lines)} under entities.{name}")
    if additions:
        raise UsageError(f"{PARAMS_FILE} needs more entries: add {'; '.join(additions)}")


def _check_paper_settings(params: Params, name: str) -> None:
    entry = params.entities[name]
    parse_settings(entry.order, OrderSettings, f"the order scores of {name}")
    for row in params.swept_rows(name):
        sweep = parse_settings(params.sweep_of(name, row), SweepSettings, f"the sweep of {row} on {name}")
        parse_settings(sweep.untuned, Settings, f"the sweep of {row} on {name}")
    for row in params.rows(name):
        parse_settings(entry.paper | params.changes(row), Settings, f"{row} on {name}")
