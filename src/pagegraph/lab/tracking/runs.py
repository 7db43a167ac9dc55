"""An MLflow run: how it starts and ends, and what is logged to it."""

import re
import time
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Any

from mlflow import MlflowClient
from mlflow.entities import Metric, Param
from mlflow.tracking.context.registry import resolve_tags
from mlflow.utils.git_utils import get_git_commit

from pagegraph.lab.tracking import store

# MLflow's rules for the name of a metric or a parameter. It must also be safe as a path.
MAX_NAME_LENGTH = 250
REFUSED_IN_NAMES = re.compile(
    r"""
    [^\w\ ./-]   # punctuation other than these
    | (?<!\w)/   # a slash that follows no letter or digit
    | /(?!\w)    # or that precedes none
    """,
    re.VERBOSE,
)

# MLflow charts a metric in a section that is named by what precedes its slash. It sorts the sections by name, capitals
# first, and puts the metrics that have no slash last. So the main scores are logged again, in the first section.
MAIN_SECTION = "Main"
MAIN_SCORE = re.compile(r"(val|test)_(ocr_)?(entity_f1|field_f1|title_f1|toc)")
# MLflow gives a metric the value of its last step. A curve has a name of its own, because the saved model is that of
# the best epoch.
CURVES_SECTION = "curves"
CURVE = re.compile(r"val_.*|.*loss.*")


class StopRun(Exception):
    """Raise this to end a run on purpose, as a sweep does when it prunes a trial."""


@dataclass
class Run:
    client: MlflowClient
    id: str

    def log_params(self, params: Mapping[str, Any]) -> None:
        batch = [Param(key=_valid_name(name), value=str(value)) for name, value in params.items()]
        self.client.log_batch(self.id, params=batch)

    def log_metrics(self, metrics: Mapping[str, float], step: int | None = None) -> None:
        """With a `step`, these are one epoch's figures. Without, they are final."""
        if step is None:
            main_scores = {f"{MAIN_SECTION}/{name}": metrics[name] for name in metrics if MAIN_SCORE.fullmatch(name)}
            self._log(main_scores | dict(metrics), step=0)
        else:
            self._log({_name_in_epoch(name): value for name, value in metrics.items()}, step)

    def _log(self, metrics: Mapping[str, float], step: int) -> None:
        milliseconds = int(time.time() * 1000)
        batch = [
            Metric(key=_valid_name(name), value=float(value), timestamp=milliseconds, step=step)
            for name, value in metrics.items()
        ]
        self.client.log_batch(self.id, metrics=batch)


@contextmanager
def tracked_run(
    experiment: str, name: str, tags: Mapping[str, Any] | None = None, parent: str | None = None
) -> Iterator[Run]:
    """A run that ends FINISHED, FAILED, or KILLED if it is interrupted or stopped. `parent` is a run's id."""
    with store.explained():
        run = _start_run(experiment, name, tags or {}, parent)
    try:
        yield run
    except (KeyboardInterrupt, SystemExit, StopRun):
        run.client.set_terminated(run.id, "KILLED")
        raise
    except BaseException:
        run.client.set_terminated(run.id, "FAILED")
        raise
    run.client.set_terminated(run.id, "FINISHED")


def _start_run(experiment: str, name: str, tags: Mapping[str, Any], parent: str | None) -> Run:
    client = store.connect()
    own_tags = {"mlflow.parentRunId": parent, "mlflow.source.git.commit": get_git_commit("."), **tags}
    # MLflow adds the tags of its own, such as the user and the program.
    all_tags = resolve_tags({key: str(value) for key, value in own_tags.items() if value is not None})
    created = client.create_run(store.experiment_id(client, experiment), tags=all_tags, run_name=name)
    return Run(client, created.info.run_id)


def _name_in_epoch(name: str) -> str:
    """An epoch also reports figures that never change, such as the share of links that the mask keeps."""
    return f"{CURVES_SECTION}/{name}" if CURVE.fullmatch(name) else name


def _valid_name(name: str) -> str:
    """Metrics are named after labels, which can hold any sign. A refused one becomes its code: `@` is `_40`."""
    escaped = REFUSED_IN_NAMES.sub(lambda sign: f"_{ord(sign.group()):x}", name)
    return escaped[:MAX_NAME_LENGTH]
