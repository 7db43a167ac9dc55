"""The test scores that the docs give for the bundled models, and that their `model.json` records."""

from collections import Counter
from collections.abc import Callable, Iterable
from dataclasses import replace
from pathlib import Path
from random import Random

from pagegraph import reading
from pagegraph.document import Document
from pagegraph.entities.types import TEXT
from pagegraph.lab.data.corpus import Corpus, Example
from pagegraph.lab.data.formats import sroie
from pagegraph.lab.generate.reports.scan import scanned
from pagegraph.lab.metrics import outlines
from pagegraph.lab.metrics.evaluate import Evaluation, evaluate
from pagegraph.lab.pipeline import SCORE_DECIMALS, write_json
from pagegraph.lab.pipeline.bundling import scores_path
from pagegraph.lab.pipeline.bundling.recipes import SROIE_SPLITS, read_recipes, sroie_test_ids
from pagegraph.lab.pipeline.data import final_corpus, imported_corpus
from pagegraph.lab.pipeline.records import model_path, training_run
from pagegraph.loading import load
from pagegraph.model import Model

Scores = dict[str, float]

ON_SROIE = ("field_f1", *(f"field_f1/{label}" for label in sroie.LABELS))
ON_BOOKMARKS = ("toc", "toc_en", "toc_fr", "precision", "recall", "title_f1", "parent")
ON_COMPLETE_LABELS = ("complete_f1", "complete_precision", "complete_recall")


def score_stage(name: str) -> None:
    scores = SCORERS[name]()
    write_json(scores_path(name), {score: round(value, SCORE_DECIMALS) for score, value in scores.items()})


def _receipts() -> Scores:
    """On SROIE's own four fields, by the models that held its test receipts out."""
    corpus = replace(final_corpus("receipts"), labels=sroie.LABELS)
    scores: Scores = {}
    for split in SROIE_SPLITS:
        model = load(model_path("receipts", split))
        test_ids = sroie_test_ids(split)
        examples = [_with_sroie_fields(example) for example in corpus.examples if example.id in test_ids]
        of_split: Scores = {}
        for read_from, ocr in (("transcripts", False), ("images", True)):
            found = evaluate(model, corpus, examples, ocr=ocr).scores
            of_split |= {f"sroie/{split}/{read_from}/{name}": found[name] for name in ON_SROIE}
        training_run("receipts", split).log_metrics(of_split)
        scores |= of_split
    return scores


def _with_sroie_fields(example: Example) -> Example:
    return replace(example, fields={label: example.fields[label] for label in sroie.LABELS if label in example.fields})


def _cards() -> Scores:
    corpus = final_corpus("cards")
    evaluation = evaluate(load(model_path("cards", "cards")), corpus, corpus.split("test"))
    scores = {"generated/images/entity_f1": printed_f1(evaluation)}
    training_run("cards", "cards").log_metrics(scores)
    return scores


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


def _outlines() -> Scores:
    corpus = imported_corpus("outlines")
    model = load(model_path("outlines", "outliner"))
    scores: Scores = {}
    for complete, names in ((False, ON_BOOKMARKS), (True, ON_COMPLETE_LABELS)):
        examples = _test_pdfs(corpus, complete=complete)
        scores |= _outline_scores(model, examples, [_content(corpus, example) for example in examples], names)
    training_run("outlines", "outliner").log_metrics(scores)
    return scores


def _outlines_on_scans() -> Scores:
    """The shortest test PDFs, from their text layers and from simulated scans of them."""
    settings = read_recipes().on_scans
    model = load(Path(settings.model))
    corpus = imported_corpus("outlines")
    examples = _test_pdfs(corpus, complete=False)
    examples.sort(key=lambda example: reading.page_count(_content(corpus, example)))
    examples = examples[: settings.documents]
    originals = [_content(corpus, example) for example in examples]
    scans = (scanned(content, [], Random(seed), dpi=settings.dpi) for seed, content in enumerate(originals))
    return {
        f"{read_from}/{name}": value
        for read_from, pdfs in (("text_layers", originals), ("scans", scans))
        for name, value in _outline_scores(model, examples, pdfs, ON_BOOKMARKS).items()
    }


def _test_pdfs(corpus: Corpus, *, complete: bool) -> list[Example]:
    """The prospectuses are labelled completely, and the other documents by their bookmarks."""
    return [example for example in corpus.split("test") if bool(example.complete_pages) == complete]


def _content(corpus: Corpus, example: Example) -> bytes:
    return (corpus.folder / str(example.file)).read_bytes()


def _outline_scores(model: Model, examples: list[Example], pdfs: Iterable[bytes], names: Iterable[str]) -> Scores:
    predictions = [model(reading.read(pdf, only_titles=True)) for pdf in pdfs]
    found = outlines.score(examples, predictions)
    return {name: found[name] for name in names if name in found}


SCORERS: dict[str, Callable[[], Scores]] = {
    "receipts": _receipts,
    "cards": _cards,
    "outlines": _outlines,
    "outlines-on-scans": _outlines_on_scans,
}
