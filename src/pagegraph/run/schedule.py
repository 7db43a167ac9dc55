"""Files go to the workers in the order that is fastest, and their results come back in the order of the inputs."""

from collections.abc import Callable, Generator
from contextlib import closing

from pagegraph.errors import ModelError, PagegraphError
from pagegraph.run.inputs import Input
from pagegraph.run.job import Job, Result
from pagegraph.run.journal import Journal
from pagegraph.run.shares import FEWEST_PAGES, FEWEST_PAGES_IF_STARTING, run_shared
from pagegraph.run.workers import Workers, can_fork

Outcomes = Generator[tuple[Input, Result | PagegraphError], None, None]

# A file is large from this many bytes, if it is also this share of one worker's part of the batch.
LARGE_BYTES, LARGE_SHARE = 200_000, 1 / 32


def local_outcomes(job: Job, inputs: list[Input], count: int | None, timeout: float, *, large_first: bool) -> Outcomes:
    """Each file's result or error, as `count` workers on this machine finish them."""
    with Workers(count, timeout) as workers:
        fewest_pages = FEWEST_PAGES if can_fork() else FEWEST_PAGES_IF_STARTING
        workers.fork(len(inputs))
        if len(inputs) > 1:
            order = _large_first(inputs, workers.count) if large_first else inputs
            yield from workers.map(job.with_threads(workers.count // len(inputs)), order)
            return
        try:
            yield inputs[0], run_shared(workers, job.with_threads(workers.count), inputs[0], fewest_pages)
        except PagegraphError as error:
            yield inputs[0], error


def in_order(
    inputs: list[Input], todo: list[Input], outcomes: Outcomes, journal: Journal, report: Callable[[Result], object]
) -> Generator[Result, None, None]:
    """Every input's result, as soon as it is there. `outcomes` brings those in `todo`, and the journal has the rest."""
    unfinished = {item.path for item in todo}
    with closing(outcomes):
        for item in inputs:
            while item.path in unfinished:
                finished, outcome = next(outcomes)
                if isinstance(outcome, ModelError):  # every other file would fail alike
                    raise outcome
                result = outcome if isinstance(outcome, Result) else Result.failure(finished, outcome)
                journal[finished] = result
                unfinished.remove(finished.path)
                report(result)
            yield journal[item]


def _large_first(inputs: list[Input], workers: int) -> list[Input]:
    """A large file that came last would keep one worker busy while the others wait. The rest keep their order."""
    bytes_a_worker = sum(item.size for item in inputs) / workers
    large = max(LARGE_SHARE * bytes_a_worker, LARGE_BYTES)
    return sorted(inputs, key=lambda item: -item.size if item.size > large else 0)
