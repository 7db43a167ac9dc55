"""Sketches of test pages on which a model's merges went right, and wrong."""

from itertools import pairwise
from pathlib import Path
from typing import Literal, NamedTuple

from pagegraph.document import Document, Page
from pagegraph.geometry import Box, union
from pagegraph.lab.data.corpus import Corpus
from pagegraph.lab.metrics.evaluate import evaluate
from pagegraph.lab.pipeline.report.table import corpus_title
from pagegraph.loading import load

SKETCHES_OF_EACH_KIND = 2  # for each corpus: pages that are all right, and pages with errors
MAX_SEGMENTS = 60  # A denser page is not legible in a small picture.

Outcome = Literal["right", "wrong", "missed"]


class Link(NamedTuple):
    """Two segments that follow each other in an entity, by their positions on the page."""

    source: int
    target: int


class Point(NamedTuple):
    x: float
    y: float


class Arrow(NamedTuple):
    outcome: Outcome
    start: Point
    end: Point


class Sketch(NamedTuple):
    caption: str
    page: Page
    frame: Box  # around all the page's segments
    arrows: list[Arrow]

    @property
    def is_right(self) -> bool:
        return all(arrow.outcome == "right" for arrow in self.arrows)


def sketches(corpus: Corpus, model_folder: Path) -> list[Sketch]:
    """The first test pages whose links are all right, then the first that have a wrong or a missed one."""
    examples = corpus.split("test")
    evaluation = evaluate(load(model_folder), corpus, examples, ocr=False)
    candidates = []
    for example, gold, predicted in zip(examples, evaluation.gold, evaluation.predicted, strict=True):
        legible_pages = [page for page in gold.pages if len(page.segments) <= MAX_SEGMENTS]
        for page in legible_pages:
            if arrows := _arrows(page, gold, predicted):
                frame = union(segment.box for segment in page.segments)
                caption = f"{corpus_title(corpus)}, {example.id}"
                candidates.append(Sketch(caption=caption, page=page, frame=frame, arrows=arrows))
    all_right = [sketch for sketch in candidates if sketch.is_right]
    with_errors = [sketch for sketch in candidates if not sketch.is_right]
    return all_right[:SKETCHES_OF_EACH_KIND] + with_errors[:SKETCHES_OF_EACH_KIND]


def _arrows(page: Page, gold: Document, predicted: Document) -> list[Arrow]:
    gold_links = _links(gold, page)
    predicted_links = _links(predicted, page)
    arrows = []
    for link in sorted(gold_links | predicted_links):
        source = page.segments[link.source].box
        target = page.segments[link.target].box
        arrow = Arrow(
            outcome=_outcome(link, gold_links, predicted_links),
            start=Point(x=source.right, y=source.middle),
            end=Point(x=target.left, y=target.middle),
        )
        arrows.append(arrow)
    return arrows


def _outcome(link: Link, gold_links: set[Link], predicted_links: set[Link]) -> Outcome:
    if link not in predicted_links:
        return "missed"
    return "right" if link in gold_links else "wrong"


def _links(document: Document, page: Page) -> set[Link]:
    return {
        Link(source=part.segment, target=next_part.segment)
        for entity in document.entities or []
        for part, next_part in pairwise(entity.parts)
        if part.page == next_part.page == page.number and part.segment != next_part.segment
    }
