"""What the variants' networks share. A subclass says what it reads, how it tags, and how it joins fragments."""

from collections import defaultdict
from collections.abc import Sequence
from statistics import fmean
from typing import Any

import numpy as np
import torch
from numpy.typing import NDArray
from torch import Tensor

from pagegraph.lab.models.graphnemr import layers
from pagegraph.lab.models.graphnemr.batches import Batch, Sequences, concatenate_arrays
from pagegraph.lab.models.graphnemr.crf import CRF
from pagegraph.lab.models.graphnemr.edges import Graph
from pagegraph.lab.models.graphnemr.layout import LOCATION_FEATURES, Layout, Measure, relative_locations
from pagegraph.lab.models.graphnemr.settings import Settings
from pagegraph.lab.models.graphnemr.tags import Continuation, Fragments, tag_count
from pagegraph.lab.models.graphnemr.windows import Arrays, Window
from pagegraph.lab.models.optimisation import ScheduledModule

ADAM_BETAS = (0.9, 0.98)

# What `forward` returns: "emissions" [T, tags], and whatever else the network's own methods need.
Output = dict[str, Tensor]


class Tagger(ScheduledModule):
    """Embeddings, a BiLSTM and a CRF. A subclass adds the layers between the last two, and `forward`."""

    warm_up = 0.1

    def __init__(self, vocabulary_size: int, labels: int, settings: Settings) -> None:
        super().__init__()
        self.settings = settings
        self.text = layers.TextEncoder(vocabulary_size, settings)
        self.crf = CRF(tag_count(labels))
        self.index_strides: dict[str, int] = {}  # see `concatenate_arrays`
        self.epoch_losses: dict[str, list[float]] = defaultdict(list)  # of each window of this epoch

    def inputs(self, window: Window, measure: Measure) -> Arrays:
        """The arrays that the network reads beside the text's."""
        return {}

    def sequence_lengths(self, window: Window) -> NDArray[np.int64]:
        """How the window's tokens divide into the sequences of the LSTMs and the CRF: by default, a segment each."""
        return np.diff(window.starts)

    def continuations(
        self, windows: Sequence[Window], fragments: list[Fragments], output: Output
    ) -> list[list[Continuation]]:
        """For each window of a batch, which of its fragments continue one another: by default, none."""
        return [[] for _ in windows]

    def losses(self, output: Output, batch: Batch) -> dict[str, Tensor]:
        return {"crf_loss": self.crf.loss(output["emissions"], batch.arrays["tags"], batch.sequences)}

    def collate(self, windows: Sequence[Window]) -> Batch:
        lengths = np.concatenate([self.sequence_lengths(window) for window in windows])
        arrays = concatenate_arrays(windows, self.index_strides)
        return Batch(size=len(windows), sequences=Sequences.of(lengths), arrays=arrays)

    def transfer_batch_to_device(self, batch: Batch, device: torch.device, dataloader_idx: int) -> Batch:
        """Lightning would walk through every tensor even where there is nothing to move."""
        return batch if device.type == "cpu" else super().transfer_batch_to_device(batch, device, dataloader_idx)

    def training_step(self, batch: Batch) -> Tensor:
        """Equation 15: the sum of the losses, for one window on average."""
        losses = {name: loss / batch.size for name, loss in self.losses(self(batch), batch).items()}
        losses["loss"] = torch.stack(list(losses.values())).sum()
        self._log_losses(losses, batch.size)
        return losses["loss"]

    def _log_losses(self, losses: dict[str, Tensor], windows: int) -> None:
        """Log the epoch's means at its last step. Lightning's `log` at each step would take a tenth of the time."""
        for name, loss in losses.items():
            self.epoch_losses[f"train_{name}"] += [loss.item()] * windows
        if self.trainer.is_last_batch:
            self.log_dict({name: fmean(values) for name, values in self.epoch_losses.items()})
            self.epoch_losses.clear()

    def optimizer(self) -> torch.optim.Optimizer:
        crf_weights = set(self.crf.parameters())
        groups: list[dict[str, Any]] = [
            {"params": [weights for weights in self.parameters() if weights not in crf_weights]},
            {"params": list(self.crf.parameters()), "lr": self.settings.crf_rate_factor * self.settings.learning_rate},
        ]
        return torch.optim.Adam(groups, self.settings.learning_rate, betas=ADAM_BETAS, fused=True)


class GraphTagger(Tagger):
    """Adds a graph convolution over the segments, and a decoder that sees its segment's node."""

    def __init__(self, vocabulary_size: int, labels: int, settings: Settings, graph: Graph) -> None:
        super().__init__(vocabulary_size, labels, settings)
        self.edge_weights = graph.weights
        self.graph = layers.GraphEncoder(self.text.width + LOCATION_FEATURES, graph.relations, settings)
        self.decoder = layers.Decoder(self.text.width, self.crf.num_tags, settings)
        self.index_strides |= {"edge_targets": 1, "edge_sources": graph.relations}

    def inputs(self, window: Window, measure: Measure) -> Arrays:
        return self.layout_inputs(measure(window.boxes))

    def layout_inputs(self, layout: Layout) -> Arrays:
        """The locations of the n segments, and the graph's E edges as a sparse matrix [n, n * relations]."""
        weights = self.edge_weights(layout).reshape(len(layout.boxes), -1)
        targets, sources = np.nonzero(weights)
        return {
            "locations": relative_locations(layout.boxes),  # [n, LOCATION_FEATURES]
            "edge_targets": targets,  # [E]: node i, ascending
            "edge_sources": sources,  # [E]: node j * relations + the relation
            "edge_weights": weights[targets, sources],  # [E]
        }

    def encode(self, batch: Batch) -> tuple[Tensor, Tensor]:
        """h of each token [T, width], and g of each segment [N, f]."""
        states = self.text(batch)
        features = layers.node_features(states, batch, self.settings.relative_location)
        return states, self.graph(features, batch)
