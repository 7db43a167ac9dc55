"""The table of formats, and how a path is matched to one of them.

To add a format for entities, write a module with the two functions that `Format` describes, and give it a row.
"""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from pathlib import Path

from pagegraph.errors import DataError
from pagegraph.lab.data.corpus import Corpus
from pagegraph.lab.data.formats import (
    gold_lines,
    label_studio,
    outlines,
    paddle,
    record_sets,
    saved,
    spreadsheet,
    sroie,
    token_path,
)

Reader = Callable[..., Corpus]


@dataclass(frozen=True, kw_only=True)
class Format:
    # Whether a file or folder is in this format.
    detect: Callable[[Path], bool]
    # `read(name, path)`. Any further parameters are the format's options, which users set in params.yaml.
    read: Reader
    # Whether `read` also takes `folder`, the corpus's folder, to write files into.
    writes_files: bool = False


# The first format that detects a path reads it. Public corpora come first, because they hold CSV and JSON files too.
FORMATS = (
    Format(detect=record_sets.is_record_sets, read=record_sets.read_record_sets),
    Format(detect=sroie.is_sroie, read=sroie.read_sroie),
    Format(detect=token_path.is_token_path, read=token_path.read_token_path),
    Format(detect=paddle.is_xfund, read=paddle.read_xfund),
    Format(detect=paddle.is_ppocrlabel, read=paddle.read_ppocrlabel),
    Format(detect=gold_lines.is_gold_lines, read=gold_lines.read_gold_lines),
    Format(detect=spreadsheet.is_spreadsheet, read=spreadsheet.read_spreadsheet),
    Format(detect=label_studio.is_label_studio, read=label_studio.read_label_studio, writes_files=True),
)


def reader_for(path: Path, folder: Path, task: str | None) -> Reader:
    """The function that reads `path`. Any folder of PDFs may have outlines, so unasked they are the last resort."""
    if not path.exists():
        raise DataError(f"{path} does not exist")
    if saved.is_saved(path):
        return saved.read_saved
    if task == "toc":
        return outlines.read_outlines
    for candidate in FORMATS:
        if candidate.detect(path):
            return partial(candidate.read, folder=folder) if candidate.writes_files else candidate.read
    if task is None and outlines.has_pdfs(path):
        return outlines.read_outlines
    raise DataError(
        f"{path} holds no labels: expected labels.csv or labels.xlsx, a Label Studio export, "
        "PPOCRLabel's Label.txt, PDFs with outlines, or a public corpus"
    )
