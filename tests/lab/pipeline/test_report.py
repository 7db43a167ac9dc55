"""The report and MLflow's comparison, from made-up result files."""

import re
from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest
from made_up_results import ABLATIONS, write_all_rows, write_corpus, write_folds, write_params, write_row
from mlflow_pages import first_chart, mlflow_ui, open_the_comparison
from paper_corpus import LEARNS, letters
from project import Project

from pagegraph.errors import DataError
from pagegraph.lab.models import variants
from pagegraph.lab.models.graphnemr.order import SCORES_FILE, OrderScores
from pagegraph.lab.models.job import Job
from pagegraph.lab.pipeline import OUTPUTS, write_json
from pagegraph.lab.pipeline.records import model_path
from pagegraph.lab.pipeline.report.build import build_report
from pagegraph.lab.pipeline.report.compare import log_comparisons
from pagegraph.lab.pipeline.report.intervals import Estimate, Sample, verdicts
from pagegraph.lab.tracking.runs import tracked_run


@pytest.fixture(autouse=True)
def project(store):
    write_params()


def report():
    """The lines of each table as lists of cells, by its title. The header is the first."""
    build_report(Path("report"))
    text = Path("report/tables.md").read_text("utf-8").replace("\\*", "*")
    sections = [section.split("\n") for section in re.split(r"^#+ ", text, flags=re.MULTILINE)]
    return {lines[0]: [line[2:-2].split(" | ") for line in lines if line.startswith("| ")] for lines in sections}


def cells_after(table, *start):
    (line,) = [line for line in table if line[: len(start)] == list(start)]
    return line[len(start) :]


def mean(cell):
    return float(cell.split(" ±")[0].split()[-1])


def test_all_four_tables_are_there_with_no_empty_column():
    write_all_rows("cards")
    tables = report()
    numbered = [table for title, table in tables.items() if title.startswith("Table ")]
    assert len(numbered) == 4
    assert not [cell for table in numbered for line in table for cell in line if cell in ("", "–")]
    assert cells_after(tables["Data"], "cards (generated)") == ["The cards", "1", "1", "1", "free to use"]


def test_the_language_model_and_the_dropped_duplicates_are_stated():
    project = Project(Path.cwd())
    project.change(entities={"cards": project.params()["entities"]["cards"] | {"options": {"drop_duplicates": True}}})
    write_all_rows("cards", seeds=1)
    write_json(OUTPUTS / "order/cards" / SCORES_FILE, OrderScores("tiny-bert", figures={}, pairs=[("a", "b", 0.5)]))
    tables = report()
    assert "repeat a held-out one" in tables["Data"][1][1]
    assert tables["What there is to merge"][1] == ["cards (generated)", "30.0", "100.0", "80.0", "tiny-bert"]


def test_the_papers_figure_stands_beside_its_three_labels_alone():
    write_all_rows("cards", seeds=1)
    table = report()["Table 2: complete entities"]
    assert table[0][2:5] == ["BiLSTM-CRF", "GraphIE", "GraphNEMR*"]
    assert re.fullmatch(r"90\.0 ± [56]\.\d \(88\.16\)", cells_after(table, "cards (generated)", "these three, F1")[2])
    assert re.fullmatch(r"67\.5 ± \d\.\d", cells_after(table, "cards (generated)", "all labels, F1")[2])


def test_each_ablation_stands_against_its_own_form():
    write_all_rows("cards", seeds=1)
    tables = report()
    by_k = tables["Table 3: merge candidates in each direction"]
    for form, score in (("repaired", 70), ("as written", 40)):
        assert list(map(mean, cells_after(by_k, form, "1")[:2])) == [score, -20]
        assert cells_after(by_k, form, "3")[1:] == ["base", "99.0", "88.88"]
        assert cells_after(tables["Table 4: ablations"], form, "without relative location")[1:] == [
            "+0.0 ± 0.0",
            "88.49",
        ]
    assert mean(cells_after(tables["Repairs of equations 3 and 7"], "both as written")[1]) == -30


def test_an_ablation_of_ones_own_is_shown_by_its_settings():
    write_params(ablations={"plain": {"dropout": 0}})
    write_corpus("cards")
    write_row("cards", "graphnemr", 0.9, seeds=1)
    write_row("cards", "plain", 0.8, seeds=1, changes={"dropout": 0})
    assert mean(cells_after(report()["Table 4: ablations"], "repaired", "dropout: 0")[1]) == -10


def verdict_on(form, claim):
    return cells_after(report()["The GraphNEMR paper's claims"], form, claim)[0].split(":")[0]


def test_verdicts_follow_the_scores():
    write_all_rows("cards")
    assert verdict_on("repaired", "It beats BiLSTM-CRF") == "holds"
    assert verdict_on("as written", "It beats BiLSTM-CRF") == "reversed"
    assert verdict_on("repaired", "The sentence-order loss helps") == "not shown"


@pytest.mark.parametrize(("share_right", "verdict"), [(0.9, "cannot tell"), (0.99, "holds")])
@pytest.mark.parametrize("weakness", [{"order_coverage": 0.01}, {"order_link_auc": 0.5}])
def test_a_weak_order_loss_voids_its_null_result(share_right, verdict, weakness):
    write_all_rows("cards")
    write_row("cards", "graphnemr", share_right, **weakness)
    assert verdict_on("repaired", "The sentence-order loss helps") == verdict


@pytest.mark.parametrize(("seeds", "verdict"), [(1, "one seed"), (2, "too few seeds")])
def test_few_seeds_give_no_verdict(seeds, verdict):
    write_all_rows("cards", seeds)
    assert verdict_on("repaired", "It beats GraphIE") == verdict
    assert ("Only one seed was trained on cards" in Path("report/report.html").read_text("utf-8")) == (seeds == 1)


def test_rows_with_other_seeds_are_not_compared():
    write_all_rows("cards")
    write_row("cards", "graphie", 0.5, seeds=2)
    with pytest.raises(DataError, match="differ in their seeds"):
        report()


def test_the_fintoc_claims_are_paired_by_fold():
    write_folds("reports", {"rf": [0.9, 0.5, 0.7, 0.3], "lr": [0.8, 0.42, 0.6, 0.2], "svm": [0.3, 0.7, 0.5, 0.8]})
    scores = {"recall": 0.5, "title_f1": 0.4, "parent": 0.3, "toc": 0.2}
    write_json(OUTPUTS / "whole_tests/reports.json", {"partial": {"documents": ["a"], "scores": {"rf": scores}}})
    tables = report()
    claims = [line[3].split(" ±")[0] for line in tables["The FinTOC paper's claims"][1:]]
    assert claims == ["holds: +9.5", "not shown: +2.5"]
    # The standard deviation is 25.8, the corrected error 25.8 * sqrt(1/4 + 1/3), and Student's t is 3.18.
    assert tables["FinTOC's Table 1"][-1][2:4] == ["Random forest", "60.0 ± 62.8 (87)"]
    assert tables["Whole test documents, against their authors' outlines"][1][3:] == ["50.0", "40.0", "30.0", "20.0"]
    assert "GraphNEMR" not in tables


@pytest.mark.parametrize(("score", "marks"), [(0.7, ["champion"]), (0.9, ["", "champion, from an earlier run"])])
def test_the_champion_is_marked(score, marks):
    write_corpus("cards")
    write_json(OUTPUTS / "scores/cards/graphie.json", {"val_entity_f1": 0.8, "val_ocr_entity_f1": 0.7})
    write_json(OUTPUTS / "champions/cards.json", {"model": "graphie", "val_entity_f1": score})
    assert [line[-1] for line in report()["Champions"][1:]] == marks


def test_the_page_draws_merges_and_keeps_a_documents_text_as_text():
    corpus = replace(letters(), name="cards", terms="free to use", about="<script>|")
    corpus.save(OUTPUTS / "corpora/cards")
    model_path("cards", "graphnemr").mkdir(parents=True)
    variants.train(Job(corpus, "graphnemr", model_path("cards", "graphnemr"), LEARNS))
    write_row("cards", "graphnemr", 0.9)
    assert report()["Data"][1][1] == "<script>\\|"
    page = Path("report/report.html").read_text("utf-8")
    assert '<line class="right"' in page
    assert not re.search(r'<script|src=|href="[^#]', page)


def test_intervals_cover_both_the_seeds_and_the_documents():
    """Two models that are alike: each seed is luckier or not, and each document suits one of them better."""
    generator = np.random.default_rng(0)
    seeds, documents, trials = 5, 60, 400

    def sample():
        chance = 0.5 + generator.normal(0, 0.05, (seeds, 1)) + generator.uniform(-0.3, 0.3, documents)
        return Sample.of_ratio(generator.binomial(20, chance.clip(0, 1)), np.full((seeds, documents), 20))

    differences = [(sample() - sample()).estimate() for _ in range(trials)]
    assert 0.92 <= np.mean([abs(one.mean) <= one.margin for one in differences]) <= 0.98


def test_a_lead_that_would_hold_alone_does_not_among_many():
    marginal = Estimate(mean=2.2, standard_error=1, degrees_of_freedom=100, repeats=5)
    nothing = replace(marginal, mean=0.1)
    assert verdicts({0: marginal}) == {0: "holds"}
    assert verdicts({0: marginal, **dict.fromkeys(range(1, 20), nothing)})[0] == "not shown"


def test_the_comparison_has_each_row_once_and_is_listed_first(store):
    write_all_rows("cards", seeds=1)
    log_comparisons()
    with tracked_run("later", "model"):
        log_comparisons()
    first, *_ = store.search_experiments(order_by=["last_update_time DESC"])
    runs = {run.info.run_name: run.data.metrics for run in store.search_runs([first.experiment_id])}
    assert first.name == "compare-cards"
    assert len(store.search_runs([first.experiment_id])) == len(runs) == 3 + len(ABLATIONS)
    assert list(runs)[:3] == ["graphie", "bilstm_crf", "graphnemr"]
    assert runs["as-written-k-1"].items() >= {"entity_f1": 40, "change_from_base": -20}.items()


def test_the_chart_has_a_bar_for_each_of_more_than_ten_rows():
    write_all_rows("cards", seeds=1)
    log_comparisons()
    with mlflow_ui(Path.cwd()) as tab:
        _, tab = open_the_comparison(tab)
        bars = first_chart(tab, bars=3 + len(ABLATIONS))
    assert bars.items() >= {"graphnemr": 90, "k-1": 70, "as-written": 60, "as-written-k-1": 40}.items()
