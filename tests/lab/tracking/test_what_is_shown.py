"""What MLflow's pages show of a run and of a registered version."""

import shutil
import sys
from dataclasses import replace
from pathlib import Path

from mlflow import MlflowClient
from paper_corpus import letters
from PIL import Image
from project import Project, finished

from pagegraph.document import Document, Page, Title
from pagegraph.lab.data.corpus import Corpus, Example
from pagegraph.lab.metrics.evaluate import Evaluation
from pagegraph.lab.models import variants
from pagegraph.lab.tracking import pictures, registry
from pagegraph.lab.tracking.mistakes import worst_pages
from pagegraph.lab.tracking.runs import tracked_run
from pagegraph.lab.tracking.training import tracked_training
from pagegraph.loading import locate
from pagegraph.model import describe

CURVE = [0.011, 0.022, 0.013]


def test_a_runs_score_is_the_saved_models_and_its_curve_has_only_epochs(store, monkeypatch):
    def train(job):
        shutil.copytree(locate("receipts"), job.out, dirs_exist_ok=True)
        for epoch, score in enumerate(CURVE):
            job.report(epoch, {"val_entity_f1": score, "links_kept_k1": 0.9})

    monkeypatch.setattr(variants, "train", train)
    trained = tracked_training(letters(), "linegraph", {}, Path("model"), artifacts=False)
    metrics = store.get_run(trained.run_id).data.metrics
    assert metrics["val_entity_f1"] == trained.scores["val_entity_f1"] != CURVE[-1]
    assert metrics["links_kept_k1"] == 0.9
    history = store.get_metric_history(trained.run_id, "curves/val_entity_f1")
    assert sorted((point.step, point.value) for point in history) == list(enumerate(CURVE))


def test_the_main_scores_are_in_the_section_that_mlflow_charts_first(store):
    with tracked_run("shop", "model") as run:
        run.log_metrics({"train_loss": 1.0}, step=0)
        run.log_metrics({"test_entity_f1": 0.5, "test_entity_f1/Address": 0.4, "test_entity_recall": 0.3})
    in_sections = sorted(name for name in store.get_run(run.id).data.metrics if "/" in name)
    assert in_sections == ["Main/test_entity_f1", "curves/train_loss", "test_entity_f1/Address"]


def test_versions_of_one_variant_show_their_names_and_scores(store):
    for name, score in (("lr", 0.25), ("rf", 0.5)):
        folder = Path(shutil.copytree(locate("outlines"), name))
        replace(describe(folder), data=f"Reports for {name}.").save(folder)
        with tracked_run("reports", name) as run:
            run.log_metrics({"test_toc": score / 2, "val_toc": score, "val_recall": 1})
            registry.register(run, folder, "pagegraph-reports")
    first, second = (store.get_model_version("pagegraph-reports", number) for number in "12")
    assert first.description == "lr: val_toc 0.250, test_toc 0.125. Reports for lr."
    assert second.tags.items() >= {"model": "rf", "val_toc": "0.500"}.items()


def test_a_picture_is_of_a_page_that_the_model_read(tmp_path):
    pages = [Page(number=number, width=300, height=600) for number in (1, 2)]
    titles = [Title(text=text, depth=1, page=page) for text, page in (("Aims", 1), ("Costs", 1), ("Risks", 2))]
    gold = Document(source="a.pdf", pages=pages, titles=titles)
    regions = replace(gold, pages=pages[1:], titles=titles[2:])
    example = Example(id="a", split="validation", document=gold, ocr=regions)
    evaluation = Evaluation([example], [gold], predicted=[replace(regions, titles=[])], scores={})

    (worst,) = worst_pages(evaluation, "toc")
    assert [mistake.caption for mistake in worst.mistakes] == ["depth 1: Risks"]
    pictures.draw_worst(Corpus(name="reports", task="toc", examples=[example]), evaluation, tmp_path)
    width, height = Image.open(tmp_path / "1-a.jpg").size
    assert (width - pictures.LEGEND_WIDTH) / height == 300 / 600


def test_two_processes_can_start_one_store(tmp_path):
    program = """if True:
        from pagegraph.lab.tracking.runs import tracked_run
        with tracked_run("shop", "model") as run:
            for epoch in range(20):
                run.log_metrics({"train_loss": 1 / (epoch + 1)}, step=epoch)
    """
    for process in [Project(tmp_path).start(sys.executable, "-c", program) for _ in range(2)]:
        finished(process)
    client = MlflowClient(f"sqlite:///{tmp_path}/mlflow.db")
    runs = client.search_runs([client.get_experiment_by_name("shop").experiment_id])
    assert [(run.info.status, run.data.metrics) for run in runs] == [("FINISHED", {"curves/train_loss": 0.05})] * 2
    assert not list(tmp_path.glob("*.lock"))
