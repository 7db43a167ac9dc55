"""Model folders in MLflow's registry, and the rule for the alias `champion`."""

import atexit
import hashlib
import shutil
import tempfile
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

import mlflow
from mlflow import MlflowClient
from mlflow.exceptions import MlflowException
from mlflow.store.artifact.utils.models import get_model_name_and_version

from pagegraph.errors import ModelError, OutputError
from pagegraph.lab.data.corpus import Corpus
from pagegraph.lab.metrics.evaluate import deciding_score, evaluate
from pagegraph.lab.tracking import store
from pagegraph.lab.tracking.artifacts import log_folder
from pagegraph.lab.tracking.runs import MAIN_SCORE, Run
from pagegraph.loading import load
from pagegraph.model import DESCRIPTION_FILE, describe
from pagegraph.permissions import widest_mode
from pagegraph.serve.export import FOLDER_IN_MODEL, save_model

CHAMPION = "champion"
MODEL_ARTIFACT = "model"  # where a run keeps its model
CONTENT_HASH_DIGITS = 16


@dataclass
class Version:
    """A registered model, with its deciding score on the validation documents."""

    number: str
    name: str
    score: float


def model_folder(uri: str) -> Path:
    """The model folder of `models:/NAME@ALIAS` or `models:/NAME/VERSION`. None of the logged code runs."""
    database = store.database_file()
    if database and not database.exists():
        raise ModelError(f"{uri} needs a registry, and there is no {database}: set MLFLOW_TRACKING_URI")
    try:
        folder = _fetch(uri)
    except (MlflowException, OSError, OutputError, TypeError) as error:
        raise ModelError(f"{uri} cannot be fetched from the registry: {error}") from error
    if not (folder / DESCRIPTION_FILE).is_file():
        raise ModelError(f"{uri} is registered, but there is no pagegraph model at {folder}")
    return folder


def _fetch(uri: str) -> Path:
    """A model on this disk is used where it lies. One on a server is downloaded, and deleted when the process ends."""
    client = store.connect()
    name, number = get_model_name_and_version(client, uri)
    source = client.get_model_version_download_uri(name, number)
    if Path(source).is_absolute():
        return Path(source, FOLDER_IN_MODEL)
    downloads = tempfile.mkdtemp(prefix="pagegraph-")
    atexit.register(shutil.rmtree, downloads, ignore_errors=True)
    return Path(mlflow.artifacts.download_artifacts(f"{source}/{FOLDER_IN_MODEL}", dst_path=downloads))


def log_model(run: Run, folder: Path) -> None:
    with tempfile.TemporaryDirectory() as exported:
        save_model(folder, Path(exported))
        log_folder(run, Path(exported), MODEL_ARTIFACT, widest_mode(folder.iterdir()))


def register(run: Run, folder: Path, name: str) -> str:
    """The folder's version number under `name`. The same content is registered once."""
    client = run.client
    content_hash = _content_hash(folder)
    _create_if_new(client, name)
    for version in client.search_model_versions(f"tag.content_hash = '{content_hash}'"):
        if version.name == name:
            return str(version.version)

    if not client.list_artifacts(run.id, MODEL_ARTIFACT):
        log_model(run, folder)
    description = describe(folder)
    logged = client.get_run(run.id)
    scores = _main_scores(logged.data.metrics)
    tags = {"model": logged.info.run_name, "variant": description.variant, "task": description.task, **scores}
    created = client.create_model_version(
        name,
        source=f"{logged.info.artifact_uri}/{MODEL_ARTIFACT}",
        run_id=run.id,
        tags=tags | {"content_hash": content_hash},
        description=_summary(logged.info.run_name, scores, description.data),
    )
    return str(created.version)


def _main_scores(metrics: Mapping[str, float]) -> dict[str, str]:
    """Those on the validation documents come first, because they choose the champion."""
    names = sorted(filter(MAIN_SCORE.fullmatch, metrics), reverse=True)
    return {name: f"{metrics[name]:.3f}" for name in names}


def _summary(model: str, scores: Mapping[str, str], data: str) -> str:
    """MLflow's list of versions shows how this begins."""
    listed = ", ".join(f"{name} {score}" for name, score in scores.items())
    return f"{model}: {listed or 'not scored'}. {data}".strip()


def _create_if_new(client: MlflowClient, name: str) -> None:
    try:
        client.create_registered_model(name)
    except MlflowException as error:
        if error.error_code != "RESOURCE_ALREADY_EXISTS":
            raise


def _content_hash(folder: Path) -> str:
    digest = hashlib.sha256()
    files = sorted(path for path in folder.rglob("*") if path.is_file())
    for file in files:
        digest.update(file.relative_to(folder).as_posix().encode())
        digest.update(hashlib.sha256(file.read_bytes()).digest())
    return digest.hexdigest()[:CONTENT_HASH_DIGITS]


def challenge(name: str, corpus: Corpus, challengers: Sequence[Version]) -> Version:
    """Give `champion` to the best challenger if it beats the holder on today's validation documents."""
    client = store.connect()
    candidates = list(challengers)
    if holder_number := client.get_registered_model(name).aliases.get(CHAMPION):
        already_scored = [version for version in challengers if version.number == str(holder_number)]
        holder = already_scored[0] if already_scored else _score_again(name, str(holder_number), corpus)
        candidates.insert(0, holder)  # `max` returns the first of equals, so the holder wins a tie.
    winner = max(candidates, key=lambda version: version.score)
    client.set_registered_model_alias(name, CHAMPION, winner.number)
    return winner


def _score_again(name: str, number: str, corpus: Corpus) -> Version:
    """An old score may be from other documents, other labels or other OCR."""
    try:
        model = load(f"models:/{name}/{number}")
        evaluation = evaluate(model, corpus, corpus.split("validation"))
    except ModelError as error:
        raise ModelError(f"to replace a champion that cannot be scored, delete its alias: {error}") from error
    return Version(number=number, name=model.description.variant, score=evaluation.scores[deciding_score(corpus)])
