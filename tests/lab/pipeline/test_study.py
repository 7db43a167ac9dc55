"""`make study`: the top's stages, as a DVC project of their own in `pipelines/study`."""

import json
import sys

import pytest
from project import TOP, Project

from pagegraph.lab.pipeline.params import read_params
from pagegraph.lab.pipeline.rows import read_rows

STUDY = "pipelines/study"


@pytest.fixture
def project(tmp_path):
    return Project.create(tmp_path / "project")


def test_the_study_has_the_tops_stages_and_the_top_does_not_see_them(project):
    stages = Project(project.folder / STUDY).run("dvc", "stage", "list", "--name-only").split()
    assert {"sweep@cord", "paper@cord-graphie", "ablation@cord-k-1", "folds@outlines", "report"} <= set(stages)
    assert "cord" not in project.run("dvc", "stage", "list", "--all", "--name-only")


def test_each_ablation_of_the_study_changes_one_setting_of_its_base(monkeypatch):
    monkeypatch.chdir(TOP / STUDY)
    params = read_params()
    ablations = [row for row in params.ablations if params.tuned_row(row) != row]
    assert ablations
    for row in ablations:
        assert len(params.changes(row).items() - params.changes(params.base_of(row)).items()) == 1


def test_the_study_runs_as_one_command_on_a_few_real_documents(project, real_data, monkeypatch):
    study = Project(project.folder / STUDY)
    params = study.params()
    cord, outlines = params["entities"]["cord"], params["toc"]["outlines"]
    cord |= {"seeds": 2, "rows": ["graphnemr", "k-1"], "order": {"pairs": 0}, "sweep": {"trials": 0}}
    cord["options"] = cord["options"] | {"max_documents": 6}
    cord["paper"] = cord["paper"] | {"epochs": 1, "lstm_width": 16, "gcn_width": 16}
    outlines |= {"ocr": {"max_pages": 1}, "folds": {"folds": 2, "repeats": 1}}
    outlines["options"]["max_documents"] = 4
    study.change(
        paper_variants=["graphnemr"],
        ablations={"k-1": {"k": 1}},
        fintoc_classifiers=["lr"],
        entities={"cord": cord},
        toc={"outlines": outlines},
    )
    (project.folder / "docs").mkdir()

    project.run("make", "--old-file=setup", "study", f"DATA={real_data}", f"VENV={sys.prefix}")
    assert "Table 3" in (project.folder / "docs/study-tables.md").read_text("utf-8")
    assert json.loads(study.run("dvc", "status", "--json")) == {}
    assert not (project.folder / "outputs").exists()
    monkeypatch.chdir(study.folder)
    assert {row: len(result.seeds) for row, result in read_rows("cord").items()} == {"graphnemr": 2, "k-1": 2}
