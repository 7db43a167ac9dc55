"""Runs the network on a page's lines, and decodes what it says."""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field

from numpy.typing import NDArray

from pagegraph.document import Entity, Page
from pagegraph.entities.assemble import Piece, build_entity
from pagegraph.entities.decode import Candidate, Probabilities, candidates
from pagegraph.entities.features import Features, featurize
from pagegraph.entities.items import PredictedItem, first_line, group_cells
from pagegraph.entities.labels import KINDS, NO_KIND, cell_label, network_labels
from pagegraph.entities.lexicon import Lexicon
from pagegraph.entities.lines import Line
from pagegraph.entities.prediction import Prediction
from pagegraph.entities.rows import Rows
from pagegraph.entities.select import plain_text
from pagegraph.entities.settings import InferenceSettings
from pagegraph.entities.subwords import Subwords
from pagegraph.entities.types import LabelType, type_of
from pagegraph.entities.values import whole_entity
from pagegraph.entities.windows import windows
from pagegraph.model import Description

SURE = 0.6  # the confidence at which a field is evidence of where a document starts and ends

# From named inputs to the fields of `Probabilities`. Every array has a leading batch axis.
Network = Callable[[dict[str, NDArray]], Sequence[NDArray]]


@dataclass(slots=True)
class Findings:
    """All that may be on a page, or on the part of it that one of several receipts takes up."""

    page: Page
    lines: list[Line]
    fields: list[Prediction] = field(default_factory=list)
    items: list[PredictedItem] = field(default_factory=list)
    kinds: dict[str, float] = field(default_factory=dict)  # the probability of each, `NO_KIND` included
    opens: float | None = None  # the probability that a document starts here, if the network can tell

    @property
    def is_receipt(self) -> bool:
        return self.kinds.get("receipt", 0) >= SURE

    def sure(self, label: str) -> list[Prediction]:
        return [field for field in self.fields if field.label == label and field.confidence >= SURE]

    def sure_texts(self, *labels: str) -> set[str]:
        """Their letters and digits, to compare."""
        return {plain_text(field) for label in labels for field in self.sure(label)}

    def best(self, label: str) -> Prediction | None:
        """The label's most confident prediction, if that is sure."""
        return max(self.sure(label), key=lambda field: field.confidence, default=None)


@dataclass
class Finder:
    description: Description
    settings: InferenceSettings
    network: Network
    lexicon: Lexicon
    subwords: Subwords | None

    def __post_init__(self) -> None:
        self.labels = network_labels(self.description.labels, self.settings.supporting, self.description.columns)
        self.cell_labels = set(map(cell_label, self.description.columns))

    def __call__(self, page: Page, lines: list[Line]) -> Findings:
        findings = Findings(page, lines)
        rows = Rows(page)
        for window, owned in windows(lines):
            self._add_window(findings, rows, featurize(window), owned)
        return findings

    def _add_window(self, findings: Findings, rows: Rows, features: Features, owned: range) -> None:
        inputs = network_inputs(features, self.subwords)
        outputs = self.network({name: array[None] for name, array in inputs.items()})
        probabilities = Probabilities(*(output[0] for output in outputs))
        found = candidates(inputs["line_of"].tolist(), probabilities)
        predictions = [self._prediction(rows, features, candidate) for candidate in found]

        fields = [prediction for prediction in predictions if prediction.label not in self.cell_labels]
        findings.fields += [prediction for prediction in fields if prediction.lines[0] in owned]
        if probabilities.same_item is not None:
            cells = [prediction for prediction in predictions if prediction.label in self.cell_labels]
            items = group_cells(cells, probabilities.same_item, self.description.columns, self.description.types)
            findings.items += [item for item in items if first_line(item) in owned]
        is_top_of_page = not findings.kinds
        if is_top_of_page and probabilities.kinds is not None and probabilities.opens is not None:
            findings.kinds = dict(zip((NO_KIND, *KINDS), probabilities.kinds.tolist(), strict=True))
            findings.opens = float(probabilities.opens)

    def _prediction(self, rows: Rows, features: Features, candidate: Candidate) -> Prediction:
        page = rows.page
        label = self.labels[candidate.label]
        label_type = type_of(self.description.types, label)
        entity = whole_entity(build_entity(page, label, _pieces(features, candidate, label_type)), label_type, rows)
        if label_type.has_words and label not in self.cell_labels:
            entity = self.lexicon.correct(entity, page)
        entity.text = label_type.mended(entity.text)
        return Prediction(
            entity=entity,
            label_probability=candidate.label_probability,
            confidence=candidate.confidence * label_type.plausibility(entity.text),
            lines=[span.line for span in candidate.spans],
            ocr_error_probability=_ocr_error_probability(entity, page),
        )


def _pieces(features: Features, candidate: Candidate, label_type: LabelType) -> list[Piece]:
    """The candidate as pieces of segments, without its stray lines unless it has no others."""
    kept: list[Piece] = []
    stray: list[Piece] = []
    for span in candidate.spans:
        line = features.lines[span.line]
        start, end = features.characters_of(span.tokens)
        if label_type.is_stray(line.text[start:end]):
            stray += line.pieces(start, end)
        else:
            kept += line.pieces(start, end)
    return kept or stray


def network_inputs(features: Features, subwords: Subwords | None) -> dict[str, NDArray]:
    """All the inputs of a network, in the order of its arguments. Only one with a pretrained encoder has subwords."""
    if subwords:
        return features.inputs() | subwords(features)
    return features.inputs()


def _ocr_error_probability(entity: Entity, page: Page) -> float:
    """The probability, by OCR's own doubts, that a letter or a digit of the entity is wrong."""
    odds_of_error = []
    for part in entity.parts:
        segment = page.segments[part.segment]
        for doubt in segment.doubts:
            if part.start <= doubt.position < part.end and segment.text[doubt.position].isalnum():
                odds_of_error.append(doubt.odds)
    all_right = math.prod(1 / (1 + odds) for odds in odds_of_error)
    return 1 - all_right
