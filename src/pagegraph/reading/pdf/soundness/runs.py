"""A page's text font by font and character by character, which is slow: it is for pages with a doubtful font."""

from __future__ import annotations

import ctypes
import math
import sys
from dataclasses import dataclass
from itertools import groupby, pairwise
from typing import NamedTuple

import numpy as np
import pypdfium2 as pdfium
import pypdfium2.raw as raw

from pagegraph.document import Page
from pagegraph.geometry import Affine, Box, around
from pagegraph.reading.pdf import calls
from pagegraph.reading.pdf.coordinates import transform_points
from pagegraph.reading.pdf.drawing import shown_frame
from pagegraph.reading.pdf.fonts import face_of
from pagegraph.reading.pdf.pictures.merging import composed, from_shown
from pagegraph.reading.pdf.soundness.letter_shapes import LETTERS
from pagegraph.typography import ASCENT, DESCENT, Style

# In font sizes:
WIDEST_GAP = 1.1  # between the ink of two characters of a run
LINE_SHIFT = 0.55  # of the baseline, from which a character is on another line

SHORTEST_LEADER = 8  # characters
THINNEST_INK = 0.01  # points; PDFium gives a space a box with no height
LEAST_SIZE = 0.1  # points


@dataclass(slots=True, eq=False)
class Run:
    """Characters of one font that follow each other on a line. Positions are on the upright page."""

    font: int
    text: str  # as the layer states it, with the codes that are no printable characters
    corners: np.ndarray  # (4, 2), clockwise from the top left as the text is read
    box: Box  # around them
    style: Style
    follows_space: bool

    @property
    def is_leader(self) -> bool:
        signs = self.text.replace(" ", "")
        return len(signs) >= SHORTEST_LEADER and len(set(signs)) == 1


class _Baseline(NamedTuple):
    """Of a character, in user space."""

    origin: tuple[float, float]
    direction: tuple[float, float]  # a unit vector
    size: float

    def extent(self, corners: tuple[float, float, float, float]) -> Box:
        """A box of user space as seen from the origin: x runs along the baseline, and y grows downwards."""
        (x, y), (along, up) = self.origin, self.direction
        left, bottom, right, top = corners
        return Box(left - x, bottom - y, right - x, top - y).transformed((along, up, 0, up, -along, 0))

    def corners(self, extent: Box) -> np.ndarray:
        """The way back to user space: (4, 2)."""
        (x, y), (along, up) = self.origin, self.direction
        left, top, right, bottom = extent
        points = np.array(((left, top), (right, top), (right, bottom), (left, bottom)))
        return transform_points(points, (along, up, x, up, -along, y))


class Characters:
    """The characters of an open text page, by PDFium's positions. The caller holds the lock."""

    def __init__(self, text_page: pdfium.PdfTextPage) -> None:
        self._text_page = text_page
        self._handle = calls.address(text_page.raw)
        positions = range(max(text_page.count_chars(), 0))
        codes = np.array(calls.call_each(calls.char_code, self._handle, positions), np.uint32)
        self._codes = np.minimum(codes, sys.maxunicode)
        objects = calls.call_each(calls.char_object, self._handle, positions)
        # The spaces and line breaks that PDFium adds may belong to no object, and so to the font 0.
        handles = np.fromiter(objects, np.uint64, len(objects))
        opens_object = np.append(True, handles[1:] != handles[:-1])[: len(handles)]
        fonts = calls.ask_each(calls.object_font, calls.pointers_to(handles[opens_object].tolist()))
        self._fonts = np.fromiter(fonts, np.uint64)[opens_object.cumsum() - 1]

    def text_in(self, font: int) -> str:
        """Whatever stands between the font's characters counts as a space."""
        is_own = self._fonts == font
        codes = np.where(is_own, self._codes, ord(" "))[is_own | np.roll(is_own, 1)]
        return codes.astype(np.uint32).tobytes().decode("utf-32-le", "surrogatepass")

    def is_unmapped(self, font: int) -> bool:
        """Whether most of the font's characters have no Unicode value, so that their codes stand in."""
        positions = np.flatnonzero((self._fonts == font) & (self._codes != ord(" "))).tolist()
        return calls.call_each(calls.char_unmapped, self._handle, positions).count(1) > len(positions) / 2

    def letter_measures(self, font: int) -> np.ndarray:
        """What `drawn_shapes` takes, from the first time that the font draws each letter."""
        measures = np.full((len(LETTERS), 3), np.nan)
        positions = np.flatnonzero(self._fonts == font)
        codes, firsts = np.unique(self._codes[positions], return_index=True)
        for code, position in zip(codes.tolist(), positions[firsts].tolist(), strict=True):
            if chr(code) in LETTERS and not self._is_in_ligature(position):
                baseline = self._baseline(position)
                ink = baseline.extent(self._text_page.get_charbox(position))
                advance = baseline.extent(self._text_page.get_charbox(position, loose=True))
                measures[LETTERS.index(chr(code))] = np.divide((advance.width, -ink.top, ink.bottom), baseline.size)
        return measures

    def runs(self, layer: Page) -> list[Run]:
        """In the order of the page's content."""
        to_upright = composed(shown_frame(self._text_page.page).from_user_space, from_shown(layer))
        inks = {position: ink for position in range(len(self._codes)) if (ink := self._ink(position))}
        groups: list[tuple[_Baseline, list[int]]] = []
        leader_ends = self._leader_ends(list(inks))
        for position in inks:
            if groups and position not in leader_ends and self._continues(*groups[-1], position, inks):
                groups[-1][1].append(position)
            else:
                groups.append((self._baseline(position), [position]))
        return [self._run(baseline, positions, inks, to_upright) for baseline, positions in groups]

    def _leader_ends(self, inked: list[int]) -> set[int]:
        """The positions at which a row of dots starts, or has just ended. OCR misreads the words beside one."""
        repeats = [list(positions) for _, positions in groupby(inked, self._codes.__getitem__)]
        return {one[0] for before, one in pairwise(repeats) if max(len(before), len(one)) >= SHORTEST_LEADER}

    def _continues(self, baseline: _Baseline, run: list[int], position: int, inks: dict[int, Box]) -> bool:
        if self._fonts[position] != self._fonts[run[-1]]:
            return False
        last, ink = baseline.extent(inks[run[-1]]), baseline.extent(inks[position])
        size = max(baseline.size, last.height, ink.height)
        gap = max(ink.left - last.right, last.left - ink.right)
        origin = self._origin(position)
        shift = abs(baseline.extent((*origin, *origin)).top)
        return gap < WIDEST_GAP * size and shift < LINE_SHIFT * size

    def _run(self, baseline: _Baseline, positions: list[int], inks: dict[int, Box], to_upright: Affine) -> Run:
        first, last, font = positions[0], positions[-1], int(self._fonts[positions[0]])
        lefts, tops, rights, bottoms = zip(*(baseline.extent(inks[position]) for position in positions), strict=True)
        top, bottom = min(*tops, -ASCENT * baseline.size), max(*bottoms, DESCENT * baseline.size)
        corners = transform_points(baseline.corners(Box(min(lefts), top, max(rights), bottom)), to_upright)
        across, down = corners[1] - corners[0]
        text = "".join(chr(self._codes[position]) if position in inks else " " for position in range(first, last + 1))
        face = face_of(font)
        return Run(
            font=font,
            text=text.encode("utf-16", "surrogatepass").decode("utf-16", "replace"),
            corners=corners,
            box=around(corners.round(2).tolist()),
            style=Style(
                size=round(baseline.size, 1),
                font=face.family,
                bold=face.bold,
                italic=face.italic,
                sideways=bool(across < abs(down)),
            ),
            follows_space=first - 1 not in inks,
        )

    def _ink(self, position: int) -> Box | None:
        """In user space. None for a space, whatever its code."""
        ink = Box(*self._text_page.get_charbox(position))
        return ink if self._fonts[position] and min(ink.width, ink.height) > THINNEST_INK else None

    def _is_in_ligature(self, position: int) -> bool:
        neighbours = (other for other in (position - 1, position + 1) if 0 <= other < len(self._codes))
        return self._text_page.get_charbox(position) in map(self._text_page.get_charbox, neighbours)

    def _origin(self, position: int) -> tuple[float, float]:
        x, y = ctypes.c_double(), ctypes.c_double()
        calls.char_origin(self._handle, position, ctypes.byref(x), ctypes.byref(y))
        return x.value, y.value

    def _baseline(self, position: int) -> _Baseline:
        matrix = raw.FS_MATRIX()
        calls.char_matrix(self._handle, position, ctypes.byref(matrix))
        stated_size = calls.char_size(self._handle, position)
        angle = math.atan2(matrix.b * stated_size, matrix.a * stated_size)
        size = max(abs(stated_size) * math.hypot(matrix.c, matrix.d), LEAST_SIZE)
        return _Baseline(self._origin(position), (math.cos(angle), math.sin(angle)), size)
