"""Give each example of a corpus our own reading of its file."""

from dataclasses import replace
from functools import partial
from pathlib import Path

import msgspec

from pagegraph import reading
from pagegraph.cache import cache_key
from pagegraph.document import Document
from pagegraph.errors import DataError, PagegraphError
from pagegraph.lab.data.corpus import Corpus
from pagegraph.lab.data.readings import cached_readings, content_key, reader_key
from pagegraph.reading.ocr.engines import DEFAULT_ENGINE
from pagegraph.run.worker_process import heartbeat


def add_ocr(
    corpus: Corpus, cache_folder: Path, engine: str = DEFAULT_ENGINE, workers: int | None = None, ray: bool = False
) -> None:
    """Set `ocr` on every example that has a file, in place. A PDF with a usable text layer needs no OCR."""
    with_files = [(example, path) for example in corpus.examples if (path := corpus.path(example))]
    reader = reader_key(engine)
    keys = {path: cache_key(reader, content_key(path)) for _, path in with_files}
    read = partial(_read, engine=engine)
    try:
        readings = cached_readings(read, keys, cache_folder, f"Reading {corpus.name}", workers, ray)
    except PagegraphError as error:
        raise DataError(str(error)) from error
    corpus.ocr_engine = engine
    for example, path in with_files:
        document = msgspec.json.decode(readings[path], type=Document)
        example.ocr = replace(document, source=example.document.source)


def _read(path: Path, engine: str) -> bytes:
    """The reading as JSON. It leaves out the file's name, because copies of a file share one cache entry."""
    document = reading.read(path, ocr_engine=engine, threads=1, figures=True, on_page=heartbeat)
    return msgspec.json.encode(replace(document, source="", original=None))
