"""What MLflow's pages show of an experiment.

A saved view is an experiment's tag, in a format that MLflow does not document. `tests/mlflow_pages.py` opens one in a
browser, and fails if that format changes.
"""

import json
import time
from collections.abc import Sequence

from mlflow import MlflowClient

DESCRIPTION_TAG = "mlflow.note.content"  # in Markdown
COLOUR_TAG = "mlflow.runColor"
VIEW_TAG = "mlflow.sharedViewState."
VIEW_KEY = "pagegraph"
CHARTS_IN_A_ROW = 2

# In pixels.
BAR_HEIGHT = 22
CHART_FRAME_HEIGHT = 170
MIN_CHART_HEIGHT = 360


def save_chart_view(client: MlflowClient, experiment_id: str, name: str, metrics: Sequence[str], bars: int) -> str:
    """A view with a chart of each metric, for all runs and not MLflow's first ten. Returns its link."""
    section = {
        "uuid": VIEW_KEY,
        "name": name,
        "display": True,
        "isReordered": True,
        "columns": CHARTS_IN_A_ROW,
        "cardHeight": max(CHART_FRAME_HEIGHT + BAR_HEIGHT * bars, MIN_CHART_HEIGHT),
    }
    state = {
        "runsHiddenMode": "SHOW_ALL",
        "selectedColumns": [f"metrics.`{metric}`" for metric in metrics],
        "compareRunSections": [section],
        "compareRunCharts": [
            {"uuid": metric, "type": "BAR", "metricKey": metric, "metricSectionId": VIEW_KEY} for metric in metrics
        ],
    }
    view = {"name": name, "createdAt": int(time.time() * 1000), "state": json.dumps(state)}
    client.set_experiment_tag(experiment_id, VIEW_TAG + VIEW_KEY, json.dumps(view))
    return f"{runs_link(experiment_id)}&compareRunsMode=CHART&viewStateShareKey={VIEW_KEY}"


def runs_link(experiment_id: str) -> str:
    """MLflow opens an experiment on its pages for generative AI, which show no runs. This link switches it."""
    return f"#/experiments/{experiment_id}/runs?workflowType=machine_learning"


def show_first(client: MlflowClient, experiment_id: str, name: str) -> None:
    """MLflow first lists the experiment that was changed last. Renaming counts as a change, and a run does not."""
    client.rename_experiment(experiment_id, name)
