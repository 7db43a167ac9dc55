from dataclasses import replace

import optuna
import pytest
from paper_corpus import TINY, letters

from pagegraph.errors import DataError
from pagegraph.lab.models import variants
from pagegraph.lab.pipeline.sweep import DATABASE_FILE, sweep

PINNED = {name: value for name, value in TINY.items() if name != "gcn_width"}


def study_in(folder):
    return optuna.load_study(study_name=None, storage=f"sqlite:///{folder / DATABASE_FILE}")


def test_a_killed_sweep_goes_on_without_repeating_a_trial(client, tmp_path, monkeypatch):
    rates = []

    def train(job):
        """Each trial is worse than the one before, so the later ones are pruned."""
        assert not job.corpus.split("test")
        rates.append(job.settings["learning_rate"])
        for epoch in range(job.settings["epochs"]):
            job.report(epoch, {"val_entity_f1": 1 / len(rates)})

    monkeypatch.setattr(variants, "train", train)
    sweep(letters(), {"trials": 2, "epochs": 3}, PINNED, tmp_path)
    study_in(tmp_path).ask()  # what a kill leaves behind: a trial that runs for ever
    best = sweep(letters(), {"trials": 4, "epochs": 3}, PINNED, tmp_path)
    assert sweep(letters(), {"trials": 4, "epochs": 3}, PINNED, tmp_path) == best

    assert len(set(rates)) == len(rates) == 4
    states = [trial.state.name for trial in study_in(tmp_path).trials]
    assert states == ["COMPLETE", "COMPLETE", "FAIL", "PRUNED", "PRUNED"]
    assert (best["learning_rate"], best["epochs"]) == (rates[0], TINY["epochs"])
    assert {"k", "gcn_width", "gcn_depth"} <= set(best)

    experiment = [client.get_experiment_by_name("letters").experiment_id]
    (parent,) = client.search_runs(experiment, "tags.role = 'sweep'")
    children = client.search_runs(experiment, f"tags.mlflow.parentRunId = '{parent.info.run_id}'")
    assert sorted(run.info.status for run in children) == ["FINISHED", "FINISHED", "KILLED", "KILLED"]
    assert {file.path for file in client.list_artifacts(parent.info.run_id)} == {"history.png", "importance.png"}


def test_an_edit_to_the_model_starts_a_new_sweep(client, tmp_path, monkeypatch):
    trained = []

    def train(job):
        trained.append(job)
        job.report(0, {"val_entity_f1": 0.5})

    monkeypatch.setattr(variants, "train", train)
    for code in ("old", "old", "new"):
        monkeypatch.setattr("pagegraph.lab.pipeline.sweep.paper_code_key", lambda code=code: code)
        sweep(letters(), {"trials": 1, "epochs": 1}, PINNED, tmp_path)
    assert len(trained) == 2


def test_a_pinned_setting_is_never_tuned_and_an_untuned_one_may_be(client, tmp_path, monkeypatch):
    tried = []

    def train(job):
        tried.append(job.settings)
        job.report(0, {"val_entity_f1": 1})

    monkeypatch.setattr(variants, "train", train)
    settings = {"trials": 1, "k": [2], "width": [8], "untuned": {"gcn_width": 4, "lstm_width": 4, "k": 3}}
    best = sweep(replace(letters(), name="pinned"), settings, {"k": 1, "learning_rate": 0.5}, tmp_path)
    assert tried == [best]
    assert {"k": 1, "learning_rate": 0.5, "gcn_width": 8, "lstm_width": 4}.items() <= best.items()


def test_a_sweep_needs_validation_documents(tmp_path):
    with pytest.raises(DataError, match="no validation documents"):
        sweep(replace(letters(), examples=letters().split("train")), {}, PINNED, tmp_path)
