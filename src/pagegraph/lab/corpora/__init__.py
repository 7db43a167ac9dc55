"""Labelled data in any of the formats that we know, to one `Corpus`."""

from collections.abc import Callable
from pathlib import Path
from typing import Any

from pagegraph.errors import DataError
from pagegraph.lab.corpora import gold_lines, paddle, sroie, token_path
from pagegraph.lab.corpus import Corpus

FORMATS: list[tuple[Callable[[Path], bool], Callable[..., Corpus]]] = [
    (sroie.is_sroie, sroie.read_sroie),
    (token_path.is_token_path, token_path.read_token_path),
    (paddle.is_xfund, paddle.read_xfund),
    (gold_lines.is_gold_lines, gold_lines.read_gold_lines),
]


def import_corpus(name: str, path: str | Path, folder: Path, **options: Any) -> Corpus:
    source = Path(path).resolve()
    reader = next((read for matches, read in FORMATS if matches(source)), None)
    if not reader:
        raise DataError(f"{path} is in no known format")
    corpus = reader(name, source, **options)
    corpus.folder = folder
    corpus.save(folder)
    return corpus
