"""Weighs each candidate against its rivals elsewhere in the document. The network sees only one page at a time."""

import re
from collections.abc import Iterable
from dataclasses import replace

from pagegraph.entities.findings import SURE
from pagegraph.entities.prediction import Prediction
from pagegraph.entities.select import plain_text

OUTDONE = 0.5  # the share of its confidence that a candidate keeps when a rival has the better claim
HEAD_LABELS = ("number", "date")  # a document gives its own before it quotes those of orders and deliveries
OTHER_PARTY = {"company": "customer", "customer": "company"}
MIN_RIVAL_CONFIDENCE = 0.4
MAX_LINE_DISTANCE = 2  # between the middles of neighbouring lines, in line heights

_LEGAL_FORM = re.compile(
    r"\b(?:GmbH|GMBH|AG|KG|UG|Ltd|LTD|Limited|LLC|LLP|Inc|INC|Corp|PLC|SARL|SAS|S\.A|S\.L|S\.r\.l|S\.p\.A"
    r"|B\.V|N\.V|Oy|AB|A/S|ApS|s\.r\.o|z o\.o|Lda)\b"
)


def weighed(predictions: list[Prediction]) -> list[Prediction]:
    rivals = [prediction for prediction in predictions if prediction.confidence >= MIN_RIVAL_CONFIDENCE]
    return [
        replace(prediction, confidence=OUTDONE * prediction.confidence)
        if _is_outdone(prediction, rivals)
        else prediction
        for prediction in predictions
    ]


def _is_outdone(prediction: Prediction, rivals: list[Prediction]) -> bool:
    same_label = [rival for rival in rivals if rival.label == prediction.label]
    if prediction.label in HEAD_LABELS:
        return _comes_too_late(prediction, same_label)
    if prediction.label not in OTHER_PARTY:
        return False
    other_party = [rival for rival in rivals if rival.label == OTHER_PARTY[prediction.label]]
    if _names_the_other_party(prediction, other_party):
        return True
    return prediction.label == "customer" and _is_contact_at_a_firm(prediction, same_label)


def _comes_too_late(prediction: Prediction, rivals: Iterable[Prediction]) -> bool:
    """An earlier page has a sure answer, and it is another."""
    earlier = {plain_text(rival) for rival in rivals if rival.confidence >= SURE and _page(rival) < _page(prediction)}
    return bool(earlier) and plain_text(prediction) not in earlier


def _names_the_other_party(prediction: Prediction, other_party: Iterable[Prediction]) -> bool:
    """Nobody bills themselves."""
    surer = (rival for rival in other_party if rival.confidence > prediction.confidence)
    return plain_text(prediction) in map(plain_text, surer)


def _is_contact_at_a_firm(prediction: Prediction, rivals: Iterable[Prediction]) -> bool:
    """It has no legal form, and the line above or below names a firm that has one."""
    if _LEGAL_FORM.search(prediction.entity.text):
        return False
    return any(_LEGAL_FORM.search(rival.entity.text) and _are_stacked(prediction, rival) for rival in rivals)


def _are_stacked(one: Prediction, other: Prediction) -> bool:
    first, second = one.entity.parts[0].box, other.entity.parts[0].box
    shares_columns = first.left < second.right and second.left < first.right
    is_next_line = abs(first.middle - second.middle) < MAX_LINE_DISTANCE * max(first.height, second.height)
    return _page(one) == _page(other) and shares_columns and is_next_line


def _page(prediction: Prediction) -> int:
    return prediction.entity.parts[0].page
