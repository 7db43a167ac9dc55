"""Labelled documents to a corpus in one go, for the commands that run outside the pipeline."""

import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import platformdirs

from pagegraph.lab.corpora import import_corpus
from pagegraph.lab.corpus import Corpus
from pagegraph.lab.ocr import add_ocr
from pagegraph.lab.relabel import Report, relabel


@contextmanager
def imported(path: str, task: str | None = None, name: str = "") -> Iterator[Corpus]:
    """The corpus lasts as long as the block: some formats unpack their files."""
    with tempfile.TemporaryDirectory(prefix="pagegraph-") as folder:
        yield import_corpus(name or Path(path).resolve().stem, path, Path(folder), **({"task": task} if task else {}))


def read_and_align(corpus: Corpus, engine: str = "rapidocr") -> Report:
    """Read the corpus's files and find their labels on the page. A file is read once for all commands."""
    if corpus.task == "entities":
        cache = platformdirs.user_cache_path("pagegraph") / "ocr"
        cache.mkdir(mode=0o700, parents=True, exist_ok=True)  # it holds the text of private documents
        add_ocr(corpus, cache, engine)
    return relabel(corpus)
