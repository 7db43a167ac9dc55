"""Read the files of a corpus on all cores. Each result is kept as it arrives, so an interrupted run goes on."""

import hashlib
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import replace
from functools import partial
from importlib.metadata import version
from pathlib import Path

import msgspec
from tqdm import tqdm

from pagegraph import reading
from pagegraph.atomic import replacing
from pagegraph.document import Document
from pagegraph.errors import DataError, PagegraphError
from pagegraph.lab.corpus import Corpus, Example
from pagegraph.reading.ocr import VERSION
from pagegraph.run.workers import Workers, heartbeat


def add_ocr(
    corpus: Corpus, cache_folder: Path, engine: str = "rapidocr", workers: int | None = None, ray: bool = False
) -> None:
    """Set `ocr` on every example that has a file, in place. A PDF's sound text layer is taken as it is.

    A file that cannot be read is an error, raised once all the others are in the cache.
    """
    waiting: dict[Path, list[Example]] = defaultdict(list)
    for example in corpus.examples:
        if path := corpus.path(example):
            waiting[path].append(example)
    reader = _reader_version(engine)
    entries = {path: cache_folder / f"{_digest(path, reader)}.json" for path in waiting}
    documents = {path: document for path, entry in entries.items() if (document := _cached(entry))}
    unread = [path for path in entries if path not in documents]
    errors = []
    with tqdm(desc=f"Reading {corpus.name}", total=len(entries), initial=len(documents), disable=not unread) as bar:
        for path, outcome in _read_all(unread, engine, workers, ray):
            bar.update()
            if isinstance(outcome, PagegraphError):
                errors.append(str(outcome))
                continue
            with replacing(entries[path]) as draft:
                draft.write_bytes(outcome)
            documents[path] = msgspec.json.decode(outcome, type=Document)
    if errors:
        others = f" ({len(errors) - 1} more could not be read either)" if len(errors) > 1 else ""
        raise DataError(min(errors) + others)
    for path, examples in waiting.items():
        for example in examples:
            example.ocr = replace(documents[path], source=example.document.source)


def _reader_version(engine: str) -> bytes:
    """Changes whenever the same file could be read differently."""
    return f"{VERSION} {engine} {version('rapidocr')} {version('pypdfium2')}".encode()


def _digest(path: Path, reader: bytes) -> str:
    try:
        return hashlib.sha256(reader + path.read_bytes()).hexdigest()[:32]
    except OSError as error:
        raise DataError(f"{path} cannot be read: {error.strerror}") from error


def _cached(entry: Path) -> Document | None:
    try:
        return msgspec.json.decode(entry.read_bytes(), type=Document)
    except (FileNotFoundError, msgspec.DecodeError):
        return None


def _read_all(
    paths: list[Path], engine: str, workers: int | None, ray: bool
) -> Iterator[tuple[Path, bytes | PagegraphError]]:
    read = partial(_read, engine=engine)
    if ray and paths:
        from pagegraph.run.cluster import ray_map

        yield from ray_map(read, paths, workers)
    else:
        with Workers(workers) as pool:
            yield from pool.map(read, paths)


def _read(path: Path, engine: str) -> bytes:
    document = reading.read(path, ocr_engine=engine, threads=1, on_page=heartbeat)
    return msgspec.json.encode(replace(document, source="", original=None))
