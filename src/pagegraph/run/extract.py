"""The one path from a file to its result, for the command line, Ray and the server."""

from dataclasses import dataclass, field, replace
from functools import lru_cache
from pathlib import Path
from typing import Any, Literal, cast

from pagegraph import reading
from pagegraph.document import Document
from pagegraph.errors import PagegraphError, UsageError
from pagegraph.loading import check_locale, load
from pagegraph.model import Description, EntityModel, Model
from pagegraph.reading.ocr.engines import check_engine
from pagegraph.run.edited.outline import Outline
from pagegraph.run.worker_process import heartbeat


@dataclass(frozen=True)
class Options:
    """Without an `ocr_engine`, the model's own is used. `threads` are for OCR."""

    ocr: Literal["auto", "always", "never"] = "auto"
    ocr_engine: str | None = None
    locale: str | None = None
    max_depth: int | None = None
    sections: bool = False
    use_bookmarks: bool = False
    max_chars: int | None = None  # of a chunk; with it, the result has its Markdown and chunks
    # These two change no result, and the repr is what tells a resumed batch's options from another's.
    password: str | None = field(default=None, repr=False)
    threads: int = field(default=1, repr=False)

    @property
    def wants_body(self) -> bool:
        return bool(self.sections or self.max_chars)


def check_options(options: Options, description: Description) -> None:
    check_locale(options.locale, description)
    if options.ocr_engine:
        check_engine(options.ocr_engine)
    if options.max_chars and description.task != "toc":
        raise UsageError("Markdown and chunks come from an outline model, such as outlines")


def extract(
    source: Path | bytes, model: Model, options: Options, name: str | None = None, outline: Outline | None = None
) -> Document:
    check_options(options, model.description)
    return analyse(read(source, model.description, options, name), model, options, outline)


def read(
    source: Path | bytes, description: Description, options: Options, name: str | None, pages: slice | None = None
) -> Document:
    heartbeat()
    return reading.read(
        source,
        name=name,
        ocr=options.ocr,
        ocr_engine=options.ocr_engine or description.ocr_engine,
        password=options.password,
        pages=pages,
        threads=options.threads,
        # Body text is needed for sections and chunks, and by the FinTOC classifiers.
        only_titles=description.variant == "outliner" and not options.wants_body,
        figures=description.reads_figures or ("alone" if options.wants_body else False),
        styles=description.task == "toc",
        on_page=heartbeat,
    )


def analyse(document: Document, model: Model, options: Options, outline: Outline | None = None) -> Document:
    if model.description.task == "entities":
        return cast(EntityModel, model)(document, options.locale) if options.locale else model(document)

    document = _with_titles(document, model, options, outline)
    if depth := options.max_depth:
        document = replace(document, titles=[title for title in document.titles or [] if title.depth <= depth])
    if not options.wants_body:
        return document

    from pagegraph.body.sections import with_sections
    from pagegraph.body.text import with_text

    return with_text(document, options.max_chars) if options.max_chars else with_sections(document)


def _with_titles(document: Document, model: Model, options: Options, outline: Outline | None) -> Document:
    if outline:
        from pagegraph.run.edited.placing import with_outline

        return with_outline(document, outline)
    if options.use_bookmarks:
        from pagegraph.reading.pdf.bookmarks import own_bookmarks

        if bookmarks := own_bookmarks(document):
            return replace(document, titles=bookmarks)
    return model(document)


@lru_cache(maxsize=4)
def cached_model(folder: Path) -> Model:
    return load(folder)


def preload(folder: Path) -> None:
    """For a worker to call. The model stays there."""
    cached_model(folder)


def error_row(name: str, error: PagegraphError) -> dict[str, Any]:
    return {"source": name, "status": "error", "warnings": [], "error": str(error)}
