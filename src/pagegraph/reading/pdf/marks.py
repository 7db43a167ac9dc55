"""A PDF page's links."""

import ctypes

import numpy as np
import pypdfium2 as pdfium
import pypdfium2.raw as raw

from pagegraph.geometry import Affine, Box, as_boxes
from pagegraph.reading.pdf import calls
from pagegraph.reading.pdf.calls import INT, POINTER
from pagegraph.reading.pdf.coordinates import transform_boxes

_TO_ANOTHER_FILE = (raw.PDFACTION_REMOTEGOTO, raw.PDFACTION_EMBEDDEDGOTO)

_next_link = calls.bind(raw.FPDFLink_Enumerate, INT, POINTER, POINTER, POINTER)
_action = calls.bind(raw.FPDFLink_GetAction, ctypes.c_size_t, POINTER)
_action_type = calls.bind(raw.FPDFAction_GetType, ctypes.c_ulong, POINTER)
_destination = calls.bind(raw.FPDFLink_GetDest, ctypes.c_size_t, POINTER, POINTER)
_page_index = calls.bind(raw.FPDFDest_GetDestPageIndex, INT, POINTER, POINTER)
_area = calls.bind(raw.FPDFLink_GetAnnotRect, INT, POINTER, POINTER)


def read_links(page: pdfium.PdfPage, to_upright: Affine) -> list[tuple[Box, int]]:
    """The links to pages of the same file: each one's box, and the number of the page that it leads to."""
    links, targets = [], []
    position, link = ctypes.c_int(0), POINTER()
    while _next_link(page.raw, ctypes.byref(position), ctypes.byref(link)):
        if not leaves_the_file(_action(link)):
            index = _page_index(page.pdf.raw, _destination(page.pdf.raw, link))  # -1 if there is no destination
            if index >= 0:
                links.append(link.value or 0)
                targets.append(index + 1)
    if not links:
        return []
    areas = calls.fill_rows(_area, np.zeros((len(links), 4), np.float32), calls.pointers_to(links), pointers=1)
    return list(zip(as_boxes(transform_boxes(areas, to_upright).tolist()), targets, strict=True))


def leaves_the_file(action: object) -> bool:
    """PDFium looks up the destination of such an action among this file's pages all the same."""
    return bool(action) and _action_type(action) in _TO_ANOTHER_FILE
