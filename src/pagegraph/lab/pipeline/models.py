"""The stages that make the models other than the paper's rows, and the cross-validation.

A corpus's `model` is a variant's name, or one of the FinTOC system's classifiers.
"""

import shutil
from pathlib import Path
from typing import Any, NamedTuple

from pagegraph.lab.data.corpus import Corpus
from pagegraph.lab.models.variants import VARIANTS
from pagegraph.lab.pipeline import OUTPUTS, resume_folder
from pagegraph.lab.pipeline.data import final_corpus, imported_corpus
from pagegraph.lab.pipeline.params import FINTOC_VARIANT, Params, read_params
from pagegraph.lab.pipeline.records import RunRecord, leave_out, model_path, save_record
from pagegraph.lab.tracking.training import data_hash, tracked_training


class Recipe(NamedTuple):
    variant: str
    settings: dict[str, Any] | None  # None if the corpus does not get this model


def train_stage(name: str, model: str) -> None:
    params = read_params()
    recipe = _recipe(params, name, model)
    if recipe.settings is None:
        leave_out(name, model)
        return
    train_model(name, model, _training_corpus(name, recipe.variant), recipe.variant, recipe.settings, params.seed)


def train_model(
    name: str, model: str, corpus: Corpus, variant: str, settings: dict[str, Any], seed: int, *, init_hash: str = ""
) -> None:
    """One resumable training, with its MLflow run. `init_hash` stands for the weights that it starts from."""
    params = read_params()
    checkpoints = resume_folder(name, model, [data_hash(corpus.examples), settings, seed, params.hardware, init_hash])
    result = tracked_training(
        corpus,
        variant,
        settings,
        model_path(name, model),
        seed=seed,
        name=model,
        splits=["validation"],
        artifacts=False,
        hardware=params.hardware,
        checkpoints=checkpoints,
        sources=[Path(params.corpus(name).source)],
    )
    record = RunRecord(run_id=result.run_id, params=result.params, curves=result.curves)
    save_record(name, model, record)
    shutil.rmtree(checkpoints, ignore_errors=True)


def folds_stage(name: str) -> None:
    from pagegraph.lab.pipeline.folds import cross_validate

    params = read_params()
    cross_validate(final_corpus(name), params.toc[name].folds, OUTPUTS / "scores" / f"{name}.folds", seed=params.seed)


def _recipe(params: Params, name: str, model: str) -> Recipe:
    """The two default variants have a section in `params.yaml`. Any other takes its own defaults."""
    if model == "linegraph":
        return Recipe(variant=model, settings=params.entities[name].linegraph)
    if model == "outliner":
        return Recipe(variant=model, settings=params.toc[name].outliner)
    if name in params.toc and model not in VARIANTS:
        return Recipe(variant=FINTOC_VARIANT, settings={"classifier": model})
    return Recipe(variant=model, settings={})  # Training refuses an unknown name, and lists the known ones.


def _training_corpus(name: str, variant_name: str) -> Corpus:
    """An outline variant that does not learn from Tesseract's regions reads the files for itself."""
    variant = VARIANTS.get(variant_name)
    if variant and variant.task == "toc" and not variant.reads_regions:
        return imported_corpus(name)
    return final_corpus(name)
