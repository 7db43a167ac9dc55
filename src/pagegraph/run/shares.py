"""One long PDF on all cores: each worker reads some of its pages, then one runs the model on them all."""

import pickle
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from typing import Any

from pagegraph import reading
from pagegraph.document import Document, Original
from pagegraph.model import describe
from pagegraph.reading.pdf.soundness.text_signs import has_little_text
from pagegraph.reading.source import content_of
from pagegraph.run.extract import analyse, cached_model, preload, read
from pagegraph.run.inputs import Input
from pagegraph.run.job import Job, Result
from pagegraph.run.workers import Abandoned, Value, Worker, Workers

# Of text, for each worker. Fewer are read in the time that sharing them takes.
FEWEST_PAGES = 15
FEWEST_PAGES_IF_STARTING = 100  # where a worker must first start Python, and will be of no later use


def run_shared(
    workers: Workers, job: Job, item: Input, fewest_pages: int, abandoned: Abandoned | None = None
) -> Result:
    """The same result as `job(item)`, with the help of idle workers. The job's threads are the most that one takes."""

    def call(worker: Worker, function: Callable[..., Value], *arguments: Any) -> Value:
        return worker.call(str(item), function, *arguments, abandoned=abandoned)

    def borrowed_share(worker: Worker, pages: slice) -> bytes:
        try:
            return call(worker, _read, job, item, pages)
        finally:
            workers.give_back(worker)

    with workers.reserved() as first:
        useful = call(first, _useful_workers, job, item, workers.count, fewest_pages) if workers.count > 1 else 1
        helpers = workers.borrow(useful - 1)
        if not helpers:
            return call(first, job, item)
        count = 1 + len(helpers)
        job = job.with_threads(min(job.options.threads, workers.count // count))
        for helper in helpers:
            helper.fork()
        # Every `count`-th page, so that a run of scanned pages does not fall to one worker.
        own, *others = (slice(start, None, count) for start in range(count))
        threads = ThreadPoolExecutor(len(helpers))
        shares = [threads.submit(borrowed_share, *share) for share in zip(helpers, others, strict=True)]
        threads.shutdown(wait=False)
        call(first, preload, job.model)  # while the others start
        own_share = call(first, _read, job, item, own)
        return call(first, _finish, job, item, [own_share, *(share.result() for share in shares)])


def _useful_workers(job: Job, item: Input, available: int, fewest_pages: int) -> int:
    source, name, password = item.source(), str(item), job.options.password
    pages = reading.page_count(source, name=name, password=password)
    needs_ocr = job.options.ocr == "always"
    if pages > 1 and job.options.ocr == "auto":
        without_ocr = replace(job.options, ocr="never")
        (middle,) = read(source, describe(job.model), without_ocr, name, slice(pages // 2, None, pages)).pages
        needs_ocr = has_little_text(middle) or bool(middle.problems)  # read without OCR, a page says that it needs it
    wanted = pages if needs_ocr else pages // fewest_pages
    return max(min(wanted, available), 1)


def _read(job: Job, item: Input, pages: slice) -> bytes:
    """As bytes, so that the parent can pass the pages on without building them."""
    document = read(item.source(), describe(job.model), job.options, str(item), pages)
    return pickle.dumps(document.pages)


def _finish(job: Job, item: Input, shares: list[bytes]) -> Result:
    pages = sorted((page for share in shares for page in pickle.loads(share)), key=lambda page: page.number)
    document = Document(str(item), pages, original=Original(content_of(item.source()), job.options.password))
    return job.finish(item, analyse(document, cached_model(job.model), job.options, item.outline))
