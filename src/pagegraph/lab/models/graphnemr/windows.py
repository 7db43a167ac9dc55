"""What a network reads at once: a whole page, or a part of a dense one."""

from bisect import bisect_left
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import accumulate, pairwise
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from pagegraph.document import Document, Entity, Page, Part
from pagegraph.entities.lines import Line, page_lines
from pagegraph.entities.tokens import token_spans
from pagegraph.entities.windows import windows
from pagegraph.geometry import Box
from pagegraph.lab.data.corpus import Corpus
from pagegraph.lab.models.graphnemr.tags import OUTSIDE, entity_tags

Arrays = dict[str, NDArray]


class GoldPart(NamedTuple):
    """A part of a gold entity, in the window's own numbering."""

    segment: int
    tokens: range


@dataclass
class Window:
    """n segments with T tokens. Both are numbered from 0 in reading order, whatever their order in the file."""

    page: Page
    lines: list[Line]  # [n]: each is one segment, or a stretch of a very long one
    reported: range  # Windows overlap, so each reports only the entities that start in these segments.
    positions: list[int] = field(init=False)  # [n]: where each segment stands in `page.segments`
    token_spans: list[tuple[int, int]] = field(init=False)  # [T]: each token's characters in its segment's text
    starts: list[int] = field(init=False)  # [n + 1]: each segment's first token, and then T
    arrays: Arrays = field(default_factory=dict)  # the network's inputs and, in training, its targets

    def __post_init__(self) -> None:
        self.positions = [member.position for line in self.lines for member in line.members]
        by_segment = [_spans_in_segment(line) for line in self.lines]
        self.token_spans = [span for spans in by_segment for span in spans]
        self.starts = [0, *accumulate(map(len, by_segment))]

    @property
    def token_count(self) -> int:
        return len(self.token_spans)

    @property
    def texts(self) -> list[str]:
        return [line.text for line in self.lines]

    @property
    def boxes(self) -> tuple[Box, ...]:
        return tuple(line.box for line in self.lines)

    def gold_tags(self, entities: list[Entity], labels: list[str]) -> NDArray[np.int64]:
        """Each token's tag. [T]."""
        tags = np.full(self.token_count, OUTSIDE, np.int64)
        for label, parts in self.gold_parts(entities):
            tokens = [token for part in parts for token in part.tokens]
            tags[tokens] = entity_tags(labels.index(label), len(tokens))
        return tags

    def gold_links(self, entities: list[Entity]) -> NDArray[np.bool_]:
        """Equation 9's label matrix: an entity goes on from segment i to segment j. [n, n]."""
        count = len(self.positions)
        links = np.zeros((count, count), bool)
        for _, parts in self.gold_parts(entities):
            for front, back in pairwise(parts):
                if front.segment != back.segment:
                    links[front.segment, back.segment] = True
        return links

    def gold_parts(self, entities: list[Entity]) -> Iterator[tuple[str, list[GoldPart]]]:
        """The label and the parts of each entity, as far as it has tokens in this window."""
        segments_at = defaultdict(list)
        for segment, position in enumerate(self.positions):
            segments_at[position].append(segment)
        for entity in entities:
            here = [part for part in entity.parts if part.page == self.page.number]
            located = [self._locate(part, segment) for part in here for segment in segments_at[part.segment]]
            with_tokens = [part for part in located if part.tokens]
            if with_tokens:
                yield entity.label, with_tokens

    def _locate(self, part: Part, segment: int) -> GoldPart:
        """A part's tokens are those that start within its characters."""
        low, high = self.starts[segment], self.starts[segment + 1]
        first = bisect_left(self.token_spans, (part.start, 0), low, high)
        stop = bisect_left(self.token_spans, (part.end, 0), low, high)
        return GoldPart(segment, range(first, stop))


class LabelledWindow(NamedTuple):
    window: Window
    entities: list[Entity]  # the gold of its whole document


def labelled_windows(corpus: Corpus) -> list[LabelledWindow]:
    """The windows of every reading of the training documents."""
    return [
        LabelledWindow(window, [entity for entity in reading.entities or [] if entity.label in corpus.labels])
        for example in corpus.split("train")
        for reading in example.readings
        for window in page_windows(reading)
    ]


def _spans_in_segment(line: Line) -> list[tuple[int, int]]:
    (member,) = line.members
    return [(start - member.start, end - member.start) for start, end in token_spans(line.text)]


def page_windows(document: Document) -> Iterator[Window]:
    """A window for each page. Pairs of segments grow with the square of their number, so a dense page gets several."""
    for page in document.pages:
        for lines, reported in windows(page_lines(page, join_gap=0)):
            yield Window(page=page, lines=lines, reported=reported)
