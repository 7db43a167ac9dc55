"""The settings that `pipelines/models/params.yaml` has beyond those of any pipeline."""

from pathlib import PurePosixPath
from typing import Any, Literal

import msgspec

from pagegraph.errors import UsageError
from pagegraph.lab.data.formats.record_sets import SETS
from pagegraph.lab.data.formats.sroie import RANDOM, UNSEEN, read_sroie
from pagegraph.lab.pipeline.bundling import SROIE
from pagegraph.lab.pipeline.params import PARAMS_FILE, read_yaml
from pagegraph.lab.settings import Positive

SROIE_SPLITS = (RANDOM, UNSEEN)


class Recipe(msgspec.Struct, forbid_unknown_fields=True):
    """One training of `linegraph`."""

    corpus: Literal["cards", "receipts"]
    seed: int
    settings: dict[str, Any]
    init: str | None = None  # CORPUS/RECIPE: the model that this one goes on from
    held_out: tuple[str, ...] = SROIE_SPLITS  # the splits of SROIE whose test receipts it must not see
    validates: bool = True  # whether the validation documents are held out too


class OnScans(msgspec.Struct, forbid_unknown_fields=True):
    model: str  # a folder
    documents: Positive
    dpi: Positive


class RangeSample(msgspec.Struct, forbid_unknown_fields=True):
    receipts: Positive
    cards: Positive
    reports: Positive


class ScriptSample(msgspec.Struct, forbid_unknown_fields=True):
    generated_lines: Positive
    fonts: list[str]  # folders
    pages: dict[str, Positive]  # the number to draw from each folder


class Recipes(msgspec.Struct):
    loaders: int
    new_networks: dict[str, Recipe]
    recipes: dict[str, Recipe]
    repeats: dict[str, Positive]
    required_labels: list[str]
    on_scans: OnScans
    ocr_ranges: RangeSample
    ocr_scripts: ScriptSample

    def __post_init__(self) -> None:
        """A mistake here would otherwise show only after hours of training, or never."""
        if self.repeats.keys() != SETS.keys():
            raise ValueError(f"`repeats` needs a number for each of {', '.join(SETS)}")
        for name, recipe in self.recipes.items():
            if unknown := set(recipe.held_out).difference(SROIE_SPLITS):
                raise ValueError(f"{name} holds out {min(unknown)}, which is no split of SROIE")
        for name, recipe in self.recipes.items():
            if seen := set(recipe.held_out).difference(self._earlier(name).held_out):
                raise ValueError(f"{name} holds out {min(seen)}, but goes on from {recipe.init}, which does not")
        for split in SROIE_SPLITS:
            if split not in self.named(split).held_out:
                raise ValueError(f"the recipe {split} is scored on that split, and so must hold it out")

    def named(self, name: str) -> Recipe:
        recipe = self.new_networks.get(name) or self.recipes.get(name)
        if recipe is None:
            raise UsageError(f"{PARAMS_FILE} has no recipe {name}")
        return recipe

    def _earlier(self, name: str) -> Recipe:
        init = PurePosixPath(self.recipes[name].init or "")
        earlier = (self.new_networks | self.recipes).get(init.name)
        if earlier is None or earlier.corpus != str(init.parent):
            raise ValueError(f"the `init` of {name} must be another recipe, written as CORPUS/RECIPE")
        return earlier


def read_recipes() -> Recipes:
    try:
        return msgspec.convert(read_yaml(), Recipes)
    except msgspec.ValidationError as error:
        raise UsageError(f"{PARAMS_FILE} cannot be used: {error}") from error


def sroie_test_ids(split: str) -> set[str]:
    """As the corpus `receipts` names them."""
    return {f"sroie/{example.id}" for example in read_sroie("sroie", SROIE, split).split("test")}
