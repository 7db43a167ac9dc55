"""The stages that make a corpus: import, OCR and relabelling. Each imports its own heavy libraries."""

import os
from dataclasses import replace
from pathlib import Path
from typing import get_args

from pagegraph.lab.data.corpus import Corpus, Split
from pagegraph.lab.data.formats import GENERATED, import_corpus
from pagegraph.lab.pipeline import CACHE, OUTPUTS, SCORE_DECIMALS, write_json
from pagegraph.lab.pipeline.params import WHOLE_TESTS, read_params


def import_stage(name: str) -> None:
    params = read_params()
    entry = params.corpus(name)
    source = entry.source
    options = dict(entry.options)
    generator = options.pop("generated", None)
    max_documents = options.pop("max_documents", None)
    is_saved_corpus = Path(source, "corpus.json").is_file()
    if generator:
        source = GENERATED + generator
    elif name in params.toc and not is_saved_corpus:
        options |= {"task": "toc", "labels": Path(params.complete_labels)}
    corpus = import_corpus(name, source, OUTPUTS / "imported" / name, **options)
    if max_documents:
        corpus.examples = [example for split in get_args(Split) for example in corpus.split(split)[:max_documents]]
        corpus.save(corpus.folder)


def ocr_stage(name: str) -> None:
    from pagegraph.lab.data.ocr import add_ocr

    corpus = imported_corpus(name)
    settings = read_params().corpus(name).ocr
    if settings is not None:
        add_ocr(corpus, CACHE / "ocr", **settings)
    _save(corpus, OUTPUTS / "ocr" / name)


def regions_stage(name: str) -> None:
    from pagegraph.lab.models.fintoc.regions import with_regions

    corpus = imported_corpus(name)
    settings = dict(read_params().toc[name].ocr)
    if WHOLE_TESTS in settings:
        corpus = _with_shortest_tests(corpus, count=settings.pop(WHOLE_TESTS))
        settings["whole"] = [*settings.get("whole", ()), *(example.id for example in corpus.split("test"))]
    read = with_regions(corpus, CACHE / "ocr", **settings)
    # Only the regions are taken from `read`, whose paths to the files are absolute.
    examples = [
        replace(example, ocr=read_example.ocr)
        for example, read_example in zip(corpus.examples, read.examples, strict=True)
    ]
    _save(replace(corpus, examples=examples), OUTPUTS / "corpora" / name)


def _with_shortest_tests(corpus: Corpus, count: int) -> Corpus:
    """Of the test documents without complete labels, only the `count` shortest stay: Tesseract takes seconds a page."""
    from pagegraph.reading import page_count

    with_partial_gold = [example for example in corpus.split("test") if not example.complete_pages]
    shortest_first = sorted(with_partial_gold, key=lambda example: page_count(str(corpus.path(example))))
    too_long = {example.id for example in shortest_first[count:]}
    return replace(corpus, examples=[example for example in corpus.examples if example.id not in too_long])


def relabel_stage(name: str) -> None:
    from pagegraph.lab.data.alignment import align

    corpus = Corpus.load(OUTPUTS / "ocr" / name)
    report = align(corpus)
    _save(corpus, OUTPUTS / "corpora" / name)
    metrics = {metric: round(value, SCORE_DECIMALS) for metric, value in report.figures().items()}
    write_json(OUTPUTS / "alignment" / f"{name}.json", metrics)
    write_json(OUTPUTS / "alignment" / f"{name}.misses.json", report.misses)


def imported_corpus(name: str) -> Corpus:
    return Corpus.load(OUTPUTS / "imported" / name)


def final_corpus(name: str) -> Corpus:
    """The corpus after OCR and relabelling, or for outlines with its Tesseract regions."""
    return Corpus.load(OUTPUTS / "corpora" / name)


def _save(corpus: Corpus, folder: Path) -> None:
    """Files inside the project get paths relative to `folder`, so that the project can move."""
    for example in corpus.examples:
        file = corpus.path(example)
        if file and file.resolve().is_relative_to(Path.cwd()):
            example.file = Path(os.path.relpath(file.resolve(), start=folder)).as_posix()
    corpus.save(folder)
