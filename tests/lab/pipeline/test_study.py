import re

import pytest
from click.testing import CliRunner
from pagegraph.lab.pipeline.study import run
from pagegraph.lab.pipeline.study.plan import PLAN_FILE, read_plan
from pagegraph.lab.pipeline.study.steps import StudyCorpus
from paper_corpus import LEARNS, letters

from pagegraph.cli import main
from pagegraph.lab.data import prepare
from pagegraph.lab.models.graphnemr import order
from pagegraph.lab.models.graphnemr.settings import OrderSettings, Settings
from pagegraph.lab.pipeline.report.build import build_report
from pagegraph.lab.pipeline.report.claims import Sample, verdict
from pagegraph.lab.pipeline.rows import ROWS
from pagegraph.lab.pipeline.sweep import SweepSettings
from pagegraph.lab.settings import parse_settings
from pagegraph.lab.tracking.runs import tracked_run

PLAN = f"""
settings: {{{", ".join(f"{name}: {value}" for name, value in LEARNS.items())}}}
sweep: {{trials: 1, epochs: 1, k: [2], width: [16], depth: [1], learning_rate: [0.03, 0.031]}}
corpora:
  letters: {{path: letters, seeds: 1}}
"""


class InProcess:
    """Stands in for the worker processes, each of which would take seconds to import torch."""

    def __init__(self, *settings):
        pass

    def __enter__(self):
        return self

    def __exit__(self, *exception):
        pass

    def map(self, function, items):
        return ((item, function(item)) for item in items)


def test_the_study_runs_every_row_once_and_reports_it(client, tmp_path, monkeypatch):
    corpus = letters()
    corpus.examples[-3].document.pages[0].segments[0].text += " <script>"
    monkeypatch.setattr(run, "Workers", InProcess)
    monkeypatch.setattr(prepare, "import_corpus", lambda *arguments: corpus)
    monkeypatch.setattr(order, "score", lambda *arguments: order.OrderScores("none", {}, []))
    (tmp_path / "plan.yaml").write_text(PLAN)

    def study():
        arguments = ["study", "run", tmp_path, "--plan", tmp_path / "plan.yaml", "--out", tmp_path]
        result = CliRunner().invoke(main, list(map(str, arguments)), catch_exceptions=False)
        assert result.exit_code == 0, result.output
        runs = client.search_runs([client.get_experiment_by_name("study-letters").experiment_id])
        assert len(runs) == 4
        return {run.data.tags["row"]: run for run in runs}

    first = study()
    assert first["graphnemr"].data.params["k"] == "2"
    client.update_run(first["graphie"].info.run_id, status="RUNNING")  # as a kill leaves it
    second = study()
    assert [row for row in first if first[row].info.run_id != second[row].info.run_id] == ["graphie"]
    assert first["graphie"].data.metrics["train_loss"] == second["graphie"].data.metrics["train_loss"]

    scores = [second[row].data.metrics["test_entity_f1"] for row in ("bilstm_crf", "graphie", "no-order-loss")]
    line = "| letters | all labels, F1 | " + " | ".join(f"{100 * score:.1f}" for score in scores)
    assert line in (tmp_path / "report/tables.md").read_text("utf-8").split("Table 2")[1]
    page = (tmp_path / "report/report.html").read_text("utf-8")
    assert '<line class="right"' in page
    assert "&lt;script&gt;" in page
    assert not re.search(r"<script|src=|href=", page)
    assert len(client.search_runs([client.get_experiment_by_name("compare-letters").experiment_id])) == 4


def test_the_report_shows_spread_the_papers_figures_and_verdicts(client, tmp_path):
    scores = {"graphnemr": [0.9, 0.91, 0.92], "k-1": [0.5, 0.51, 0.52], "k-unlimited": [0.89, 0.9, 0.93]}
    for row, values in scores.items():
        for value in values:
            with tracked_run("study-cards", row, {"role": "study", "corpus": "cards", "row": row}) as tracked:
                tracked.log_params({"k": 3} | ROWS[row].overrides)
                tracked.log_metrics({"test_entity_f1": value})
    for classifier, value in (("rf", 0.6), ("lr", 0.8)):
        tags = {"study": "fintoc-folds", "corpus": "pdfs", "language": "en", "morphology": "false"}
        with tracked_run("pdfs", classifier, tags | {"classifier": classifier}) as tracked:
            tracked.log_params({"folds": 10})
            tracked.log_metrics({"title_f1": value, "title_f1_std": 0.05, "toc": 0.3, "toc_std": 0.1})
    build_report(tmp_path)
    tables = (tmp_path / "tables.md").read_text("utf-8")
    assert "| 3 | 91.0 ± 1.0 | – | 88.88 |" in tables
    assert "| k = 3 beats k = 1 | holds (+40.0) |" in tables
    assert "| k = 3 beats unlimited k | within noise (+0.3) |" in tables
    assert "| pdfs | English | Random forest | 60.0 ± 5.0 (73) | 30.0 ± 10.0 (36) |" in tables
    assert "logistic regression | pdfs | English | reversed (-20.0) | within noise (+0.0) |" in tables


@pytest.mark.filterwarnings("ignore::RuntimeWarning")
def test_no_verdict_without_evidence():
    assert verdict(Sample.of([90]), Sample.of([10])).startswith("one seed")
    assert verdict(Sample.of([90, 90]), Sample.of([90, 90])).startswith("within noise")


def test_the_shipped_plan_is_valid_and_trains_no_model_twice(tmp_path):
    plan = read_plan(PLAN_FILE)
    for dataset in plan.corpora.values():
        parse_settings(dataset.sweep, SweepSettings, "sweep")
        parse_settings(dataset.order, OrderSettings, "order")
    cord = StudyCorpus("cord", plan.corpora["cord"], tmp_path)
    tuned = {("cord", row.variant): cord.settings | {"k": 2} for row in ROWS.values()}
    rows = [(ROWS[training.row], training) for training in run._trainings([cord], tuned)]
    models = {(row.variant, parse_settings(t.tuned | row.overrides, Settings, t.row), t.seed) for row, t in rows}
    assert len(models) == len(rows) == 3 * (len(ROWS) - 1)


def test_an_unknown_corpus_is_named(tmp_path):
    result = CliRunner().invoke(main, ["study", "run", str(tmp_path), "--corpus", "crod"])
    assert result.exit_code == 2
    assert "no corpus crod" in result.output
