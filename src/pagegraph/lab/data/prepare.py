"""Labelled documents to a corpus in one go. The pipeline takes the same steps, a stage each."""

import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from pagegraph.cache import user_cache
from pagegraph.entities.types import TypeNames
from pagegraph.lab.data.alignment import Report, align
from pagegraph.lab.data.corpus import Corpus
from pagegraph.lab.data.formats import import_corpus
from pagegraph.lab.data.ocr import add_ocr


@contextmanager
def imported(
    path: str, task: str | None = None, name: str = "", types: TypeNames | None = None, learnt: TypeNames | None = None
) -> Iterator[Corpus]:
    """Import a corpus into a temporary folder. Any files that its format writes there last until the block ends."""
    with tempfile.TemporaryDirectory(prefix="pagegraph-") as folder:
        yield import_corpus(name or Path(path).resolve().stem, path, Path(folder), task, types, learnt)


def read_and_align(corpus: Corpus, engine: str | None = None) -> Report:
    """Read the corpus's files, by default with its own engine, and find their labels on the page."""
    if corpus.task == "entities":
        add_ocr(corpus, user_cache("ocr"), engine or corpus.ocr_engine)
    return align(corpus)
