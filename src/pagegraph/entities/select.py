"""Choose among a document's candidate entities, and give each a calibrated score."""

import math
import re
from collections import defaultdict
from collections.abc import Collection
from dataclasses import dataclass

from pagegraph.document import Entity

# How far the network must believe in an entity. A field that occurs once needs less, because
# being the best on its document is evidence too.
LEAST_BELIEF = 0.4
LEAST_BELIEF_ONCE = 0.1
# Above this confidence, such a field has a second answer: a receipt on another page, or a second branch's address.
SURE = 0.7

Calibration = tuple[float, float, float, float]  # a weight for each item of `Finding.evidence`


@dataclass(slots=True)
class Finding:
    entity: Entity
    belief: float
    confidence: float
    lines: int
    misread: float  # the chance, by OCR's own doubts, that a character is wrong
    rival: float = 0.0  # for a field that occurs once, the confidence in its best other answer

    def evidence(self) -> tuple[float, ...]:
        """The inputs of the logistic calibration."""
        confidence = min(max(self.confidence, 1e-4), 1 - 1e-4)
        return 1.0, math.log(confidence / (1 - confidence)), self.rival, math.sqrt(self.misread)

    def score(self, calibration: Calibration) -> float:
        odds = sum(weight * value for weight, value in zip(calibration, self.evidence(), strict=True))
        return 1 / (1 + math.exp(-odds))


def select(findings: list[Finding], once: Collection[str]) -> list[Finding]:
    """The believable findings that do not overlap, with one as a rule for each label in `once`."""
    kept = [f for f in findings if f.entity.label not in once and f.belief >= LEAST_BELIEF]
    for label in once:
        if rivals := [f for f in findings if f.entity.label == label and f.belief >= LEAST_BELIEF_ONCE]:
            kept += _answers(rivals)
    chosen = []
    taken: set[tuple[int, int, int]] = set()
    for finding in sorted(kept, key=lambda finding: -finding.confidence):
        characters = [(p.page, p.segment, at) for p in finding.entity.parts for at in range(p.start, p.end)]
        if taken.isdisjoint(characters):
            taken.update(characters)
            chosen.append(finding)
    return chosen


def _answers(rivals: list[Finding]) -> list[Finding]:
    """The best answer, and any that stand beside it. A value gains a little from each time that it is repeated."""
    answers = defaultdict(list)
    for finding in sorted(rivals, key=lambda finding: -finding.confidence):
        answers[re.sub(r"[\W_]", "", finding.entity.text.casefold())].append(finding)
    ranked = sorted(answers.values(), key=lambda same: -same[0].confidence - 0.1 * sum(f.confidence for f in same[1:3]))
    winner, *others = (same[0] for same in ranked)
    kept = [winner]
    for other in others:
        parts = other.entity.parts
        new_page = all(parts[0].page != finding.entity.parts[0].page for finding in kept)
        if other.confidence > SURE and (new_page or other.lines > 1):
            kept.append(other)
        else:
            winner.rival = max(winner.rival, other.confidence)
    for other in kept[1:]:
        other.rival = winner.rival
    return kept
