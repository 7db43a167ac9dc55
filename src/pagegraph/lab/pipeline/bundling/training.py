"""The trainings of the bundled models. Unlike those of the default pipeline, each chooses its own examples."""

from collections.abc import Collection, Mapping
from dataclasses import replace
from pathlib import Path

from pagegraph.entities.extractor import WEIGHTS_FILE
from pagegraph.lab.data.corpus import Corpus, Example
from pagegraph.lab.data.formats.record_sets import set_of
from pagegraph.lab.data.readings import content_key
from pagegraph.lab.pipeline import OUTPUTS
from pagegraph.lab.pipeline.bundling.recipes import Recipe, read_recipes, sroie_test_ids
from pagegraph.lab.pipeline.data import final_corpus, imported_corpus
from pagegraph.lab.pipeline.models import train_model
from pagegraph.lab.pipeline.params import read_params
from pagegraph.lab.pipeline.records import model_path
from pagegraph.model import describe

OUTLINE_TERMS = "The PDFs belong to their publishers. The weights hold layout features, and none of their text."


def recipe_stage(name: str) -> None:
    if name == "outlines":
        _train_outlines()
    else:
        _train_entities(name)


def _train_entities(name: str) -> None:
    recipes = read_recipes()
    recipe = recipes.named(name)
    corpus = final_corpus(recipe.corpus)
    if recipe.corpus == "receipts":
        corpus.examples = receipt_examples(corpus.examples, recipe, recipes.repeats)
    settings = recipe.settings | {"loaders": recipes.loaders}
    init_hash = ""
    if recipe.init:
        init = OUTPUTS / "models" / recipe.init
        settings["init"] = init.as_posix()
        init_hash = content_key(init / WEIGHTS_FILE)
    train_model(recipe.corpus, name, corpus, "linegraph", settings, recipe.seed, init_hash=init_hash)
    if recipe.corpus == "receipts":
        _require_only(recipes.required_labels, model_path(corpus.name, name))


def receipt_examples(examples: list[Example], recipe: Recipe, repeats: Mapping[str, int]) -> list[Example]:
    """What a recipe trains and validates on."""
    held_out = {name for split in recipe.held_out for name in sroie_test_ids(split)}
    chosen = []
    for example in examples:
        if example.id in held_out:
            continue
        if example.split == "validation" and recipe.validates:
            chosen.append(example)
        else:
            chosen += [replace(example, split="train")] * repeats[set_of(example)]
    return chosen


def _require_only(required: Collection[str], folder: Path) -> None:
    """The corpus cannot tell which labels are optional: most of its documents say nothing of most labels."""
    description = describe(folder)
    description.settings["optional"] = [label for label in description.labels if label not in required]
    description.save(folder)


def _train_outlines() -> None:
    params = read_params()
    corpus = _without_validation(imported_corpus("outlines"))
    settings = params.toc["outlines"].outliner or {}
    train_model("outlines", "outliner", corpus, "outliner", settings, params.seed)


def _without_validation(corpus: Corpus) -> Corpus:
    """The settings are already chosen, so the model learns from every document but those of the test."""
    training = [replace(example, split="train") for example in corpus.examples if example.split != "test"]
    pages = sum(len(example.complete_pages) for example in training)
    about = f"{len(training)} public PDFs, by their bookmarks and {pages} model-labelled pages"
    return replace(corpus, examples=training, about=about, terms=OUTLINE_TERMS)
