"""A text layer's words to styled segments: lines, cut where a wide gap parts cells or columns.

Everything is computed for all the words of a page at once. Lengths are in points, on the upright page.
"""

from __future__ import annotations

from functools import lru_cache
from itertools import pairwise, repeat
from typing import Any, NamedTuple

import numpy as np
import pypdfium2.raw as raw

from pagegraph.bidi import is_right_to_left
from pagegraph.decoration import decoration
from pagegraph.document import Segment
from pagegraph.geometry import as_boxes
from pagegraph.reading.pdf import calls
from pagegraph.reading.pdf.coordinates import UprightFrame, transform_boxes, transform_points
from pagegraph.reading.pdf.page_objects import packed_colors
from pagegraph.reading.pdf.spelling.characters import plain_texts
from pagegraph.reading.pdf.words import Words
from pagegraph.typography import ASCENT, DESCENT, Style

# In font sizes:
CELL_GAP = 0.9  # a wider gap between two words parts two cells
JUSTIFIED_CELL_GAP = 2.0  # the same, in justified text
EQUAL_SPACES = 0.1  # neighbouring spaces that differ by less are those of justified text
NEW_LINE_SHIFT = 0.55  # of the baseline; superscripts and subscripts shift it by less
NEW_LINE_RETURN = 1.5  # a word that starts so far to the left of the last one's end is on a new line
USUAL_ADVANCE = 0.5  # from one character to the next
WIDEST_ADVANCE = 3  # past this, the size that the font states is wrong

SMALLEST_SIZE = 0.1  # points
LONG_WORD = 12  # characters; a longer word is no more typical of its segment for that
MIXED_WITHIN = 0.38  # a segment is mixed if its bold or its italic share is so near a half: from 12% to 88%


class JoinedWords(NamedTuple):
    segments: list[Segment]
    unmapped: np.ndarray  # (segments,): whether the segment's font has no Unicode map
    mostly_invisible: bool


class _Placement(NamedTuple):
    """Where the words lie. Each array is (words,)."""

    left: np.ndarray
    right: np.ndarray
    baseline: np.ndarray  # at the first character
    last_top: np.ndarray  # of the last character
    last_bottom: np.ndarray
    size: np.ndarray
    sideways: np.ndarray


class _Grouping:
    """Which words make up each segment. A segment's words follow each other."""

    def __init__(self, opens_segment: np.ndarray, lengths: np.ndarray) -> None:
        """Both arguments are (words,). `lengths` are in characters."""
        self.lengths = lengths
        self.segment_of_word = opens_segment.cumsum() - 1
        self.first_word = opens_segment.nonzero()[0]
        self.last_word = np.concatenate((self.first_word[1:], [len(opens_segment)])) - 1
        self.characters = np.add.reduceat(lengths, self.first_word)

    def share(self, chosen_words: np.ndarray) -> np.ndarray:
        """The share of each segment's characters that lie in the chosen words."""
        return np.add.reduceat(self.lengths * chosen_words, self.first_word) / self.characters


class _Emphasis(NamedTuple):
    """How bold, or italics, is spread over the segments."""

    of_word: np.ndarray  # (words,)
    prevails_in_word: np.ndarray  # (words,): the word is like most of its segment
    mixed: np.ndarray  # (segments,)
    lead_in: np.ndarray  # (segments,)


def join_words(
    words: Words, frame: UprightFrame, shapes: np.ndarray, tags: dict[int, int], with_word_edges: bool
) -> JoinedWords:
    """`shapes` are the boxes of the page's paths. `tags` has the heading level of marked-content ids."""
    placement = _place(words, frame)
    grouping = _Grouping(_opens_segment(placement), words.lengths)
    texts = _texts(words, grouping)
    leftwards = np.array(list(map(is_right_to_left, texts)))
    bold, italic = _emphasis(words.bold, grouping, leftwards), _emphasis(words.italic, grouping, leftwards)
    main_word = _main_words(grouping, is_typical=bold.prevails_in_word & italic.prevails_in_word)
    boxes = _boxes(placement, grouping, main_word)

    objects = calls.pointers_to(words.objects[main_word].tolist())
    render_modes = np.fromiter(calls.ask_each(calls.object_mode, objects), int, len(objects))
    outlined = render_modes == raw.FPDF_TEXTRENDERMODE_FILL_STROKE  # how a font without a bold face is made bold
    drawn = decoration(boxes, shapes)
    styles = _styles(
        size=placement.size[main_word].round(1).tolist(),
        font=[words.faces[face].family for face in words.face[main_word].tolist()],
        bold=(bold.of_word[main_word] | outlined).tolist(),
        italic=italic.of_word[main_word].tolist(),
        color=_fill_colors(objects),
        mixed=(bold.mixed | italic.mixed).tolist(),
        lead_in=(bold.lead_in | italic.lead_in).tolist(),
        underlined=drawn.underlined.tolist(),
        shaded=drawn.shaded.tolist(),
        ruled=drawn.ruled.tolist(),
        walls=drawn.walls.tolist(),
        sideways=placement.sideways[main_word].tolist(),
        tag=_heading_levels(objects, tags),
    )
    rounded_boxes = as_boxes(boxes.round(2).tolist())
    word_edges = _word_edges(placement, grouping, boxes) if with_word_edges else [b""] * len(texts)
    invisible_characters = grouping.characters[render_modes == raw.FPDF_TEXTRENDERMODE_INVISIBLE].sum()
    return JoinedWords(
        segments=[
            Segment(text, box, style, word_edges=edges)
            for text, box, style, edges in zip(texts, rounded_boxes, styles, word_edges, strict=True)
        ],
        unmapped=words.unmapped[main_word],
        mostly_invisible=bool(invisible_characters > grouping.characters.sum() / 2),
    )


def _place(words: Words, frame: UprightFrame) -> _Placement:
    start, baseline = transform_points(words.origin, frame.from_user_space).T
    last_left, last_top, last_right, last_bottom = transform_boxes(words.last_box, frame.from_user_space).T
    left, right = np.minimum(start, last_left), np.maximum(start, last_right)
    sideways = words.turn != frame.turn
    # A Type 3 font draws at any scale that it likes, and then only its advances tell its size.
    advance = (right - left) / words.lengths
    size_is_wrong = ~sideways & (advance > WIDEST_ADVANCE * words.size)
    size = np.where(size_is_wrong, advance / USUAL_ADVANCE, words.size)
    return _Placement(
        left=left,
        right=right,
        baseline=baseline,
        last_top=last_top,
        last_bottom=last_bottom,
        size=np.maximum(size, SMALLEST_SIZE),
        sideways=sideways,
    )


def _opens_segment(words: _Placement) -> np.ndarray:
    """(words,): whether each word starts a new line or a new cell."""
    word, previous = np.s_[1:], np.s_[:-1]
    font_size = np.maximum(words.size[word], words.size[previous])
    gap = (words.left[word] - words.right[previous]) / font_size
    baseline_shift = np.abs(words.baseline[word] - words.baseline[previous]) / font_size

    new_level_line = (baseline_shift > NEW_LINE_SHIFT) | (gap < -NEW_LINE_RETURN)
    new_sideways_line = np.abs(words.left[word] - words.left[previous]) > font_size / 2
    changes_direction = words.sideways[word] != words.sideways[previous]
    new_line = np.where(words.sideways[word], new_sideways_line, new_level_line) | changes_direction

    # Justified text has wide spaces too, but the ones beside them are as wide.
    spaces = np.concatenate(([np.inf], np.where(new_line, np.inf, gap), [np.inf]))
    space_before, space_after = spaces[:-2], spaces[2:]
    justified = (np.abs(space_before - gap) < EQUAL_SPACES) | (np.abs(space_after - gap) < EQUAL_SPACES)
    new_cell = ~words.sideways[word] & (gap > np.where(justified, JUSTIFIED_CELL_GAP, CELL_GAP))
    return np.concatenate(([True], new_line | new_cell))


def _emphasis(of_word: np.ndarray, grouping: _Grouping, leftwards: np.ndarray) -> _Emphasis:
    """`leftwards` is (segments,): whether each is read from right to left."""
    if not np.count_nonzero(of_word):
        nowhere = np.zeros(len(leftwards), bool)
        return _Emphasis(of_word=of_word, prevails_in_word=~of_word, mixed=nowhere, lead_in=nowhere)
    share = grouping.share(of_word)
    prevails = share > 0.5
    at_left, at_right = of_word[grouping.first_word], of_word[grouping.last_word]
    return _Emphasis(
        of_word=of_word,
        prevails_in_word=of_word == prevails[grouping.segment_of_word],
        mixed=np.abs(share - 0.5) < MIXED_WITHIN,
        lead_in=np.where(leftwards, at_right & ~at_left, at_left & ~at_right),
    )


def _main_words(grouping: _Grouping, is_typical: np.ndarray) -> np.ndarray:
    """(segments,): the word that stands for each segment, which is its longest of the prevailing weight and slant."""
    count = len(is_typical)
    merit = np.minimum(grouping.lengths, LONG_WORD) + LONG_WORD * is_typical
    # Each word's position is carried below its merit, so of equally good words the last one wins.
    return np.asarray(np.maximum.reduceat(merit * count + np.arange(count), grouping.first_word) % count)


def _boxes(words: _Placement, grouping: _Grouping, main_word: np.ndarray) -> np.ndarray:
    """(segments, 4): left, top, right, bottom."""
    baseline, size, sideways = words.baseline[main_word], words.size[main_word], words.sideways[main_word]
    # A sideways segment runs up or down, from where its first character starts to the far side of its last.
    start = words.baseline[grouping.first_word]
    sideways_top = np.minimum(start, words.last_top[grouping.last_word])
    sideways_bottom = np.maximum(start, words.last_bottom[grouping.last_word])

    left = np.minimum.reduceat(words.left, grouping.first_word)
    top = np.where(sideways, sideways_top, baseline - ASCENT * size)
    right = np.maximum.reduceat(words.right, grouping.first_word)
    bottom = np.where(sideways, sideways_bottom, baseline + DESCENT * size)
    return np.array((left, top, right, bottom)).T


def _word_edges(words: _Placement, grouping: _Grouping, boxes: np.ndarray) -> list[bytes]:
    """`Segment.word_edges` for each segment."""
    edges = (np.array((words.left, words.right)) - boxes[:, 0][grouping.segment_of_word]).T.astype(np.float32)
    packed, word_bytes = edges.tobytes(), 2 * edges.itemsize
    starts = (grouping.first_word * word_bytes).tolist()
    return [packed[start:end] for start, end in pairwise([*starts, len(packed)])]


def _texts(words: Words, grouping: _Grouping) -> list[str]:
    starts, ends = words.start[grouping.first_word].tolist(), words.end[grouping.last_word].tolist()
    return plain_texts([words.text[start:end] for start, end in zip(starts, ends, strict=True)])


def _fill_colors(objects: list[calls.Pointer]) -> list[int]:
    """0xRRGGBB for each text object."""
    rgba = calls.fill_rows(calls.object_color, np.zeros((len(objects), 4), np.int32), objects, pointers=4)
    return packed_colors(rgba)


def _heading_levels(objects: list[calls.Pointer], tags: dict[int, int]) -> list[int]:
    if not tags:
        return [0] * len(objects)
    return [tags.get(content_id, 0) for content_id in calls.ask_each(calls.object_content_id, objects)]


def _styles(**columns: list[Any]) -> list[Style]:
    """Each argument is a field of `Style`, with one value a segment."""
    fields = tuple(columns)
    return list(map(_shared_style, repeat(fields), zip(*columns.values(), strict=True)))


@lru_cache(maxsize=4096)
def _shared_style(fields: tuple[str, ...], values: tuple[Any, ...]) -> Style:
    """Equal styles are one object, which saves memory, and time when pages pass between processes."""
    return Style(**dict(zip(fields, values, strict=True)))
