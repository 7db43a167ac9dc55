"""What a model missed or wrongly found, page by page."""

from collections import defaultdict
from collections.abc import Iterator
from typing import Literal, NamedTuple

from pagegraph.document import Document, Entity, Page, Title
from pagegraph.geometry import Box
from pagegraph.lab.data.corpus import Example
from pagegraph.lab.metrics.evaluate import Evaluation
from pagegraph.model import Task

Kind = Literal["missed", "wrong"]


class Mistake(NamedTuple):
    kind: Kind
    page: int
    caption: str
    boxes: list[Box]


class WorstPage(NamedTuple):
    """The page of one document that has the most mistakes."""

    example: Example
    predicted: Document
    page: Page
    mistakes: list[Mistake]


def worst_pages(evaluation: Evaluation, task: Task) -> list[WorstPage]:
    """One page of each document that has a mistake, the worst first."""
    pages = []
    for example, gold, predicted in zip(evaluation.examples, evaluation.gold, evaluation.predicted, strict=True):
        mistakes = _title_mistakes(example, predicted) if task == "toc" else _entity_mistakes(gold, predicted)
        pages_read = {page.number: page for page in predicted.pages}
        by_page: dict[int, list[Mistake]] = defaultdict(list)
        for mistake in mistakes:
            if mistake.page in pages_read:
                by_page[mistake.page].append(mistake)
        if by_page:
            number = max(by_page, key=lambda number: len(by_page[number]))
            pages.append(WorstPage(example, predicted, page=pages_read[number], mistakes=by_page[number]))
    return sorted(pages, key=lambda page: len(page.mistakes), reverse=True)


def _entity_mistakes(gold: Document, predicted: Document) -> Iterator[Mistake]:
    for entity in _entities_only_in(gold, predicted):
        yield _entity_mistake("missed", entity)
    for entity in _entities_only_in(predicted, gold):
        yield _entity_mistake("wrong", entity)


def _entities_only_in(document: Document, other: Document) -> list[Entity]:
    in_other = {(entity.label, entity.text) for entity in other.entities or []}
    return [entity for entity in document.entities or [] if (entity.label, entity.text) not in in_other]


def _entity_mistake(kind: Kind, entity: Entity) -> Mistake:
    boxes = [part.box for part in entity.parts]
    return Mistake(kind=kind, page=entity.parts[0].page, caption=f"{entity.label}: {entity.text}", boxes=boxes)


def _title_mistakes(example: Example, predicted: Document) -> Iterator[Mistake]:
    from pagegraph.lab.metrics.outlines import judged_titles, match  # Entity models need none of its libraries.

    gold_titles, predicted_titles = judged_titles(example, predicted)
    gold_to_predicted = match(gold_titles, predicted_titles)
    for index, title in enumerate(gold_titles):
        if index not in gold_to_predicted:
            yield _title_mistake("missed", title)
    for index, title in enumerate(predicted_titles):
        # On a page whose labels are partial, a title that they do not list may well be right.
        if index not in gold_to_predicted.values() and title.page in example.complete_pages:
            yield _title_mistake("wrong", title)


def _title_mistake(kind: Kind, title: Title) -> Mistake:
    boxes = [title.box] if title.box else []
    return Mistake(kind=kind, page=title.page, caption=f"depth {title.depth}: {title.text}", boxes=boxes)
