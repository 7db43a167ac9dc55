"""For `mlflow ui`: an experiment `compare-CORPUS` with a run for each row, which holds its means over the seeds."""

from itertools import cycle

from matplotlib import colormaps
from matplotlib.colors import to_hex
from mlflow import MlflowClient

from pagegraph.lab.pipeline.params import read_params
from pagegraph.lab.pipeline.report.build import finished_corpora
from pagegraph.lab.pipeline.report.entity_results import FORMS, GRAPHNEMR, EntityResults, entity_results
from pagegraph.lab.pipeline.report.table import WORDING
from pagegraph.lab.tracking import store
from pagegraph.lab.tracking.runs import tracked_run
from pagegraph.lab.tracking.views import COLOUR_TAG, DESCRIPTION_TAG, save_chart_view, show_first

CHARTED_METRICS = ("entity_f1", "change_from_base", "tagging_f1", "change_margin")
# MLflow writes no names beside its bars, so each row needs a colour of its own. The two base rows are the darkest.
BASE_COLOUR = "#1c2330"
PALETTE = [to_hex(colormaps["tab20"](index)) for index in (*range(0, 20, 2), *range(1, 20, 2))]


def log_comparisons() -> list[str]:
    """Returns the link to each corpus's chart. MLflow lists the experiments in that same order."""
    client = store.connect()
    corpora = entity_results(finished_corpora(read_params().entities))
    return [_log_comparison(client, results) for results in reversed(corpora)][::-1]


def _log_comparison(client: MlflowClient, results: EntityResults) -> str:
    name = f"compare-{results.corpus.name}"
    experiment_id = store.experiment_id(client, name)
    for stale in client.search_runs([experiment_id], "tags.role = 'mean'"):
        client.delete_run(stale.info.run_id)
    rows = _chart_order(results)
    for row, colour in reversed(list(zip(rows, cycle(PALETTE)))):  # MLflow lists the newest run first.
        _log_means(name, results, row, colour)

    link = save_chart_view(client, experiment_id, "Variants and ablations", CHARTED_METRICS, bars=len(rows))
    description = WORDING["comparison"].format(
        link=link,
        corpus=results.title,
        labels=", ".join(results.paper_labels) or "all labels",
        seeds="one seed" if results.seeds == 1 else f"{results.seeds} seeds",
    )
    client.set_experiment_tag(experiment_id, DESCRIPTION_TAG, description)
    show_first(client, experiment_id, name)
    return link


def _chart_order(results: EntityResults) -> list[str]:
    """The baselines, then each form of GraphNEMR above its ablations."""
    of_forms = []
    for base in filter(None, map(results.graphnemr, FORMS)):
        of_forms += [base, *(row for row in results.rows if results.base(row) == base)]
    return [row for row in results.rows if row not in of_forms] + of_forms


def _log_means(experiment: str, results: EntityResults, row: str, colour: str) -> None:
    """In points, as in the report."""
    entity, tagging = results.sample(row).estimate(), results.sample(row, "tagging").estimate()
    metrics = {"entity_f1": entity.mean, "entity_f1_margin": entity.margin, "tagging_f1": tagging.mean}
    if base := results.base(row):
        change = (results.sample(row) - results.sample(base)).estimate()
        metrics |= {"change_from_base": change.mean, "change_margin": change.margin}
    elif results.rows[row].variant == GRAPHNEMR:
        colour = BASE_COLOUR
    tags = {"role": "mean", "corpus": results.corpus.name, "variant": results.rows[row].variant, "row": row}
    shared_settings = {name: value for name, value in results.settings(row).items() if name != "seed"}
    with tracked_run(experiment, row, tags | {COLOUR_TAG: colour}) as run:
        run.log_params(shared_settings | {"seeds": results.seeds})
        run.log_metrics({name: round(value, 1) for name, value in metrics.items()})
