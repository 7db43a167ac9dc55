"""Scores for outlines, against gold that is complete on some pages and partial, like bookmarks, on the rest."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from statistics import fmean, harmonic_mean

from rapidfuzz.distance import Indel

from pagegraph.document import Document, Title
from pagegraph.lab.data.corpus import Example
from pagegraph.lab.metrics.fintoc import (
    SIMILARITY_THRESHOLD,
    Edition,
    by_page,
    count_detected,
    official_measures,
    precision_recall_f1,
    ranking_score,
    share,
)
from pagegraph.tree import ancestors
from pagegraph.write.fintoc import fintoc_entries

EDITIONS: tuple[Edition, ...] = (2020, 2022)
ROOT = -1  # stands for the position of a parent where a title has none

# Bookmarks often leave out the "Chapter 2" or "4.1" that the page prints.
_LEADING_NUMBER = re.compile(
    r"""^(?: (?:annexe?|appendix|article|chapitre|chapter|item|note|part|partie|section|titre) \s+ )?
        \(? (?: \d+[a-z]? | [ivxl]+ | [a-z] ) (?:\.\d+)*
        [-–—.:)\s]+ (?=\S)""",
    re.VERBOSE,
)


def score(examples: Sequence[Example], predicted_documents: Sequence[Document]) -> dict[str, float]:
    """All measures, from 0 to 1; `docs/fintoc.md` defines them.

    Where an example has an `ocr` reading, which may hold just some pages, those alone are judged.
    """
    rows = []
    rows_by_language = defaultdict(list)
    for example, document in _with_gold(examples, predicted_documents):
        row = score_document(example, document)
        rows.append(row)
        rows_by_language[example.language].append(row)
    scores = _means(rows) or {"toc": 0.0}
    if len(rows_by_language) > 1:
        for language in sorted(rows_by_language):
            scores[f"toc_{language}"] = _means(rows_by_language[language])["toc"]
    for edition in EDITIONS:
        for name, value in official(examples, predicted_documents, edition).items():
            scores[f"fintoc{edition}_{name}"] = value
    scores.update(_on_complete_pages(examples, predicted_documents))
    return scores


def official(examples: Sequence[Example], documents: Sequence[Document], edition: Edition) -> dict[str, float]:
    """The shared task's measures, as means over documents, and its ranking score `toc`."""
    rows = []
    for example, document in _with_gold(examples, documents):
        gold, predicted = judged_titles(example, document)
        own_title = (example.ocr or example.document).title
        if own_title:  # the task puts the document's own title at the root of the tree
            gold = _with_root(own_title, gold)
            predicted = _with_root(document.title, predicted)
        rows.append(official_measures(gold, predicted, edition))
    if not rows:
        return {}
    means = _means(rows)
    return {**means, "toc": ranking_score(means)}


def score_document(example: Example, document: Document) -> dict[str, float]:
    """`precision`, `recall`, `title_f1`, `parent` and `toc`, forgiving what partial gold leaves out."""
    gold, predicted = judged_titles(example, document)
    pairs = match(gold, predicted)
    false_positives = _count_false_positives(gold, predicted, pairs, set(example.complete_pages))
    detection = precision_recall_f1("", correct=len(pairs), gold=len(gold), predicted=len(pairs) + false_positives)
    parent = _parent_accuracy(gold, predicted, pairs)
    return {
        "precision": detection["precision"],
        "recall": detection["recall"],
        "title_f1": detection["f1"],
        "parent": parent,
        "toc": float(harmonic_mean([detection["f1"], parent])),
    }


def _parent_accuracy(gold: Sequence[Title], predicted: Sequence[Title], pairs: dict[int, int]) -> float:
    """The share of matched titles whose nearest matched ancestor is the same in both outlines."""
    gold_parents = _parents(gold, among=pairs.keys())
    predicted_parents = _parents(predicted, among=pairs.values())
    prediction_for = {**pairs, ROOT: ROOT}
    correct = sum(
        prediction_for[gold_parents[gold_position]] == predicted_parents[predicted_position]
        for gold_position, predicted_position in pairs.items()
    )
    return share(correct, len(pairs))


def _count_false_positives(
    gold: Sequence[Title], predicted: Sequence[Title], pairs: dict[int, int], complete_pages: set[int]
) -> int:
    """Predictions that match no gold title, except where the gold may be partial.

    Bookmarks often stop at some depth. So a prediction under a gold title with no children may well be a heading,
    and counts as wrong only on a completely labelled page.
    """
    gold_with_children = set(_parents(gold, among=range(len(gold))))
    matched_to_leaves = {pairs[position] for position in pairs if position not in gold_with_children}
    matched = set(pairs.values())
    parents = _parents(predicted, among=matched)
    false_positives = 0
    for position, title in enumerate(predicted):
        may_be_unlisted = parents[position] in matched_to_leaves and title.page not in complete_pages
        if position not in matched and not may_be_unlisted:
            false_positives += 1
    return false_positives


def match(gold: Sequence[Title], predicted: Sequence[Title]) -> dict[int, int]:
    """For each gold title that was found, by its position, the position of its prediction.

    Titles match one to one and on the same page. Case, spaces and a leading number do not count.
    """
    free_on_page: defaultdict[int, dict[int, set[str]]] = defaultdict(dict)
    for position, title in enumerate(predicted):
        free_on_page[title.page][position] = _spellings(title.text)
    pairs = {}
    for position, title in enumerate(gold):
        free = free_on_page[title.page]
        wanted = _spellings(title.text)
        similarities = {candidate: _best_similarity(wanted, spellings) for candidate, spellings in free.items()}
        if max(similarities.values(), default=0) > SIMILARITY_THRESHOLD:
            best = max(similarities, key=similarities.__getitem__)
            pairs[position] = best
            del free[best]
    return pairs


def _best_similarity(spellings: set[str], other_spellings: set[str]) -> float:
    return max(Indel.normalized_similarity(one, other) for one in spellings for other in other_spellings)


def _spellings(text: str) -> set[str]:
    """The title with and without its leading number, in lower case and with no spaces."""
    folded = unicodedata.normalize("NFKC", text).casefold().strip()
    return {"".join(spelling.split()) for spelling in (folded, _LEADING_NUMBER.sub("", folded))}


def _parents(titles: Sequence[Title], among: Iterable[int]) -> list[int]:
    """For each title, the position of its nearest ancestor `among` those given, or `ROOT`."""
    allowed = set(among)
    return [max(allowed.intersection(above), default=ROOT) for above in ancestors(title.depth for title in titles)]


def judged_titles(example: Example, document: Document) -> tuple[list[Title], list[Title]]:
    """The gold and the predictions, without the pages that were not read or that nobody labelled."""
    gold = example.document.titles or []
    predicted = document.titles or []
    pages = {title.page for title in (*gold, *predicted)}
    complete_pages = set(example.complete_pages)
    only_those_are_labelled = all(title.page in complete_pages for title in gold)
    if complete_pages and only_those_are_labelled:
        pages.intersection_update(complete_pages)
    if example.ocr:
        pages.intersection_update(page.number for page in example.ocr.pages)
    return [title for title in gold if title.page in pages], [title for title in predicted if title.page in pages]


def _with_gold(examples: Sequence[Example], documents: Sequence[Document]) -> Iterator[tuple[Example, Document]]:
    """The examples that have a gold title to find, with their predictions. On the others, every model scores 0."""
    for example, document in zip(examples, documents, strict=True):
        gold, _ = judged_titles(example, document)
        if gold:
            yield example, document


def _with_root(own_title: str | None, titles: list[Title]) -> list[Title]:
    entries = fintoc_entries(own_title, (title.to_dict() for title in titles))
    return [Title(text=entry["text"], depth=entry["depth"], page=entry["page"]) for entry in entries]


def _on_complete_pages(examples: Sequence[Example], documents: Sequence[Document]) -> dict[str, float]:
    """Title detection by the 2022 rule, but page by page, and counted over all documents together."""
    correct = gold_count = predicted_count = 0
    for example, document in zip(examples, documents, strict=True):
        gold, predicted = judged_titles(example, document)
        gold_on, predicted_on = by_page(gold), by_page(predicted)
        for page in example.complete_pages:
            correct += count_detected(gold_on[page], predicted_on[page], edition=2022)
            gold_count += len(gold_on[page])
            predicted_count += len(predicted_on[page])
    if not gold_count:
        return {}
    return precision_recall_f1("complete_", correct=correct, gold=gold_count, predicted=predicted_count)


def _means(rows: Sequence[dict[str, float]]) -> dict[str, float]:
    return {name: fmean(row[name] for row in rows) for name in rows[0]} if rows else {}
