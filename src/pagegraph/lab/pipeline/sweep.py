"""An Optuna sweep of one variant, on validation data alone. Each trial is a child run in MLflow."""

import hashlib
import tempfile
import time
import warnings
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any, cast

import msgspec
import numpy as np
import optuna
from mlflow import MlflowClient
from optuna.distributions import BaseDistribution, CategoricalDistribution, FloatDistribution
from optuna.trial import TrialState
from sqlalchemy.exc import SQLAlchemyError

from pagegraph.errors import DataError, UsageError
from pagegraph.lab.data.corpus import Corpus
from pagegraph.lab.models.fit import VALIDATION_SCORE
from pagegraph.lab.models.variants import VARIANTS
from pagegraph.lab.pipeline import paper_code_key
from pagegraph.lab.settings import Natural, Positive, parse_settings
from pagegraph.lab.tracking import store
from pagegraph.lab.tracking.runs import Run, StopRun
from pagegraph.lab.tracking.training import data_hash, tracked_training

DATABASE_FILE = "optuna.db"
FINISHED_STATES = (TrialState.COMPLETE, TrialState.PRUNED)
STUDY_HASH_DIGITS = 10

MIN_RANDOM_TRIALS = 2  # The first half of the trials are drawn at random, and at least this many.
TRIALS_BEFORE_PRUNING = 2
EPOCHS_BEFORE_PRUNING = 1

HEARTBEAT_SECONDS = 60  # A trial whose worker misses its heartbeats counts as failed.
STORAGE_ATTEMPTS = 5
STORAGE_RETRY_SECONDS = 1


class SweepSettings(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    variant: str = "graphnemr"
    trials: Natural = 20  # in all, however many workers and restarts share them; with none, nothing is tuned
    epochs: Positive | None = None  # of a trial; else as many as the final training has
    storage: str | None = None  # a database URL that several workers share; else SQLite in the output folder
    k: tuple[int, ...] = (1, 2, 3)
    width: tuple[Positive, ...] = (64, 128, 256)  # of the variant's `swept_layer`: the GCN or the LSTM
    depth: tuple[Positive, ...] = (1, 2, 3)  # of the same layer
    learning_rate: tuple[float, float] = (0.001, 0.01)  # the lowest and the highest
    untuned: dict[str, Any] = {}  # settings that a variant has unless they are pinned, or its sweep tunes them

    def __post_init__(self) -> None:
        swept = [name for name, variant in VARIANTS.items() if variant.swept_layer]
        if self.variant not in swept:
            raise ValueError(f"`variant` is one of {', '.join(swept)}, not {self.variant!r}")


def sweep(
    corpus: Corpus,
    settings: Mapping[str, Any],
    pinned: Mapping[str, Any],
    out: Path,
    seed: int = 0,
    name: str | None = None,
) -> dict[str, Any]:
    """Run the trials that are still to do, and return the best settings. Those in `pinned` are not tuned."""
    plan = parse_settings(settings, SweepSettings, "the sweep")
    name = name or plan.variant  # of the runs
    base = {**plan.untuned, **pinned}
    space = {setting: values for setting, values in _search_space(plan).items() if setting not in pinned}
    if not plan.trials or not space:
        return base
    if not corpus.split("validation"):
        raise DataError(f"{corpus.name} has no validation documents to tune on")
    _quieten_optuna()

    trial_base = {**base, "epochs": plan.epochs} if plan.epochs else base
    study = _open_study(_study_name(corpus, name, space, trial_base, seed), plan, out)
    parent = _parent_run(corpus.name, study.study_name, plan.variant, name)
    if not plan.storage:  # With shared storage, an unfinished trial may be another worker's.
        _close_interrupted_trials(study, parent)

    objective = Objective(
        name=name, corpus=corpus, plan=plan, space=space, base=trial_base, seed=seed, parent_id=parent.id
    )
    # One trial at a time, since other workers' trials count too.
    while len(study.get_trials(deepcopy=False, states=FINISHED_STATES)) < plan.trials:
        study.optimize(objective, n_trials=1)
    _log_outcome(study, parent)
    return {**base, **study.best_params}


def _search_space(plan: SweepSettings) -> dict[str, BaseDistribution]:
    variant = VARIANTS[plan.variant]
    lowest_rate, highest_rate = plan.learning_rate
    space: dict[str, BaseDistribution] = {
        f"{variant.swept_layer}_width": CategoricalDistribution(plan.width),
        f"{variant.swept_layer}_depth": CategoricalDistribution(plan.depth),
        "learning_rate": FloatDistribution(lowest_rate, highest_rate, log=True),
    }
    if variant.sweeps_k:
        space["k"] = CategoricalDistribution(plan.k)
    return space


def _quieten_optuna() -> None:
    optuna.logging.set_verbosity(optuna.logging.WARNING)
    warnings.filterwarnings("ignore", category=optuna.exceptions.ExperimentalWarning)
    # Plotting the importances of a very small sweep gives this warning.
    warnings.filterwarnings("ignore", "Target and region quantiles")


@dataclass
class Objective:
    """Trains one trial, and returns its best validation score."""

    name: str
    corpus: Corpus
    plan: SweepSettings
    space: dict[str, BaseDistribution]
    base: Mapping[str, Any]
    seed: int
    parent_id: str

    def __call__(self, trial: optuna.Trial) -> float:
        trial.study.sampler = self._sampler(trial)
        settings = {**self.base, **self._suggest(trial)}
        try:
            curves = self._train(trial, settings)
        except StopRun:
            raise optuna.TrialPruned from None
        return max(metrics[VALIDATION_SCORE] for metrics in curves)

    def _sampler(self, trial: optuna.Trial) -> optuna.samplers.TPESampler:
        """Each trial has its own seed. With one for all, every restart and every worker would draw the same trials."""
        trial_seed = int(np.random.SeedSequence([self.seed, trial.number]).generate_state(1)[0])
        random_trials = max(self.plan.trials // 2, MIN_RANDOM_TRIALS)
        return optuna.samplers.TPESampler(seed=trial_seed, n_startup_trials=random_trials)

    def _suggest(self, trial: optuna.Trial) -> dict[str, Any]:
        for name, values in self.space.items():
            if isinstance(values, FloatDistribution):
                trial.suggest_float(name, values.low, values.high, log=values.log)
            elif isinstance(values, CategoricalDistribution):
                trial.suggest_categorical(name, values.choices)
        return trial.params

    def _train(self, trial: optuna.Trial, settings: Mapping[str, Any]) -> list[dict[str, float]]:
        """Each epoch's metrics. The model itself is not kept."""

        def stop_if_hopeless(epoch: int, metrics: dict[str, float]) -> None:
            trial.report(metrics[VALIDATION_SCORE], epoch)
            if trial.should_prune():
                raise StopRun

        with tempfile.TemporaryDirectory() as folder:
            result = tracked_training(
                self.corpus,
                self.plan.variant,
                settings,
                Path(folder, "model"),
                seed=self.seed,
                name=f"{self.name} trial {trial.number}",
                tags={"role": "trial", "trial": trial.number},
                parent=self.parent_id,
                on_epoch=stop_if_hopeless,
                splits=[],
                artifacts=False,
            )
        return result.curves


def _study_name(corpus: Corpus, name: str, space: Mapping[str, Any], base: Mapping[str, Any], seed: int) -> str:
    """Other data, settings or code start a new study; more trials extend the old one."""
    without_test = [example for example in corpus.examples if example.split != "test"]
    made_from = [data_hash(without_test), space, base, seed, paper_code_key()]
    inputs = msgspec.json.encode(made_from, enc_hook=repr, order="sorted")
    return f"{corpus.name}-{name}-{hashlib.sha256(inputs).hexdigest()[:STUDY_HASH_DIGITS]}"


def _open_study(name: str, plan: SweepSettings, out: Path) -> optuna.Study:
    out.mkdir(parents=True, exist_ok=True)
    return optuna.create_study(
        study_name=name,
        storage=_storage(plan.storage or f"sqlite:///{(out / DATABASE_FILE).resolve()}"),
        direction="maximize",
        pruner=optuna.pruners.MedianPruner(
            n_startup_trials=TRIALS_BEFORE_PRUNING, n_warmup_steps=EPOCHS_BEFORE_PRUNING
        ),
        load_if_exists=True,
    )


def _storage(url: str) -> optuna.storages.RDBStorage:
    """Workers that start together race to create the tables. The losers find them there a moment later."""
    for _ in range(STORAGE_ATTEMPTS):
        try:
            return optuna.storages.RDBStorage(url, heartbeat_interval=HEARTBEAT_SECONDS)
        except (SQLAlchemyError, optuna.exceptions.StorageInternalError, ImportError) as error:
            cause = str(error).splitlines()[0]
            time.sleep(STORAGE_RETRY_SECONDS)
    raise UsageError(f"the sweep's storage cannot be opened: {cause}")


def _parent_run(corpus_name: str, study_name: str, variant: str, name: str) -> Run:
    """The study's one run, which restarts and other workers join."""
    client = store.connect()
    experiment_id = store.experiment_id(client, corpus_name)
    if existing_id := _oldest_parent_id(client, experiment_id, study_name):
        return Run(client, existing_id)

    tags = {"variant": variant, "corpus": corpus_name, "role": "sweep", "sweep": study_name}
    created_id = client.create_run(experiment_id, tags=tags, run_name=f"{name} sweep").info.run_id
    oldest_id = _oldest_parent_id(client, experiment_id, study_name) or created_id
    if oldest_id != created_id:  # Another worker was quicker.
        client.delete_run(created_id)
    return Run(client, oldest_id)


def _oldest_parent_id(client: MlflowClient, experiment_id: str, study_name: str) -> str | None:
    runs = client.search_runs([experiment_id], f"tags.sweep = '{study_name}'", order_by=["start_time ASC"])
    return runs[0].info.run_id if runs else None


def _close_interrupted_trials(study: optuna.Study, parent: Run) -> None:
    for trial in study.get_trials(states=(TrialState.RUNNING,)):
        study.tell(trial.number, state=TrialState.FAIL)
    experiment_id = parent.client.get_run(parent.id).info.experiment_id
    unfinished = f"tags.mlflow.parentRunId = '{parent.id}' and attributes.status = 'RUNNING'"
    for run in parent.client.search_runs([experiment_id], unfinished):
        parent.client.set_terminated(run.info.run_id, "KILLED")


def _log_outcome(study: optuna.Study, parent: Run) -> None:
    pruned = study.get_trials(states=(TrialState.PRUNED,))
    complete = study.get_trials(states=(TrialState.COMPLETE,))
    # The best settings are logged as metrics. A parameter could not change when the study is extended.
    parent.log_metrics({f"best_{name}": value for name, value in study.best_params.items()})
    parent.log_metrics(
        {f"best_{VALIDATION_SCORE}": study.best_value, "trials_pruned": len(pruned), "trials_complete": len(complete)}
    )
    _log_plots(study, parent, with_importances=len(complete) > 1)  # One trial shows no parameter's importance.
    parent.client.set_terminated(parent.id)


def _log_plots(study: optuna.Study, parent: Run, with_importances: bool) -> None:
    from matplotlib import pyplot
    from matplotlib.figure import Figure
    from optuna.visualization.matplotlib import plot_optimization_history, plot_param_importances

    plots = {"history.png": plot_optimization_history(study, target_name=VALIDATION_SCORE)}
    if with_importances:
        plots["importance.png"] = plot_param_importances(study)
    for file_name, axes in plots.items():
        figure = cast(Figure, axes.figure)
        parent.client.log_figure(parent.id, figure, file_name, save_kwargs={"bbox_inches": "tight"})
        pyplot.close(figure)
