"""The whole path on tiny generated corpora: `dvc repro`, the registry, and the served champion."""

import base64
import json
import shutil
from pathlib import Path

import pytest
import requests
from mlflow_pages import first_chart, mlflow_ui, open_the_comparison
from project import TOP, Project
from ruamel.yaml import YAML
from servers import listening

import pagegraph
from pagegraph.lab.pipeline.rows import read_rows

CHAMPION = "models:/pagegraph-cards@champion"


@pytest.fixture(scope="module")
def project(tmp_path_factory):
    project = Project.create(tmp_path_factory.mktemp("project"))
    project.run("mlflow", "run", ".", "--env-manager", "local")  # its main entry point is `dvc repro`
    return project


def only_run(project, corpus, name):
    store = project.store()
    (run,) = store.search_runs([store.get_experiment_by_name(corpus).experiment_id], f"run_name = '{name}'")
    return run


def test_a_second_run_does_nothing(project):
    assert "Running stage" not in project.run("dvc", "repro")


@pytest.mark.parametrize(
    ("corpus", "models", "score"),
    [("cards", ["linegraph", "graphnemr"], "val_ocr_entity_f1"), ("reports", ["outliner", "lr"], "val_toc")],
)
def test_the_champion_is_the_best_on_validation(project, corpus, models, score):
    best = max((only_run(project, corpus, name) for name in models), key=lambda run: run.data.metrics[score])
    champion = project.store().get_model_version_by_alias(f"pagegraph-{corpus}", "champion")
    assert champion.run_id == best.info.run_id
    assert best.data.metrics[score] > 0


def test_a_run_holds_what_made_it_and_how_it_did(project):
    run, store = only_run(project, "cards", "graphnemr"), project.store()
    best = json.loads((project.folder / "outputs/settings/cards/graphnemr.json").read_text())
    assert run.data.params["learning_rate"] == str(best["learning_rate"])
    assert run.data.tags["variant"] == "graphnemr"
    assert run.data.tags["data_hash"] == only_run(project, "cards", "linegraph").data.tags["data_hash"]
    assert run.data.tags["mlflow.source.git.commit"] == project.run("git", "rev-parse", "HEAD").strip()
    assert {"test_entity_f1", "test_tagging_f1", "test_ocr_entity_f1/person"} <= run.data.metrics.keys()
    assert {point.step for point in store.get_metric_history(run.info.run_id, "curves/val_entity_f1")} == {0, 1}
    assert store.list_artifacts(run.info.run_id, "worst_errors")


def test_dvc_shows_metrics_and_plots(project):
    header, *lines = project.run("dvc", "metrics", "show").strip().splitlines()
    assert header.split()[:2] == ["Path", "test_entity_f1"]
    assert len(header.split()) <= 6
    shown = {Path(line.split()[0]).stem for line in lines}
    assert shown == {"linegraph", "graphnemr", "k-1", "k-2", "outliner", "lr"}
    plots = json.loads(project.run("dvc", "plots", "show", "--json"))
    assert not plots.get("errors")
    assert {"outputs/runs/cards/linegraph.json", "outputs/plots/reports.json"} <= plots["data"].keys()


def test_a_models_parameter_reruns_no_ocr(project):
    before = project.params()["entities"]
    project.change(entities={"cards": before["cards"] | {"linegraph": {"epochs": 3}}})
    try:
        assert list(json.loads(project.run("dvc", "status", "--json"))) == ["linegraph@cards"]
    finally:
        project.change(entities=before)


def test_an_ablation_takes_the_tuned_settings_and_the_tuned_k_is_trained_once(project, monkeypatch):
    full, ablated = (only_run(project, "cards", row).data.params for row in ("graphnemr", "k-1"))
    assert {name: value for name, value in ablated.items() if value != full[name]} == {"k": "1"}
    assert full["dropout"] == "0.2"  # a default
    monkeypatch.chdir(project.folder)
    rows = read_rows("cards")
    assert (rows["k-2"].same_as, rows["k-2"].seeds) == ("graphnemr", rows["graphnemr"].seeds)


def test_mlflow_ui_leads_to_the_chart_of_the_ablations(project):
    with mlflow_ui(project.folder) as tab:
        experiment, tab = open_the_comparison(tab)
        bars = first_chart(tab, bars=3)
    assert experiment == "compare-cards"
    assert list(bars) == ["graphnemr", "k-1", "k-2"]


def test_whole_test_documents_are_scored_beside_the_bundled_model(project):
    results = json.loads((project.folder / "outputs/whole_tests/reports.json").read_text())
    assert results
    for result in results.values():
        assert list(result["scores"]) == ["outlines", "lr"]
        assert result["scores"]["outlines"]["title_f1"] > 0


def test_a_clone_gets_its_champion_from_a_remote_and_serves_it_after_a_move(project, tmp_path, monkeypatch):
    project.run("dvc", "remote", "add", "--default", "shelf", str(tmp_path / "shelf"))
    project.run("dvc", "push")
    project.run("git", "clone", "--quiet", ".", str(tmp_path / "clone"))
    for name in ("dvc.lock", ".dvc/config"):  # what a user would commit
        shutil.copyfile(project.folder / name, tmp_path / "clone" / name)
    clone = Project(tmp_path / "clone")
    clone.run("dvc", "pull")
    assert json.loads(clone.run("dvc", "status", "--json")) == {}
    clone.run("pagegraph", "stage", "restore")

    moved = Project(clone.folder.rename(tmp_path / "moved"))
    photo = next(moved.folder.glob("outputs/imported/cards/images/*test*.jpg"))
    printed = json.loads(moved.run("pagegraph", "entities", str(photo), "--model", CHAMPION, "--format", "jsonl"))
    row = {"document": base64.b64encode(photo.read_bytes()).decode(), "name": str(photo)}
    with listening(["mlflow", "models", "serve", "-m", CHAMPION, "--env-manager", "local"], moved.folder) as url:
        reply = requests.post(f"{url}/invocations", json={"dataframe_records": [row]}, timeout=120).json()
    monkeypatch.setenv("MLFLOW_TRACKING_URI", f"sqlite:///{project.folder}/mlflow.db")
    assert reply["predictions"] == [printed] == [pagegraph.load(CHAMPION)(pagegraph.read(photo)).to_dict()]
    assert printed["entities"]


def test_an_experiment_sets_what_params_leaves_to_the_default_or_the_sweep(project, tmp_path):
    copy = Project(shutil.copytree(project.folder, tmp_path / "copy", symlinks=True))
    params = YAML().load(TOP / "params.yaml")  # with its merged lists of settings, as shipped
    params["entities"]["cards"]["paper"].update(epochs=1)
    params["entities"]["cards"]["sweep"].update(trials=1, epochs=1)
    params["paper_variants"], params["ablations"] = ["graphnemr"], {}
    YAML().dump(params, copy.folder / "params.yaml")
    settings = ["-S", "entities.cards.paper.order_loss=false", "-S", "entities.cards.paper.k=0"]
    copy.run("dvc", "exp", "run", *settings, "--single-item", "sweep@cards")
    tuned = json.loads((copy.folder / "outputs/settings/cards/graphnemr.json").read_text())
    assert (tuned["order_loss"], tuned["k"]) == (False, 0)
