"""The GraphNEMR paper's Tables 1 and 2, and ours on what the models were given."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple, get_args

from pagegraph.lab.models.variants import VARIANTS
from pagegraph.lab.pipeline import OUTPUTS, read_json
from pagegraph.lab.pipeline.report import published
from pagegraph.lab.pipeline.report.entity_results import AS_WRITTEN, GRAPHNEMR, REPAIRED, EntityResults, Measure, Ratio
from pagegraph.lab.pipeline.report.table import NO_VALUE, Table, score_cell, share_cell, table

PAPER_TABLES = {"tagging": published.TAGGING, "entity": published.ENTITIES}
BASELINES = {"bilstm_crf": "BiLSTM-CRF", "graphie": "GraphIE"}
STARRED = "GraphNEMR*"
# The name of each figure that a training reports, and its column's heading.
MERGING_FIGURES = {
    "links_skipping": "Links that skip",
    "entities_broken": "Entities broken",
    "order_coverage": "Order coverage",
    "order_head_accuracy": "Order accuracy",
    "order_link_auc": "Order AUC",
}


class Line(NamedTuple):
    """One line of Table 1 or 2."""

    text: str
    labels: tuple[str, ...]  # empty for all labels
    ratio: Ratio = "F1"
    in_paper: str | None = None


def models_table(corpora: Sequence[EntityResults], measure: Measure) -> Table:
    headings = list(dict.fromkeys(heading for results in corpora for heading in _models(results)))
    rows = []
    for results in corpora:
        models = _models(results)
        for line in _lines(results):
            paper = (
                published.by_model(PAPER_TABLES[measure], results.corpus.name, line.in_paper) if line.in_paper else {}
            )
            cells = [results.title, line.text]
            for heading in headings:
                row = models.get(heading)
                score = results.sample(row, measure, line.ratio, line.labels).estimate() if row else None
                cells.append(score_cell(score, paper.get(heading)))
            rows.append(cells)
    return table(measure, ["Corpus", "Score", *headings], rows)


def _models(results: EntityResults) -> dict[str, str | None]:
    """The row under each heading. A variant that the paper lacks goes by its own name."""
    others = [name for name, row in results.rows.items() if row.variant not in (*BASELINES, GRAPHNEMR)]
    return {
        **{heading: name if name in results.rows else None for name, heading in BASELINES.items()},
        STARRED: results.graphnemr(REPAIRED, order_loss=False),
        "GraphNEMR": results.graphnemr(REPAIRED),
        "GraphNEMR as written": results.graphnemr(AS_WRITTEN),
        **{name: name for name in others},
    }


def _lines(results: EntityResults) -> Iterator[Line]:
    three = results.paper_labels
    if not three:
        yield from (Line(f"all labels, {ratio}", (), ratio) for ratio in get_args(Ratio))
        return
    yield from (Line(f"{label}, F1", (label,), in_paper=label) for label in three)
    yield from (Line(f"these three, {ratio}", three, ratio, in_paper=ratio) for ratio in get_args(Ratio))
    yield Line("all labels, F1", ())


def merging_table(corpora: Sequence[EntityResults]) -> Table:
    rows = []
    for results in corpora:
        figures = [results.figure(results.graphnemr(REPAIRED), name) for name in MERGING_FIGURES]
        if any(figure is not None for figure in figures):
            rows.append([results.title, *map(share_cell, figures), _order_encoder(results.corpus.name)])
    return table("merging", ["Corpus", *MERGING_FIGURES.values(), "Language model"], rows)


def _order_encoder(name: str) -> str:
    """With no pairs to score, none was loaded."""
    file = OUTPUTS / "order" / name / "order-scores.json"
    scores = read_json(file) if file.exists() else {}
    return scores["encoder"] if scores.get("pairs") else NO_VALUE


def settings_table(corpora: Sequence[EntityResults]) -> Table:
    rows = [
        [results.title, heading, str(results.seeds), *_settings_cells(results, row)]
        for results in corpora
        for heading, row in _models(results).items()
        if row and heading != STARRED
    ]
    header = ["Corpus", "Model", "Seeds", "Epochs", "Learning rate", "Embedding", "LSTM", "GCN", "k"]
    return table("settings", header, rows)


def _settings_cells(results: EntityResults, row: str) -> list[str]:
    variant = VARIANTS[results.rows[row].variant]
    settings = results.settings(row)

    def cell(template: str) -> str:
        try:
            return template.format(**settings)
        except KeyError:  # A variant that the paper lacks has settings of its own.
            return NO_VALUE

    return [
        cell("{epochs}"),
        cell("{learning_rate:.4f}"),
        cell("{embedding_width}"),
        cell("{lstm_depth} × {lstm_width}"),
        cell("{gcn_depth} × {gcn_width}") if variant.swept_layer == "gcn" else NO_VALUE,
        cell("{k}") if variant.sweeps_k else NO_VALUE,
    ]
