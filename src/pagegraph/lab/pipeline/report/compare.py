"""For `mlflow ui`: an experiment `compare-CORPUS` with a run for each row, which holds its means over the seeds."""

import json

from mlflow import MlflowClient

from pagegraph.lab.pipeline.params import read_params
from pagegraph.lab.pipeline.report.entity_results import EntityResults, entity_results
from pagegraph.lab.pipeline.report.build import finished_corpora
from pagegraph.lab.tracking import store
from pagegraph.lab.tracking.runs import tracked_run


def log_comparisons() -> None:
    client = store.connect()
    for results in reversed(entity_results(finished_corpora(read_params().entities))):
        _log_comparison(client, results)


def _log_comparison(client: MlflowClient, results: EntityResults) -> None:
    name = f"compare-{results.corpus.name}"
    experiment_id = store.experiment_id(client, name)
    for stale in client.search_runs([experiment_id], "tags.role = 'mean'"):
        client.delete_run(stale.info.run_id)
    for row in reversed(results.rows):  # MLflow lists the newest run first.
        _log_means(name, results, row)
    client.set_experiment_tag(experiment_id, "mlflow.note.content", "A description [link](#/experiments/1/runs)")
    state = {"runsHiddenMode": "SHOW_ALL", "compareRunsMode": "CHART"}
    client.set_experiment_tag(experiment_id, "mlflow.sharedViewState.all", json.dumps({"name": "All rows", "createdAt": 0, "state": json.dumps(state)}))
    client.rename_experiment(experiment_id, name)


def _log_means(experiment: str, results: EntityResults, row: str) -> None:
    tags = {"role": "mean", "corpus": results.corpus.name, "variant": results.rows[row].variant, "row": row}
    metrics = {"entity_f1": results.sample(row).estimate().mean / 100}
    with tracked_run(experiment, row, tags) as run:
        run.log_metrics(metrics)
