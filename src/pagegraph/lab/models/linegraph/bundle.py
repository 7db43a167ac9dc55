"""Rebuilds the bundled `receipts` and `cards` models. Run it again after an interruption, and it goes on.

python -m pagegraph.lab.models.linegraph.bundle DATA_FOLDER WORK_FOLDER
"""

import shutil
from collections import Counter
from collections.abc import Iterable
from dataclasses import replace
from pathlib import Path

import click

from pagegraph.atomic import replacing
from pagegraph.document import Document
from pagegraph.entities.types import TEXT
from pagegraph.lab.data.corpus import Corpus
from pagegraph.lab.data.formats.record_sets import read_record_sets
from pagegraph.lab.data.formats.sroie import LABELS, RANDOM, UNSEEN, read_sroie
from pagegraph.lab.data.prepare import prepare_corpus, read_and_align
from pagegraph.lab.metrics.evaluate import Evaluation, evaluate
from pagegraph.lab.models.job import Hardware, Job
from pagegraph.lab.models.linegraph.recipes import RECIPES, receipt_examples
from pagegraph.lab.models.linegraph.training import train
from pagegraph.loading import load
from pagegraph.model import BUNDLED, Description, describe
from pagegraph.reading.ocr.engines import DEFAULT_ENGINE

CARD_COUNT = 1000
REQUIRED_LABELS = ("company", "date", "total")  # a record that lacks one of these needs review
SCORE_DECIMALS = 4


def prepare(name: str, data: Path, work: Path) -> None:
    with replacing(work / "corpora" / name) as draft:
        if name == "cards":
            prepare_corpus(name, "generated:cards", draft, DEFAULT_ENGINE, count=CARD_COUNT, train_images=False)
        else:
            corpus = read_record_sets(name, data)
            read_and_align(corpus)
            draft.mkdir()
            corpus.save(draft)


def sroie_test_ids(data: Path) -> dict[str, set[str]]:
    return {
        split: {f"sroie/{example.id}" for example in read_sroie("sroie", data / "sroie", split).split("test")}
        for split in (RANDOM, UNSEEN)
    }


def build(name: str, data: Path, work: Path, hardware: Hardware, loaders: int = 0) -> None:
    """Train one recipe's model."""
    recipe = RECIPES[name]
    corpus = Corpus.load(work / "corpora" / recipe.corpus)
    if recipe.corpus == "receipts":
        corpus.examples = receipt_examples(corpus.examples, recipe, sroie_test_ids(data))
    else:
        corpus.examples = [example for example in corpus.examples if example.split != "test"]
    settings = recipe.settings | {"loaders": loaders}
    if recipe.init:
        settings["init"] = str(work / "models" / recipe.init)

    def report(epoch: int, figures: dict[str, float]) -> None:
        click.echo(f"{name}, epoch {epoch}: {figures}", err=True)

    with replacing(work / "models" / name) as draft:
        draft.mkdir()
        checkpoints = work / "checkpoints" / name
        seed = list(RECIPES).index(name)  # with one seed, each model would see the same generated pages again
        train(Job(corpus, "linegraph", draft, settings, seed, hardware, checkpoints, report))
        if recipe.corpus == "receipts":
            _require_only(REQUIRED_LABELS, draft)


def _require_only(required: Iterable[str], folder: Path) -> None:
    """The corpus cannot tell which labels are optional: most of its documents say nothing of most labels."""
    description = describe(folder)
    description.settings["optional"] = [label for label in description.labels if label not in required]
    description.save(folder)


def scored_receipts(data: Path, work: Path) -> Description:
    """With the scores on SROIE's own four fields of the models that held its test receipts out."""
    description = describe(work / "models/receipts")
    description.data = f"Generated receipts and invoices, and these, with all of SROIE. {description.data}"
    corpus = Corpus.load(work / "corpora/receipts")
    corpus.labels = LABELS
    for split, ids in sroie_test_ids(data).items():
        examples = [
            replace(example, fields={label: example.fields[label] for label in LABELS if label in example.fields})
            for example in corpus.examples
            if example.id in ids
        ]
        for reading, ocr in (("transcripts", False), ("images", True)):
            scores = evaluate(load(work / "models" / split), corpus, examples, ocr=ocr).scores
            for name in ("field_f1", *(f"field_f1/{label}" for label in LABELS)):
                description.scores[f"sroie/{split}/{reading}/{name}"] = round(scores[name], SCORE_DECIMALS)
    return description


def scored_cards(work: Path) -> Description:
    corpus = Corpus.load(work / "corpora/cards")
    entity_f1 = printed_f1(evaluate(load(work / "models/cards"), corpus, corpus.split("test")))
    scores = {"generated/images/entity_f1": round(entity_f1, SCORE_DECIMALS)}
    return replace(describe(work / "models/cards"), scores=scores)


def install(name: str, description: Description, work: Path) -> None:
    shutil.copytree(work / "models" / name, BUNDLED / name, dirs_exist_ok=True)
    description.save(BUNDLED / name)


def printed_f1(evaluation: Evaluation) -> float:
    """Complete-entity F1 against the letters and digits that were printed, so that OCR's errors count."""
    gold = _entity_counts([example.document for example in evaluation.examples])
    predicted = _entity_counts(evaluation.predicted)
    matched = gold & predicted
    return 2 * matched.total() / (gold.total() + predicted.total())


def _entity_counts(documents: Iterable[Document]) -> Counter[tuple[int, str, str]]:
    return Counter(
        (number, entity.label, TEXT.key(entity.text))
        for number, document in enumerate(documents)
        for entity in document.entities or []
    )


@click.command(help=__doc__)
@click.argument("data", type=click.Path(exists=True, file_okay=False, path_type=Path))
@click.argument("work", type=click.Path(file_okay=False, path_type=Path))
@click.option("--accelerator", default="cpu", help="Lightning's setting of that name.")
@click.option("--precision", default="32-true", help="Lightning's setting of that name.")
@click.option("--loaders", default=0, help="Processes that prepare batches.")
def main(data: Path, work: Path, accelerator: str, precision: str, loaders: int) -> None:
    for name, recipe in RECIPES.items():
        if not (work / "corpora" / recipe.corpus).exists():
            prepare(recipe.corpus, data.resolve(), work)
        if not (work / "models" / name).exists():
            build(name, data, work, Hardware(accelerator, precision=precision), loaders)
    install("receipts", scored_receipts(data, work), work)
    install("cards", scored_cards(work), work)


if __name__ == "__main__":
    main()
