"""The rows of the tables: their plans, and the stage that trains their seeds."""

import shutil
from pathlib import Path

import pytest
from command_line import run
from paper_corpus import LEARNS, letters
from project import TOP, Project

from pagegraph.errors import DataError
from pagegraph.lab.models import variants
from pagegraph.lab.pipeline import parallel, seeds, write_json
from pagegraph.lab.pipeline.params import read_params
from pagegraph.lab.pipeline.plans import plan_rows, tuned_settings_path
from pagegraph.lab.pipeline.rows import read_rows

ABLATIONS = {
    "k-1": {"k": 1},
    "k-3": {"k": 3},
    "literal": {"aggregation": "literal", "own_sweep": True},
    "literal-k-1": {"base": "literal", "k": 1},
}


def configure(**section):
    shutil.copy(TOP / "params.yaml", ".")
    Project(Path.cwd()).change(ablations=ABLATIONS, entities={"letters": {"source": "params.yaml", **section}}, toc={})


def f1(documents):
    matched = sum(sum(document.matched.values()) for document in documents)
    return 2 * matched / sum(sum(document.predicted.values()) + sum(document.gold.values()) for document in documents)


def test_a_row_takes_the_settings_of_its_own_sweep_or_of_its_bases(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    configure(seeds=2, rows=["graphnemr", "k-3", "literal-k-1"])
    params = read_params()
    assert params.swept_rows("letters") == ["graphnemr", "literal"]
    write_json(tuned_settings_path("letters", "graphnemr"), {"learning_rate": 0.1})
    write_json(tuned_settings_path("letters", "literal"), {"learning_rate": 0.2})
    plans = plan_rows(params, "letters")
    assert {row: plan.seeds for row, plan in plans.items() if plan.seeds} == {
        "graphnemr": [0, 1],
        "literal-k-1": [0, 1],
    }
    assert plans["k-3"].same_as == "graphnemr"  # by the default of k
    assert {"learning_rate": 0.2, "aggregation": "literal", "k": 1}.items() <= plans["literal-k-1"].settings.items()


def test_an_interrupted_row_goes_on_from_its_finished_seeds(store, monkeypatch):
    configure(seeds=2)
    letters().save(Path("outputs/corpora/letters"))
    for variant in read_params().paper_variants:
        write_json(tuned_settings_path("letters", variant), LEARNS | {"epochs": 8})
    started, train = [], variants.train

    def train_or_fail(job):
        started.append(job.seed)
        train(job)
        if len(started) == 2:
            raise DataError("interrupted after the last epoch")

    monkeypatch.setattr(variants, "train", train_or_fail)
    monkeypatch.setattr(seeds, "run_all", lambda steps, workers: [step() for step in steps])
    assert run("stage", "train", "letters", "graphnemr").exit_code != 0
    killed = store.create_run(store.get_experiment_by_name("letters").experiment_id, run_name="graphnemr seed 1")
    assert run("stage", "train", "letters", "graphnemr").exit_code == 0
    assert started == [0, 1, 1]
    assert store.get_run(killed.info.run_id).info.status == "KILLED"
    assert not list(Path(".cache/checkpoints").iterdir())

    for seed in read_rows("letters")["graphnemr"].seeds:
        assert [metrics["epoch"] for metrics in seed.curves] == list(range(8))
        assert len(seed.test_documents) == 3
        assert 0 < f1(seed.test_documents) == pytest.approx(seed.scores["test_entity_f1"])
        assert f1(seed.test_pieces) == pytest.approx(seed.scores["test_tagging_f1"])


@pytest.mark.parametrize(("cores", "steps", "workers"), [(2, 1, 1), (2, 3, 3), (2, 4, 2), (2, 5, 3), (16, 5, 5)])
def test_no_core_idles_through_a_last_round(monkeypatch, cores, steps, workers):
    monkeypatch.setattr(parallel, "cores", lambda: cores)
    assert parallel.workers_for_equal_steps(steps) == workers
