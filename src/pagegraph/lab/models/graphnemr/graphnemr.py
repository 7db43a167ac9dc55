"""GraphNEMR: a graph tagger that also predicts which segments to merge. A window has P merge candidates."""

from collections.abc import Iterable, Mapping, Sequence
from functools import partial
from itertools import pairwise, product
from pathlib import Path
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from torch import Tensor

from pagegraph.entities.assemble import chains
from pagegraph.lab.models.graphnemr import layers, order
from pagegraph.lab.models.graphnemr.batches import Batch
from pagegraph.lab.models.graphnemr.edges import AGGREGATIONS
from pagegraph.lab.models.graphnemr.extractor import Extractor
from pagegraph.lab.models.graphnemr.layout import Layout, nearest, offsets
from pagegraph.lab.models.graphnemr.link_figures import links_kept
from pagegraph.lab.models.graphnemr.networks import GraphTagger, Output
from pagegraph.lab.models.graphnemr.settings import OrderSettings, Settings
from pagegraph.lab.models.graphnemr.tags import Continuation, Fragment, Fragments
from pagegraph.lab.models.graphnemr.training import Training
from pagegraph.lab.models.graphnemr.windows import Arrays, LabelledWindow, Window
from pagegraph.lab.models.job import Job
from pagegraph.model import Description

# The merge probability that a link must exceed: little if the tags on both sides say that the entity goes on.
MIN_PROBABILITY_WITH_TAGS = 0.05
MIN_PROBABILITY_AGAINST_TAGS = 0.5


class Link(NamedTuple):
    """The merge layer's answer for two segments."""

    probability: float
    front: int
    back: int


class GraphNEMR(GraphTagger):
    def __init__(self, vocabulary_size: int, labels: int, settings: Settings) -> None:
        super().__init__(vocabulary_size, labels, settings, AGGREGATIONS[settings.aggregation])
        self.merge = layers.MergeLayer(settings)
        self.index_strides |= {"fronts": 1, "backs": 1}

    def layout_inputs(self, layout: Layout) -> Arrays:
        """Adds the merge candidates: the pairs of segments that the top-k mask keeps."""
        fronts, backs = np.nonzero(nearest(layout, self.settings.k))
        return super().layout_inputs(layout) | {
            "fronts": fronts,  # [P]
            "backs": backs,  # [P]
            "areas": layout.areas[fronts, backs].astype(np.int64),  # [P]
            "offsets": offsets(layout, fronts, backs),  # [P, OFFSETS]
        }

    def forward(self, batch: Batch) -> Output:
        states, nodes = self.encode(batch)
        merge_logits = self.merge(nodes, batch)
        first_states = layers.front_states(nodes, merge_logits, batch)
        return {"emissions": self.decoder(states, nodes, first_states, batch.sequences), "merge_logits": merge_logits}

    def losses(self, output: Output, batch: Batch) -> dict[str, Tensor]:
        losses = super().losses(output, batch)
        losses["merge_loss"] = layers.merge_loss(output["merge_logits"], batch.arrays["links"])
        if self.settings.order_loss:
            losses["order_loss"] = layers.order_loss(output["merge_logits"], batch.arrays["order"])
        return losses

    def continuations(
        self, windows: Sequence[Window], fragments: list[Fragments], output: Output
    ) -> list[list[Continuation]]:
        candidate_counts = [len(window.arrays["fronts"]) for window in windows]
        probabilities = output["merge_logits"].sigmoid().cpu().split(candidate_counts)
        links = [_likely_links(window, own.numpy()) for window, own in zip(windows, probabilities, strict=True)]
        return list(map(merged_continuations, fragments, links))


def _likely_links(window: Window, probabilities: NDArray[np.float32]) -> list[Link]:
    """The few merge candidates that could pass a threshold."""
    fronts, backs = window.arrays["fronts"], window.arrays["backs"]
    return [
        Link(probability=float(probabilities[candidate]), front=int(fronts[candidate]), back=int(backs[candidate]))
        for candidate in np.flatnonzero(probabilities > MIN_PROBABILITY_WITH_TAGS)
    ]


def merged_continuations(fragments: Fragments, links: Iterable[Link]) -> list[Continuation]:
    """A link joins two fragments of one label, and a segment has one link in and one out at most."""
    accepted: dict[tuple[int, int], Continuation] = {}
    for link in links:
        pairs = product(fragments[link.front], fragments[link.back])
        same_label = [(front, back) for front, back in pairs if front.label == back.label]
        if not same_label:
            continue
        front, back = min(same_label, key=lambda pair: _join_cost(*pair))
        threshold = MIN_PROBABILITY_AGAINST_TAGS if front.ends or back.begins else MIN_PROBABILITY_WITH_TAGS
        if link.probability > threshold:
            accepted[link.front, link.back] = Continuation(probability=link.probability, front=front, back=back)
    scored = [(continuation.probability, *segments) for segments, continuation in accepted.items()]
    return [accepted[segments] for chain in chains(len(fragments), scored) for segments in pairwise(chain)]


def _join_cost(front: Fragment, back: Fragment) -> tuple[int, int]:
    """Prefer the pair that fewest tags speak against; then a late fragment in front, and an early one behind."""
    tags_against = [front.ends, back.begins].count(True)
    return tags_against, back.first - front.last


def merge_targets(labelled: LabelledWindow, order_scores: Mapping[order.Pair, float]) -> Arrays:
    """For each merge candidate: whether it is a gold link, and its order score, or 0 if it has none. Both [P]."""
    window = labelled.window
    fronts, backs, texts = window.arrays["fronts"], window.arrays["backs"], window.texts
    candidates = zip(fronts.tolist(), backs.tolist(), strict=True)
    scores = [order_scores.get((texts[front], texts[back]), 0) for front, back in candidates]
    return {
        "links": window.gold_links(labelled.entities)[fronts, backs].astype(np.float32),
        "order": np.array(scores, np.float32),
    }


def train(job: Job) -> None:
    training = Training(job)
    settings = training.settings
    figures = links_kept(training.labelled, settings.k)
    order_scores = {}
    if settings.order_loss:
        cache = settings.order_scores
        scores = order.load(Path(cache)) if cache else order.score(job.corpus, OrderSettings())
        order_scores = {(front, back): probability for front, back, probability in scores.pairs}
        figures |= scores.figures | order.coverage(training.labelled, settings.k, order_scores)
    training.run(GraphNEMR, more_targets=partial(merge_targets, order_scores=order_scores), figures=figures)


def load(folder: Path, description: Description) -> Extractor:
    return Extractor.load(GraphNEMR, folder, description)
