"""The objects that a page draws, as arrays, in the order of drawing and with the contents of form XObjects.

Handles are plain addresses, which hold while the page is open. The caller holds PDFium's lock.
"""

from __future__ import annotations

import ctypes
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from itertools import repeat
from typing import Any

import numpy as np
import pypdfium2 as pdfium
import pypdfium2.raw as raw

from pagegraph.reading.pdf import boxes, calls
from pagegraph.reading.pdf.calls import INT, POINTER

OPAQUE = 255
NO_FORM = -1
RECTANGLE_POINTS = 5  # the first is repeated at the end
ASIDE = 4096.0  # points up and to the right; off most pages, and near enough for single precision

_IDENTITY = np.eye(3)
_PLACE_VALUES = np.array((1 << 16, 1 << 8, 1, 0), np.int32)

_count_in_form = calls.bind(raw.FPDFFormObj_CountObjects, INT, POINTER)
_object_in_form = calls.bind(raw.FPDFFormObj_GetObject, ctypes.c_size_t, POINTER, ctypes.c_ulong)
_matrix = calls.bind(raw.FPDFPageObj_GetMatrix, INT, POINTER, POINTER)
_font_size = calls.bind(raw.FPDFTextObj_GetFontSize, INT, POINTER, POINTER)
_transform = calls.bind(raw.FPDFPageObj_Transform, None, POINTER, *[ctypes.c_double] * 6)
_point = calls.bind(raw.FPDFPathSegment_GetPoint, INT, POINTER, POINTER, POINTER)
_get_active = calls.bind(raw.FPDFPageObj_GetIsActive, INT, POINTER, POINTER)
_set_active = calls.bind(raw.FPDFPageObj_SetIsActive, INT, POINTER, INT)


@dataclass(slots=True)
class PageObjects:
    """Each array has one row an object. A form comes just before its contents."""

    handles: np.ndarray
    pointers: np.ndarray  # the same, ready to be passed
    kind: np.ndarray  # one of PDFium's FPDF_PAGEOBJ constants
    box: np.ndarray  # (objects, 4), before clipping; that of a text object fits its ink
    thickness: np.ndarray  # of its box
    form: np.ndarray  # the row of the form that holds it, or NO_FORM
    forms: np.ndarray  # the rows of the forms
    to_page: np.ndarray  # (1 + forms, 3, 3): from the space of NO_FORM, and of each form, to the page's

    def rows_of(self, kind: int) -> np.ndarray:
        return (self.kind == kind).nonzero()[0]

    def ask(self, getter: Callable[..., Any], rows: np.ndarray) -> np.ndarray:
        """The whole number that the getter returns for each object."""
        return np.fromiter(calls.ask_each(getter, self.pointers[rows].tolist()), np.int64, len(rows))

    def fill(self, getter: Callable[..., Any], rows: np.ndarray, columns: int, dtype: type) -> np.ndarray:
        """(rows, columns): the numbers that the getter writes for each object, or zeros if it fails."""
        table: np.ndarray = np.zeros((len(rows), columns), dtype)
        return calls.fill_rows(getter, table, self.pointers[rows].tolist(), pointers=columns)

    def colors(self, rows: np.ndarray, getter: Callable[..., Any] = calls.object_color) -> np.ndarray:
        """(rows, 4): red, green, blue and alpha, from 0 to 255. An object that states no colour is opaque black."""
        table = np.zeros((len(rows), 4), np.int32)
        table[:, 3] = OPAQUE
        return calls.fill_rows(getter, table, self.pointers[rows].tolist(), pointers=4)

    def faded(self, rows: np.ndarray, own_alphas: np.ndarray) -> np.ndarray:
        """The objects' alphas under those of the forms around them: a transparency group fades as a whole."""
        if not len(self.forms):
            return own_alphas
        alphas = np.full(len(self.kind) + 1, OPAQUE)  # the last is that of NO_FORM
        for form, alpha in zip(self.forms.tolist(), self.colors(self.forms)[:, 3].tolist(), strict=True):
            alphas[form] = min(alpha, alphas[self.form[form]])
        return np.minimum(own_alphas, alphas[self.form[rows]])

    def em_squares(self, rows: np.ndarray) -> np.ndarray:
        """(rows, 2, 2): a text object's square of one font size, as its sides along the baseline and upwards."""
        sizes = self.fill(_font_size, rows, columns=1, dtype=np.float32)
        return sizes[:, None] * self.matrices(rows)[:, :2, :2]

    def matrices(self, rows: np.ndarray) -> np.ndarray:
        """(rows, 3, 3): from each object's own space to the page's."""
        return _matrices(self.pointers[rows].tolist()) @ self.from_form(rows)

    def from_form(self, rows: np.ndarray) -> np.ndarray:
        """(rows, 3, 3): from the space of each object's form to the page's."""
        return self.to_page[self.forms.searchsorted(self.form[rows], side="right")]

    def texts_in(self, rows: list[int]) -> np.ndarray:
        """The rows of the text objects among these, and within the forms among these."""
        chosen = np.zeros(len(self.kind), bool)
        chosen[rows] = True
        for form in self.forms:
            if chosen[form]:
                chosen |= self.form == form
        return np.flatnonzero(chosen & (self.kind == raw.FPDF_PAGEOBJ_TEXT))

    def switch(self, rows: np.ndarray, on: bool) -> None:
        """An object that is off is neither rendered nor read."""
        for pointer in self.pointers[rows].tolist():
            _set_active.unconverted(pointer, on)

    @contextmanager
    def without_text(self) -> Iterator[None]:
        """Inside this, the page is rendered without its text."""
        texts = self.rows_of(raw.FPDF_PAGEOBJ_TEXT)
        is_on = self.fill(_get_active, texts, columns=1, dtype=np.int32)[:, 0]
        shown = texts[is_on != 0]
        self.switch(shown, on=False)
        try:
            yield
        finally:
            self.switch(shown, on=True)

    def move(self, rows: np.ndarray, distance: float) -> None:
        """Move the objects so far up and to the right on the page. `box` keeps their true places."""
        for form in set(self.form[rows].tolist()):
            siblings = rows[self.form[rows] == form]
            shift = np.array((distance, distance))
            if form != NO_FORM:
                shift = shift @ np.linalg.pinv(self.from_form(siblings[:1])[0, :2, :2])
            for handle in self.handles[siblings].tolist():
                _transform(handle, 1, 0, 0, 1, *shift)

    def remove(self, rows: np.ndarray) -> None:
        """Take the objects off the page, until it is loaded again."""
        self.switch(rows, on=False)
        # PDFium does not read text that repeats an earlier object in the same place, even if that one is off.
        self.move(rows, -ASIDE)


def read_objects(page: pdfium.PdfPage) -> PageObjects:
    on_page = calls.call_each(calls.page_object, calls.address(page.raw), range(raw.FPDFPage_CountObjects(page)))
    handles: list[int] = []
    pointers: list[calls.Pointer] = []
    kinds: list[int] = []
    forms: list[int] = []
    to_page = {NO_FORM: _IDENTITY}

    def add(siblings: list[int], form: int) -> None:
        sibling_pointers = calls.pointers_to(siblings)
        sibling_kinds = list(calls.ask_each(calls.object_type, sibling_pointers))
        start = 0
        while start < len(siblings):
            end = _after_next_form(sibling_kinds, start)
            handles.extend(siblings[start:end])
            pointers.extend(sibling_pointers[start:end])
            kinds.extend(sibling_kinds[start:end])
            forms.extend(repeat(form, end - start))
            if kinds[-1] == raw.FPDF_PAGEOBJ_FORM:
                row, inner = len(handles) - 1, handles[-1]
                to_page[row] = _matrices(pointers[-1:])[0] @ to_page[form]
                add(calls.call_each(_object_in_form, inner, range(_count_in_form(inner))), row)
            start = end

    add(on_page, NO_FORM)
    count = len(handles)
    box = calls.fill_rows(calls.object_bounds, np.zeros((count, 4), np.float32), pointers, pointers=4)
    form = np.fromiter(forms, int, count)
    form_rows, matrices = np.array(list(to_page)[1:], int), np.array(list(to_page.values()))
    if count > len(on_page):
        box = boxes.transform(box, matrices[form_rows.searchsorted(form, side="right")])
    box = boxes.finite(box)
    return PageObjects(
        handles=np.fromiter(handles, np.uint64, count),
        pointers=np.fromiter(pointers, object, count),
        kind=np.fromiter(kinds, int, count),
        box=box,
        thickness=boxes.thickness(box),
        form=form,
        forms=form_rows,
        to_page=matrices,
    )


def packed_colors(colors: np.ndarray) -> list[int]:
    """0xRRGGBB for each row of red, green, blue and alpha."""
    return list(colors.dot(_PLACE_VALUES).tolist())


def without(rows: np.ndarray, others: np.ndarray) -> np.ndarray:
    """The rows that are not among the others, in order. On so few, `np.setdiff1d` takes many times as long."""
    return np.array(sorted(set(rows.tolist()).difference(others.tolist())), int)


def read_points(pieces: list[calls.Pointer]) -> np.ndarray:
    """(pieces, 2): where each piece of a path ends."""
    return calls.fill_rows(_point, np.zeros((len(pieces), 2), np.float32), pieces, pointers=2)


def pieces_of(path: int, count: int) -> list[calls.Pointer]:
    return calls.pointers_to(calls.call_each(calls.path_piece, path, range(count)))


def _after_next_form(kinds: list[int], start: int) -> int:
    """Or the end, if there is no further form."""
    try:
        return kinds.index(raw.FPDF_PAGEOBJ_FORM, start) + 1
    except ValueError:
        return len(kinds)


def _matrices(pointers: list[calls.Pointer]) -> np.ndarray:
    """(objects, 3, 3): each object's own matrix."""
    stated = calls.fill_rows(_matrix, np.zeros((len(pointers), 3, 2), np.float32), pointers, pointers=1)
    matrices = np.zeros((len(pointers), 3, 3))
    matrices[:, :, :2] = boxes.finite(stated)
    matrices[:, 2, 2] = 1
    return matrices
