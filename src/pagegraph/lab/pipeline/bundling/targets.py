"""What `make models` can rebuild: the data that each target needs, and how its result gets into the package."""

import shutil
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from pagegraph.atomic import replacing
from pagegraph.errors import DataError, UsageError
from pagegraph.lab.pipeline import OUTPUTS, read_json
from pagegraph.lab.pipeline.bundling import DATA, NETWORK_FILES, scores_path
from pagegraph.lab.pipeline.bundling.recipes import read_recipes
from pagegraph.model import describe
from pagegraph.write.files import writing

# The project's own source. The package that runs this may be installed from another.
PACKAGE = Path("src/pagegraph")

# The name under which `pagegraph data get` fetches each part of the data folder.
PUBLISHED = {
    "sroie": "sroie",
    "cord-r.zip": "cord-r",
    "records/cord": "cord-r",
    "records/unlabelled": "scans",
    "toc": "toc",
    "prospectuses": "prospectuses",
}
UNPUBLISHED = ("records/sroie/gold.jsonl", "records/srd/gold.jsonl", "records/invoices/train/gold.jsonl")


@dataclass(frozen=True, kw_only=True)
class Target:
    needs: Sequence[str] = ()  # in the data folder
    model: Path | None = None  # the folder that becomes the bundled model of the target's name
    more_data: str = ""  # what that model has learnt from besides its corpus
    network_file: Path | None = None


TARGETS = {
    "ocr-ranges": Target(needs=["sroie"], network_file=NETWORK_FILES / "ranges.json"),
    "ocr-scripts": Target(needs=["sroie", "records/unlabelled"], network_file=NETWORK_FILES / "script_classifier.npz"),
    "cards": Target(model=OUTPUTS / "models/cards/cards"),
    "receipts": Target(
        needs=["sroie", "cord-r.zip", "records/cord", "records/unlabelled", *UNPUBLISHED],
        model=OUTPUTS / "models/receipts/receipts",
        more_data="Generated receipts and invoices, and these, with all of SROIE. ",
    ),
    "outlines": Target(needs=["toc", "prospectuses"], model=OUTPUTS / "models/outlines/outliner"),
    "outlines-on-scans": Target(needs=["toc", "prospectuses"]),
}


def check_stage(names: Sequence[str]) -> None:
    """Fail now if one of these could not be rebuilt. DVC would notice only when it got there."""
    read_recipes()
    missing = {name: [path for path in _target(name).needs if not (DATA / path).exists()] for name in names}
    for name, paths in missing.items():
        if unpublished := [path for path in paths if path in UNPUBLISHED]:
            others = " ".join(other for other in names if other != name) or "cards outlines"
            raise DataError(
                f"`{name}` cannot be rebuilt, because it learns from labels that are not published, and "
                f"{DATA.resolve()} lacks them: {', '.join(unpublished)}. "
                f'To rebuild the others, add TARGETS="{others}"'
            )
    if corpora := sorted({PUBLISHED[path] for paths in missing.values() for path in paths}):
        raise DataError(f"data is missing: run `pagegraph data get {' '.join(corpora)} --out {DATA.resolve()}`")


def install_stage(name: str) -> None:
    target = _target(name)
    if target.network_file:
        with writing(PACKAGE / "reading/ocr/networks" / target.network_file.name) as stream:
            stream.write(target.network_file.read_bytes())
    if target.model:
        description = describe(target.model)
        description.data = target.more_data + description.data
        description.scores = read_json(scores_path(name))
        bundled = PACKAGE / "models" / name
        with replacing(bundled) as draft:
            draft.mkdir()
            # Without their permissions: a trained model is as private as its documents, and a bundled one is not.
            for file in (*bundled.glob("README.md"), *target.model.iterdir()):
                shutil.copyfile(file, draft / file.name)
            description.save(draft)


def _target(name: str) -> Target:
    if name not in TARGETS:
        raise UsageError(f"there is no target {name!r}: choose from {', '.join(TARGETS)}")
    return TARGETS[name]
