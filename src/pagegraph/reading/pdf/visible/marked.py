"""What marked content says of objects: their optional-content layer, and whether they are an artifact."""

import ctypes
from collections import defaultdict
from typing import NamedTuple

import numpy as np
import pypdfium2.raw as raw

from pagegraph.reading.pdf import calls
from pagegraph.reading.pdf.calls import INT, POINTER
from pagegraph.reading.pdf.page_objects import PageObjects

LONGEST_NAME = 256  # bytes

_count_marks = calls.bind(raw.FPDFPageObj_CountMarks, INT, POINTER)
_mark = calls.bind(raw.FPDFPageObj_GetMark, ctypes.c_size_t, POINTER, ctypes.c_ulong)
_name = calls.bind(raw.FPDFPageObjMark_GetName, INT, POINTER, POINTER, ctypes.c_ulong, POINTER)
_property_type = calls.bind(raw.FPDFPageObjMark_GetParamValueType, INT, POINTER, ctypes.c_char_p)
_property = calls.bind(
    raw.FPDFPageObjMark_GetParamStringValue, INT, POINTER, ctypes.c_char_p, POINTER, ctypes.c_ulong, POINTER
)


class Marked(NamedTuple):
    layers: list[list[int]]  # the rows of each layer's objects
    # The rows of each artifact with a /Subtype. PDFium does not tell whether that is Header, Footer or Watermark.
    artifacts: list[list[int]]


def read_marked(objects: PageObjects, texts: np.ndarray) -> Marked:
    rows = np.concatenate((texts, objects.forms))
    counts = objects.ask(_count_marks, rows)
    if not np.count_nonzero(counts):
        return Marked(layers=[], artifacts=[])
    # A lone mark with a content id belongs to the structure tree. A tagged page has hundreds of those.
    in_structure = (counts == 1) & (objects.ask(calls.object_content_id, rows) >= 0)
    asked = np.flatnonzero((counts > 0) & ~in_structure)

    rows_by_mark = defaultdict(list)
    for row, count in zip(rows[asked].tolist(), counts[asked].tolist(), strict=True):
        for mark in calls.call_each(_mark, int(objects.handles[row]), range(count)):
            rows_by_mark[mark].append(row)

    layers: dict[str, list[int]] = defaultdict(list)
    artifacts = []
    for mark, marked_rows in rows_by_mark.items():
        tag = _read_string(mark)
        if tag == "OC":
            layers[_read_string(mark, b"Name") or str(mark)] += marked_rows
        elif tag == "Artifact" and _property_type(mark, b"Subtype") == raw.FPDF_OBJECT_NAME:
            artifacts.append(marked_rows)
    return Marked(layers=list(layers.values()), artifacts=artifacts)


def _read_string(mark: int, key: bytes | None = None) -> str:
    """The mark's property of that key, or without a key its tag."""
    buffer, length = ctypes.create_string_buffer(LONGEST_NAME), ctypes.c_ulong()
    if key:
        _property(mark, key, buffer, LONGEST_NAME, ctypes.byref(length))
    else:
        _name(mark, buffer, LONGEST_NAME, ctypes.byref(length))
    return buffer.raw[: length.value].decode("utf-16-le", "replace").rstrip("\0")
