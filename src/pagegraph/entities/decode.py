"""From the network's probabilities to candidate entities: spans of tokens within lines, linked into chains."""

from dataclasses import dataclass
from itertools import groupby, pairwise

import numpy as np
from numpy.typing import NDArray

from pagegraph.entities.assemble import chains

# The search ignores a token's label, or a span's boundaries, at this probability or less.
MIN_PROBABILITY = 0.02
# Above this probability, an entity goes on from one line to another.
LINK_THRESHOLD = 0.5


@dataclass(slots=True)
class Probabilities:
    """The network's output for T tokens in L lines.

    `labels` [T, 1 + labels]: each token's label. Column 0 is "no entity".
    `edges` [T, 2]: given that a token is in an entity, that it starts its span, and that it ends it.
    `links` [L, L, 2]: that an entity goes on from the row's line to the column's. The first value assumes that
    the row's line holds an entity, and the second that the column's does.
    `same_item` [L, L]: that two lines hold cells of one line item, given that each holds a cell.
    `kinds` [1 + kinds]: what the page is part of. Column 0 is "none of them".
    `opens` []: that the page is its document's first.

    A network that was stored before the last three existed lacks them.
    """

    labels: NDArray[np.float32]
    edges: NDArray[np.float32]
    links: NDArray[np.float32]
    same_item: NDArray[np.float32] | None = None
    kinds: NDArray[np.float32] | None = None
    opens: NDArray[np.float32] | None = None


@dataclass(slots=True)
class Span:
    """Consecutive tokens of one line that may be an entity, or one line's part of it."""

    line: int
    tokens: range
    label_probability: float  # the mean over its tokens
    boundary_probability: float  # that it starts and ends just there, with no break between


@dataclass(slots=True)
class Candidate:
    label: int
    spans: list[Span]
    label_probability: float  # that there is such an entity here: the mean over its spans
    confidence: float  # that the entity is exactly these spans, in this order


def candidates(line_of: list[int], probabilities: Probabilities) -> list[Candidate]:
    """Candidates for every label, given each token's line. Those of one label never overlap."""
    found = []
    starts, ends = probabilities.edges.T.tolist()
    for label, column in enumerate(probabilities.labels.T[1:]):
        likely = np.flatnonzero(column > MIN_PROBABILITY).tolist()
        if not likely:
            continue
        has_label = column.tolist()
        spans = []
        for line, tokens in groupby(likely, key=lambda token: line_of[token]):
            spans += _best_disjoint(_possible_spans(line, list(tokens), has_label, starts, ends))
        if spans:
            found += _linked(label, spans, probabilities.links)
    return found


def _possible_spans(
    line: int, likely: list[int], has_label: list[float], starts: list[float], ends: list[float]
) -> list[Span]:
    """The spans that start and end on the `likely` tokens of one line. The other lists are probabilities, [T]."""
    spans = []
    for first in likely:
        label_sum = 0.0
        unbroken = starts[first]  # the probability that a span starts at `first` and reaches `last`
        for last in range(first, likely[-1] + 1):
            label_sum += has_label[last]
            if last > first:
                break_before = (starts[last] + ends[last - 1]) / 2
                unbroken *= 1 - break_before
            if unbroken < MIN_PROBABILITY:
                break
            boundary = unbroken * ends[last]
            if has_label[last] > MIN_PROBABILITY and boundary > MIN_PROBABILITY:
                tokens = range(first, last + 1)
                label_mean = label_sum / len(tokens)
                spans.append(Span(line, tokens, label_probability=label_mean, boundary_probability=boundary))
    return spans


def _best_disjoint(spans: list[Span]) -> list[Span]:
    """The spans, best first, without those that overlap a better one."""
    chosen = []
    taken: set[int] = set()
    for span in sorted(spans, key=lambda span: span.label_probability * span.boundary_probability, reverse=True):
        if taken.isdisjoint(span.tokens):
            chosen.append(span)
            taken.update(span.tokens)
    return chosen


def _linked(label: int, spans: list[Span], line_links: NDArray[np.float32]) -> list[Candidate]:
    """Chain the spans of one label. Links join lines, so only a line's first span, which is its best, can be linked."""
    if len(spans) == 1:  # the usual case, which needs no arrays
        return [_candidate(label, spans, chain_probability=1.0)]
    best_of_line: dict[int, Span] = {}
    for span in spans:
        best_of_line.setdefault(span.line, span)
    linkable = list(best_of_line.values())
    links = _span_links(linkable, line_links)
    likely = [(float(links[front, back]), front, back) for front, back in np.argwhere(links > LINK_THRESHOLD).tolist()]
    best_link_in, best_link_out = links.max(axis=0).tolist(), links.max(axis=1).tolist()

    found = []
    for chain in chains(len(linkable), likely):
        starts_here = 1 - min(best_link_in[chain[0]], LINK_THRESHOLD)
        ends_here = 1 - min(best_link_out[chain[-1]], LINK_THRESHOLD)
        chain_probability = starts_here * ends_here
        for front, back in pairwise(chain):
            chain_probability *= float(links[front, back])
        found.append(_candidate(label, [linkable[index] for index in chain], chain_probability))
    unlinked = [span for span in spans if span is not best_of_line[span.line]]
    return found + [_candidate(label, [span], chain_probability=1.0) for span in unlinked]


def _span_links(spans: list[Span], line_links: NDArray[np.float32]) -> NDArray[np.float64]:
    """The probability that an entity goes on from the row's span to the column's. [L, L, 2] to [spans, spans].

    The network judges a link once from each of its lines. The line that more probably has the label weighs more.
    """
    lines = [span.line for span in spans]
    given_front, given_back = line_links[np.ix_(lines, lines)].transpose(2, 0, 1)
    weights = np.array([span.label_probability for span in spans])
    front_weight, back_weight = weights[:, None], weights[None, :]
    links = (given_front * front_weight + given_back * back_weight) / (front_weight + back_weight)
    np.fill_diagonal(links, 0)
    return links


def _candidate(label: int, spans: list[Span], chain_probability: float) -> Candidate:
    label_probability = sum(span.label_probability for span in spans) / len(spans)
    extent_probability = chain_probability
    for span in spans:
        extent_probability *= span.boundary_probability
    confidence = label_probability * extent_probability
    return Candidate(label=label, spans=spans, label_probability=label_probability, confidence=confidence)
