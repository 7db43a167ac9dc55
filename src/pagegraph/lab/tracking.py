"""One MLflow run around each training: parameters, curves, scores, data hash, commit and pictures."""

import hashlib
import os
import re
import sys
import tempfile
import time
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import asdict, dataclass, field, replace
from pathlib import Path
from typing import Any

import msgspec
from mlflow import MlflowClient
from mlflow.entities import Metric, Param
from mlflow.tracking.context.registry import resolve_tags
from mlflow.utils.git_utils import get_git_commit

from pagegraph.atomic import replacing
from pagegraph.lab import store, variants
from pagegraph.lab.corpus import Corpus, Example, Split
from pagegraph.lab.evaluate import Evaluation, evaluate_splits, named_scores
from pagegraph.lab.job import Hardware, Job
from pagegraph.model import describe, load

HELD_BACK: tuple[Split, ...] = ("validation", "test")


@dataclass
class Run:
    client: MlflowClient
    id: str

    def log_params(self, params: Mapping[str, Any]) -> None:
        self.client.log_batch(self.id, params=[Param(_key(name), str(value)) for name, value in params.items()])

    def log_metrics(self, figures: Mapping[str, float], step: int = 0) -> None:
        now = int(time.time() * 1000)
        self.client.log_batch(self.id, [Metric(_key(name), float(value), now, step) for name, value in figures.items()])


@dataclass
class Trained:
    run_id: str
    curves: list[dict[str, float]] = field(default_factory=list)  # each epoch's figures, with `epoch`
    evaluations: dict[str, Evaluation] = field(default_factory=dict)

    @property
    def scores(self) -> dict[str, float]:
        return named_scores(self.evaluations)


@contextmanager
def tracked_run(
    experiment: str, name: str, tags: Mapping[str, Any] | None = None, parent: str | None = None
) -> Iterator[Run]:
    """A run that ends FINISHED, FAILED, or KILLED if it is interrupted or pruned."""
    client = store.connect()
    known = {"mlflow.parentRunId": parent, "mlflow.source.git.commit": get_git_commit("."), **(tags or {})}
    all_tags = resolve_tags({key: str(value) for key, value in known.items() if value is not None})
    run = Run(client, client.create_run(store.experiment_id(client, experiment), None, all_tags, name).info.run_id)
    try:
        yield run
    except BaseException as error:
        stopped = type(error).__name__ in ("KeyboardInterrupt", "SystemExit", "TrialPruned")
        client.set_terminated(run.id, "KILLED" if stopped else "FAILED")
        raise
    client.set_terminated(run.id)


def tracked_training(
    corpus: Corpus,
    variant: str,
    settings: Mapping[str, Any],
    out: Path,
    seed: int = 0,
    *,
    name: str | None = None,
    experiment: str | None = None,
    tags: Mapping[str, Any] | None = None,
    parent: str | None = None,
    on_epoch: Callable[[int, dict[str, float]], None] | None = None,
    splits: Sequence[Split] = HELD_BACK,
    artifacts: bool = True,
    hardware: Hardware | None = None,
    checkpoints: Path | None = None,
) -> Trained:
    """Train into the folder `out`, whole or not at all, and score on `splits`.

    `on_epoch` may raise, to prune. Without `artifacts`, neither weights nor pictures go to MLflow.
    """
    seen = replace(corpus, examples=[example for example in corpus.examples if example.split != "test"])
    job = Job(seen, variant, out, settings, seed, hardware or Hardware(), checkpoints)
    if os.environ.get("LOCAL_RANK", "0") != "0":
        _assist(job)
    run_tags = {"variant": variant, "corpus": corpus.name, "data_hash": data_hash(corpus.examples), **(tags or {})}
    with tracked_run(experiment or corpus.name, name or variant, run_tags, parent) as run:
        run.log_params({**settings, "variant": variant, "seed": seed, **asdict(job.hardware)})
        trained = Trained(run.id)

        def report(epoch: int, figures: dict[str, float]) -> None:
            run.log_metrics(figures, epoch)
            trained.curves.append({"epoch": epoch, **figures})
            if on_epoch:
                on_epoch(epoch, figures)

        with replacing(out) as draft:
            draft.mkdir()
            wall, processor = time.perf_counter(), time.process_time()
            variants.train(replace(job, out=draft, report=report))
            run.log_metrics(
                {"train_seconds": time.perf_counter() - wall, "train_cpu_seconds": time.process_time() - processor}
            )
            if splits:
                trained.evaluations = evaluate_splits(load(draft), corpus, splits)
                log_evaluation(run, corpus, trained.evaluations, artifacts)
                description = describe(draft)
                description.scores |= {key: round(float(value), 4) for key, value in trained.scores.items()}
                description.save(draft)
        if artifacts:
            from pagegraph.lab.registry import log_model

            log_model(run, out)
    return trained


def log_evaluation(run: Run, corpus: Corpus, evaluations: dict[str, Evaluation], pictures: bool = True) -> None:
    """Pictures show validation documents, so that nobody tunes on the test."""
    run.log_metrics(named_scores(evaluations))
    if pictures and (shown := evaluations.get("val_ocr_") or evaluations.get("val_")):
        from pagegraph.lab.pictures import draw_worst

        with tempfile.TemporaryDirectory() as folder:
            draw_worst(corpus, shown, Path(folder))
            run.client.log_artifacts(run.id, folder, "worst_errors")


def data_hash(examples: Sequence[Example]) -> str:
    """The same for the same readings, labels and splits, wherever their files lie."""
    digest = hashlib.sha256()
    for example in examples:
        readings = [
            replace(reading, source="", original=None) for reading in (example.document, example.ocr) if reading
        ]
        digest.update(msgspec.json.encode([example.id, example.split, example.fields, readings]))
    return digest.hexdigest()[:16]


def _assist(job: Job) -> None:
    """For each further device Lightning starts this command again. Those copies train, and keep nothing."""
    with tempfile.TemporaryDirectory() as unused:
        variants.train(replace(job, out=Path(unused)))
    sys.exit()


def _key(name: str) -> str:
    """MLflow refuses most punctuation in names, and labels are whatever people typed."""
    return re.sub(r"[^\w ./-]|(?<!\w)/|/(?!\w)", lambda sign: f"_{ord(sign[0]):x}", name)[:250]
