"""Choose among the predicted entities of one record."""

import re
from collections import defaultdict
from collections.abc import Iterable
from dataclasses import replace

from pagegraph.entities.prediction import Prediction, most_confident_first, without_overlaps
from pagegraph.entities.settings import InferenceSettings

# The least label probability of an entity. A label that every document has once, such as a receipt's total,
# needs less, because being the best on its document is evidence too.
MIN_LABEL_PROBABILITY = 0.4
MIN_REQUIRED_PROBABILITY = 0.05
# Above this confidence, a single-valued label may have a second answer.
SECOND_ANSWER_CONFIDENCE = 0.7

# Each sure repetition of an answer removes this share of the doubt about it, up to a number of them. So a doubtful
# answer that is printed on every page does not overtake a sure one that is printed once.
REPETITION_WEIGHT = 0.25
MAX_REPETITIONS = 2

_NOT_ALPHANUMERIC = re.compile(r"[\W_]")


def select(predictions: list[Prediction], settings: InferenceSettings) -> list[Prediction]:
    """The probable predictions that do not overlap, with as a rule one for each single-valued label."""
    probable = defaultdict(list)
    for prediction in predictions:
        if prediction.label_probability >= least_probability(prediction.label, settings):
            probable[prediction.label].append(prediction)
    kept = []
    for label, competing in probable.items():
        kept += _answers(competing) if label in settings.single_valued else competing
    return without_overlaps(kept)


def least_probability(label: str, settings: InferenceSettings) -> float:
    is_required = label in settings.single_valued and label not in settings.optional
    return MIN_REQUIRED_PROBABILITY if is_required else MIN_LABEL_PROBABILITY


def _answers(competing: list[Prediction]) -> list[Prediction]:
    """A single-valued label's best answer, and any second one of several lines, as another branch's address is."""
    best, *others = (prediction for prediction, _ in ranked_by_text(competing))
    answers = [best]
    runner_up_confidence = 0.0
    for other in others:
        if other.confidence > SECOND_ANSWER_CONFIDENCE and len(other.lines) > 1:
            answers.append(other)
        else:
            runner_up_confidence = max(runner_up_confidence, other.confidence)
    return [replace(answer, runner_up_confidence=runner_up_confidence) for answer in answers]


def ranked_by_text(predictions: Iterable[Prediction]) -> list[tuple[Prediction, float]]:
    """The most confident prediction of each distinct text, with the support of all its printings, best first."""
    by_text = defaultdict(list)
    for prediction in most_confident_first(predictions):
        by_text[plain_text(prediction)].append(prediction)
    supported = [(same_text[0], _confidence_with_repetitions(same_text)) for same_text in by_text.values()]
    return sorted(supported, key=lambda pair: pair[1], reverse=True)


def plain_text(prediction: Prediction) -> str:
    return _NOT_ALPHANUMERIC.sub("", prediction.entity.text.casefold())


def _confidence_with_repetitions(same_text: list[Prediction]) -> float:
    best, *repetitions = same_text
    doubt = 1 - best.confidence
    for repetition in repetitions[:MAX_REPETITIONS]:
        doubt *= 1 - REPETITION_WEIGHT * repetition.confidence
    return 1 - doubt
