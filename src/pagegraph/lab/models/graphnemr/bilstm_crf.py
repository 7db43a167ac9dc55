"""The BiLSTM-CRF baseline. It sees no geometry: a window's segments are one sequence, in reading order."""

from collections.abc import Sequence
from itertools import pairwise
from pathlib import Path

import numpy as np
from numpy.typing import NDArray
from torch import nn

from pagegraph.lab.models.graphnemr.batches import Batch
from pagegraph.lab.models.graphnemr.extractor import Extractor
from pagegraph.lab.models.graphnemr.layers import Dropout
from pagegraph.lab.models.graphnemr.networks import Output, Tagger
from pagegraph.lab.models.graphnemr.settings import Settings
from pagegraph.lab.models.graphnemr.tags import Continuation, Fragments, in_reading_order
from pagegraph.lab.models.graphnemr.training import Training
from pagegraph.lab.models.graphnemr.windows import Window
from pagegraph.lab.models.job import Job
from pagegraph.model import Description


class BiLstmCrf(Tagger):
    def __init__(self, vocabulary_size: int, labels: int, settings: Settings) -> None:
        super().__init__(vocabulary_size, labels, settings)
        self.out = nn.Sequential(Dropout(settings.dropout), nn.Linear(self.text.width, self.crf.num_tags))

    def sequence_lengths(self, window: Window) -> NDArray[np.int64]:
        return np.array([window.token_count])

    def forward(self, batch: Batch) -> Output:
        return {"emissions": self.out(self.text(batch))}

    def continuations(
        self, windows: Sequence[Window], fragments: list[Fragments], output: Output
    ) -> list[list[Continuation]]:
        return [sequential_continuations(of_window) for of_window in fragments]


def sequential_continuations(fragments: Fragments) -> list[Continuation]:
    """An entity goes on only into the next token in reading order."""
    neighbours = pairwise(in_reading_order(fragments))
    return [
        Continuation(probability=1.0, front=front, back=back) for front, back in neighbours if front.runs_into(back)
    ]


def train(job: Job) -> None:
    Training(job).run(BiLstmCrf)


def load(folder: Path, description: Description) -> Extractor:
    return Extractor.load(BiLstmCrf, folder, description)
