"""Ties each model of the pipeline to the MLflow run that trained it, through a file that DVC tracks."""

from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import msgspec
from mlflow import MlflowClient
from mlflow.exceptions import MlflowException

from pagegraph.lab.pipeline import OUTPUTS, write_json
from pagegraph.lab.tracking import store
from pagegraph.lab.tracking.runs import Run, tracked_run
from pagegraph.model import describe


@dataclass
class RunRecord:
    """Holds enough to make the run again in another store."""

    run_id: str
    params: dict[str, Any]
    curves: list[dict[str, float]] = field(default_factory=list)


def model_path(name: str, model: str) -> Path:
    return OUTPUTS / "models" / name / model


def _record_path(name: str, model: str) -> Path:
    return OUTPUTS / "runs" / name / f"{model}.json"


def save_record(name: str, model: str, record: RunRecord) -> None:
    write_json(_record_path(name, model), record)


def leave_out(name: str, model: str) -> None:
    """DVC wants a stage's outputs even where the corpus does not get that model."""
    model_path(name, model).mkdir(parents=True, exist_ok=True)
    write_json(_record_path(name, model), {"curves": []})


def training_run(name: str, model: str) -> Run:
    """The run that trained the model. After `dvc pull` this store may not have it, and gets a copy."""
    record = msgspec.json.decode(_record_path(name, model).read_bytes(), type=RunRecord)
    client = store.connect()
    if _is_active(client, record.run_id):
        return Run(client, record.run_id)
    copies = client.search_runs([store.experiment_id(client, name)], f"tags.copy_of = '{record.run_id}'")
    if copies:
        return Run(client, copies[0].info.run_id)
    return _copy_run(name, model, record)


def _is_active(client: MlflowClient, run_id: str) -> bool:
    """Whether the store has this run, and nobody has deleted it."""
    try:
        return bool(client.get_run(run_id).info.lifecycle_stage == "active")
    except MlflowException as error:
        if error.error_code != "RESOURCE_DOES_NOT_EXIST":
            raise
        return False


def _copy_run(name: str, model: str, record: RunRecord) -> Run:
    variant = describe(model_path(name, model)).variant
    with tracked_run(name, model, tags={"variant": variant, "corpus": name, "copy_of": record.run_id}) as run:
        run.log_params(record.params)
        for metrics in record.curves:
            run.log_metrics(metrics, step=int(metrics["epoch"]))
    return run
