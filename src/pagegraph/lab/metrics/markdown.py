"""Scores of Markdown against gold Markdown: its text in order, its headings and its tables. Each is from 0 to 1."""

import html
import re
from collections import Counter
from collections.abc import Iterable, Sequence
from itertools import pairwise
from statistics import harmonic_mean, mean
from typing import NamedTuple

from markdown_it import MarkdownIt
from rapidfuzz.distance import Indel

from pagegraph.body.tables import Cell

SAME_HEADING = 0.85  # the similarity above which two headings match

READER = MarkdownIt().enable(["table", "strikethrough"])

Tables = Sequence[Sequence[Cell]]


class Counts(NamedTuple):
    right: int
    gold: int
    found: int


def score(documents: Sequence[tuple[str, str]]) -> dict[str, float]:
    """Each document is a pair: its gold Markdown and the Markdown found."""
    return {
        "order": mean(Indel.normalized_similarity(seen_text(gold), seen_text(found)) for gold, found in documents),
        "headings": _f1([_heading_counts(gold, found) for gold, found in documents]),
        "tables": adjacency_f1((tables(gold), tables(found)) for gold, found in documents),
    }


def seen_text(markdown: str) -> str:
    """What a reader sees, with the numbers of ordered lists, and one space between words."""
    texts = []
    for token in READER.parse(markdown):
        if token.type == "list_item_open" and token.info:
            texts.append(token.info + token.markup)
        elif token.type == "inline":
            texts.append("".join(child.content or " " for child in token.children or []))
        elif token.type == "html_block":
            texts.append(_without_tags(token.content))
        else:
            texts.append(token.content)
    return " ".join(" ".join(texts).split())


def tables(markdown: str) -> list[list[Cell]]:
    """The filled cells of each table, whether it is written with pipes or in HTML."""
    return [_cells(table) for table in re.findall(r"<table\b.*?</table>", READER.render(markdown), re.DOTALL)]


def adjacency_f1(documents: Iterable[tuple[Tables, Tables]]) -> float:
    """Each document is a pair: the cells of each true table, and those of each table found."""
    counts = []
    for sides in documents:
        gold, found = (Counter(pair for cells in side for pair in _adjacencies(cells)) for side in sides)
        counts.append(Counts((gold & found).total(), gold.total(), found.total()))
    return _f1(counts)


def _f1(counts: list[Counts]) -> float:
    """Of the mean precision of the documents with anything found, and the mean recall of those with any gold."""
    precisions = [each.right / each.found for each in counts if each.found]
    recalls = [each.right / each.gold for each in counts if each.gold]
    return harmonic_mean([mean(precisions or [0.0]), mean(recalls or [0.0])])


def _heading_counts(gold: str, found: str) -> Counts:
    wanted, given = _headings(gold), _headings(found)
    unmatched = list(given)
    for heading in wanted:
        similarities = {other: Indel.normalized_similarity(heading, other) for other in unmatched}
        if similarities and max(similarities.values()) > SAME_HEADING:
            unmatched.remove(max(similarities, key=similarities.__getitem__))
    return Counts(len(given) - len(unmatched), len(wanted), len(given))


def _headings(markdown: str) -> list[str]:
    return [_key(seen_text(line)) for line in re.findall(r"^#+ .*", markdown, re.MULTILINE)]


def _cells(table: str) -> list[Cell]:
    cells = []
    taken: set[tuple[int, int]] = set()
    for row, markup in enumerate(re.split(r"<tr\b[^>]*>", table)[1:]):
        column = 0
        for attributes, text in re.findall(r"<t[dh]\b([^>]*)>(.*?)</t[dh]>", markup, re.DOTALL):
            while (row, column) in taken:
                column += 1
            spans = dict(re.findall(r'(row|col)span="(\d+)"', attributes))
            height, width = int(spans.get("row", 1)), int(spans.get("col", 1))
            taken.update((row + down, column + right) for down in range(height) for right in range(width))
            cells.append(Cell(_without_tags(text), row, column, height, width))
    return [cell for cell in cells if cell.text.strip()]


def _adjacencies(cells: Sequence[Cell]) -> list[tuple[str, str, str]]:
    """Each filled cell with the next on its right and the next below it, as in the ICDAR 2013 competition."""
    lines: dict[tuple[str, int], list[Cell]] = {}
    for cell in cells:
        for row in range(cell.row, cell.row + cell.rows):
            lines.setdefault(("right", row), []).append(cell)
        for column in range(cell.column, cell.column + cell.columns):
            lines.setdefault(("below", column), []).append(cell)
    pairs: set[tuple[str, Cell, Cell]] = set()
    for (direction, _), line in lines.items():
        line.sort(key=lambda cell: cell.column if direction == "right" else cell.row)
        pairs.update((direction, *pair) for pair in pairwise(line))
    return [(direction, _key(one.text), _key(other.text)) for direction, one, other in pairs]


def _without_tags(markup: str) -> str:
    return html.unescape(re.sub(r"<[^>]*>", " ", markup))


def _key(text: str) -> str:
    """Without case or spaces, and with all signs alike."""
    return "".join(character if character.isalnum() else "_" for character in "".join(text.casefold().split()))
