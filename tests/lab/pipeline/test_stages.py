"""`dvc.yaml` and its stages, without DVC."""

import json
import re
import shutil
import sys
from dataclasses import replace
from pathlib import Path
from types import SimpleNamespace

import pytest
from command_line import run
from paper_corpus import letters
from project import TOP, Project
from ruamel.yaml import YAML

from pagegraph.document import Document, Page, Title
from pagegraph.lab.data.corpus import Corpus, Example
from pagegraph.lab.models.variants import VARIANTS, Variant


def test_every_source_path_that_a_stage_watches_exists():
    text = (TOP / "dvc.yaml").read_text("utf-8")
    folders = {name: path for variable in YAML(typ="safe").load(text)["vars"] for name, path in variable.items()}
    watched = {f"{folders[name]}/{path}" for name, path in re.findall(r"\$\{(core|lab)\}/([\w/.]+)", text)}
    assert "src/pagegraph/reading" in watched
    assert [path for path in watched if not (TOP / path).exists()] == []


class Silent:
    """A model that finds nothing."""

    def __init__(self, folder, description):
        self.description = description

    def __call__(self, document):
        return replace(document, entities=[], titles=[])


def outlines():
    document = Document("report", [Page(1, 600, 800)], titles=[Title("Fees", 1, 1)])
    examples = [Example(split, split, document) for split in ("train", "validation", "test")]
    return Corpus("reports", "toc", examples=examples)


@pytest.mark.parametrize(
    ("task", "name", "corpus", "listed_under", "reported"),
    [
        ("entities", "cards", letters, "paper_variants", "| cards | all labels, F1 | 0.0 ± 0.0 |"),
        (
            "toc",
            "reports",
            outlines,
            "fintoc_classifiers",
            "| reports | Outline score | silent | 0.0 | 0.0 | champion |",
        ),
    ],
    ids=["entities", "toc"],
)
def test_a_new_variant_takes_its_module_and_one_row(store, monkeypatch, task, name, corpus, listed_under, reported):
    module = SimpleNamespace(train=lambda job: job.describe({}).save(job.out), load=Silent)
    monkeypatch.setitem(sys.modules, "pagegraph.lab.models.silent", module)
    monkeypatch.setitem(VARIANTS, "silent", Variant(task=task, module="silent"))
    # The default variant would take long to train.
    monkeypatch.setattr("pagegraph.lab.pipeline.params.Params.models", lambda params, _: getattr(params, listed_under))
    shutil.copy(TOP / "params.yaml", ".")
    project = Project(Path.cwd())
    cards = project.params()["entities"]["cards"] | {"seeds": 1}  # Other processes would not have the variant.
    project.change(entities={"cards": cards}, **{"paper_variants": [], "ablations": {}, listed_under: ["silent"]})
    for folder in ("imported", "corpora"):
        replace(corpus(), name=name).save(Path("outputs", folder, name))

    for arguments in (["train", name, "silent"], ["evaluate", name], ["register", name], ["report"]):
        result = run("stage", *arguments)
        assert result.exit_code == 0, result.output
    assert json.loads(Path(f"outputs/champions/{name}.json").read_text())["model"] == "silent"
    tables = Path("outputs/report/tables.md").read_text("utf-8")
    assert "| silent |" in tables
    assert reported in tables
    assert "Table 4" not in tables
