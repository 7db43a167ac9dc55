"""The stages that come before the rows' trainings: the order scores, and a sweep for each variant."""

from dataclasses import dataclass
from pathlib import Path

from pagegraph.cores import cores
from pagegraph.lab.pipeline import OUTPUTS, write_json
from pagegraph.lab.pipeline.data import final_corpus
from pagegraph.lab.pipeline.parallel import run_all
from pagegraph.lab.pipeline.params import read_params
from pagegraph.lab.pipeline.plans import tuned_settings_path


def order_stage(name: str) -> None:
    from pagegraph.lab.models.graphnemr.order import cache_order_scores

    cache_order_scores(final_corpus(name), read_params().entities[name].order, _order_folder(name))


def sweep_stage(name: str) -> None:
    """The sweeps run side by side. One sweep's trials take turns, so that its result does not depend on timing."""
    from pagegraph.lab.tracking import store

    store.check_writable(name)  # This creates a new store's tables, before the workers could race to do so.
    for kind in ("settings", "sweeps"):
        (OUTPUTS / kind / name).mkdir(parents=True, exist_ok=True)
    tunings = [Tuning(name, row) for row in read_params().swept_rows(name)]
    if len(tunings) == 1:
        tunings[0]()
    else:
        run_all(tunings, workers=cores())


@dataclass
class Tuning:
    name: str
    row: str

    def __str__(self) -> str:
        return f"the sweep of {self.row} on {self.name}"

    def __call__(self) -> None:
        from pagegraph.lab.pipeline.sweep import sweep

        params = read_params()
        entry = params.entities[self.name]
        pinned = {"order_scores": _order_folder(self.name).as_posix()} | entry.paper | params.changes(self.row)
        folder = OUTPUTS / "sweeps" / self.name / self.row
        settings = params.sweep_of(self.name, self.row)
        best = sweep(final_corpus(self.name), settings, pinned, folder, seed=params.seed, name=self.row)
        write_json(tuned_settings_path(self.name, self.row), best)


def _order_folder(name: str) -> Path:
    return OUTPUTS / "order" / name
