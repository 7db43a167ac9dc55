"""PaddleOCR's lines of `image<TAB>JSON`: XFUND's `train.json` and `val.json`, and PPOCRLabel's `Label.txt`."""

from pathlib import Path
from typing import Annotated

import msgspec

from pagegraph.document import Document, Segment
from pagegraph.entities.assemble import build_entity
from pagegraph.errors import DataError
from pagegraph.geometry import around
from pagegraph.lab.corpora.files import ordered_page, parse_json, text_lines
from pagegraph.lab.corpora.splits import hold_back
from pagegraph.lab.corpus import Corpus, Example, Split

UNLABELLED = {"", "none", "other", "others", "ignore"}
UNREADABLE = {"", "###", "待识别", "TEMPORARY"}  # PPOCRLabel's stand-ins for a box with no text


class Region(msgspec.Struct):
    transcription: str
    points: Annotated[list[tuple[float, float]], msgspec.Meta(min_length=2)]
    label: str | None = None
    key_cls: str | None = None


def is_xfund(path: Path) -> bool:
    return (path / "train.json").is_file() and (path / "val.json").is_file()


def read_xfund(name: str, path: Path) -> Corpus:
    examples = _examples(path / "train.json", "train") + _examples(path / "val.json", "test")
    for example in examples:
        example.language = "zh" if example.id.startswith("zh") else example.language
        example.file = None  # scores are compared on the published segments
    hold_back(examples, "validation", 0.15)
    about = "XFUND forms, labelled by Xu et al. (2022)"
    return Corpus(name, "entities", _labels(examples), about, "CC BY-NC-SA 4.0", examples)


def _labels(examples: list[Example]) -> list[str]:
    return sorted({entity.label for example in examples for entity in example.document.entities or []})


def _examples(table: Path, split: Split) -> list[Example]:
    examples = []
    for place, line in text_lines(table):
        image, tab, regions = line.partition("\t")
        if not tab:
            raise DataError(f"{place}: expected an image name, a tab, and a JSON list of boxes")
        examples.append(Example(Path(image).stem, split, _document(image, parse_json(regions, list[Region], place))))
    return examples


def _document(name: str, regions: list[Region]) -> Document:
    regions = [region for region in regions if region.transcription.strip() not in UNREADABLE]
    page, positions = ordered_page(Segment(region.transcription.strip(), around(region.points)) for region in regions)
    entities = []
    for position, region in sorted(zip(positions, regions, strict=True), key=lambda pair: pair[0]):
        label = (region.key_cls or region.label or "").strip()
        if label.lower() not in UNLABELLED:
            entities.append(build_entity(page, label, [(position, 0, len(page.segments[position].text))]))
    return Document(name, [page], entities)
