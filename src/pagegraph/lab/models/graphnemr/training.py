"""Trains a variant's network on every reading of the training documents."""

from collections.abc import Callable
from dataclasses import replace
from pathlib import Path

import lightning
import msgspec
import numpy as np
import torch
from torch.utils.data import DataLoader, RandomSampler

from pagegraph.document import Entity
from pagegraph.errors import DataError, UsageError
from pagegraph.lab.data.corpus import Example
from pagegraph.lab.metrics.entities import score
from pagegraph.lab.models.fit import fit
from pagegraph.lab.models.graphnemr.extractor import Extractor
from pagegraph.lab.models.graphnemr.layout import cached_layout
from pagegraph.lab.models.graphnemr.link_figures import broken_by_reading_order
from pagegraph.lab.models.graphnemr.networks import Tagger
from pagegraph.lab.models.graphnemr.settings import Settings
from pagegraph.lab.models.graphnemr.vectors import file_vectors, trained_vectors
from pagegraph.lab.models.graphnemr.vocabulary import build_vocabulary
from pagegraph.lab.models.graphnemr.windows import Arrays, LabelledWindow, Window, labelled_windows, page_windows
from pagegraph.lab.models.job import Hardware, Job

VALIDATION_BATCH_SIZE = 32  # windows


class Training:
    """A job's settings and training windows, which a variant may look at before it calls `run`."""

    def __init__(self, job: Job) -> None:
        self.job = job
        self.settings = job.parse(Settings)
        _check_precision(job.hardware)
        self.examples = job.corpus.split("train")
        self.labelled = labelled_windows(job.corpus)
        if not any(labelled.entities for labelled in self.labelled):
            raise DataError(f"{job.corpus.name} has no training document with an entity on its page")

    def run(
        self,
        network_class: type[Tagger],
        more_targets: Callable[[LabelledWindow], Arrays] | None = None,
        figures: dict[str, float] | None = None,
    ) -> None:
        """Write a model to the job's folder.

        `more_targets` makes the arrays that the network's losses need beside "tags". Each epoch reports the `figures`.
        """
        job = self.job
        constant_figures = broken_by_reading_order(self.labelled) | (figures or {})
        extractor = self._untrained(network_class)
        for labelled in self.labelled:
            window = extractor.with_inputs(labelled.window, cached_layout)
            window.arrays["tags"] = window.gold_tags(labelled.entities, job.corpus.labels)
            if more_targets:
                window.arrays |= more_targets(labelled)

        windows = [labelled.window for labelled in self.labelled]
        shuffler = torch.Generator()
        batches: DataLoader = DataLoader(
            windows,  # type: ignore[arg-type]
            batch_size=self.settings.batch_size,
            sampler=RandomSampler(windows, generator=shuffler),
            collate_fn=extractor.network.collate,
            generator=torch.Generator(),  # or the loader would draw from the generator of the dropout
        )
        validation = Validation(extractor, job.corpus.split("validation"))
        should_save = fit(
            extractor.network,
            batches,
            epochs=self.settings.epochs,
            validate=lambda: constant_figures | validation.figures(),
            job=job,
            more_callbacks=[Reseed(job.seed, shuffler)],
        )
        if should_save:
            extractor.save(job.out)

    def _untrained(self, network_class: type[Tagger]) -> Extractor:
        """A network with random weights, but for its embeddings."""
        settings, seed = self.settings, self.job.seed
        vocabulary = build_vocabulary(map(_segment_texts, self.examples))
        if settings.vectors:
            vocabulary, table = file_vectors(vocabulary, Path(settings.vectors), settings.embedding_width, seed)
        else:
            pages = [labelled.window.texts for labelled in self.labelled]
            table = trained_vectors(vocabulary, pages, settings.embedding_width, seed)
        torch.manual_seed(seed)
        stored = msgspec.structs.replace(settings, vectors=None, order_scores=None)  # A model names no local file.
        extractor = Extractor(network_class, self.job.describe(msgspec.to_builtins(stored)), vocabulary)
        extractor.network.text.table.weight.data[: len(vocabulary)] = torch.from_numpy(table)
        return extractor


def _check_precision(hardware: Hardware) -> None:
    """PyTorch's LSTM fails with an obscure message in bf16 on an x86 processor without AVX-512."""
    capabilities = torch.cpu.get_capabilities()
    lacks_bf16 = capabilities.get("avx2") and not capabilities.get("avx512_f")
    if hardware.accelerator == "cpu" and hardware.precision.startswith("bf16") and lacks_bf16:
        raise UsageError("this processor cannot run an LSTM in bf16: set `precision` to 32-true")


def _segment_texts(example: Example) -> list[str]:
    return [segment.text for reading in example.readings for page in reading.pages for segment in page.segments]


class Reseed(lightning.Callback):
    """Draws each epoch's order and dropout from its own seed, so a resumed run ends where a whole one does."""

    def __init__(self, seed: int, shuffler: torch.Generator) -> None:
        self.seed = seed
        self.shuffler = shuffler

    def on_train_epoch_start(self, trainer: lightning.Trainer, module: lightning.LightningModule) -> None:
        seeds = np.random.SeedSequence([self.seed, trainer.current_epoch])
        shuffle_seed, dropout_seed = seeds.generate_state(2).tolist()
        self.shuffler.manual_seed(shuffle_seed)
        torch.manual_seed(dropout_seed + trainer.global_rank)


class Validation:
    """Scores the network as it stands, on every reading of the validation documents."""

    def __init__(self, extractor: Extractor, examples: list[Example]) -> None:
        self.extractor = extractor
        self.gold = [reading for example in examples for reading in example.readings]
        self.examples = [example for example in examples for _ in example.readings]  # that of each reading
        self.windows: list[Window] = []
        self.reading_of: list[int] = []  # for each window, an index into `gold`
        for index, reading in enumerate(self.gold):
            for window in page_windows(reading):
                self.windows.append(extractor.with_inputs(window, cached_layout))
                self.reading_of.append(index)

    def figures(self) -> dict[str, float]:
        if not self.gold:
            return {}
        by_window = []
        for start in range(0, len(self.windows), VALIDATION_BATCH_SIZE):
            by_window += self.extractor.predict(self.windows[start : start + VALIDATION_BATCH_SIZE])
        by_reading: list[list[Entity]] = [[] for _ in self.gold]
        for index, entities in zip(self.reading_of, by_window, strict=True):
            by_reading[index] += entities
        predicted = [replace(gold, entities=entities) for gold, entities in zip(self.gold, by_reading, strict=True)]
        scores = score(self.examples, self.gold, predicted, self.extractor.description.types)
        return {f"val_{name}": scores[name] for name in ("entity_f1", "tagging_f1")}
