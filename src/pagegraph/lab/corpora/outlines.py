"""A folder of PDFs whose outlines are known from FinTOC JSON, from complete labels or from their bookmarks."""

import csv
import hashlib
import logging
from collections.abc import Sequence
from pathlib import Path

import pypdfium2

from pagegraph.document import Document, Title
from pagegraph.errors import DataError
from pagegraph.lab.corpora.outlines_json import read_fintoc, without_root
from pagegraph.lab.corpora.outlines_labels import Label, add_labels, read_labels
from pagegraph.lab.corpus import Corpus, Example, Split
from pagegraph.lab.language import language_of
from pagegraph.write.fintoc import FINTOC_SUFFIX

logger = logging.getLogger(__name__)

_SPLITS: tuple[Split, ...] = ("train", "validation", "test")
_LANGUAGE_SAMPLE_PAGES = 8


def read_outlines(name: str, path: Path, *, labels: Path | None = None, also: Sequence[Path] = ()) -> Corpus:
    """Read the PDFs under `path` and under the folders `also`. `labels` is a table of complete labels.

    Examples hold gold and a file, but no pages: each model reads the file in its own way.
    """
    complete = read_labels(Path(labels)) if labels else {}
    examples = [example for folder in (path, *also) for example in _read_folder(Path(folder), complete)]
    if not examples:
        raise DataError(f"{path} has no PDF with bookmarks or with a NAME.pdf{FINTOC_SUFFIX} beside it")
    about = f"{len(examples)} PDFs with their outlines"
    if pages := sum(len(example.complete_pages) for example in examples):
        about += f"; {pages} of their pages are completely labelled in {Path(labels or '').name}"
    return Corpus(name, "toc", about=about, terms="the documents' own", examples=examples)


def _read_folder(folder: Path, complete: dict[str, list[Label]]) -> list[Example]:
    manifest = _read_manifest(folder / "manifest.csv")
    examples = []
    for file in sorted(folder.rglob("[!.]*.[pP][dD][fF]")):
        row, place = manifest.get(file.stem, {}), file.relative_to(folder)
        example = Example(
            id="-".join([*(part for part in place.parent.parts if part.lower() not in _SPLITS), file.stem]),
            split="train",
            document=Document(file.name),
            file=str(file.resolve()),
            group=row.get("family") or file.stem,
        )
        content = file.read_bytes()
        labels = complete.get(hashlib.sha256(content).hexdigest(), [])
        # A document that any source keeps for testing stays out of training.
        stated = {*(part.lower() for part in place.parent.parts), row.get("split"), *(label.split for label in labels)}
        example.split = next((split for split in reversed(_SPLITS) if split in stated), "train")
        try:
            with pypdfium2.PdfDocument(content) as pdf:
                _add_gold(example, file, pdf, labels)
                example.language = row.get("lang") or _language(example.document, pdf)
        except pypdfium2.PdfiumError as error:
            raise DataError(f"{file} cannot be read: {error}") from error
        if example.document.titles or example.complete_pages:
            examples.append(example)
        else:
            logger.warning("%s is left out: it has neither bookmarks nor labels", file)
    return examples


def _add_gold(example: Example, file: Path, pdf: pypdfium2.PdfDocument, labels: list[Label]) -> None:
    document, beside = example.document, file.with_name(file.name + FINTOC_SUFFIX)
    if beside.is_file():
        document.title, document.titles = read_fintoc(beside)
        if document.titles and (last := document.titles[-1].page) > len(pdf):
            raise DataError(f"{beside} has a title on page {last}, but {file.name} has {len(pdf)} pages")
    elif not labels:
        document.title, document.titles = without_root(_bookmarks(pdf))
    if labels:
        add_labels(example, labels, pdf)


def _bookmarks(pdf: pypdfium2.PdfDocument) -> list[Title]:
    return [Title(b.get_title(), b.level + 1, d.get_index() + 1) for b in pdf.get_toc() if (d := b.get_dest())]


def _language(document: Document, pdf: pypdfium2.PdfDocument) -> str:
    """Judged by the titles too, since a scan has no other text."""
    pages = range(0, len(pdf), max(1, len(pdf) // _LANGUAGE_SAMPLE_PAGES))
    texts = [pdf[index].get_textpage().get_text_bounded() for index in pages]
    return language_of(" ".join([*texts, *(title.text for title in document.titles or [])]))


def _read_manifest(path: Path) -> dict[str, dict[str, str]]:
    """Rows by `name`; `split`, `lang` and `family` are optional."""
    if not path.is_file():
        return {}
    try:
        with path.open(encoding="utf-8-sig", newline="") as lines:
            return {row["name"]: row for row in csv.DictReader(lines)}
    except (KeyError, ValueError, csv.Error) as error:
        raise DataError(f"{path} is not a UTF-8, comma-separated table with a `name` column: {error}") from error
