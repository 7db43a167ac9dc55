"""Equation 10's language model: a frozen encoder, and a sentence-order head trained on the corpus.

ALBERT's published weights lack their sentence-order head, so a head is fitted to the training text. It scores the
merge candidates once, or as many of them as the settings allow.
"""

import random
from collections.abc import Container, Iterator, Mapping, Sequence
from pathlib import Path
from typing import Any

import msgspec
import numpy as np
from numpy.typing import NDArray

from pagegraph.atomic import replacing
from pagegraph.entities.tokens import token_spans
from pagegraph.errors import DataError
from pagegraph.lab.data.corpus import Corpus, Example
from pagegraph.lab.models.graphnemr.layout import cached_layout, nearest
from pagegraph.lab.models.graphnemr.order_encoder import Encoder, Pair
from pagegraph.lab.models.graphnemr.settings import OrderSettings
from pagegraph.lab.models.graphnemr.windows import LabelledWindow, Window, labelled_windows
from pagegraph.lab.settings import parse_settings

FORMAT_VERSION = 1
SCORES_FILE = "order-scores.json"

CHUNK_PAIRS = 8192  # are encoded at a time, so that all their vectors need not fit in memory
MIN_SEGMENT_TOKENS = 3  # The halves of a shorter segment say little about order.
TRAINING_PER_VALIDATION_TEXT = 4
# The head has far more inputs than training texts, so it is regularised strongly. These are scikit-learn's names.
HEAD_C = 0.01
HEAD_MAX_ITER = 500
SCORE_DECIMALS = 3
SHUFFLE_SEED = 0  # The scores are made once, for the trainings of every seed.


class OrderScores(msgspec.Struct):
    encoder: str
    figures: dict[str, float]
    pairs: list[tuple[str, str, float]]  # front, back, the probability that they are in order
    format_version: int = FORMAT_VERSION


def cache_order_scores(corpus: Corpus, settings: Mapping[str, Any], out: Path) -> dict[str, float]:
    """Write the scores into the folder `out`, and return the head's figures."""
    scores = score(corpus, parse_settings(settings, OrderSettings, "the order scores"))
    with replacing(out / SCORES_FILE) as draft:
        draft.write_bytes(msgspec.json.encode(scores))
    return scores.figures


def load(folder: Path) -> OrderScores:
    path = folder / SCORES_FILE
    try:
        scores = msgspec.json.decode(path.read_bytes(), type=OrderScores)
    except (OSError, msgspec.DecodeError) as error:
        raise DataError(f"{path} does not hold order scores: {error}") from error
    if scores.format_version != FORMAT_VERSION:
        raise DataError(f"{path} has format {scores.format_version}, and this release reads {FORMAT_VERSION}")
    return scores


def score(corpus: Corpus, settings: OrderSettings) -> OrderScores:
    """Fit the head, measure it on validation text that it has not seen, and score the sample."""
    from sklearn.linear_model import LogisticRegression
    from sklearn.pipeline import make_pipeline
    from sklearn.preprocessing import StandardScaler

    training_pairs = segment_halves(corpus.split("train"))[: settings.texts]
    labelled = labelled_windows(corpus)
    sample = sample_pairs(labelled, settings)
    if not training_pairs or not sample:
        return OrderScores(encoder=settings.encoder, figures={"order_pairs": 0}, pairs=[])
    embed = Encoder(settings.encoder)
    head = make_pipeline(StandardScaler(), LogisticRegression(C=HEAD_C, max_iter=HEAD_MAX_ITER))
    head.fit(*_in_order_and_swapped(embed, training_pairs))

    figures: dict[str, float] = {"order_pairs": len(sample)}
    seen = set(training_pairs)
    unseen = [pair for pair in segment_halves(corpus.split("validation")) if pair not in seen]
    validation_pairs = unseen[: settings.texts // TRAINING_PER_VALIDATION_TEXT]
    if validation_pairs:
        figures["order_head_accuracy"] = float(head.score(*_in_order_and_swapped(embed, validation_pairs)))

    chunks = [sample[start : start + CHUNK_PAIRS] for start in range(0, len(sample), CHUNK_PAIRS)]
    probabilities = np.concatenate([head.predict_proba(embed(chunk))[:, 1] for chunk in chunks]).tolist()
    figures |= _link_auc(labelled, sample, probabilities)
    scored = [
        (front, back, round(probability, SCORE_DECIMALS))
        for (front, back), probability in zip(sample, probabilities, strict=True)
    ]
    return OrderScores(encoder=settings.encoder, figures=figures, pairs=scored)


def segment_halves(examples: list[Example]) -> list[Pair]:
    """Pairs that are known to be in order: each distinct segment, cut in the middle. Shuffled."""
    first_readings = [reading for example in examples for reading in example.readings[:1]]
    texts = {segment.text for reading in first_readings for page in reading.pages for segment in page.segments}
    halves = []
    for text in sorted(texts):
        spans = token_spans(text)
        if len(spans) >= MIN_SEGMENT_TOKENS:
            middle, _ = spans[len(spans) // 2]
            halves.append((text[:middle].strip(), text[middle:].strip()))
    random.Random(SHUFFLE_SEED).shuffle(halves)
    return halves


def candidate_pairs(window: Window, k: int) -> list[Pair]:
    """The texts of each merge candidate."""
    texts = window.texts
    return [
        (texts[front], texts[back]) for front, back in np.argwhere(nearest(cached_layout(window.boxes), k)).tolist()
    ]


def coverage(labelled: Sequence[LabelledWindow], k: int, scored: Container[Pair]) -> dict[str, float]:
    """The share of the merge candidates that have a score. The others add nothing to the loss."""
    has_score = [pair in scored for window, _ in labelled for pair in candidate_pairs(window, k)]
    return {"order_coverage": sum(has_score) / max(len(has_score), 1)}


def sample_pairs(labelled: Sequence[LabelledWindow], settings: OrderSettings) -> list[Pair]:
    """Distinct pairs to score: the gold links, each with its hard negative, and then the other candidates. Shuffled."""
    distinct_groups = {group for each in labelled for group in _links_with_negatives(each)}
    groups = sorted(distinct_groups)
    random.Random(SHUFFLE_SEED).shuffle(groups)
    distinct_pairs = dict.fromkeys(pair for group in groups for pair in group)
    if len(distinct_pairs) < settings.pairs:
        candidates = sorted({pair for window, _ in labelled for pair in candidate_pairs(window, settings.k)})
        random.Random(SHUFFLE_SEED).shuffle(candidates)
        distinct_pairs |= dict.fromkeys(candidates)
    return list(distinct_pairs)[: settings.pairs]


def _link_auc(labelled: Sequence[LabelledWindow], pairs: list[Pair], scores: list[float]) -> dict[str, float]:
    """How well the scores alone tell the gold links from the other pairs. At 0.5, the loss has nothing to teach."""
    from sklearn.metrics import roc_auc_score

    links = {link for each in labelled for link, *_ in _links_with_negatives(each)}
    is_link = [pair in links for pair in pairs]
    return {"order_link_auc": float(roc_auc_score(is_link, scores))} if any(is_link) and not all(is_link) else {}


def _links_with_negatives(labelled: LabelledWindow) -> Iterator[tuple[Pair, ...]]:
    """Each gold link, and then the same front with the nearest segment that does not follow it, if there is one."""
    window, entities = labelled
    links, texts = window.gold_links(entities), window.texts
    for front, back in np.argwhere(links).tolist():
        by_distance = np.argsort(cached_layout(window.boxes).distances[front], kind="stable").tolist()
        negatives = [other for other in by_distance if other != front and not links[front, other]]
        yield tuple((texts[front], texts[other]) for other in (back, *negatives[:1]))


def _in_order_and_swapped(embed: Encoder, pairs: list[Pair]) -> tuple[NDArray[np.float32], list[bool]]:
    """The head's inputs, and whether each is in order."""
    swapped = [(back, front) for front, back in pairs]
    return embed(pairs + swapped), [True] * len(pairs) + [False] * len(swapped)
