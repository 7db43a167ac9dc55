"""The words of a PDF page as arrays.

Asking PDFium about every character is slow, so only the first and the last of each word are asked about.
`spelling` looks closer at the few lines that need it.
"""

from __future__ import annotations

from contextlib import closing
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
import pypdfium2 as pdfium

from pagegraph.reading.pdf import boxes, calls
from pagegraph.reading.pdf.fonts import Face, face_of
from pagegraph.reading.pdf.spelling import glyphs
from pagegraph.reading.pdf.spelling.mending import Spelling, mend
from pagegraph.reading.pdf.spelling.tex_codes import decode_tex

LEAST_SLANT = 0.1  # the shear, as a tangent, from which an upright font passes for italics
LEAST_SCALE = 1e-6  # keeps a text matrix of zeros from dividing by zero

# PDFium has two marks for a hyphen that ends a line. No line break follows either.
_HYPHEN_MARK, _OTHER_HYPHEN_MARK = 0x02, 0xFFFE
_NO_BREAK_SPACE = 0xA0


@dataclass(slots=True)
class Words:
    """Each array has one row a word, in the order of the page's content. Positions are in PDF user space."""

    text: str  # of the whole page; right-to-left text is in the order in which it is seen, from the left
    start: np.ndarray  # the word is text[start:end]
    end: np.ndarray
    lengths: np.ndarray  # in characters
    origin: np.ndarray  # (words, 2): where the baseline of the first character starts
    last_box: np.ndarray  # (words, 4): two corners of the last character
    size: np.ndarray  # points
    turn: np.ndarray  # the page rotation, in quarters, under which the word is upright
    bold: np.ndarray
    italic: np.ndarray  # by its font or by its matrix
    unmapped: np.ndarray  # its font has no Unicode map
    objects: np.ndarray  # the address of its text object
    face: np.ndarray  # positions in `faces`
    faces: list[Face]

    @property
    def main_turn(self) -> int:
        """The turn of most of the characters."""
        return int(np.bincount(self.turn, weights=self.lengths).argmax())


class _TextMatrices(NamedTuple):
    """What text matrices say, one value a matrix. `Words` explains the fields."""

    size: np.ndarray
    turn: np.ndarray
    slanted: np.ndarray  # whatever the font


def read_words(page: pdfium.PdfPage) -> Words | None:
    """The page's words, or None if it has no text."""
    with closing(page.get_textpage()) as text_page:
        handle = calls.address(text_page.raw)
        codes = glyphs.character_codes(handle)
        decode_tex(handle, codes)
        text, start, end = _split_into_words(codes)
        if not len(start):
            return None
        words = _measure(handle, Spelling(text=text, start=start, end=end, first=start, last=end - 1))
        mended = mend(handle, text, codes, _along_baselines(words))
        return _measure(handle, mended) if mended else words


def _measure(handle: int, spelling: Spelling) -> Words:
    firsts = spelling.first.tolist()
    objects = np.fromiter(calls.call_each(calls.char_object, handle, firsts), np.uint64, len(firsts))

    # The words of one text object share its font and its matrix, so one character answers for them all.
    opens_object = np.concatenate(([True], objects[1:] != objects[:-1]))
    object_of_word = opens_object.cumsum() - 1
    object_starts = spelling.first[opens_object].tolist()
    matrices = _text_matrices(handle, object_starts)
    unmapped = np.array(calls.call_each(calls.char_unmapped, handle, object_starts)) == 1  # -1 is an error
    fonts = list(calls.ask_each(calls.object_font, calls.pointers_to(objects[opens_object].tolist())))
    face_positions = {font: position for position, font in enumerate(dict.fromkeys(fonts))}
    faces = list(map(face_of, face_positions))
    face = np.fromiter(map(face_positions.__getitem__, fonts), int, len(fonts))[object_of_word]
    return Words(
        text=spelling.text,
        start=spelling.start,
        end=spelling.end,
        lengths=spelling.end - spelling.start,
        origin=glyphs.character_origins(handle, firsts),
        last_box=glyphs.character_boxes(handle, spelling.last.tolist()),
        size=matrices.size[object_of_word],
        turn=matrices.turn[object_of_word],
        bold=np.array([face.bold for face in faces])[face],
        italic=np.array([face.italic for face in faces])[face] | matrices.slanted[object_of_word],
        unmapped=unmapped[object_of_word],
        objects=objects,
        face=face,
        faces=faces,
    )


def _along_baselines(words: Words) -> glyphs.PlacedWords:
    left, baseline = glyphs.upright(words.origin, words.turn)
    return glyphs.PlacedWords(
        start=words.start,
        end=words.end,
        lengths=words.lengths,
        left=left,
        right=glyphs.box_edges(words.last_box, words.turn)[1],
        baseline=baseline,
        size=np.maximum(words.size, LEAST_SCALE),
        turn=words.turn,
        bold=words.bold,
        objects=words.objects,
    )


def _split_into_words(codes: np.ndarray) -> tuple[str, np.ndarray, np.ndarray]:
    """The text, with plain hyphens and spaces written into `codes`, and where each word starts and ends in it."""
    hyphens = ((codes == _HYPHEN_MARK) | (codes == _OTHER_HYPHEN_MARK)).nonzero()[0]
    codes[hyphens] = ord("-")
    codes[codes == _NO_BREAK_SPACE] = ord(" ")
    np.maximum(codes, ord(" "), out=codes)

    is_inked = np.concatenate(([False], codes != ord(" "), [False]))
    edges = (is_inked[1:] != is_inked[:-1]).nonzero()[0]  # a start, an end, a start, and so on
    if len(hyphens):
        breaks = hyphens[is_inked[hyphens + 2]] + 1
        edges = np.sort(np.concatenate((edges, breaks, breaks)))
    start, end = edges[::2].copy(), edges[1::2].copy()
    return codes.tobytes().decode("utf-32-le", "surrogatepass"), start, end


def _text_matrices(handle: int, characters: list[int]) -> _TextMatrices:
    matrices = np.zeros((len(characters), 6), np.float32)
    calls.fill_rows(calls.char_matrix, matrices, characters, owner=handle, pointers=1)
    stated_sizes = np.array(calls.call_each(calls.char_size, handle, characters))
    # A glyph's square of one font size is drawn with the side (a, b) along the baseline, and (c, d) upwards.
    a, b, c, d = boxes.finite(matrices.T[:4] * stated_sizes)
    base = np.maximum(np.hypot(a, b), LEAST_SCALE)
    area = np.abs(a * d - b * c)
    size = area / base
    quarter_turns = np.rint(np.arctan2(b, a) / (np.pi / 2)).astype(int)
    # OCR programs write right-to-left words in mirror image, which does not turn them upside down.
    quarter_turns[(a < 0) & (d > 0) & (np.abs(quarter_turns) == 2)] = 0
    slanted = np.abs(a * c + b * d) > LEAST_SLANT * base * size
    return _TextMatrices(size=size, turn=quarter_turns % 4, slanted=slanted)
