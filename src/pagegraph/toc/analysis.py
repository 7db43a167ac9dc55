"""Layout analysis: everything that is worked out about a document before a model is asked."""

from __future__ import annotations

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from pagegraph.document import Page
from pagegraph.toc import numbering
from pagegraph.toc.arrays import factorize, group_size
from pagegraph.toc.contents import Contents, find_contents
from pagegraph.toc.layout import Layout, find_layout
from pagegraph.toc.lines import Lines, read_lines
from pagegraph.toc.styles import LARGE, Styles, find_styles
from pagegraph.toc.wording import CERTAIN_CAPTION, letters

# The most lines in a heading. An emphasised line is large, bold, italic, underlined or coloured.
MOST_LINES = 6  # if it is emphasised or in capitals
MOST_NUMBERED_LINES = 3  # if it only has a number, or a font of its own
MOST_PLAIN_LINES = 2

# The most cells in a row that holds a heading.
MOST_EMPHASISED_CELLS = 3
MOST_PLAIN_CELLS = 2

# In body sizes.
DISPLAY_SIZE = 1.25  # a larger line is no cell of a table, whatever shares its row
SMALL_PRINT = 0.78
SMALL_EMPHASISED_PRINT = 0.6


@dataclass
class Analysis:
    """A `line` is a position in `lines`. A `candidate` is a position in `candidates`, and so in their features."""

    lines: Lines
    styles: Styles
    layout: Layout
    contents: Contents
    candidates: np.ndarray  # the lines that could be in a title, in reading order

    @cached_property
    def candidate_texts(self) -> list[str]:
        return [self.lines.text[line] for line in self.candidates.tolist()]

    @cached_property
    def candidate_words(self) -> np.ndarray:
        """Group ids: the same for candidates that have the same letters."""
        return factorize(map(letters, self.candidate_texts))

    @cached_property
    def candidate_numbers(self) -> list[numbering.Number | None]:
        return [self.layout.numbers[line] for line in self.candidates.tolist()]

    @cached_property
    def candidate_series(self) -> numbering.Series:
        """The links between the candidates' numbers, within each style class."""
        return numbering.series(self.candidate_numbers, self.styles.style_class[self.candidates].tolist())

    @cached_property
    def division_series(self) -> numbering.Series:
        """The links between the candidates' numbers that name a division, such as "Part II", whatever their style."""
        numbers = [number if number and number.rank else None for number in self.candidate_numbers]
        # A law may spell its first number and write the others in Roman numerals.
        alike = [number and number._replace(kind=numbering.Kind.DIGITS) for number in numbers]
        return numbering.series(alike, groups=[0] * len(numbers))


def analyse(pages: list[Page]) -> Analysis | None:
    """None if no line could be a title."""
    lines = read_lines(pages)
    if not len(lines):
        return None
    styles = find_styles(lines)
    layout = find_layout(lines, styles)
    candidates = _candidates(lines, styles, layout)
    contents = find_contents(lines, layout, candidates)
    candidates = candidates[~contents.is_entry[candidates]]
    if not len(candidates):
        return None
    return Analysis(lines=lines, styles=styles, layout=layout, contents=contents, candidates=candidates)


def _candidates(lines: Lines, styles: Styles, layout: Layout) -> np.ndarray:
    """Leave out what is plainly a paragraph, a caption, a table's cell or small print. That is most lines."""
    size = styles.size / styles.body_size
    emphasised = (size > LARGE) | styles.bold | styles.italic | styles.underlined | ~styles.like_body(styles.color)
    few_cells = layout.cells <= np.where(emphasised, MOST_EMPHASISED_CELLS, MOST_PLAIN_CELLS)
    outside_tables = few_cells | (size > DISPLAY_SIZE)
    legible = size > np.where(emphasised, SMALL_EMPHASISED_PRINT, SMALL_PRINT)
    plausible = _outside_prose(lines, styles, layout, emphasised) & outside_tables & legible
    is_lone_number = emphasised & layout.has_number & (layout.cells == 1)

    is_number, paragraph = is_lone_number.tolist(), layout.paragraph.tolist()
    candidates = []
    for line in np.flatnonzero(plausible).tolist():
        text = lines.text[line]
        says_something = is_number[line] or text[:1].isalpha() or any(map(str.isalpha, text))
        if says_something and not CERTAIN_CAPTION.match(lines.text[paragraph[line]]):
            candidates.append(line)
    return np.array(candidates, int)


def _outside_prose(lines: Lines, styles: Styles, layout: Layout, emphasised: np.ndarray) -> np.ndarray:
    """The lines of paragraphs that are short enough for a heading, and the marked first lines of longer ones."""
    in_capitals = np.array([text.isupper() for text in lines.text])
    set_apart = layout.has_number[layout.paragraph] | ~styles.like_body(styles.font)
    most_lines = np.select([emphasised | in_capitals, set_apart], [MOST_LINES, MOST_NUMBERED_LINES], MOST_PLAIN_LINES)
    is_short = group_size(layout.paragraph) <= most_lines
    opens_paragraph = layout.paragraph == np.arange(len(lines))
    is_marked_opening = opens_paragraph & (emphasised | layout.has_number)
    return is_short | is_marked_opening
