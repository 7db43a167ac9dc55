"""Reads `params.yaml`."""

import re
from pathlib import Path
from typing import Any, Literal

import msgspec
from ruamel.yaml import YAML, YAMLError  # DVC's own parser: PyYAML would take 1e-3 for a string

from pagegraph.errors import UsageError
from pagegraph.lab.models.job import Hardware
from pagegraph.lab.models.variants import VARIANTS
from pagegraph.lab.settings import Positive

PARAMS_FILE = Path("params.yaml")

# Corpora and ablations give their names to stages and files.
NAME = r"[a-z][a-z0-9_-]*"
NAME_RULE = "use a-z, then a-z, 0-9, - and _"

# Beside the settings that it changes, an ablation may have these two keys.
BASE = "base"  # the row that it changes; by default `ABLATED_VARIANT`
OWN_SWEEP = "own_sweep"  # whether it is tuned for itself
ABLATED_VARIANT = "graphnemr"

FINTOC_VARIANT = "fintoc"
WHOLE_TESTS = "whole_tests"  # a setting of an outline corpus's `ocr`

Section = dict[str, Any]


class EntityCorpus(msgspec.Struct, forbid_unknown_fields=True):
    source: str
    options: Section = {}
    ocr: Section | None = {}  # with None, models read the published segments alone
    seeds: Positive = 1
    rows: Literal["all", "variants"] | list[str] = "variants"
    order: Section = {}
    sweep: Section = {}
    paper: Section = {}
    linegraph: Section | None = {}  # with None, it is not trained

    def __post_init__(self) -> None:
        self.order, self.sweep, self.paper = _given(self.order), _given(self.sweep), _given(self.paper)
        self.ocr = self.ocr and _given(self.ocr)
        self.linegraph = self.linegraph and _given(self.linegraph, nullable="generated")


class TocCorpus(msgspec.Struct, forbid_unknown_fields=True):
    source: str
    options: Section = {}
    ocr: Section = {}
    folds: Section = {}
    outliner: Section | None = {}  # with None, it is not trained

    def __post_init__(self) -> None:
        self.ocr, self.folds = _given(self.ocr), _given(self.folds)
        self.outliner = self.outliner and _given(self.outliner)


def _given(section: Section, nullable: str | None = None) -> Section:
    """Without the settings that are null, which are written only so that `dvc exp run -S` finds them."""
    return {name: value for name, value in section.items() if value is not None or name == nullable}


class Params(msgspec.Struct):
    seed: int
    hardware: Hardware
    complete_labels: str
    paper_variants: list[str] = []
    ablations: dict[str, Section] = {}
    fintoc_classifiers: list[str] = []
    entities: dict[str, EntityCorpus] = {}
    toc: dict[str, TocCorpus] = {}

    def __post_init__(self) -> None:
        known = set(self.paper_variants)
        for row in self.ablations:
            if row in VARIANTS or not re.fullmatch(NAME, row):
                raise ValueError(f"{row!r} cannot name an ablation: {NAME_RULE}, and no variant's name")
            if self.base_of(row) not in {ABLATED_VARIANT, *known}:
                raise ValueError(f"{row}'s base, {self.base_of(row)}, is neither a variant nor an earlier ablation")
            known.add(row)
        for name, entry in self.entities.items():
            if "variant" in entry.sweep:
                raise ValueError(f"{name}'s sweep cannot name a variant, since each is tuned: remove `variant`")
            if isinstance(entry.rows, list) and (unknown := set(entry.rows) - known):
                raise ValueError(f"{name}'s row {min(unknown)} is in neither `paper_variants` nor `ablations`")

    def corpus(self, name: str) -> EntityCorpus | TocCorpus:
        entry = self.entities.get(name) or self.toc.get(name)
        if entry is None:
            raise UsageError(f"{PARAMS_FILE} has no corpus {name}")
        return entry

    def models(self, name: str) -> list[str]:
        """The models that the pipeline keeps for a corpus. Of two that score the same, the first is champion."""
        entry = self.corpus(name)
        if isinstance(entry, EntityCorpus):
            variants = [row for row in self.rows(name) if row in self.paper_variants]
            return variants if entry.linegraph is None else ["linegraph", *variants]
        return self.fintoc_classifiers if entry.outliner is None else ["outliner", *self.fintoc_classifiers]

    def rows(self, name: str) -> list[str]:
        """The variants, and then the ablations, that an entity corpus gets."""
        chosen = self.entities[name].rows
        if chosen == "variants":
            return self.paper_variants
        return [row for row in (*self.paper_variants, *self.ablations) if chosen == "all" or row in chosen]

    def base_of(self, row: str) -> str | None:
        """The row that an ablation changes. A variant has none."""
        return self.ablations[row].get(BASE, ABLATED_VARIANT) if row in self.ablations else None

    def variant_of(self, row: str) -> str:
        base = self.base_of(row)
        return self.variant_of(base) if base else row

    def changes(self, row: str) -> Section:
        """The settings in which a row differs from its variant."""
        base = self.base_of(row)
        if base is None:
            return {}
        own = {name: value for name, value in self.ablations[row].items() if name not in (BASE, OWN_SWEEP)}
        return self.changes(base) | own

    def tuned_row(self, row: str) -> str:
        """The row from whose sweep this one takes its settings."""
        base = self.base_of(row)
        return row if base is None or self.ablations[row].get(OWN_SWEEP) else self.tuned_row(base)

    def sweep_of(self, name: str, row: str) -> Section:
        """The settings of one row's sweep. Those under `per_row` go over the corpus's."""
        shared = dict(self.entities[name].sweep)
        own = shared.pop("per_row", {}).get(row, {})
        return shared | own | {"variant": self.variant_of(row)}

    def swept_rows(self, name: str) -> list[str]:
        """GraphNEMR's rows come first, because their sweeps take longest."""
        tunable = [variant for variant in VARIANTS if VARIANTS[variant].swept_layer]
        tuned = dict.fromkeys(map(self.tuned_row, self.rows(name)))
        return [row for variant in tunable for row in tuned if self.variant_of(row) == variant]


def read_params() -> Params:
    try:
        return msgspec.convert(read_yaml(), Params)
    except msgspec.ValidationError as error:
        raise UsageError(f"{PARAMS_FILE} cannot be used: {error}") from error


def read_yaml() -> Any:
    try:
        return YAML(typ="safe").load(PARAMS_FILE)
    except FileNotFoundError:
        raise UsageError(f"there is no {PARAMS_FILE} here: run this at the top of a clone of pagegraph") from None
    except (OSError, YAMLError) as error:
        raise UsageError(f"{PARAMS_FILE} cannot be used: {error}") from error
