"""The MLflow store: `./mlflow.db`, or whatever `MLFLOW_TRACKING_URI` names."""

import logging
import os
import re
import textwrap
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from functools import cache
from pathlib import Path

import mlflow
import requests
from filelock import FileLock
from mlflow import MlflowClient
from mlflow.entities import ViewType
from mlflow.exceptions import MlflowException
from sqlalchemy import NullPool, create_engine, inspect, make_url
from sqlalchemy.exc import DBAPIError

from pagegraph.environment import environment
from pagegraph.errors import OutputError
from pagegraph.lab.tracking.views import DESCRIPTION_TAG, runs_link

ARTIFACTS_FOLDER = "mlruns"

# This tag marks the experiments whose artifacts lie beside a SQLite file, and so move with it.
BESIDE_DATABASE = "pagegraph.beside_database"

# Without this, MLflow's pages ask whether an experiment is about training models or about generative AI.
TRAINING_KIND = {"mlflow.experimentKind": "custom_model_development"}

DATABASE_SCHEMES = ("sqlite", "postgresql", "mysql", "mssql")

# For the first request to a server, unless the user has set these.
IMPATIENT = {"MLFLOW_HTTP_REQUEST_MAX_RETRIES": "1", "MLFLOW_HTTP_REQUEST_TIMEOUT": "10"}

OTHER_STORE = "To use another, set MLFLOW_TRACKING_URI, as in sqlite:///mlflow.db"
MAX_CAUSE_LENGTH = 300  # A server may answer with a whole web page.
CREDENTIALS = re.compile(r"(?<=://)[^/\s]*@")


def database_file() -> Path | None:
    """The store's SQLite file, or None for a server or another kind of database."""
    uri = mlflow.get_tracking_uri()
    if not uri.startswith("sqlite:"):
        return None
    return Path(make_url(uri).database or "").resolve()


def ui_address() -> str:
    """Where a browser finds the store: on its server, or else where a bare `mlflow ui` listens."""
    uri = mlflow.get_tracking_uri()
    return CREDENTIALS.sub("", uri).rstrip("/") if uri.startswith("http") else "http://127.0.0.1:5000"


def connect() -> MlflowClient:
    """A client of the store, whose paths are first mended if its folder has moved."""
    logging.getLogger("mlflow").setLevel(logging.WARNING)
    database = database_file()
    with explained():
        _check_reachable(mlflow.get_tracking_uri(), database)
        if database:
            _create_tables(database)
        client = MlflowClient()
        if database:
            _mend_paths(client, database)
    return client


def check_writable(experiment: str) -> None:
    """Fail now if a run of this experiment, or its model, could not be stored at the end of the work."""
    if database := database_file():
        for path in (database, database.parent, database.parent / ARTIFACTS_FOLDER):
            if path.exists() and not os.access(path, os.W_OK):
                raise _unusable(f"{path} is read-only")
    with explained():
        client = connect()
        experiment_id(client, experiment)
        client.search_registered_models(max_results=1)


@contextmanager
def explained() -> Iterator[None]:
    """Turn the store's failures into one line."""
    try:
        yield
    except MlflowException as error:
        raise _unusable(_cause(error)) from error
    except DBAPIError as error:
        raise _unusable(str(error.orig)) from error


@cache
def _check_reachable(uri: str, database: Path | None) -> None:
    """MLflow itself would retry for minutes."""
    if database and not database.exists():
        nearest = next(folder for folder in database.parents if folder.exists())
        if not nearest.is_dir() or not os.access(nearest, os.W_OK):
            raise _unusable(f"{nearest} is not a writable folder")
    elif uri.startswith(DATABASE_SCHEMES):
        inspect(create_engine(uri, poolclass=NullPool)).get_table_names()
    else:
        with environment(IMPATIENT | os.environ):
            MlflowClient().search_experiments(max_results=1)


def _create_tables(database: Path) -> None:
    """Two processes that both found no store would both create its tables, and break it. MLflow takes no lock."""
    lock = database.with_name(f"{database.name}.lock")
    if database.exists() and not lock.exists():
        return
    with FileLock(lock):
        MlflowClient().search_experiments(max_results=1)
    with suppress(OSError):  # Windows keeps a file that another process has open.
        lock.unlink()


def _cause(error: MlflowException) -> str:
    if error.error_code in ("UNAUTHENTICATED", "PERMISSION_DENIED", "CUSTOMER_UNAUTHORIZED"):
        return "it refused access; check MLFLOW_TRACKING_USERNAME and _PASSWORD, or MLFLOW_TRACKING_TOKEN"
    if isinstance(error.__context__, requests.ConnectionError | requests.Timeout):
        return "it does not answer"
    if "MLFLOW_ALLOW_FILE_STORE" in error.message:
        return "it is a file store, which MLflow no longer opens; `mlflow migrate-filestore` converts it"
    return textwrap.shorten(error.message, MAX_CAUSE_LENGTH)


def _unusable(cause: str) -> OutputError:
    message = f"the MLflow store {mlflow.get_tracking_uri()} cannot be used: {cause}. {OTHER_STORE}"
    return OutputError(CREDENTIALS.sub("", message))


def _mend_paths(client: MlflowClient, database: Path) -> None:
    for experiment in client.search_experiments(ViewType.ALL, filter_string=f"tags.`{BESIDE_DATABASE}` = 'true'"):
        recorded = Path(experiment.artifact_location)
        beside_database = database.parent / ARTIFACTS_FOLDER / recorded.name
        if recorded == beside_database:
            continue
        if recorded.exists() and not beside_database.exists():
            continue  # The database has moved alone, so its paths are still right.
        # Imported late, so that a change inside MLflow can break only a store that has moved.
        from pagegraph.lab.tracking.relocate import relocate

        relocate(database, recorded, beside_database)


def experiment_id(client: MlflowClient, name: str) -> str:
    """The experiment of this name. It is created if it is new, and restored if it was deleted."""
    experiment = client.get_experiment_by_name(name)
    if experiment is None:
        try:
            return _create_experiment(client, name)
        except MlflowException:
            # Another worker may have created it a moment ago.
            experiment = client.get_experiment_by_name(name)
            if experiment is None:
                raise
    if experiment.lifecycle_stage == "deleted":
        client.restore_experiment(experiment.experiment_id)
    return str(experiment.experiment_id)


def _create_experiment(client: MlflowClient, name: str) -> str:
    if database := database_file():
        folder = database.parent / ARTIFACTS_FOLDER / re.sub(r"[^\w-]", "-", name)
        created = client.create_experiment(name, str(folder), tags=TRAINING_KIND | {BESIDE_DATABASE: "true"})
    else:
        created = client.create_experiment(name, tags=TRAINING_KIND)
    client.set_experiment_tag(
        created, DESCRIPTION_TAG, f"Trainings on {name}. **[Show the runs]({runs_link(created)})**"
    )
    return created
