"""`make models`, at a tiny size, on stand-ins for the real data, in a copy of the project."""

import json
import shutil
import sys
from collections import Counter

import numpy as np
import pytest
from project import TOP, Project, finished
from sample_files import encoded, picture
from stand_ins import SROIE_SHOPS, SROIE_TEST_IDS, write_outlines, write_record_sets

import pagegraph
from pagegraph.entities.lexicon import Lexicon, entries
from pagegraph.errors import DataError, MissingDependencyError, UsageError
from pagegraph.lab.data.formats.record_sets import read_record_sets, set_of
from pagegraph.lab.pipeline.bundling.ocr import scripts_stage
from pagegraph.lab.pipeline.bundling.recipes import read_recipes
from pagegraph.lab.pipeline.bundling.targets import UNPUBLISHED, check_stage, install_stage
from pagegraph.lab.pipeline.bundling.training import receipt_examples
from pagegraph.model import BUNDLED, describe
from pagegraph.reading.ocr.networks.script_classifier import WEIGHTS

PIPELINE = "pipelines/models"
TINY_TRAINING = {"width": 16, "layers": 1, "epochs": 1, "epoch_size": 16, "batch_size": 1}


def with_stand_ins(folder):
    """The project, and its pipeline of models."""
    project = Project.create(folder / "project")
    write_record_sets(folder / "data", labels=project.folder / "labels/receipts.jsonl")
    return project, Project(project.folder / PIPELINE)


def start_make(project, *variables):
    data = project.folder.parent / "data"
    return project.start("make", "--old-file=setup", "models", f"DATA={data}", f"VENV={sys.prefix}", *variables)


def shrink(pipeline):
    params = pipeline.params()
    params["entities"]["cards"]["options"]["count"] = 10
    params["toc"]["outlines"]["outliner"] |= {"trees": 10, "generated": 0, "scans": 0, "excerpts": 0}
    for recipe in (params["new_networks"] | params["recipes"]).values():
        recipe["settings"] |= TINY_TRAINING
    # Each training pays ten seconds for its imports, so the chain has only the recipes whose models are used.
    params["recipes"]["random_70_30"]["init"] = params["recipes"]["unseen_merchant"]["init"] = "cards/first-cards"
    params["recipes"]["receipts"]["init"] = "receipts/unseen_merchant"
    params["on_scans"] |= {"documents": 1, "dpi": 100}
    params["ocr_ranges"] = {"receipts": 1, "cards": 2, "reports": 1}
    pipeline.change(**params)


def checkouts_files():
    files = [*BUNDLED.glob("*/*"), WEIGHTS, WEIGHTS.with_name("ranges.json")]
    return {file: file.stat().st_mtime_ns for file in files}


@pytest.fixture(scope="module")
def rebuilt(tmp_path_factory):
    """The pipeline, after `make models`."""
    folder = tmp_path_factory.mktemp("models")
    project, pipeline = with_stand_ins(folder)
    write_outlines(folder / "data", labels=project.folder / "labels/outlines.csv")
    shrink(pipeline)
    before = checkouts_files()
    finished(start_make(project))
    assert checkouts_files() == before
    return pipeline


@pytest.fixture
def unbuilt(tmp_path, monkeypatch):
    """Just the pipeline's settings and data, in the working folder."""
    shutil.copyfile(TOP / PIPELINE / "params.yaml", tmp_path / "params.yaml")
    write_record_sets(tmp_path / "data", labels=tmp_path / "scans.jsonl")
    monkeypatch.chdir(tmp_path)
    return Project(tmp_path)


def installed(pipeline, name):
    return pipeline.folder / "src/pagegraph/models" / name


def metrics(pipeline, name):
    return json.loads((pipeline.folder / f"outputs/scores/{name}.json").read_text())


@pytest.mark.parametrize(("name", "kind"), [("cards", "card"), ("receipts", None)])
def test_an_installed_entity_model_loads_and_answers(rebuilt, name, kind):
    model = pagegraph.load(installed(rebuilt, name))
    assert model.description.settings["width"] == TINY_TRAINING["width"]
    assert model.description.settings["kind"] == kind
    assert model.description.labels == describe(BUNDLED / name).labels
    assert model(pagegraph.read(encoded(picture()))).entities is not None


def test_the_installed_outline_model_finds_headings(rebuilt):
    model = pagegraph.load(installed(rebuilt, "outlines"))
    assert model.description.data.startswith("4 public PDFs")  # those of validation too, and none of the test
    assert any(model(pagegraph.read(file)).titles for file in (rebuilt.folder / "data/toc/train").glob("*.pdf"))


@pytest.mark.parametrize("name", ["cards", "receipts", "outlines"])
def test_an_installed_model_has_the_bundled_ones_files_and_scores(rebuilt, name):
    folder = installed(rebuilt, name)
    assert {file.name for file in folder.iterdir()} == {file.name for file in (BUNDLED / name).iterdir()}
    assert describe(folder).scores == metrics(rebuilt, name)
    assert describe(folder).scores.keys() >= describe(BUNDLED / name).scores.keys()


def test_a_receipt_needs_only_the_required_labels(rebuilt):
    description = describe(installed(rebuilt, "receipts"))
    assert set(description.labels) - set(description.settings["optional"]) == {"company", "date", "total"}


@pytest.mark.parametrize(
    ("recipe", "seen"), [("random_70_30", {"sroie/r2"}), ("unseen_merchant", {"sroie/r1"}), ("receipts", None)]
)
def test_a_held_out_model_knows_no_shop_of_its_test_receipts(rebuilt, recipe, seen):
    """A lexicon holds the words of every label that its model, or any model before it in the chain, trained on."""
    lexicon = Lexicon.load(rebuilt.folder / "outputs/models/receipts" / recipe)
    shops = {f"sroie/r{number}": shop for number, shop in enumerate(SROIE_SHOPS[:3])}
    known = {name for name, shop in shops.items() if lexicon.known.intersection(entries(shop))}
    assert known == (seen or shops.keys())


def test_each_training_is_a_run_with_its_own_seed_and_scores(rebuilt):
    store = rebuilt.store()
    runs = store.search_runs([experiment.experiment_id for experiment in store.search_experiments()])
    by_name = {run.info.run_name: run for run in runs}
    seeds = {"first-cards": "0", "random_70_30": "4", "unseen_merchant": "5", "receipts": "6", "cards": "7"}
    assert {name: by_name[name].data.params["seed"] for name in seeds} == seeds
    assert "sroie/unseen_merchant/images/field_f1" in by_name["unseen_merchant"].data.metrics
    assert "complete_f1" in by_name["outliner"].data.metrics


def test_dvc_shows_the_figures_of_the_docs(rebuilt):
    shown = rebuilt.run("dvc", "metrics", "show", "--json")
    names = ("sroie/random_70_30/images/field_f1", "generated/images/entity_f1", "text_layers/title_f1", "scans/toc")
    assert [name for name in names if name not in shown] == []


def test_the_ranges_are_measured_anew_for_the_same_layers(rebuilt):
    shipped = json.loads(WEIGHTS.with_name("ranges.json").read_text())
    measured = json.loads((rebuilt.folder / "src/pagegraph/reading/ocr/networks/ranges.json").read_text())
    assert measured.keys() == shipped.keys()
    assert measured != shipped


def test_a_second_run_would_train_nothing(rebuilt):
    changed = json.loads(rebuilt.run("dvc", "status", "--json", "--with-deps", "cards", "receipts", "outlines"))
    assert changed.keys() == {"cards", "receipts", "outlines"}  # installing is always repeated


def test_unpublished_labels_stop_make_before_any_work(tmp_path):
    project, pipeline = with_stand_ins(tmp_path)
    for path in UNPUBLISHED:
        (tmp_path / "data" / path).unlink()
    make = start_make(project)
    _, messages = make.communicate()
    assert make.returncode != 0
    (error,) = [line for line in messages.splitlines() if line.startswith("Error")]
    assert "`receipts` cannot be rebuilt" in error
    assert 'TARGETS="ocr-ranges cards outlines outlines-on-scans"' in error
    assert not (pipeline.folder / "outputs").exists()


def test_the_other_targets_need_only_published_data(unbuilt):
    for path in UNPUBLISHED:
        (unbuilt.folder / "data" / path).unlink()
    check_stage(["ocr-ranges", "ocr-scripts", "cards"])
    with pytest.raises(DataError, match="pagegraph data get prospectuses toc"):
        check_stage(["cards", "outlines"])
    with pytest.raises(UsageError, match="there is no target 'card'"):
        check_stage(["card"])


def test_only_the_bundled_recipe_trains_on_all_of_sroie(unbuilt):
    examples = read_record_sets("receipts", unbuilt.folder / "data", "scans.jsonl").examples
    recipes = read_recipes()
    tested = set.union(*SROIE_TEST_IDS.values())
    for name, recipe in recipes.recipes.items():
        if recipe.corpus == "receipts":
            chosen = receipt_examples(examples, recipe, recipes.repeats)
            left_out = {example.id for example in examples} - {example.id for example in chosen}
            assert left_out == (set() if name == "receipts" else SROIE_TEST_IDS.get(name, tested))
            draws = Counter((example.id, set_of(example)) for example in chosen if example.split == "train")
            assert all(count == recipes.repeats[set_name] for (_, set_name), count in draws.items())
            assert any(example.split == "validation" for example in chosen) == recipe.validates


@pytest.mark.parametrize(
    ("name", "change", "message"),
    [
        ("mixed", {"held_out": ["random_70_30"]}, "holds out unseen_merchant, but goes on from receipts/mixed"),
        ("random_70_30", {"init": "receipts/receipts"}, "holds out random_70_30, but goes on from receipts/receipts"),
        ("random_70_30", {"held_out": []}, "must hold it out"),
        ("mixed", {"held_out": ["random"]}, "no split of SROIE"),
        ("mixed", {"init": "generated"}, "CORPUS/RECIPE"),
    ],
)
def test_a_chain_that_would_leak_or_break_is_refused(unbuilt, name, change, message):
    recipes = unbuilt.params()["recipes"]
    recipes[name] |= change
    unbuilt.change(recipes=recipes)
    with pytest.raises(UsageError, match=message):
        check_stage(["cards"])


def test_the_classifier_of_scripts_is_fitted_and_installed(unbuilt, monkeypatch):
    sample = {"generated_lines": 8, "fonts": [], "pages": {"data/sroie/img": 1}}
    unbuilt.change(ocr_scripts=sample)
    with pytest.raises(MissingDependencyError, match="no font can draw"):
        scripts_stage()

    # The tests' fonts have few scripts.
    monkeypatch.setattr("pagegraph.lab.models.ocr_script_lines._words", lambda dice, script: [script.name])
    unbuilt.change(ocr_scripts=sample | {"fonts": ["/usr/share/fonts/truetype/liberation"]})
    scripts_stage()
    install_stage("ocr-scripts")
    with np.load(f"src/pagegraph/reading/ocr/networks/{WEIGHTS.name}") as fitted, np.load(WEIGHTS) as shipped:
        assert {name: fitted[name].shape for name in fitted} == {name: shipped[name].shape for name in shipped}
        assert all(np.isfinite(fitted[name]).all() for name in fitted)
