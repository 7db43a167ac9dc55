"""A second, slower reading of a line, at the recogniser's full height."""

from __future__ import annotations

import math
from dataclasses import replace
from difflib import SequenceMatcher

import numpy as np

from pagegraph.document import Doubt, Page, Segment
from pagegraph.reading.ocr import networks
from pagegraph.reading.ocr.rapid import MARGIN
from pagegraph.reading.ocr.rapid.recognise import cut_out, read_horizontal

MIN_LIKENESS = 0.5  # of the two readings; with less, the second is of something else, such as a line on its side
RIVAL_ODDS = 0.5  # of a character of the reading that loses, which a sum may yet prove right


def read_again(picture: np.ndarray, scale: float, page: Page, segment: Segment) -> Segment:
    """The less doubtful of the two readings. `picture` is the page as shown; a pixel spans `scale` of its units."""
    strip = cut_out(picture, _corners(page, segment) / scale)
    reading = read_horizontal(strip, networks.FULL_LINE_HEIGHT, trim=0)
    second = replace(segment, text=reading.text, confidence=round(reading.confidence, 3), doubts=reading.doubts)
    if SequenceMatcher(a=segment.text, b=second.text).ratio() < MIN_LIKENESS:
        return segment
    better, worse = sorted((segment, second), key=doubtfulness)
    return replace(better, doubts=tuple(sorted(better.doubts + _differences(better, worse))))


def doubtfulness(segment: Segment) -> float:
    """Minus the logarithm of the probability that its letters and digits are right."""
    doubts = [doubt for doubt in segment.doubts if (segment.text[doubt.position] + doubt.alternative).isalnum()]
    return sum(math.log1p(doubt.odds) for doubt in doubts)


def _corners(page: Page, segment: Segment) -> np.ndarray:
    """Those of the line with the margin that the detector gave it, on the page as shown."""
    left, top, right, bottom = segment.box
    margin = segment.box.height * MARGIN / (1 - 2 * MARGIN)
    left, top, right, bottom = left - margin, top - margin, right + margin, bottom + margin
    corners = np.array(((left, top), (right, top), (right, bottom), (left, bottom)))
    if page.to_shown is None:
        return corners
    to_shown = np.reshape(page.to_shown, (2, 3))
    return corners @ to_shown[:, :2].T + to_shown[:, 2]


def _differences(kept: Segment, other: Segment) -> tuple[Doubt, ...]:
    if len(kept.text) != len(other.text):
        return ()
    known = {(doubt.position, doubt.alternative) for doubt in kept.doubts}
    return tuple(
        Doubt(position, theirs, RIVAL_ODDS)
        for position, (ours, theirs) in enumerate(zip(kept.text, other.text, strict=True))
        if ours != theirs and (position, theirs) not in known
    )
