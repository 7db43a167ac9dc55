"""Quick signs that PDFium may have misspelt a line. Most pages have no such line, and cost little more than this."""

from __future__ import annotations

import numpy as np

from pagegraph.bidi import LETTER_BLOCKS
from pagegraph.reading.pdf import calls
from pagegraph.reading.pdf.spelling.accents import COMBINING_FORMS, HIGHEST_ACCENT
from pagegraph.reading.pdf.spelling.glyphs import WORD_SPACE, PlacedWords, box_edges, character_boxes, positions_within
from pagegraph.reading.pdf.spelling.ligatures import ends_in_touching_ligature
from pagegraph.reading.pdf.spelling.spacing import WIDEST_TRACKING

# In font sizes:
NEW_LINE_SHIFT = 0.55  # of the baseline; superscripts, subscripts and accents shift it by less
WIDE_ADVANCE = 0.8  # from one character to the next; even capitals take less unless they are tracked
INNER_GAP = 0.06  # between two characters of a word
DISPLAY_SIZE = 1.1  # over the page's usual size; headings are what is set tightly

SHORTEST_PAIR = 4  # characters of two words that have run together
SAMPLED_WORDS = 8  # the longest of their kind; only if one of them has a gap are all words measured

_SOFT_HYPHEN, _THIN_SPACES, _COMBINING_ACCENTS = "\xad", "\u2009\u200a", (0x0300, 0x036F)
_PLANE = 0x10000  # code points; PDFium's characters are UTF-16 units


def _table(characters: str, *blocks: tuple[int, int]) -> np.ndarray:
    """Whether each code is one of the characters, or lies in one of the blocks."""
    table = np.zeros(_PLANE, bool)
    table[list(map(ord, characters))] = True
    for first, last in blocks:
        table[first : last + 1] = True
    return table


_IS_ACCENT = _table("".join(COMBINING_FORMS), _COMBINING_ACCENTS)
_IS_DOUBTFUL = _IS_ACCENT | _table(_SOFT_HYPHEN + _THIN_SPACES, *LETTER_BLOCKS)
_IS_LETTER = np.strings.isalpha(np.arange(_PLANE, dtype=np.uint32).view("U1"))
_IS_ALPHANUMERIC = _IS_LETTER | _table("0123456789")


def doubtful_lines(handle: int, codes: np.ndarray, words: PlacedWords) -> list[range]:
    """The words of each line that is worth reading glyph by glyph."""
    codes = codes.astype(np.intp)  # the quickest index
    shift = np.abs(words.baseline[1:] - words.baseline[:-1]) / np.maximum(words.size[1:], words.size[:-1])
    opens_line = np.concatenate(([True], (shift > NEW_LINE_SHIFT) | (words.turn[1:] != words.turn[:-1])))

    doubtful = _may_be_pieces(handle, words, codes, opens_line) | ends_in_touching_ligature(handle, words)
    doubtful[_with_inner_gaps(handle, words, codes)] = True
    is_doubtful_character = _IS_DOUBTFUL[codes]
    if np.count_nonzero(is_doubtful_character):
        doubtful |= np.logical_or.reduceat(is_doubtful_character, words.start)
        doubtful |= _level_with(words, _IS_ACCENT[codes[words.start]])
    if not np.count_nonzero(doubtful):
        return []

    first = opens_line.nonzero()[0]
    stop = np.append(first[1:], len(opens_line))
    chosen = np.logical_or.reduceat(doubtful, first)
    return list(map(range, first[chosen].tolist(), stop[chosen].tolist()))


def _level_with(words: PlacedWords, chosen: np.ndarray) -> np.ndarray:
    """The words on about the baseline of a chosen one. An accent may be drawn long after its line."""
    baselines = np.sort(words.baseline[chosen])
    reach = HIGHEST_ACCENT * words.size
    return np.searchsorted(baselines, words.baseline - reach) < np.searchsorted(baselines, words.baseline + reach)


def _may_be_pieces(handle: int, words: PlacedWords, codes: np.ndarray, opens_line: np.ndarray) -> np.ndarray:
    """Words that may be pieces of a letter-spaced one: a lone glyph between two others, or after a narrow space."""
    gap = (words.left[1:] - words.right[:-1]) / words.size[1:]
    is_near = ~opens_line[1:] & (gap < WIDEST_TRACKING)
    found = np.zeros(len(opens_line), bool)

    narrow = (is_near & (gap > 0) & (gap < WORD_SPACE)).nonzero()[0]
    if len(narrow):
        narrow = narrow[_IS_LETTER[codes[words.end[narrow] - 1]] & _IS_LETTER[codes[words.start[narrow + 1]]]]
        found[narrow + 1] = np.equal(calls.call_each(calls.char_generated, handle, words.end[narrow].tolist()), 1)

    is_lone = words.lengths == 1
    lone_pair = is_near & is_lone[:-1] & is_lone[1:]
    if np.count_nonzero(lone_pair):
        is_alphanumeric = _IS_ALPHANUMERIC[codes[words.start]]
        found[1:-1] |= lone_pair[:-1] & lone_pair[1:] & is_alphanumeric[1:-1] & is_alphanumeric[2:]
    return found


def _with_inner_gaps(handle: int, words: PlacedWords, codes: np.ndarray) -> np.ndarray:
    """The words with room for a space between two characters. Measuring them all would double the time to read."""
    letters = np.add.reduceat(_IS_LETTER[codes], words.start, dtype=int)
    is_wide = (words.right - words.left > WIDE_ADVANCE * words.size * words.lengths) & (letters > 1)
    is_large = words.size > DISPLAY_SIZE * np.sort(words.size)[len(letters) // 2]
    may_be_pair = letters >= SHORTEST_PAIR
    likely = may_be_pair & is_large
    for kind in (is_wide, may_be_pair & words.bold, may_be_pair):
        likely[_longest(letters, kind.nonzero()[0])] = True
    likely[_longest(letters, _in_two_objects(handle, words, may_be_pair))] = True
    found = _measure_gaps(handle, words, codes, likely.nonzero()[0])
    if not len(found):
        return found
    return np.append(found, _measure_gaps(handle, words, codes, np.flatnonzero(~likely & (letters > 1))))


def _longest(letters: np.ndarray, chosen: np.ndarray) -> np.ndarray:
    if len(chosen) <= SAMPLED_WORDS:
        return chosen
    return chosen[letters[chosen].argsort()[-SAMPLED_WORDS:]]


def _in_two_objects(handle: int, words: PlacedWords, chosen: np.ndarray) -> np.ndarray:
    """The chosen words that end in another text object than they start in, which is where most spaces get lost."""
    ends_object = np.concatenate((words.objects[1:] != words.objects[:-1], [True]))
    last = (chosen & ends_object).nonzero()[0]
    end_objects = np.array(calls.call_each(calls.char_object, handle, (words.end[last] - 1).tolist()), np.uint64)
    return np.asarray(last[end_objects != words.objects[last]])


def _measure_gaps(handle: int, words: PlacedWords, codes: np.ndarray, chosen: np.ndarray) -> np.ndarray:
    """Those of the chosen words that have a gap before a letter, or between a letter and a digit."""
    lengths = words.lengths[chosen]
    word, positions = chosen.repeat(lengths), positions_within(words.start[chosen], lengths)
    left, right = box_edges(character_boxes(handle, positions.tolist()), words.turn[word])
    gaps = ((left[1:] - right[:-1] > INNER_GAP * words.size[word[1:]]) & (word[1:] == word[:-1])).nonzero()[0]
    before, after = codes[positions[gaps]], codes[positions[gaps + 1]]
    return np.asarray(word[gaps[_IS_LETTER[after] | (_IS_LETTER[before] & _IS_ALPHANUMERIC[after])]])
