"""Read a corpus's pages with Tesseract, on all cores. Each page is kept as it arrives, so a stopped run goes on."""

import hashlib
from collections.abc import Collection, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

import msgspec
from tqdm import tqdm

from pagegraph import reading
from pagegraph.atomic import replacing
from pagegraph.document import Page
from pagegraph.errors import DataError, PagegraphError, UsageError
from pagegraph.lab.corpus import Corpus, Example
from pagegraph.lab.fintoc import LANGUAGES
from pagegraph.lab.fintoc.tesseract import read_regions
from pagegraph.run.workers import Workers

CACHE_FORMAT = 1


@dataclass(frozen=True)
class _Task:
    file: Path
    page: int
    language: str
    cached: Path

    def __str__(self) -> str:
        return f"page {self.page} of {self.file}"


def with_regions(
    corpus: Corpus,
    cache_folder: Path,
    max_pages: int | None = None,
    whole: Collection[str] = (),
    workers: int | None = None,
) -> Corpus:
    """A copy whose examples have, as `ocr`, some of their pages as regions, with the gold of those pages.

    At most `max_pages` of each document are read, but all pages of those whose ids are in `whole`.
    """
    if max_pages is not None and max_pages < 1:
        raise UsageError(f"max_pages is at least 1, not {max_pages}")
    if unknown := set(whole) - {example.id for example in corpus.examples}:
        raise UsageError(f"{corpus.name} has no document {min(unknown)}")
    # The system takes every unlabelled region for a negative, so it learns from complete labels if there are any.
    only_complete = any(example.complete_pages for example in corpus.split("train"))
    examples, tasks = [], []
    for example in corpus.examples:
        if not (file := corpus.path(example)):
            raise DataError(f"{example.id} has no file for Tesseract to read")
        pages: Sequence[int] = range(1, reading.page_count(file) + 1)
        if example.id not in whole:
            partial = () if only_complete and example.split != "test" else pages
            pages = _spread(example.complete_pages or partial, max_pages)
        stem = f"regions-{CACHE_FORMAT}/{hashlib.sha256(file.read_bytes()).hexdigest()[:32]}-{example.language}"
        examples.append(replace(example, file=str(file.resolve())))
        pages = pages if example.language in LANGUAGES else ()
        tasks.append([_Task(file, page, example.language, cache_folder / f"{stem}-{page}.json") for page in pages])
    _fill_cache([task for own in tasks for task in own], workers)
    return replace(corpus, examples=list(map(_with_pages, examples, tasks)))


def _spread(pages: Sequence[int], count: int | None) -> Sequence[int]:
    """So many of the pages, evenly apart."""
    if count is None or len(pages) <= count:
        return pages
    return [pages[(2 * step + 1) * len(pages) // (2 * count)] for step in range(count)]


def _fill_cache(tasks: list[_Task], workers: int | None) -> None:
    unread = [task for task in tasks if not task.cached.is_file()]
    progress = tqdm(
        desc="Tesseract", unit="page", total=len(tasks), initial=len(tasks) - len(unread), disable=not unread
    )
    with Workers(workers) as pool, progress:
        for task, outcome in pool.map(_read, unread):
            if isinstance(outcome, PagegraphError):
                raise outcome
            with replacing(task.cached) as draft:
                draft.write_bytes(msgspec.json.encode(outcome))
            progress.update()


def _read(task: _Task) -> Page:
    document = reading.read(task.file, ocr="never", pages=slice(task.page - 1, task.page))
    return read_regions(document, document.pages[0], task.language)


def _with_pages(example: Example, tasks: list[_Task]) -> Example:
    gold, numbers = example.document, {task.page for task in tasks}
    regions = replace(
        gold,
        pages=[msgspec.json.decode(task.cached.read_bytes(), type=Page) for task in tasks],
        title=gold.title if 1 in numbers else None,
        titles=[title for title in gold.titles or [] if title.page in numbers],
    )
    return replace(example, ocr=regions)
