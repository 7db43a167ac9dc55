"""`params.yaml`: what it names, and what `pagegraph stage check` says of its mistakes."""

import inspect
import shutil
from pathlib import Path

import pytest
from command_line import run
from project import TOP, Project
from ruamel.yaml import YAML

from pagegraph.lab.data.ocr import add_ocr
from pagegraph.lab.models.fintoc.regions import with_regions
from pagegraph.lab.models.graphnemr import settings as paper
from pagegraph.lab.models.linegraph import settings as linegraph
from pagegraph.lab.models.outliner import fitting as outliner
from pagegraph.lab.pipeline.folds import FoldSettings
from pagegraph.lab.pipeline.sweep import SweepSettings

SECTIONS = {
    "entities": {
        "ocr": add_ocr,
        "order": paper.OrderSettings,
        "sweep": SweepSettings,
        "paper": paper.Settings,
        "linegraph": linegraph.Settings,
    },
    "toc": {"ocr": with_regions, "folds": FoldSettings, "outliner": outliner.Settings},
}
SET_BY_THE_STAGES = {"corpus", "cache_folder", "variant", "order_scores"}


@pytest.fixture
def project(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    shutil.copy(TOP / "params.yaml", ".")
    Path("src").symlink_to(TOP / "src")
    return Project(tmp_path)


def test_each_corpus_names_every_setting_so_that_an_experiment_can_set_it(project):
    assert run("data", "add", "more", "generated:receipts").exit_code == 0
    assert Path("params.yaml").read_text().count("<<: *paper") == 2
    params = project.params()
    for task, sections in SECTIONS.items():
        for corpus in params[task].values():
            for section, schema in sections.items():
                assert inspect.signature(schema).parameters.keys() - SET_BY_THE_STAGES <= corpus[section].keys()
    assert run("stage", "check").exit_code == 0


@pytest.mark.parametrize(
    ("ablation", "section", "cause"),
    [
        ({"kk": 1}, {}, "odd on cards: Object contains unknown field `kk`"),
        ({"base": "odd"}, {}, "neither a variant nor an earlier ablation"),
        ({}, {"rows": ["k-9"]}, "row k-9 is in neither"),
        ({}, {"sweep": {"trails": 1}}, "unknown field `trails`"),
        ({}, {"sweep": {"variant": "graphie"}}, "remove `variant`"),
        ({}, {"source": "nowhere"}, "nowhere, does not exist"),
    ],
)
def test_a_mistake_is_named_before_any_work(project, ablation, section, cause):
    cards = project.params()["entities"]["cards"] | {"rows": "all"} | section
    project.change(ablations={"odd": ablation}, entities={"cards": cards})
    assert cause in run("stage", "check").stderr


def test_params_without_rows_get_one_message_that_says_what_to_add(project):
    params = project.params()
    del params["ablations"], params["entities"]["cards"]["seeds"], params["entities"]["cards"]["rows"]
    YAML(typ="safe").dump(params, Path("params.yaml"))
    (message,) = run("stage", "check").stderr.splitlines()
    assert "`ablations: {}` at the top level; `seeds: 1` and `rows: variants` under entities.cards" in message
