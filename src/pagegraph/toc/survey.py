"""Everything that is worked out about a document before a model is asked."""

from __future__ import annotations

from dataclasses import dataclass

import numpy as np

from pagegraph.document import Page
from pagegraph.toc.arrays import group_size
from pagegraph.toc.contents import Contents, find_contents
from pagegraph.toc.layout import Layout, find_layout
from pagegraph.toc.lines import Lines, read_lines
from pagegraph.toc.looks import Looks, find_looks
from pagegraph.toc.wording import SURE_CAPTION

MOST_CELLS = 3  # in a row that holds a heading
MOST_LINES = 6  # of a heading


@dataclass(slots=True)
class Survey:
    lines: Lines
    looks: Looks
    layout: Layout
    contents: Contents
    candidates: np.ndarray  # the lines that could be in a title


def survey(pages: list[Page]) -> Survey | None:
    """None if no line could be a title."""
    lines = read_lines(pages)
    if not len(lines):
        return None
    looks = find_looks(lines)
    layout = find_layout(lines, looks)
    candidates = _candidates(lines, looks, layout)
    contents = find_contents(lines, layout, candidates)
    candidates = candidates[~contents.is_entry[candidates]]
    return Survey(lines, looks, layout, contents, candidates) if len(candidates) else None


def _candidates(lines: Lines, looks: Looks, layout: Layout) -> np.ndarray:
    """Leave out what is plainly a paragraph, a caption, a table's cell or small print. That is most lines."""
    size = looks.size / looks.size[looks.body]
    large = size > 1.08
    marked = large | looks.bold | looks.italic | looks.underlined | (looks.color != looks.color[looks.body])
    other_font = looks.font != looks.font[looks.body]
    length = group_size(layout.paragraph)
    opens = layout.paragraph == np.arange(len(lines))
    capitals = np.array([text.isupper() for text in lines.text])
    short = np.where(marked | capitals, length <= MOST_LINES, length <= 2)
    short |= (layout.has_number[layout.paragraph] | other_font) & (length <= 3)
    short |= opens & (marked | layout.has_number)
    alone = np.where(marked, layout.cells <= MOST_CELLS, layout.cells <= 2) | (size > 1.25)
    legible = (size > 0.78) | (marked & (size > 0.6))
    lone_number = marked & layout.has_number & (layout.cells == 1)
    return np.array(
        [
            line
            for line in np.flatnonzero(short & alone & legible).tolist()
            if (lone_number[line] or any(map(str.isalpha, lines.text[line])))
            and not SURE_CAPTION.match(lines.text[layout.paragraph[line]])
        ],
        int,
    )
