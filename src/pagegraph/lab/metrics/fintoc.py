"""The official measures of the FinTOC shared task, for one document. All lie between 0 and 1."""

from collections import defaultdict
from collections.abc import Sequence
from statistics import harmonic_mean
from typing import Literal

from rapidfuzz.distance import Indel

from pagegraph.document import Title

Edition = Literal[2020, 2022]

THRESHOLD = 0.85


def share(part: float, whole: float) -> float:
    return part / whole if whole else 0.0


def precision_recall_f1(prefix: str, hits: int, gold: int, predicted: int) -> dict[str, float]:
    return {
        f"{prefix}precision": share(hits, predicted),
        f"{prefix}recall": share(hits, gold),
        f"{prefix}f1": share(2 * hits, gold + predicted),
    }


def similarity(first: str, second: str, edition: Edition) -> float:
    """Twice the longest common subsequence over the summed lengths."""
    if edition == 2022:
        first, second = (text.lower().replace(" ", "") for text in (first, second))
    return Indel.normalized_similarity(first, second)


def count_detected(gold: Sequence[Title], predicted: Sequence[Title], edition: Edition) -> int:
    """Each gold title in turn takes the most similar free prediction, on whatever page."""
    free = [title.text for title in predicted]
    for title in gold:
        similarities = [similarity(title.text, text, edition) for text in free]
        if (best := max(similarities, default=0)) > THRESHOLD:
            del free[similarities.index(best)]
    return len(predicted) - len(free)


def by_page(titles: Sequence[Title]) -> defaultdict[int, list[Title]]:
    pages: defaultdict[int, list[Title]] = defaultdict(list)
    for title in titles:
        pages[title.page].append(title)
    return pages


def official_measures(gold: Sequence[Title], predicted: Sequence[Title], edition: Edition) -> dict[str, float]:
    """Title detection, and the table-of-contents measures, which pair a page's titles by rank alone."""
    predicted_on = by_page(predicted)
    links = [link for page, titles in by_page(gold).items() for link in zip(titles, predicted_on[page], strict=False)]
    same_text = sum(similarity(wanted.text, found.text, edition) > THRESHOLD for wanted, found in links)
    same_depth = sum(wanted.depth == found.depth for wanted, found in links)
    sizes = len(gold), len(predicted)
    return {
        **precision_recall_f1("title_", count_detected(gold, predicted, edition), *sizes),
        **precision_recall_f1("xerox_", len(links), *sizes),
        **precision_recall_f1("inex_", same_text, *sizes),
        "title_accuracy": share(same_text, len(links)),
        "level_accuracy": share(same_depth, len(links)),
    }


def ranking_score(means: dict[str, float]) -> float:
    """The figure that ranks tables of contents, from the measures' means over documents."""
    return float(harmonic_mean([means["inex_f1"], means["level_accuracy"]]))
