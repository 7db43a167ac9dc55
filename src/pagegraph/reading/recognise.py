"""What a line of text says."""

from __future__ import annotations

from difflib import SequenceMatcher
from typing import NamedTuple

import cv2
import numpy as np

from pagegraph.reading import networks
from pagegraph.reading.detect import sides
from pagegraph.reading.pixels import coloured, resized, turned

QUICK_HEIGHT, CAREFUL_HEIGHT = 40, 48
DOUBT = 0.7  # a line with a letter or digit less sure than this is read a second time
WIDEST = 3200


class Reading(NamedTuple):
    text: str
    chances: tuple[float, ...]  # one for each character

    @property
    def confidence(self) -> float:
        return sum(self.chances) / len(self.chances) if self.chances else 0.0


def cut_out(picture: np.ndarray, line: np.ndarray) -> np.ndarray:
    """The line's pixels, levelled."""
    width, height = np.maximum(sides(line[None])[0].round(), 1)
    along, down = (line[1] - line[0]) / width, (line[3] - line[0]) / height
    return cv2.warpAffine(
        picture,
        np.column_stack((along, down, line[0])),
        (int(width), int(height)),
        flags=cv2.INTER_CUBIC | cv2.WARP_INVERSE_MAP,
        borderMode=cv2.BORDER_REPLICATE,
    )


def read_line(strip: np.ndarray, threads: int) -> Reading:
    height, width = strip.shape[:2]
    if height < 1.5 * width:
        return _read_level(strip, threads)
    # A tall box holds a column of Chinese, a line on its side, or one narrow character.
    turns = (0, 1) if height < 3 * width else (1, 3)
    readings = [_read_level(turned(strip, turn), threads) for turn in turns]
    return max(readings, key=lambda reading: sum(chance - 0.5 for chance in reading.chances))


def glance(strip: np.ndarray, threads: int, height: int = QUICK_HEIGHT) -> Reading:
    """One pass of the recogniser."""
    width = min(max(8, round(strip.shape[1] * height / strip.shape[0])), WIDEST)
    # Code is compiled for each new width, so there are few of them.
    step = 32 if width <= 384 else 64
    padded = np.full((height, -(-width // step) * step, 3), 127, np.uint8)
    padded[:, :width] = coloured(resized(strip, width, height))
    chances, numbers = networks.recogniser(height, threads)(padded)
    return _decoded(chances[0], numbers[0])


def _read_level(strip: np.ndarray, threads: int) -> Reading:
    first = glance(strip, threads)
    doubtful = any(chance < DOUBT and letter.isalnum() for letter, chance in zip(*first, strict=True))
    if not doubtful or first.confidence < 0.4:
        return first
    return _best_of(first, glance(strip, threads, CAREFUL_HEIGHT))


def _decoded(chances: np.ndarray, numbers: np.ndarray) -> Reading:
    """Greedy CTC. A symbol that lasts several columns has the chance of its best one."""
    symbols = networks.symbols()
    best = numbers[:, 0]
    starts = np.flatnonzero(np.diff(best, prepend=-1))
    peaks = np.maximum.reduceat(chances[:, 0], starts)
    letters: list[str] = []
    kept: list[float] = []
    for number, chance in zip(best[starts].tolist(), peaks.tolist(), strict=True):
        for letter in symbols[number]:
            if not letter.isspace() or (letters and letters[-1] != " "):
                letters.append(" " if letter.isspace() else letter)
                kept.append(chance)
    text = "".join(letters).rstrip()
    return Reading(text, tuple(kept[: len(text)]))


def _best_of(first: Reading, second: Reading) -> Reading:
    """Where two readings differ, take the surer one's characters."""
    text = ""
    chances: tuple[float, ...] = ()
    for _, *span in SequenceMatcher(None, first.text, second.text, autojunk=False).get_opcodes():
        pieces = [
            Reading(reading.text[start:end], reading.chances[start:end])
            for reading, (start, end) in ((first, span[:2]), (second, span[2:]))
        ]
        # A character that only one reading has must be surer than DOUBT to stay.
        piece = max(pieces, key=lambda piece: piece.confidence if piece.text else DOUBT)
        text, chances = text + piece.text, chances + piece.chances
    return Reading(text, chances)
