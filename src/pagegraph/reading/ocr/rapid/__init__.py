"""The `rapidocr` engine: find the lines, stand the page upright, read them."""

from __future__ import annotations

import os
from concurrent.futures import ThreadPoolExecutor
from threading import Lock

import numpy as np

from pagegraph.document import Segment
from pagegraph.geometry import Box
from pagegraph.reading import limits
from pagegraph.reading.ocr import networks
from pagegraph.reading.ocr.legibility import ILLEGIBLE, is_illegible
from pagegraph.reading.ocr.pixels import turned
from pagegraph.reading.ocr.rapid.detect import find_lines, sides
from pagegraph.reading.ocr.rapid.letters import Reading
from pagegraph.reading.ocr.rapid.noise import without_noise
from pagegraph.reading.ocr.rapid.orientation import upright_turn
from pagegraph.reading.ocr.rapid.recognise import LineReader
from pagegraph.reading.ocr.rapid.script_check import script_problems
from pagegraph.reading.ocr.scripts import CHINESE, LATIN
from pagegraph.reading.ocr.upright import Upright, skew_of

SCRIPTS_READ = (LATIN, CHINESE)  # of Greek and Vietnamese, the recogniser has only some letters
CONFIDENT_SEGMENT = 0.85
MARGIN = 0.1  # the share of a found line's height, on each side, that holds no ink
SHOWS_SKEW_FROM = 3  # a line's width over its height; the direction of a shorter line is too uncertain

_one_page_at_a_time = Lock()
if hasattr(os, "register_at_fork"):  # a fork waits for the page, or else the child's lock would stay taken
    os.register_at_fork(
        before=_one_page_at_a_time.acquire,
        after_in_parent=_one_page_at_a_time.release,
        after_in_child=_one_page_at_a_time.release,
    )


def read_picture(picture: np.ndarray, threads: int, only_titles: bool) -> tuple[Upright, list[Segment], list[str]]:
    with _one_page_at_a_time, ThreadPoolExecutor(threads) as pool:
        loading = pool.submit(_load_recogniser, threads)  # takes time on a process's first page
        reader = LineReader(picture, find_lines(picture))
        loading.result()
        turn = upright_turn(reader)
        if turn:
            picture = turned(picture, turn)
            reader = LineReader(picture, find_lines(picture))
        limits.check("lines on a page", len(reader.lines), limits.PAGE_SEGMENTS)

        order = _longest_first(reader.lines)
        lines = reader.lines[order]
        upright = Upright(picture, turn, _skew(lines))
        boxes = [upright.box(line) for line in _without_margins(lines)]
        wanted = upright.ink.worth_reading(boxes) if only_titles else [True] * len(boxes)
        to_read = [index for index, is_wanted in zip(order, wanted, strict=True) if is_wanted]
        readings = dict(zip(to_read, without_noise(list(pool.map(reader.read, to_read))), strict=True))

    segments = []
    for index, box in zip(order, boxes, strict=True):
        if index not in readings:
            segments.append(Segment(text="", box=box))
        elif reading := readings[index]:
            segments.append(_segment(reading, box))
    problems = script_problems(reader, writable=SCRIPTS_READ)
    if not problems and is_illegible(upright.ink.grey, segments, CONFIDENT_SEGMENT):
        problems = [ILLEGIBLE]
    return upright, segments, problems


def version() -> str:
    from importlib import metadata  # slow to import, and only training asks

    return f"rapidocr {metadata.version('rapidocr')}, openvino {metadata.version('openvino')}"


def _load_recogniser(threads: int) -> None:
    networks.recogniser().load(threads)
    networks.full_scorer().load(threads)
    networks.common_symbols()


def _longest_first(lines: np.ndarray) -> list[int]:
    """The recogniser takes time to change its width, so lines of like proportions are read one after another."""
    width, height = sides(lines).T
    return list(np.argsort(-(width / height), kind="stable").tolist())


def _skew(lines: np.ndarray) -> float:
    width, height = sides(lines).T
    top_edges = lines[:, 1] - lines[:, 0]
    return skew_of(top_edges[width > SHOWS_SKEW_FROM * height])


def _without_margins(lines: np.ndarray) -> np.ndarray:
    """Move each corner of the (lines, 4, 2) inwards."""
    width, height = sides(lines).T
    margin = MARGIN * np.minimum(width, height)
    top_left, top_right, _, bottom_left = lines.swapaxes(0, 1)
    along = (top_right - top_left) * (margin / width)[:, None]
    down = (bottom_left - top_left) * (margin / height)[:, None]
    return lines + np.stack((along + down, down - along, -along - down, along - down), axis=1)


def _segment(reading: Reading, box: Box) -> Segment:
    return Segment(text=reading.text, box=box, confidence=round(reading.confidence, 3), doubts=reading.doubts)
