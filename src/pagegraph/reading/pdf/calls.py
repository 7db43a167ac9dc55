"""PDFium's getters, called for many items at once.

A page needs a few thousand calls. With plain addresses for arguments, `starmap` for the loop and
arrays for the results, no Python runs between them. Most of such a call's time would go to ctypes' converting its
arguments, so those that recur are converted beforehand. The caller holds PDFium's lock.
"""

import ctypes
from collections import deque
from collections.abc import Iterable, Iterator, Sequence
from functools import cache
from itertools import repeat, starmap
from typing import Any

import numpy as np
import pypdfium2.raw as raw

POINTER, INT = ctypes.c_void_p, ctypes.c_int
CELL_BYTES, SCRATCH_CELLS = 4, 4096

Pointer = Any  # an address that is converted already; ctypes gives its type no name

# Getters write their results here, so that the pointers to its cells are made only once.
_scratch: Any = (ctypes.c_char * (CELL_BYTES * SCRATCH_CELLS))()
_cells = [ctypes.byref(_scratch, cell * CELL_BYTES) for cell in range(SCRATCH_CELLS)]
_as_pointer = POINTER.from_param


def bind(function: Any, result: Any, *arguments: Any) -> Any:
    """The same C function, with these ctypes for its result and its arguments."""
    # PYFUNCTYPE keeps the GIL, which costs more to release than these calls take.
    bound: Any = ctypes.PYFUNCTYPE(result, *arguments)(address(function))
    bound.unconverted = ctypes.PYFUNCTYPE(result)(address(function))  # takes only positions and ready-made pointers
    return bound


def address(handle: Any) -> int:
    return ctypes.cast(handle, POINTER).value or 0


char_code = bind(raw.FPDFText_GetUnicode, ctypes.c_uint, POINTER, INT)
char_origin = bind(raw.FPDFText_GetCharOrigin, INT, POINTER, INT, POINTER, POINTER)
char_box = bind(raw.FPDFText_GetLooseCharBox, INT, POINTER, INT, POINTER)
char_matrix = bind(raw.FPDFText_GetMatrix, INT, POINTER, INT, POINTER)
char_size = bind(raw.FPDFText_GetFontSize, ctypes.c_double, POINTER, INT)
char_unmapped = bind(raw.FPDFText_HasUnicodeMapError, INT, POINTER, INT)
char_generated = bind(raw.FPDFText_IsGenerated, INT, POINTER, INT)
char_object = bind(raw.FPDFText_GetTextObject, ctypes.c_size_t, POINTER, INT)
object_font = bind(raw.FPDFTextObj_GetFont, ctypes.c_size_t, POINTER)
object_mode = bind(raw.FPDFTextObj_GetTextRenderMode, INT, POINTER)
object_color = bind(raw.FPDFPageObj_GetFillColor, INT, POINTER, *[POINTER] * 4)
object_content_id = bind(raw.FPDFPageObj_GetMarkedContentID, INT, POINTER)
object_type = bind(raw.FPDFPageObj_GetType, INT, POINTER)
object_bounds = bind(raw.FPDFPageObj_GetBounds, INT, POINTER, *[POINTER] * 4)
path_mode = bind(raw.FPDFPath_GetDrawMode, INT, POINTER, POINTER, POINTER)
path_length = bind(raw.FPDFPath_CountSegments, INT, POINTER)
path_piece = bind(raw.FPDFPath_GetPathSegment, ctypes.c_size_t, POINTER, INT)
piece_kind = bind(raw.FPDFPathSegment_GetType, INT, POINTER)
page_object = bind(raw.FPDFPage_GetObject, ctypes.c_size_t, POINTER, INT)
font_name = bind(raw.FPDFFont_GetBaseFontName, ctypes.c_size_t, POINTER, POINTER, ctypes.c_size_t)
font_file = bind(raw.FPDFFont_GetFontData, INT, POINTER, POINTER, ctypes.c_size_t, POINTER)
font_weight = bind(raw.FPDFFont_GetWeight, INT, POINTER)
font_flags = bind(raw.FPDFFont_GetFlags, INT, POINTER)


def pointers_to(handles: Iterable[int]) -> list[Pointer]:
    return list(map(_as_pointer, handles))


def ask_each(getter: Any, pointers: Iterable[Pointer]) -> Iterator[Any]:
    """What `getter(pointer)` returns for each pointer."""
    return _calls(getter, pointers)


def call_each(getter: Any, owner: int, positions: Iterable[int]) -> list[Any]:
    """What `getter(owner, position)` returns for each position."""
    return list(_calls(getter, repeat(_as_pointer(owner)), positions))


def fill_rows(
    getter: Any, table: np.ndarray, items: Sequence[Any], *, owner: int | None = None, pointers: int
) -> np.ndarray:
    """Call `getter` for each item, to write its result in that row of `table`. Returns the table.

    An item is a pointer, or else a position in `owner`. The addresses of the row's first `pointers` cells follow it:
    1 for a getter that writes a whole struct, or the row's length for one that writes each number apart.
    """
    if not items:
        return table
    row_step, cell_step = table.strides[0] // CELL_BYTES, table.itemsize // CELL_BYTES
    batch = SCRATCH_CELLS // row_step
    owners = [] if owner is None else [repeat(_as_pointer(owner))]
    outputs = _scratch_columns(pointers, row_step, cell_step)
    for start in range(0, len(items), batch):
        rows = table[start : start + batch]
        scratch = np.ndarray(rows.shape, rows.dtype, _scratch)
        scratch[:] = rows  # a getter that fails leaves its row as it was
        deque(
            _calls(getter, *owners, items[start : start + batch], *outputs), maxlen=0
        )  # runs the calls, and keeps nothing
        rows[:] = scratch
    return table


def _calls(getter: Any, *arguments: Iterable[Any]) -> Iterator[Any]:
    rows = zip(*arguments, strict=False)  # it fills one tuple again and again, where `map` would make one a call
    return starmap(getter.unconverted, rows)


@cache
def _scratch_columns(count: int, row_step: int, cell_step: int) -> list[list[Pointer]]:
    """The pointers to each of the first columns, of a table that fills the scratch. The steps are in cells."""
    return [_cells[column * cell_step :: row_step] for column in range(count)]
