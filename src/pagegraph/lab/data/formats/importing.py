"""The steps that every import takes, whatever the format."""

import inspect
from functools import partial
from pathlib import Path
from typing import Any

from pagegraph.entities.labels import COLUMN_TYPES, cell_label
from pagegraph.entities.types import TypeNames
from pagegraph.errors import DataError, UsageError
from pagegraph.lab.data.corpus import Corpus
from pagegraph.lab.data.formats.detection import reader_for
from pagegraph.lab.data.formats.generated import generator
from pagegraph.lab.data.formats.splits import VALIDATION_SHARE, group_by_content, hold_out, without_duplicates
from pagegraph.lab.data.label_types import choose_types, infer_types, restore_dates

GENERATED = "generated:"  # a path such as `generated:cards` names a generator


def import_corpus(
    name: str,
    path: str | Path,
    folder: Path,
    task: str | None = None,
    types: TypeNames | None = None,
    learnt: TypeNames | None = None,
    drop_duplicates: bool = False,
    **options: Any,
) -> Corpus:
    """Read or generate a corpus, hold out a validation split if it has none, and save it to `folder`.

    The format is told from the content of `path`. `options` go to its reader. A label's type is the one that the user
    chose in `types`, or else the format's own, or else the one that a model has `learnt`, or else it is inferred.
    `drop_duplicates` leaves out the documents that repeat a held-out one.
    """
    try:
        corpus = _read(name, path, folder, task, options)
        corpus.folder = folder
        if not corpus.examples:
            raise DataError(f"{path} has no labelled documents")
        if task not in (None, corpus.task):
            raise UsageError(f"{path} holds labels for `{corpus.task}`, not for `{task}`")
        if not corpus.split("validation"):
            _hold_out_validation(corpus)
        if drop_duplicates:
            corpus.examples = without_duplicates(corpus.examples)
        _give_types(corpus, types or {}, learnt or {})
    except OSError as error:
        raise DataError(f"{error.filename or path} cannot be read: {error.strerror or error}") from error
    corpus.save(folder)
    return corpus


def _read(name: str, path: str | Path, folder: Path, task: str | None, options: dict[str, Any]) -> Corpus:
    if str(path).startswith(GENERATED):
        kind = str(path).removeprefix(GENERATED)
        read = partial(generator(kind), name, folder)
    else:
        source = Path(path).expanduser().resolve()
        read = partial(reader_for(source, folder, task), name, source)
    known_options = inspect.signature(read).parameters.keys()
    if unknown := options.keys() - known_options:
        raise UsageError(f"the format of {path} has no option `{min(unknown)}`")
    return read(**options)


def _give_types(corpus: Corpus, chosen: TypeNames, learnt: TypeNames) -> None:
    corpus.types = {label: learnt[label] for label in corpus.labels if label in learnt} | corpus.types
    corpus.types |= {cell_label(column): COLUMN_TYPES[column] for column in corpus.columns}
    choose_types(corpus, chosen)
    infer_types(corpus, wait_for_pages=True)
    restore_dates(corpus)


def _hold_out_validation(corpus: Corpus) -> None:
    for example in corpus.examples:
        if not example.group and (file := corpus.path(example)):
            example.group = group_by_content(file.read_bytes())
    hold_out(corpus.examples, "validation", VALIDATION_SHARE)
