"""From scored lines to whole headings: a second look at each line, joining, and mending the text."""

from __future__ import annotations

import re
from dataclasses import dataclass

import numpy as np

from pagegraph.toc import numbering
from pagegraph.toc.arrays import at, group_max, group_mean, group_min, grouped, numbered, others_mean
from pagegraph.toc.features import Features, peer_groups
from pagegraph.toc.survey import Survey
from pagegraph.toc.wording import letters

THRESHOLD = 0.45  # a heading that is missed costs a reader more than one too many
WORTH_A_SECOND_LOOK = 0.02
SHORTEST_SERIES = 3

_JOINED_FEATURES = (
    "size", "bold", "italic", "upper_share", "opens_lower", "ends_linking", "ending", "room", "fill", "off_centre",
    "number_kind", "number_rank", "number_alone", "words", "series_links", "listed", "opens_bracket", "bullet",
    "underlined", "peers", "cells", "in_columns", "ruled",
)  # fmt: skip
_BROKEN_WORD = re.compile(r"(\w+)[-\xad]$")


@dataclass(slots=True)
class Heading:
    members: list[int]  # positions among the survey's candidates, from the top
    score: float


def context_features(survey: Survey, features: Features, scores: np.ndarray) -> Features:
    """What the first look made of the line and of the lines that it should agree with."""
    lines, layout, candidates = survey.lines, survey.layout, survey.candidates
    by_line = np.zeros(len(lines))
    by_line[candidates] = scores
    peers, look, paragraph = peer_groups(survey, features), survey.looks.look[candidates], layout.paragraph[candidates]
    linked = _series(survey)
    in_series = np.fmax(at(scores, np.array(linked.previous)), at(scores, np.array(linked.following)))
    return {
        "score": scores,
        "peers_score": others_mean(peers, scores),
        "peers_best": group_max(peers, scores),
        "near_peers_score": others_mean(grouped(peers, lines.page[candidates]), scores),
        "look_score": others_mean(look, scores),
        "same_words_score": others_mean(grouped(look, numbered(lines.text[line] for line in candidates)), scores),
        "series_score": in_series,
        "parent_score": at(scores, np.array(linked.parent)),
        "paragraph_lowest": group_min(paragraph, scores),
        "paragraph_highest": group_max(paragraph, scores),
        "above_score": at(by_line, layout.above[candidates]),
        "below_score": at(by_line, layout.below[candidates]),
        "page_score": group_mean(lines.page, by_line)[candidates],
    }


def stacked_pairs(survey: Survey) -> tuple[np.ndarray, np.ndarray]:
    """The candidates that stand right over another, and those others."""
    position = np.full(len(survey.lines), -1)
    position[survey.candidates] = np.arange(len(survey.candidates))
    above = survey.layout.above[survey.candidates]
    lower = np.flatnonzero((above >= 0) & (position[above] >= 0) & (survey.layout.below[above] == survey.candidates))
    return position[above[lower]], lower


def join_features(survey: Survey, features: Features, upper: np.ndarray, lower: np.ndarray) -> Features:
    """Is the lower line part of the same heading as the upper one?"""
    lines, looks, layout = survey.lines, survey.looks, survey.layout
    a, b = survey.candidates[upper], survey.candidates[lower]
    entry = survey.contents.entry
    return {
        **{f"upper_{name}": features[name][upper] for name in _JOINED_FEATURES},
        **{f"lower_{name}": features[name][lower] for name in _JOINED_FEATURES},
        "gap": (lines.top[b] - lines.bottom[a]) / np.minimum(looks.size[a], looks.size[b]),
        "gap_to_next": layout.gap_above[b] - layout.gap_below[b],
        "size_ratio": looks.size[b] / looks.size[a],
        "same_look": looks.look[a] == looks.look[b],
        "same_run": layout.run[a] == layout.run[b],
        "same_paragraph": layout.paragraph[a] == layout.paragraph[b],
        "case_change": np.abs(features["upper_share"][upper] - features["upper_share"][lower]),
        "left_shift": (lines.left[b] - lines.left[a]) / looks.size[a],
        "centre_shift": np.abs(lines.left[b] + lines.right[b] - lines.left[a] - lines.right[a]) / looks.size[a],
        "width_ratio": looks.amount[b] / looks.amount[a],
        "entries_apart": np.where((entry[a] >= 0) & (entry[b] >= 0), entry[b] - entry[a], np.nan),
    }


def chosen_headings(survey: Survey, scores: np.ndarray, upper: np.ndarray, lower: np.ndarray) -> list[Heading]:
    """Chain each `lower` to its `upper`, and keep the chains that score as headings."""
    first = np.arange(len(scores))
    for a, b in zip(upper.tolist(), lower.tolist(), strict=True):
        first[b] = first[a]
    scores = (group_mean(first, scores) + group_max(first, scores)) / 2
    scores = _agreed_in_series(survey, scores)[first]
    headings: dict[int, Heading] = {}
    for member in np.flatnonzero(scores > THRESHOLD).tolist():
        headings.setdefault(int(first[member]), Heading([], float(scores[member]))).members.append(member)
    texts = survey.lines.text
    # One letter heads a part of an index, or is what OCR made of a logo.
    return [h for h in headings.values() if len(letters("".join(texts[i] for i in survey.candidates[h.members]))) > 1]


def _series(survey: Survey) -> numbering.Series:
    numbers = [survey.layout.numbers[line] for line in survey.candidates.tolist()]
    return numbering.series(numbers, survey.looks.look[survey.candidates].tolist())


def _agreed_in_series(survey: Survey, scores: np.ndarray) -> np.ndarray:
    """A series with a word or several parts to its numbers, in one look, is all titles or none."""
    start = list(range(len(scores)))
    for position, previous in enumerate(_series(survey).previous):
        number = survey.layout.numbers[survey.candidates[position]]
        if previous >= 0 and number and (number.rank or len(number.values) > 1):
            start[position] = start[previous]
    group = np.array(start)
    return np.where(np.bincount(group)[group] >= SHORTEST_SERIES, group_mean(group, scores), scores)


class Speller:
    """Joins the lines of a heading. A hyphen at a line's end stays if the document writes the word with one."""

    def __init__(self, texts: list[str]) -> None:
        self._texts = texts
        self._compounds: set[str] | None = None

    def joined(self, parts: list[str]) -> str:
        text = parts[0]
        for part in parts[1:]:
            broken = _BROKEN_WORD.search(text[-40:])
            if not broken:
                text += " " + part
            elif self._keeps_hyphen(broken[1], re.split(r"\W", part)[0]):
                text += part
            else:
                text = text[:-1] + part
        return text.replace("\xad", "")

    def _keeps_hyphen(self, head: str, tail: str) -> bool:
        if not (head[-1].isalpha() and tail[:1].isalpha()) or head[-1].isupper() != tail[0].isupper():
            return True
        if self._compounds is None:
            words = (word for text in self._texts if "-" in text for word in text.lower().split() if "-" in word)
            self._compounds = {pair for word in words for pair in re.findall(r"(?=\b(\w+-\w+))", word)}
        return f"{head}-{tail}".lower() in self._compounds
