"""Lines to the arrays that the entity network reads.

Stored models depend on every feature here: a change needs a new model format version.
"""

import re
import unicodedata
from bisect import bisect_left
from dataclasses import dataclass
from functools import lru_cache
from zlib import crc32

import numpy as np
from numpy.typing import NDArray

from pagegraph.entities.clues import clues
from pagegraph.entities.lines import Line, usual_height
from pagegraph.entities.tokens import TOKEN

BUCKETS = 1 << 15  # rows of the hashed embedding table; row 0 is padding
SPELLING_SLOTS = 10  # the word, then its letter trigrams
CONTEXT_SLOTS = 5  # its shape, its place in the line, then up to three clues
SLOTS = SPELLING_SLOTS + CONTEXT_SLOTS
LAYOUT_FEATURES = 12

# OCR often loses the space between a year and a time of day, or between a count and a price in thousands.
_TOKEN = re.compile(
    rf"(?<=[/.-])20\d\d(?=\d:\d\d)|\d{{2,4}}(?=\d\d:\d\d)|(?<![\d.,])\d(?=\d\d?[.,]\d{{3}}(?!\d))|{TOKEN.pattern}"
)


@dataclass(slots=True)
class Features:
    """A page, or a window of its lines, with T tokens in L lines."""

    lines: list[Line]
    spans: list[tuple[int, int]]  # each token's characters in its line
    line_starts: list[int]  # each line's first token, and then T
    ids: NDArray[np.int64]  # [T, SLOTS]
    boxes: NDArray[np.float32]  # [L, 4], in usual line heights from the text's top left corner
    layout: NDArray[np.float32]  # [L, LAYOUT_FEATURES]

    def inputs(self) -> dict[str, NDArray]:
        line_of = np.repeat(np.arange(len(self.lines), dtype=np.int64), np.diff(self.line_starts))
        return {"ids": self.ids, "line_of": line_of, "boxes": self.boxes, "layout": self.layout}

    def tokens_in(self, line: int, start: int, end: int) -> range:
        """The tokens that begin within the characters `start:end` of a line."""
        low, high = self.line_starts[line : line + 2]
        return range(bisect_left(self.spans, (start, 0), low, high), bisect_left(self.spans, (end, 0), low, high))


def featurize(lines: list[Line]) -> Features:
    letters = "".join(line.text for line in lines)[:20_000].casefold().replace(" ", "")
    spans, line_starts, packed = [], [0], []
    for line in lines:
        text, size = line.text, len(line.text)
        for match in _TOKEN.finditer(text):
            word, (start, end) = match[0], match.span()
            # A shop's name comes back in its web address and its thanks.
            repeated = end - start > 3 and letters.count(word.casefold()) > 1
            before = "start" if start == 0 else "space" if text[start - 1] == " " else "glued"
            after = "end" if end == size else "space" if text[end] == " " else "glued"
            packed.append(_token_ids(word[:40], before, after, repeated))
            spans.append((start, end))
        line_starts.append(len(spans))
    ids = np.frombuffer(bytearray().join(packed), np.int64).reshape(-1, SLOTS)
    features = Features(lines, spans, line_starts, ids, *_geometry(lines))
    for position, start, end, names in clues([line.text for line in lines]):
        tokens = features.tokens_in(position, start, end)
        ids[tokens.start : tokens.stop, -len(names) :] = _clue_ids(names)
    return features


def _bucket(name: str) -> int:
    return 1 + crc32(name.encode(errors="replace")) % (BUCKETS - 1)


@lru_cache(maxsize=4096)
def _clue_ids(names: tuple[str, ...]) -> list[int]:
    return [_bucket(name) for name in names]


@lru_cache(maxsize=1 << 16)
def _token_ids(word: str, before: str, after: str, repeated: bool) -> bytes:
    """One row of `Features.ids`, without its clues. Trigrams outlast an OCR error in the word."""
    plain = "".join(c for c in unicodedata.normalize("NFKD", word.casefold()) if not unicodedata.combining(c))
    if plain.isdecimal():
        size, number = len(plain), int(plain)
        kind = "month" if 0 < number <= 12 else "day" if 0 < number <= 31 else "year" if 1980 < number < 2060 else ""
        spelling = [f"number {kind} {size}", f"digits {size} from {plain[0]}", f"round {plain.endswith('0')}"]
    else:
        trigrams = [f"<{plain}>"[start : start + 3] for start in range(len(plain))]
        if len(trigrams) >= SPELLING_SLOTS:
            trigrams = trigrams[:5] + trigrams[-4:]
        spelling = [f"word {plain}", *trigrams]
    case = "upper" if word.isupper() else "title" if word.istitle() else "lower" if word.islower() else "other"
    context = [
        f"shape {unicodedata.category(word[0])[0]} {case} {min(len(word), 12)}",
        f"place {before} {after} {repeated}",
    ]
    row = np.zeros(SLOTS, np.int64)
    row[: len(spelling)] = [_bucket(name) for name in spelling]
    row[SPELLING_SLOTS : SPELLING_SLOTS + 2] = [_bucket(name) for name in context]
    return row.tobytes()


def _geometry(lines: list[Line]) -> tuple[NDArray[np.float32], NDArray[np.float32]]:
    """Everything is relative to the text itself, so margins, scale and units do not matter."""
    boxes = np.array([line.box for line in lines], np.float64)
    boxes = ((boxes - np.tile(boxes[:, :2].min(axis=0), 2)) / usual_height(lines)).clip(0, 1e4)
    left, top, right, bottom = boxes.T
    width, height = max(right.max(), 1), max(bottom.max(), 1)
    characters = np.array([len(line.text) for line in lines])
    character_width = np.log((right - left + 0.1) / characters)
    layout = {
        "left": left / width,
        "right": right / width,
        "off_centre": np.abs(left + right - width) / width,
        "top": top / height,
        "lines_above": np.log1p(top) / 2,
        "lines_below": np.log1p(height - bottom) / 2,
        "order": np.log1p(np.arange(len(lines))) / 2,
        "height": 2 * np.log(bottom - top + 0.05),
        "share_of_tallest": (bottom - top) / max((bottom - top).max(), 0.1),
        "character_width": 2 * (character_width - np.sort(character_width)[len(lines) // 2]),
        "characters": np.log(characters) / 2,
        "gap_above": np.arcsinh(top - np.concatenate([top[:1], bottom[:-1]])),
    }
    return boxes.astype(np.float32), np.array(list(layout.values()), np.float32).T.copy()
