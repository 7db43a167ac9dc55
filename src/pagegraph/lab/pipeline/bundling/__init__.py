"""The stages that only `pipelines/models` has. They run in that folder, where `src` and `data` are links."""

from pathlib import Path

from pagegraph.lab.pipeline import OUTPUTS

DATA = Path("data")
SROIE = DATA / "sroie"
NETWORK_FILES = OUTPUTS / "networks"  # what is made for `reading/ocr/networks`


def scores_path(name: str) -> Path:
    return OUTPUTS / "scores" / f"{name}.json"
