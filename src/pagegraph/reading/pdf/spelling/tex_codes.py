"""The ligatures and accents of TeX's fonts where the file gives them no Unicode, as with its bitmap fonts.

PDFium then returns a glyph's number in the font. That is right for letters and digits, but TeX keeps these glyphs at
the numbers of control characters, which would pass for spaces. Other fonts use those numbers for other things, so
each is replaced only on evidence.
"""

from __future__ import annotations

import numpy as np

from pagegraph.reading.pdf import calls
from pagegraph.reading.pdf.spelling.glyphs import character_boxes

NEIGHBOURS = 3  # characters on each side of an accent, among which its letter is looked for
TEXT_RUN = 6  # characters in one text object; a formula, which has Greek letters at these numbers, has fewer

_LIGATURES = "\ufb00\ufb01\ufb02\ufb03\ufb04"
_LIGATURE_OF_CODE = {
    first + offset: form for first in (0x0B, 0x1B) for offset, form in enumerate(_LIGATURES)
}  # OT1, T1
_ACCENT_OF_CODE = {0x12: "`", 0x13: "´", 0x14: "ˇ", 0x15: "˘", 0x16: "¯", 0x17: "˚", 0x18: "¸", 0x7F: "¨"}  # OT1
_DOTLESS_I = 0x10
_STROKED = {ord("l"): "ł", ord("L"): "Ł"}


def decode_tex(handle: int, codes: np.ndarray) -> None:
    """Writes the right characters into `codes`, which has one code for each of PDFium's positions."""
    candidates = [*_controls(codes).tolist(), *_spaces_before_l(codes).tolist()]
    errors = calls.call_each(calls.char_unmapped, handle, candidates)
    if 1 not in errors:
        return
    unmapped = sorted(position for position, error in zip(candidates, errors, strict=True) if error == 1)

    accents = [position for position in unmapped if codes[position] in _ACCENT_OF_CODE]
    fonts_with_accents = {_font(handle, position) for position in accents if _is_over_letter(handle, codes, position)}
    for position in unmapped:
        code = int(codes[position])
        if code in _LIGATURE_OF_CODE and _has_bitmap_font(handle, position) and _is_in_word(handle, codes, position):
            codes[position] = ord(_LIGATURE_OF_CODE[code])
        elif code in _ACCENT_OF_CODE and _font(handle, position) in fonts_with_accents:
            codes[position] = ord(_ACCENT_OF_CODE[code])
        elif code == _DOTLESS_I and _font(handle, position) in fonts_with_accents:
            codes[position] = ord("\N{LATIN SMALL LETTER DOTLESS I}")
        elif code == ord(" ") and _is_over(handle, position, [position + 1]):
            # The stroke of the Polish ł has the number of the space, in TeX's outline fonts too.
            codes[position : position + 2] = ord("\N{WORD JOINER}"), ord(_STROKED[int(codes[position + 1])])


def _controls(codes: np.ndarray) -> np.ndarray:
    """The positions of the control characters, but for line breaks."""
    is_control = ((codes < ord(" ")) & (codes != ord("\n"))) | (codes == ord("\x7f"))
    is_control[:-1] &= (codes[:-1] != ord("\r")) | (codes[1:] != ord("\n"))
    return is_control.nonzero()[0]


def _spaces_before_l(codes: np.ndarray) -> np.ndarray:
    following = codes[1:]
    return ((codes[:-1] == ord(" ")) & ((following == ord("l")) | (following == ord("L")))).nonzero()[0]


def _font(handle: int, position: int) -> int:
    return int(calls.object_font(calls.char_object(handle, position)))


def _has_bitmap_font(handle: int, position: int) -> bool:
    """Such a font has no name. InDesign's fonts have one, and keep ligatures at the same numbers in another order."""
    return bool(calls.font_name(_font(handle, position), None, 0) <= 1)  # the length, with the closing zero


def _is_over_letter(handle: int, codes: np.ndarray, position: int) -> bool:
    near = range(max(position - NEIGHBOURS, 0), min(position + NEIGHBOURS + 1, len(codes)))
    letters = [other for other in near if chr(codes[other]).isalpha() or codes[other] == _DOTLESS_I]
    return _is_over(handle, position, letters)


def _is_over(handle: int, position: int, others: list[int]) -> bool:
    """Whether the middle of the character lies between the sides of one of the others, on about its line."""
    (left, top, right, bottom), *boxes = character_boxes(handle, [position, *others]).tolist()
    middle, reach = (left + right) / 2, abs(top - bottom) + (right - left)
    return any(box[0] < middle < box[2] and abs(box[1] - top) < reach for box in boxes)


def _is_in_word(handle: int, codes: np.ndarray, position: int) -> bool:
    beside = codes[max(position - 1, 0) : position + 2]
    has_letter_beside = ((beside >= ord("a")) & (beside <= ord("z"))).any()
    run = calls.call_each(calls.char_object, handle, range(position - TEXT_RUN, position + TEXT_RUN + 1))
    return bool(has_letter_beside) and run.count(run[TEXT_RUN]) >= TEXT_RUN
