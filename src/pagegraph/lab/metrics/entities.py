"""Four ways to count an entity as right, from strict on form to strict on content.

entity   The label and the whole ordered text match, spaces aside.
placed   The same, and at the same place on the page. Published figures for CORD-r and FUNSD-r count so.
tagging  Each segment's pieces are judged alone, so a missing merge costs nothing.
field    For each label, the best-scored entity is an accepted spelling, by the label's type.
         OCR errors count here alone.
"""

from collections import Counter
from collections.abc import Collection, Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from typing import NamedTuple

from pagegraph.document import Document, Entity, Part
from pagegraph.entities.labels import COLUMN_TYPES, SUPPORTING_LABELS, cell_label
from pagegraph.entities.types import TypeNames, type_of
from pagegraph.lab.data.corpus import Example

PAPER_LABELS = ("company", "address", "date")  # the GraphNEMR paper's figures on SROIE cover these alone
SCORED_PER_LABEL = ("entity", "tagging", "field")


class _Position(NamedTuple):
    """Where the text of an entity's part starts."""

    page: int
    segment: int
    character: int


class _Mention(NamedTuple):
    """What is compared: a whole entity or one of its parts. It is right if the gold has an equal one."""

    label: str
    text: str
    positions: tuple[_Position, ...] = ()  # empty where the place does not count


@dataclass
class Counts:
    """By label, how many are in the gold, how many were predicted, and how many of those are right."""

    gold: Counter[str] = field(default_factory=Counter)
    predicted: Counter[str] = field(default_factory=Counter)
    correct: Counter[str] = field(default_factory=Counter)

    def add(self, gold: Counter[_Mention], predicted: Counter[_Mention]) -> None:
        correct = gold & predicted
        self.gold.update(mention.label for mention in gold.elements())
        self.predicted.update(mention.label for mention in predicted.elements())
        self.correct.update(mention.label for mention in correct.elements())

    def f1(self, labels: Collection[str]) -> float:
        """Micro-averaged over `labels`."""
        correct = sum(self.correct[label] for label in labels)
        gold_and_predicted = sum(self.gold[label] + self.predicted[label] for label in labels)
        return 2 * correct / max(gold_and_predicted, 1)

    def scores(self, measure: str) -> dict[str, float]:
        return {
            f"{measure}_f1": self.f1({*self.gold, *self.predicted}),
            f"{measure}_precision": self.correct.total() / max(self.predicted.total(), 1),
            f"{measure}_recall": self.correct.total() / max(self.gold.total(), 1),
        }


def score(
    examples: Sequence[Example],
    gold_documents: Sequence[Document],
    predicted_documents: Sequence[Document],
    types: TypeNames | None = None,
) -> dict[str, float]:
    """Scores from 0 to 1, such as `entity_f1`, `field_recall` and, per label, `entity_f1/date`.

    Each gold document is one reading of its example, and the prediction was made on that reading. Only the field
    scores depend on the labels' `types`.
    """
    counts = {measure: Counts() for measure in ("entity", "placed", "tagging", "field")}
    for example, gold, predicted in zip(examples, gold_documents, predicted_documents, strict=True):
        example, gold, predicted = _judged(example, gold, predicted, types or {})
        _count_mentions(counts["entity"], example, gold, predicted, by_part=False, by_position=False)
        _count_mentions(counts["placed"], example, gold, predicted, by_part=False, by_position=True)
        _count_mentions(counts["tagging"], example, gold, predicted, by_part=True, by_position=True)
        _count_fields(counts["field"], example, predicted, types or {})

    scores = {}
    for measure in counts:
        scores.update(counts[measure].scores(measure))
    has_paper_labels = all(label in counts["entity"].gold for label in PAPER_LABELS)
    for measure in SCORED_PER_LABEL:
        for label in sorted({*counts[measure].gold, *counts["field"].predicted}):
            scores[f"{measure}_f1/{label}"] = counts[measure].f1([label])
        if has_paper_labels:
            scores[f"paper_{measure}_f1"] = counts[measure].f1(PAPER_LABELS)
    return scores


def document_counts(example: Example, gold: Document, predicted: Document, types: TypeNames, *, pieces: bool) -> Counts:
    """What one document adds to the counts behind `entity_f1`, or with `pieces` to those behind `tagging_f1`."""
    counts = Counts()
    _count_mentions(counts, *_judged(example, gold, predicted, types), by_part=pieces, by_position=pieces)
    return counts


def is_right(example: Example, gold: Document, entity: Entity, types: TypeNames) -> bool:
    """Whether one predicted entity is a right answer: by the example's fields if it has the label, else by gold."""
    if entity.label in example.fields:
        return _is_accepted(entity, example.fields[entity.label], types)
    text = _as_read(gold, entity)
    return any(other.label == entity.label and _as_read(gold, other) == text for other in gold.entities or [])


def accepted_spellings(example: Example) -> dict[str, list[str]]:
    """The right answers for each label: the example's fields, or else the texts of its marked entities."""
    if example.fields:
        return example.fields
    marked = example.readings[0] if example.readings else example.document
    texts: dict[str, list[str]] = {}
    for entity in marked.entities or []:
        texts.setdefault(entity.label, []).append(entity.text)
    return texts


def _judged(
    example: Example, gold: Document, predicted: Document, types: TypeNames
) -> tuple[Example, Document, Document]:
    """All three without the labels that are unknown, the cells of items, and the labels that only support sums."""
    supporting = set(SUPPORTING_LABELS) - types.keys()  # a corpus that has one as a label of its own gives it a type
    ignored = {*example.unknown, *supporting, *map(cell_label, COLUMN_TYPES)}

    def without_ignored(document: Document) -> Document:
        return replace(document, entities=[entity for entity in document.entities or [] if entity.label not in ignored])

    judged = replace(
        example,
        document=without_ignored(example.document),
        ocr=example.ocr and without_ignored(example.ocr),
        fields={label: spellings for label, spellings in example.fields.items() if label not in ignored},
        absent=[label for label in example.absent if label not in ignored],
    )
    return judged, without_ignored(gold), without_ignored(predicted)


def _count_mentions(
    counts: Counts, example: Example, gold: Document, predicted: Document, *, by_part: bool, by_position: bool
) -> None:
    def mentions(entities: Iterable[Entity]) -> list[_Mention]:
        found = [mention for entity in entities for mention in _mentions(gold, entity, by_part)]
        if by_position and not example.fields:
            return found
        return [_Mention(label=mention.label, text=mention.text) for mention in found]

    wanted, answers = gold.entities or [], predicted.entities or []
    if example.fields:
        # A field names a value and no place, so any printing of it is right, and counts once.
        first = {entity.label: entity for entity in reversed(wanted)}
        printings = {(entity.label, _as_read(gold, entity)) for entity in wanted}
        repeated = printings - {(entity.label, _as_read(gold, entity)) for entity in first.values()}
        answers = [first[one.label] if (one.label, _as_read(gold, one)) in repeated else one for one in answers]
        counts.add(gold=Counter(set(mentions(first.values()))), predicted=Counter(set(mentions(answers))))
    else:
        counts.add(gold=Counter(mentions(wanted)), predicted=Counter(mentions(answers)))
    counts.gold.update(_not_aligned(example, gold))


def _not_aligned(example: Example, gold: Document) -> Counter[str]:
    """The labels that alignment did not find in this reading. No model can find them there, so they are missed."""
    if example.fields:
        labelled = Counter(example.fields.keys())
    else:
        labelled = Counter(entity.label for entity in example.document.entities or [])
    aligned = Counter(entity.label for entity in gold.entities or [])
    return labelled - aligned


def _mentions(reading: Document, entity: Entity, by_part: bool) -> Iterator[_Mention]:
    """One mention for the entity, or with `by_part` one for each of its parts. Their texts have no spaces."""
    groups = [[part] for part in entity.parts] if by_part else [entity.parts]
    for parts in groups:
        text = ""
        positions = []
        for part in parts:
            part_text = _part_text(reading, part)
            text += "".join(part_text.split())
            first_character = part.end - len(part_text.lstrip())
            positions.append(_Position(part.page, part.segment, first_character))
        yield _Mention(entity.label, text, tuple(positions))


def _as_read(reading: Document, entity: Entity) -> str:
    """The text of the parts, without spaces. Unlike `entity.text`, it never has a model's corrections of OCR."""
    text = "".join(_part_text(reading, part) for part in entity.parts)
    return "".join(text.split())


def _part_text(reading: Document, part: Part) -> str:
    page = next(page for page in reading.pages if page.number == part.page)
    return page.segments[part.segment].text[part.start : part.end]


def _count_fields(counts: Counts, example: Example, predicted: Document, types: TypeNames) -> None:
    """An answer for a field that the document is known to lack is wrong. Other labels without gold are not judged."""
    answered = {entity.label for entity in predicted.entities or []}
    counts.predicted.update(answered.intersection(example.absent))
    for label, spellings in accepted_spellings(example).items():
        counts.gold[label] += 1
        candidates = [entity for entity in predicted.entities or [] if entity.label == label]
        if not candidates:
            continue
        counts.predicted[label] += 1
        best = max(candidates, key=lambda entity: entity.score)
        if _is_accepted(best, spellings, types):
            counts.correct[label] += 1


def _is_accepted(entity: Entity, spellings: list[str], types: TypeNames) -> bool:
    key = type_of(types, entity.label).key
    answer = key(entity.text)
    return bool(answer) and answer in map(key, spellings)
