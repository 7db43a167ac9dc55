"""One tree for the document. A model compares each heading with those still open, and says which hold it."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Callable
from statistics import fmean

import numpy as np

from pagegraph.toc.arrays import table
from pagegraph.toc.comparer import Comparer
from pagegraph.toc.trees import Scorer

DEEPEST = 12
LIKELY_OPEN = 6  # kinds of heading, counted back
AHEAD = 24  # headings
BATCH = 4096  # pairs
AGREEMENT = 0.5  # the weight of what the rest of the document says about the same two kinds of heading

Pair = tuple[int, int]


def depths(comparer: Comparer, holds: Scorer) -> list[int]:
    """Build the tree once to learn how the kinds of heading rank, and again with that in mind."""
    kinds, odds = comparer.kind.tolist(), _Odds(comparer, holds)
    by_kinds: dict[Pair, list[float]] = defaultdict(list)

    def noted(a: int, b: int) -> float:
        by_kinds[kinds[a], kinds[b]].append(odds[a, b])
        return odds[a, b]

    _nested(len(kinds), noted)
    usual = {pair: fmean(found) for pair, found in by_kinds.items()}
    return _nested(len(kinds), lambda a, b: odds[a, b] + AGREEMENT * usual.get((kinds[a], kinds[b]), 0))


def _nested(count: int, odds: Callable[[int, int], float]) -> list[int]:
    """Put each heading under the open one that agrees best with all its comparisons."""
    path: list[int] = []
    found = []
    for heading in range(count):
        total = best = 0.0
        kept = 0
        for place, earlier in enumerate(path[: DEEPEST - 1], 1):
            total += odds(earlier, heading)
            if total > best:
                best, kept = total, place
        path = [*path[:kept], heading]
        found.append(len(path))
    return found


class _Odds(dict[Pair, float]):
    """The log-odds that one heading holds a later one. They are asked for in batches, which costs far less."""

    def __init__(self, comparer: Comparer, holds: Scorer) -> None:
        self._comparer, self._holds = comparer, holds
        latest: dict[int, int] = {}  # an open heading is nearly always the latest of its kind
        pairs = []
        for heading, kind in enumerate(comparer.kind.tolist()):
            pairs += [(earlier, heading) for earlier in latest.values()]
            latest.pop(kind, None)
            latest[kind] = heading
            if len(latest) > LIKELY_OPEN:
                del latest[next(iter(latest))]
        for start in range(0, len(pairs), BATCH):
            self._ask(pairs[start : start + BATCH])

    def __missing__(self, pair: Pair) -> float:
        earlier, first = pair
        self._ask([(earlier, later) for later in range(first, min(first + AHEAD, len(self._comparer.kind)))])
        return self[pair]

    def _ask(self, pairs: list[Pair]) -> None:
        a, b = np.array(pairs).T
        chance = np.clip(self._holds(table(self._comparer.features(a, b))), 1e-4, 1 - 1e-4)
        self.update(zip(pairs, np.log(chance / (1 - chance)).tolist(), strict=True))
