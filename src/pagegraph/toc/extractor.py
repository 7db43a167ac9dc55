"""The `outliner` variant at work: a document in, its title and headings out."""

from __future__ import annotations

from dataclasses import dataclass, replace
from pathlib import Path

import numpy as np

from pagegraph.document import Document, Title
from pagegraph.geometry import union
from pagegraph.model import Description
from pagegraph.toc.arrays import table
from pagegraph.toc.comparer import Comparer
from pagegraph.toc.cover import title_lines, without_title
from pagegraph.toc.features import Features, line_features
from pagegraph.toc.folios import page_labels
from pagegraph.toc.headings import (
    THRESHOLD,
    WORTH_A_SECOND_LOOK,
    Heading,
    Speller,
    chosen_headings,
    context_features,
    join_features,
    stacked_pairs,
)
from pagegraph.toc.hierarchy import depths
from pagegraph.toc.survey import Survey, survey
from pagegraph.toc.trees import Scorers, Trees

SECOND_LOOK = 0.6  # its weight beside the first
FEATURES_VERSION = 3  # trees take features by position, so any change to them needs new weights


@dataclass(frozen=True)
class Outliner:
    description: Description
    scorers: Scorers

    def __call__(self, document: Document) -> Document:
        seen = survey(document.pages)
        title, titles = outline(seen, line_features(seen), self.scorers) if seen else (None, [])
        return replace(document, title=title, titles=titles)


def load(folder: Path, description: Description) -> Outliner:
    if (version := description.settings.get("features_version")) != FEATURES_VERSION:
        raise ValueError(f"they expect features of version {version}, not {FEATURES_VERSION}: train the model again")
    return Outliner(description, Scorers(*(Trees((folder / f"{name}.onnx").read_bytes()) for name in Scorers._fields)))


def outline(seen: Survey, features: Features, scorers: Scorers) -> tuple[str | None, list[Title]]:
    """The document's own title, and its headings."""
    lines, speller = seen.lines, Speller(seen.lines.text)
    headings = find_headings(seen, features, scorers)
    own = title_lines(seen, headings)
    headings = without_title(seen, headings, own)
    levels = depths(Comparer(seen, features, headings), scorers.nesting) if headings else []
    labels = page_labels(lines)
    titles = []
    for heading, depth in zip(headings, levels, strict=True):
        members = seen.candidates[heading.members].tolist()
        position = lines.page[members[0]]
        page = lines.pages[position]
        text = speller.joined([lines.text[line] for line in members])
        if seen.layout.bullet[members[0]]:
            text = text[1:].lstrip()
        box = page.shown(union(map(lines.box, members)))
        titles.append(Title(text, depth, page.number, box, heading.score, labels[position]))
    return speller.joined([lines.text[line] for line in own]) if own else None, titles


def find_headings(seen: Survey, features: Features, scorers: Scorers) -> list[Heading]:
    scores = scorers.lines(table(features))
    doubtful, rows = second_look(seen, features, scores)
    scores[doubtful] += SECOND_LOOK * (scorers.context(rows) - scores[doubtful])
    upper, lower = stacked_pairs(seen)
    likely = np.maximum(scores[upper], scores[lower]) > 0.2
    upper, lower = upper[likely], lower[likely]
    joined = scorers.joins(table(join_features(seen, features, upper, lower))) > 0.5
    running = (features["above_prose"] < 0) & (scores < THRESHOLD)
    # "Chapter 1" names nothing by itself, however far above its title it stands.
    label = (features["number_alone"][upper] > 0) & (features["number_rank"][upper] > 2)
    label &= (features["size"][upper] > 0.95) & (features["rows_before"][upper] < 3) | (scores[upper] > THRESHOLD)
    joined |= label & (features["number_kind"][lower] == 0) & (scores[lower] > THRESHOLD) & ~running[upper]
    return chosen_headings(seen, scores, upper[joined], lower[joined])


def second_look(seen: Survey, features: Features, scores: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """The candidates that are not plainly hopeless, and their rows for the `context` trees."""
    context = context_features(seen, features, scores)
    doubtful = np.flatnonzero(np.fmax(context["paragraph_highest"], context["peers_score"] / 4) > WORTH_A_SECOND_LOOK)
    return doubtful, table({name: values[doubtful] for name, values in (context | features).items()})
