"""`pagegraph.batch`: the command line's batch as one Python call."""

import os
from collections.abc import Iterable
from contextlib import closing
from pathlib import Path
from typing import Literal

from pagegraph.errors import UsageError
from pagegraph.loading import locate
from pagegraph.model import describe
from pagegraph.run import DEFAULT_TIMEOUT
from pagegraph.run.choices import chosen_options
from pagegraph.run.extract import check_options
from pagegraph.run.inputs import STANDARD_INPUT, find_inputs, is_url
from pagegraph.run.job import Job
from pagegraph.run.journal import Journal
from pagegraph.run.progress import Bar
from pagegraph.run.results import Results
from pagegraph.run.schedule import in_order, local_outcomes

AnyPath = str | os.PathLike[str]


def batch(
    paths: AnyPath | Iterable[AnyPath],
    model: str | Path,
    *,
    locale: str | None = None,
    text: bool = False,
    max_chars: int | None = None,
    max_depth: int | None = None,
    sections: bool = False,
    use_bookmarks: bool = False,
    ocr: Literal["auto", "always", "never"] = "auto",
    ocr_engine: str | None = None,
    password: str | None = None,
    workers: int | None = None,
    timeout: float = DEFAULT_TIMEOUT,
    progress: bool = False,
) -> Results:
    """Run `model`, a name that `load` takes, on files and folders. The options are those of the command line.

    The files are read in worker processes. One that is damaged, hangs or crashes gets a row with its error.
    `text` asks an outline model for Markdown and chunks.
    """
    if not isinstance(model, str | os.PathLike):
        raise UsageError("batch() takes a model's name or folder, because each worker loads the model itself")
    if (workers is not None and workers < 1) or timeout <= 0:
        raise UsageError("batch() needs `workers` and `timeout` above 0")
    choices = {
        "locale": locale,
        "text": text,
        "max_chars": max_chars,
        "max_depth": max_depth,
        "sections": sections,
        "use_bookmarks": use_bookmarks,
        "ocr": ocr,
        "ocr_engine": ocr_engine,
        "password": password,
    }
    job = Job(locate(model).resolve(), chosen_options(choices, "batch()"))
    description = describe(job.model)
    check_options(job.options, description)
    inputs, skipped = find_inputs(_local_paths(paths))

    journal = Journal(path=None, fingerprint="", resume=False)
    outcomes = local_outcomes(job, inputs, workers, timeout, large_first=True)
    with closing(journal), Bar(len(inputs), disable=not progress) as bar:
        results = in_order(inputs, inputs, outcomes, journal, report=lambda _: bar.update())
        rows = [result.row for result in results]
    return Results(rows, skipped, description, has_chunks=bool(job.options.max_chars))


def _local_paths(paths: AnyPath | Iterable[AnyPath]) -> list[str]:
    several = isinstance(paths, Iterable) and not isinstance(paths, str | bytes)
    return [_local_path(path) for path in (paths if several else [paths])]  # type: ignore[union-attr]


def _local_path(path: object) -> str:
    """As for `read`, a string is always a path: never a URL, and never standard input."""
    if not isinstance(path, str | os.PathLike):
        raise UsageError(f"batch() takes paths, not {type(path).__name__}")
    name = os.fspath(path)
    if is_url(name):
        raise UsageError(f"{name} is a URL: download it first")
    return f"./{name}" if name == STANDARD_INPUT else name
