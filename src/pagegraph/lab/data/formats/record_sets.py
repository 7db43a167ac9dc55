"""The corpus of the bundled `receipts` model: every set of real receipts and invoices that it may learn from.

An example's id is `SET/STEM`, where SET is a key of `SETS`. The sets give different labels, so each example says which
ones are unknown.
"""

import re
from collections.abc import Callable, Iterator
from dataclasses import replace
from pathlib import Path

from pagegraph.entities.labels import COLUMN_TYPES, RECEIPT_TYPES, SUPPORTING_LABELS, cell_label
from pagegraph.errors import DataError
from pagegraph.lab.data.corpus import Corpus, Example
from pagegraph.lab.data.formats import sroie, token_path
from pagegraph.lab.data.formats.finder import DocumentFinder
from pagegraph.lab.data.formats.gold_lines import GoldLine, gold_lines
from pagegraph.lab.data.formats.splits import VALIDATION_SHARE, hold_out

ALL_LABELS = (*RECEIPT_TYPES, *SUPPORTING_LABELS)
RECEIPT_LABELS = Path("labels/receipts.jsonl")  # in this repository

ABOUT = (
    "Receipts and invoices: SROIE (Huang et al.) with further labels by GPT-4o, CORD-r (Park et al., Zhang et al.), "
    "ExpressExpense's photos, and model-labelled receipts (Jens Walter's) and sample invoices"
)
TERMS = "CC BY 4.0 (SROIE, CORD-r), MIT (ExpressExpense), CC0 (Jens Walter), permissive licences (sample invoices)"

_COUNTER = re.compile(r"-\d+\Z")  # `de-bakery-2` is the second document of `de-bakery`


def is_record_sets(path: Path) -> bool:
    return (path / "records").is_dir() and sroie.is_sroie(path / "sroie")


def read_record_sets(name: str, path: Path, labels: str | Path = RECEIPT_LABELS) -> Corpus:
    """`path` is the data folder. The test split is SROIE's unseen merchants. Nothing is read or aligned yet."""
    examples = []
    for set_name, read in SETS.items():
        for example in read(path, Path(labels)):
            examples.append(replace(example, id=f"{set_name}/{example.id}", kind=example.kind or "receipt"))
    return Corpus(
        name=name,
        task="entities",
        labels=list(RECEIPT_TYPES),
        columns=list(COLUMN_TYPES),
        types=RECEIPT_TYPES | {cell_label(column): type_name for column, type_name in COLUMN_TYPES.items()},
        about=ABOUT,
        terms=TERMS,
        examples=examples,
    )


def set_of(example: Example) -> str:
    return example.id.partition("/")[0]


def _sroie(data: Path, _: Path) -> Iterator[Example]:
    """Where both give a label, the organisers' key counts."""
    further = _by_id(data / "records/sroie/gold.jsonl")
    for keyed in sroie.read_sroie("sroie", data / "sroie", sroie.UNSEEN).examples:
        line = further.get(keyed.id, GoldLine(id=keyed.id, fields={}))
        line.fields |= keyed.fields
        yield replace(_on_transcript(line, keyed), file=keyed.file, group=keyed.group)


def _cord(data: Path, _: Path) -> Iterator[Example]:
    """Its training split alone, so that the others can still measure a model that starts from this one."""
    lines = _by_id(data / "records/cord/gold-train.jsonl")
    for marked in token_path.read_token_path("cord-r", data / "cord-r.zip").split("train"):
        line = lines[marked.id]
        if "service_charge" in line.fields:
            line.fields["charge"] = line.fields.pop("service_charge")
        if line.fields:
            yield _on_transcript(line, marked)


def _photos(data: Path, _: Path) -> list[Example]:
    folder = data / "records/srd"
    examples = _beside(folder, _by_id(folder / "gold.jsonl"))
    for example in examples:
        example.group = example.fields.get("company", [example.id])[0].casefold()
    return _with_validation(list(map(_with_doubtful_cells, examples)))


def _invoices(data: Path, _: Path) -> list[Example]:
    folder = data / "records/invoices/train"
    examples = _beside(folder, _by_id(folder / "gold.jsonl"))
    return _with_validation([replace(example, kind=example.kind or "invoice") for example in examples])


def _scans(data: Path, labels: Path) -> list[Example]:
    lines = _by_id(labels)
    for line in lines.values():
        if line.taxes is None and "tax" in line.fields:
            line.taxes = []  # these labels list the taxes wherever there are several
    return _with_validation(_beside(data / "records/unlabelled", lines))


SETS: dict[str, Callable[[Path, Path], Iterator[Example] | list[Example]]] = {
    "sroie": _sroie,
    "cord": _cord,
    "srd": _photos,
    "invoices": _invoices,
    "scans": _scans,
}


def _by_id(table: Path) -> dict[str, GoldLine]:
    return {line.id: line for line in gold_lines(table).values()}


def _beside(folder: Path, lines: dict[str, GoldLine]) -> list[Example]:
    finder = DocumentFinder(folder)
    examples = []
    for stem, line in lines.items():
        file = finder.find(stem, str(folder))
        if not file:
            raise DataError(f"there is no document named {stem} under {folder}")
        examples.append(replace(line.example(ALL_LABELS, file), split="train", group=_COUNTER.sub("", stem)))
    return examples


def _on_transcript(line: GoldLine, published: Example) -> Example:
    document = replace(published.document, entities=None)
    return _with_doubtful_cells(replace(line.example(ALL_LABELS), split=published.split, document=document))


def _with_doubtful_cells(example: Example) -> Example:
    """In the public sets, a quantity or a unit price that an item lacks may well be printed."""
    lacking = [column for column in COLUMN_TYPES if any(column not in item for item in example.items or [])]
    return replace(example, unknown=[*example.unknown, *map(cell_label, lacking)])


def _with_validation(examples: list[Example]) -> list[Example]:
    hold_out(examples, "validation", VALIDATION_SHARE)
    return examples
