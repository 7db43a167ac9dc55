"""From the network's probabilities to candidate entities: pieces of lines, linked into chains."""

from dataclasses import dataclass
from itertools import groupby, pairwise

import numpy as np
from numpy.typing import NDArray

from pagegraph.entities.assemble import chains

# Tokens less likely than this to carry a label cannot begin or end a piece with that label.
FLOOR = 0.02


@dataclass(slots=True)
class Beliefs:
    """The network's output for T tokens in L lines."""

    labels: NDArray[np.float32]  # [T, 1 + labels]; column 0 is "no entity"
    edges: NDArray[np.float32]  # [T, 2]: if in an entity, does the token open, or close, its piece
    links: NDArray[
        np.float32
    ]  # [L, L, 2]: an entity goes on from row to column, if the row holds one; if the column does


@dataclass(slots=True)
class Run:
    """The tokens `first..last` of a line."""

    line: int
    first: int
    last: int
    belief: float  # that they carry the label
    fit: float  # that the piece opens and closes just there


@dataclass(slots=True)
class Candidate:
    label: int
    runs: list[Run]
    belief: float  # that there is such an entity here
    confidence: float  # that it is exactly this


def candidates(line_of: list[int], beliefs: Beliefs) -> list[Candidate]:
    """Candidates for every label. Those of one label never overlap."""
    found = []
    opens, closes = beliefs.edges.T.tolist()
    for label, column in enumerate(beliefs.labels.T[1:]):
        likely = np.flatnonzero(column > FLOOR).tolist()
        chances = column.tolist() if likely else []
        runs = [
            run
            for line, tokens in groupby(likely, line_of.__getitem__)
            for run in _runs(line, list(tokens), chances, opens, closes)
        ]
        if runs:
            found += _link(label, runs, beliefs.links)
    return found


def _runs(line: int, likely: list[int], chances: list[float], opens: list[float], closes: list[float]) -> list[Run]:
    """The best runs of one line that do not overlap."""
    options = []
    for first in likely:
        total, unbroken = 0.0, opens[first]
        for last in range(first, likely[-1] + 1):
            total += chances[last]
            if last > first:
                unbroken *= 1 - (opens[last] + closes[last - 1]) / 2
            if unbroken < FLOOR:
                break
            if chances[last] > FLOOR and (fit := unbroken * closes[last]) > FLOOR:
                options.append(Run(line, first, last, total / (last - first + 1), fit))
    chosen: list[Run] = []
    taken: set[int] = set()
    for run in sorted(options, key=lambda run: -run.belief * run.fit):
        if taken.isdisjoint(tokens := range(run.first, run.last + 1)):
            chosen.append(run)
            taken.update(tokens)
    return chosen


def _link(label: int, runs: list[Run], line_links: NDArray[np.float32]) -> list[Candidate]:
    """Chain the runs of one label. Of a line's runs, only the best takes part in its links."""
    best: dict[int, int] = {}
    for position, run in enumerate(runs):
        best.setdefault(run.line, position)
    lines, positions = list(best), list(best.values())
    # Of the two views of a link, trust the one from the line that is surer to hold an entity.
    belief = np.array([runs[position].belief for position in positions])
    onward, backward = line_links[np.ix_(lines, lines)].transpose(2, 0, 1)
    links = (onward * belief[:, None] + backward * belief) / (belief[:, None] + belief)
    np.fill_diagonal(links, 0)
    strong = [(float(links[front, back]), front, back) for front, back in np.argwhere(links > 0.5).tolist()]
    link_in, link_out = links.max(axis=0).tolist(), links.max(axis=1).tolist()
    found = []
    for chain in chains(len(lines), strong):
        certainty = (1 - min(link_in[chain[0]], 0.5)) * (1 - min(link_out[chain[-1]], 0.5))
        for front, back in pairwise(chain):
            certainty *= float(links[front, back])
        found.append(_candidate(label, [runs[positions[item]] for item in chain], certainty))
    return found + [_candidate(label, [run], 1.0) for position, run in enumerate(runs) if best[run.line] != position]


def _candidate(label: int, runs: list[Run], certainty: float) -> Candidate:
    belief = sum(run.belief for run in runs) / len(runs)
    for run in runs:
        certainty *= run.fit
    return Candidate(label, runs, belief, belief * certainty)
