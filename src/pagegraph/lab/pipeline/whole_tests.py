"""The FinTOC system beside the bundled outline model, on test documents of which Tesseract has read every page."""

import tempfile
from dataclasses import replace
from pathlib import Path
from typing import Any

from pagegraph.lab.data.corpus import Corpus, Example
from pagegraph.lab.metrics.evaluate import evaluate
from pagegraph.lab.pipeline import OUTPUTS, write_json
from pagegraph.lab.pipeline.data import final_corpus
from pagegraph.lab.pipeline.params import FINTOC_VARIANT, WHOLE_TESTS, Params, read_params
from pagegraph.loading import load
from pagegraph.model import Model

BUNDLED_MODEL = "outlines"


def whole_tests_stage(name: str) -> None:
    params = read_params()
    results = _results(params, final_corpus(name)) if WHOLE_TESTS in params.toc[name].ocr else {}
    write_json(OUTPUTS / "whole_tests" / f"{name}.json", results)


def _results(params: Params, corpus: Corpus) -> dict[str, Any]:
    """Partial gold and complete gold allow different measures, so their documents are scored apart."""
    models: dict[str, Model] = {BUNDLED_MODEL: load(f"bundled:{BUNDLED_MODEL}")}
    models |= {classifier: _trained(corpus, classifier, params.seed) for classifier in params.fintoc_classifiers}
    by_gold = {
        "partial": [example for example in corpus.split("test") if not example.complete_pages],
        "complete": [example for example in corpus.split("test") if example.complete_pages],
    }
    return {gold: _scores(models, corpus, examples) for gold, examples in by_gold.items() if examples}


def _trained(corpus: Corpus, classifier: str, seed: int) -> Model:
    """Nothing is tuned, so it learns from the validation documents too: from all that the folds cover."""
    from pagegraph.lab.tracking.training import tracked_training

    examples = [replace(example, split="train") for example in corpus.examples if example.split != "test"]
    with tempfile.TemporaryDirectory() as folder:
        tracked_training(
            replace(corpus, examples=examples),
            FINTOC_VARIANT,
            {"classifier": classifier},
            Path(folder, classifier),
            seed=seed,
            name=f"{classifier} for whole tests",
            splits=[],
            artifacts=False,
        )
        return load(Path(folder, classifier))


def _scores(models: dict[str, Model], corpus: Corpus, examples: list[Example]) -> dict[str, Any]:
    return {
        "documents": [example.id for example in examples],
        "scores": {name: evaluate(model, corpus, examples).scores for name, model in models.items()},
    }
