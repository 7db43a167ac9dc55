"""Several processes on one job: sweep workers on shared servers, and training on two devices."""

import json
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress

import optuna
import psutil
import pytest
from mlflow import MlflowClient
from paper_corpus import TINY, letters
from project import Project, finished
from servers import listening, postgres

from pagegraph.loading import load

TRIALS = 6
UNTUNED = {name: value for name, value in TINY.items() if name != "gcn_width"}


@pytest.fixture
def project(tmp_path):
    """A project whose corpus `cards` is ready to train on."""
    project = Project.create(tmp_path)
    corpus = letters()
    corpus.name = "cards"
    corpus.save(tmp_path / "outputs/corpora/cards")
    return project


def test_two_sweep_workers_share_one_study_and_one_mlflow_server(project, monkeypatch):
    with postgres("optuna", "mlflow") as database:
        sweep = {"trials": TRIALS, "epochs": 4, "width": [8, 16], "depth": [1], "storage": f"{database}/optuna"}
        project.change(entities={"cards": project.params()["entities"]["cards"] | {"sweep": sweep, "paper": UNTUNED}})
        command = ["mlflow", "server", "--backend-store-uri", f"{database}/mlflow", "--workers", "1"]
        with listening(command, project.folder, MLFLOW_SERVER_ENABLE_JOB_EXECUTION="false") as url:
            workers = [
                project.start("pagegraph", "stage", "sweep", "cards", MLFLOW_TRACKING_URI=url, LOGNAME=name)
                for name in ("one", "two")
            ]
            list(map(finished, workers))
            client = MlflowClient(url)
            runs = client.search_runs([client.get_experiment_by_name("cards").experiment_id])
            (parent,) = [run for run in runs if run.data.tags["role"] == "sweep"]
            assert "history.png" in [artifact.path for artifact in client.list_artifacts(parent.info.run_id)]
        study = optuna.load_study(study_name=None, storage=sweep["storage"])
        trials, best = study.trials, study.best_params

    children = [run for run in runs if run.data.tags.get("mlflow.parentRunId") == parent.info.run_id]
    assert TRIALS <= len(trials) <= TRIALS + 1  # each worker finishes the trial that it has begun
    assert sorted(int(run.data.tags["trial"]) for run in children) == [trial.number for trial in trials]
    assert {run.data.tags["mlflow.user"] for run in children} == {"one", "two"}
    assert len({trial.params["learning_rate"] for trial in trials}) == len(trials)
    assert best.items() <= json.loads((project.folder / "outputs/settings/cards/graphnemr.json").read_text()).items()
    assert not (project.folder / "mlflow.db").exists()


def listened_on(parent):
    """The addresses on which a process and its children listen, up to its end."""
    addresses = set()
    while parent.is_running():
        with suppress(psutil.Error):
            sockets = [each for process in (parent, *parent.children()) for each in process.net_connections("tcp")]
            addresses |= {each.laddr.ip for each in sockets if each.status == psutil.CONN_LISTEN}
        time.sleep(0.1)
    return addresses


def test_two_processes_train_one_model_in_one_run_on_loopback(project):
    project.change(hardware={"accelerator": "cpu", "devices": 2})
    training = project.start("pagegraph", "stage", "train", "cards", "linegraph")
    with ThreadPoolExecutor(1) as thread:
        addresses = thread.submit(listened_on, psutil.Process(training.pid))
        _, messages = training.communicate()
    assert training.returncode == 0, messages
    assert addresses.result() == {"127.0.0.1"}
    store = project.store()
    (run,) = store.search_runs([store.get_experiment_by_name("cards").experiment_id])
    assert (run.info.status, run.data.params["devices"]) == ("FINISHED", "2")
    assert load(project.folder / "outputs/models/cards/linegraph")(letters().examples[0].document).entities is not None


def test_seeds_train_side_by_side_and_on_two_devices_in_turn(project):
    cards = project.params()["entities"]["cards"] | {"seeds": 2, "sweep": {"trials": 0}, "paper": TINY}
    project.change(entities={"cards": cards})
    project.run("pagegraph", "stage", "sweep", "cards")
    for row, devices in (("graphnemr", 1), ("k-1", 2)):
        project.change(hardware={"accelerator": "cpu", "devices": devices})
        project.run("pagegraph", "stage", "train", "cards", row)
        seeds = json.loads((project.folder / f"outputs/rows/cards/{row}.json").read_text())["seeds"]
        assert [(seed["seed"], seed["params"]["devices"]) for seed in seeds] == [(0, devices), (1, devices)]
        assert seeds[0]["curves"] != seeds[1]["curves"]
    store = project.store()
    runs = store.search_runs([store.get_experiment_by_name("cards").experiment_id])
    assert [run.info.status for run in runs] == ["FINISHED"] * 4
