"""Trainings side by side, in processes of one thread each. Small networks gain little from more threads."""

import math
import operator
from collections.abc import Callable, Sequence

from pagegraph.cores import cores
from pagegraph.errors import PagegraphError
from pagegraph.run.workers import Workers

TIMEOUT_SECONDS = 30 * 24 * 3600  # in effect none: a training gives no heartbeat


def run_all(steps: Sequence[Callable[[], None]], workers: int) -> None:
    """A failure lets the other steps finish, since the next attempt keeps their work."""
    with Workers(workers, TIMEOUT_SECONDS) as pool:
        outcomes = [outcome for _, outcome in pool.map(operator.call, steps)]
    for outcome in outcomes:
        if isinstance(outcome, PagegraphError):
            raise outcome


def workers_for_equal_steps(count: int) -> int:
    """So many that no core idles at the end: on two cores, five steps run as three and then two."""
    rounds = max(count // cores(), 1)
    return math.ceil(count / rounds)
