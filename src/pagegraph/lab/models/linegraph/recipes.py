"""How the bundled entity models are trained: a chain of models, each of which goes on from an earlier one."""

from collections.abc import Collection
from dataclasses import dataclass, replace
from typing import Any

from pagegraph.lab.data.corpus import Example
from pagegraph.lab.data.formats.record_sets import set_of
from pagegraph.lab.data.formats.sroie import RANDOM, UNSEEN

CARDS = {"generated": "cards", "generated_share": 1, "batch_size": 64, "learning_rate": 3e-3, "dropout": 0.05}
RECEIPTS = {
    "generated": "receipts",
    "keep_labels": False,
    "optimizer": "muon",
    "epoch_size": 5120,
    "batch_size": 32,
    "dropout": 0,
}
FINISHING = RECEIPTS | {"generated_share": 0.6, "epochs": 1, "learning_rate": 6e-4}

# How often a document of each set is drawn, against the others. The sets that have all the labels count most.
REPEATS = {"cord": 1, "sroie": 3, "scans": 9, "srd": 12, "invoices": 12}


@dataclass(frozen=True, kw_only=True)
class Recipe:
    corpus: str
    settings: dict[str, Any]
    init: str | None = None  # the earlier recipe whose model this one goes on from
    held_out: Collection[str] = (RANDOM, UNSEEN)  # the splits of SROIE whose test receipts it must not see
    validates: bool = True  # whether the validation documents are held out too


# `cards` and `receipts` are bundled. The two that are named for SROIE's splits are made as `receipts` is, but without
# their test receipts, so they can be scored in its place.
RECIPES = {
    "first-cards": Recipe(corpus="cards", settings=CARDS | {"epochs": 10, "epoch_size": 30_000}),
    "generated": Recipe(
        corpus="receipts",
        init="first-cards",
        settings=RECEIPTS | {"generated_share": 1, "epochs": 5, "learning_rate": 3e-3},
    ),
    "mixed": Recipe(
        corpus="receipts",
        init="generated",
        settings=RECEIPTS | {"generated_share": 0.85, "epochs": 9, "learning_rate": 3e-3},
    ),
    "longer": Recipe(
        corpus="receipts",
        init="mixed",
        settings=RECEIPTS | {"generated_share": 0.87, "epochs": 12, "learning_rate": 2.5e-3},
    ),
    RANDOM: Recipe(corpus="receipts", init="longer", settings=FINISHING, held_out=[RANDOM], validates=False),
    UNSEEN: Recipe(corpus="receipts", init="longer", settings=FINISHING, held_out=[UNSEEN], validates=False),
    "receipts": Recipe(corpus="receipts", init="longer", settings=FINISHING, held_out=[], validates=False),
    "cards": Recipe(
        corpus="cards",
        init="first-cards",
        settings=CARDS | {"optimizer": "muon", "epochs": 8, "epoch_size": 7168, "learning_rate": 1.5e-3},
    ),
}


def receipt_examples(examples: list[Example], recipe: Recipe, test_ids: dict[str, set[str]]) -> list[Example]:
    """What a recipe trains and validates on. `test_ids` has the ids of the test receipts of each split of SROIE."""
    held_out = {name for split in recipe.held_out for name in test_ids[split]}
    chosen = []
    for example in examples:
        if example.id in held_out:
            continue
        if example.split == "validation" and recipe.validates:
            chosen.append(example)
        else:
            chosen += [replace(example, split="train")] * REPEATS[set_of(example)]
    return chosen
