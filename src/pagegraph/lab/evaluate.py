"""Score a model on a corpus, through the same call that users make."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from pagegraph.document import Document
from pagegraph.errors import ModelError
from pagegraph.lab.corpus import Corpus, Example, Split
from pagegraph.model import Model

PREFIXES: dict[Split, str] = {"train": "train_", "validation": "val_", "test": "test_"}

# What decides between two models: the first of these that the corpus can be scored by.
DECIDING = ("field_f1", "entity_f1", "toc")


@dataclass
class Evaluation:
    """A model's answers on one reading of some examples. Scores run from 0 to 1."""

    examples: Sequence[Example]
    gold: list[Document]
    predicted: list[Document]
    scores: dict[str, float]

    @property
    def deciding(self) -> str:
        return next(name for name in DECIDING if name in self.scores)


def evaluate(model: Model, corpus: Corpus, examples: Sequence[Example], *, ocr: bool = True) -> Evaluation:
    """Score on our own OCR wherever an example has it, or with `ocr=False` on the published segments."""
    if model.description.task != corpus.task:
        raise ModelError(f"the model's task is {model.description.task}, and {corpus.name} has {corpus.task} labels")
    gold = [(example.readings or [example.document])[-1 if ocr else 0] for example in examples]
    predicted = [model(replace(document, entities=None, title=None, titles=None)) for document in gold]
    if corpus.task == "toc":
        from pagegraph.lab.metrics import outlines

        return Evaluation(examples, gold, predicted, outlines.score(examples, predicted))
    from pagegraph.lab.metrics import entities

    return Evaluation(examples, gold, predicted, entities.score(examples, gold, predicted))


def evaluate_splits(model: Model, corpus: Corpus, splits: Sequence[Split]) -> dict[str, Evaluation]:
    """Evaluations by the prefix of their metrics: `test_`, and `test_ocr_` where there is a second reading."""
    evaluations = {}
    for split in splits:
        if examples := corpus.split(split):
            evaluations[PREFIXES[split]] = evaluate(model, corpus, examples, ocr=False)
        if any(len(example.readings) > 1 for example in examples):
            evaluations[PREFIXES[split] + "ocr_"] = evaluate(model, corpus, examples)
    return evaluations


def named_scores(evaluations: dict[str, Evaluation]) -> dict[str, float]:
    return {prefix + name: value for prefix, found in evaluations.items() for name, value in found.scores.items()}
