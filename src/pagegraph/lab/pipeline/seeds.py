"""The stage that trains and scores one row's seeds. Finished seeds wait in the cache until the last is done."""

import shutil
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

import msgspec

from pagegraph.lab.data.corpus import Corpus
from pagegraph.lab.data.readings import content_key
from pagegraph.lab.metrics.entities import document_counts
from pagegraph.lab.metrics.evaluate import Evaluation
from pagegraph.lab.models.job import Hardware
from pagegraph.lab.pipeline import OUTPUTS, paper_code_key, read_json, resume_folder, write_json
from pagegraph.lab.pipeline.data import final_corpus
from pagegraph.lab.pipeline.parallel import run_all, workers_for_equal_steps
from pagegraph.lab.pipeline.params import read_params
from pagegraph.lab.pipeline.plans import Plan, plan_rows
from pagegraph.lab.pipeline.rows import DocumentCounts, RowResult, SeedResult, save_row


@dataclass
class SeedTraining:
    name: str
    row: str
    plan: Plan
    seed: int
    hardware: Hardware
    source: Path
    folder: Path  # for the checkpoints, the model and the result

    def __str__(self) -> str:
        return f"{self.run_name} on {self.name}"

    @property
    def run_name(self) -> str:
        return f"{self.row} seed {self.seed}" if len(self.plan.seeds) > 1 else self.row

    @property
    def result_path(self) -> Path:
        return self.folder / "result.json"

    def __call__(self) -> None:
        from pagegraph.lab.tracking.training import tracked_training  # Only the workers need MLflow.

        corpus = final_corpus(self.name)
        result = tracked_training(
            corpus,
            self.plan.variant,
            self.plan.settings,
            self.folder / "model",
            seed=self.seed,
            name=self.run_name,
            tags={"role": "row", "row": self.row},
            on_epoch=self._keep_epoch,
            artifacts=False,
            hardware=self.hardware,
            checkpoints=self.folder,
            sources=[self.source],
        )
        test = result.evaluations.get("test_")
        finished = SeedResult(
            seed=self.seed,
            run_id=result.run_id,
            params=result.params,
            scores=result.scores,
            test_documents=list(_counts(corpus, test, pieces=False)),
            test_pieces=list(_counts(corpus, test, pieces=True)),
            curves=self._curves(),
        )
        write_json(self.result_path, finished)
        self._close_interrupted_runs(result.run_id)

    def _keep_epoch(self, epoch: int, metrics: dict[str, float]) -> None:
        """A resumed training reports only the epochs that were left, which may be none."""
        write_json(self.folder / f"epoch-{epoch}.json", {"epoch": epoch, **metrics})

    def _curves(self) -> list[dict[str, float]]:
        return sorted(map(read_json, self.folder.glob("epoch-*.json")), key=lambda metrics: metrics["epoch"])

    def _close_interrupted_runs(self, finished_id: str) -> None:
        """A process that is killed leaves its run running."""
        from pagegraph.lab.tracking import store

        client = store.connect()
        experiment_id = client.get_run(finished_id).info.experiment_id
        unfinished = f"attributes.run_name = '{self.run_name}' and attributes.status = 'RUNNING'"
        for run in client.search_runs([experiment_id], unfinished):
            client.set_terminated(run.info.run_id, "KILLED")


def row_stage(name: str, row: str) -> None:
    params = read_params()
    plan = plan_rows(params, name)[row]
    made_from = [*(OUTPUTS / "corpora" / name).glob("*.json*"), *(OUTPUTS / "order" / name).glob("*.json")]
    inputs = [sorted(map(content_key, made_from)), plan.variant, plan.settings, params.hardware, paper_code_key()]
    folder = resume_folder(name, row, inputs)
    source = Path(params.entities[name].source)
    trainings = [
        SeedTraining(name, row, plan, seed, hardware=params.hardware, source=source, folder=folder / str(seed))
        for seed in plan.seeds
    ]
    _train_the_unfinished(trainings, params.hardware)

    seeds = [msgspec.json.decode(training.result_path.read_bytes(), type=SeedResult) for training in trainings]
    result = RowResult(variant=plan.variant, base=plan.base, changes=plan.changes, same_as=plan.same_as, seeds=seeds)
    save_row(name, row, result)
    if row in params.paper_variants:
        _keep_first_model(name, row, trainings, seeds)
    shutil.rmtree(folder, ignore_errors=True)


def _train_the_unfinished(trainings: list[SeedTraining], hardware: Hardware) -> None:
    unfinished = [training for training in trainings if not training.result_path.exists()]
    each_takes_one_core = hardware.accelerator == "cpu" and hardware.devices == 1
    if len(trainings) > 1 and each_takes_one_core and unfinished:
        run_all(unfinished, workers=workers_for_equal_steps(len(unfinished)))
    else:
        for training in unfinished:
            training()


def _keep_first_model(name: str, row: str, trainings: list[SeedTraining], seeds: list[SeedResult]) -> None:
    """The first seed's model is the one that is registered, and whose merges the report draws."""
    from pagegraph.lab.pipeline.records import RunRecord, leave_out, model_path, save_record

    if not trainings:
        leave_out(name, row)
        return
    first = seeds[0]
    shutil.rmtree(model_path(name, row), ignore_errors=True)
    shutil.copytree(trainings[0].folder / "model", model_path(name, row))
    save_record(name, row, RunRecord(run_id=first.run_id, params=first.params, curves=first.curves))


def _counts(corpus: Corpus, test: Evaluation | None, *, pieces: bool) -> Iterator[DocumentCounts]:
    if test is None:
        return
    for example, gold, predicted in zip(test.examples, test.gold, test.predicted, strict=True):
        counts = document_counts(example, gold, predicted, corpus.types, pieces=pieces)
        yield DocumentCounts(
            id=example.id, group=example.group, matched=counts.correct, predicted=counts.predicted, gold=counts.gold
        )
