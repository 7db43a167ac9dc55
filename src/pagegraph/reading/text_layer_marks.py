"""What a PDF page holds beside its text: drawn shapes, links and heading tags."""

import ctypes
import re

import numpy as np
import pypdfium2 as pdfium
import pypdfium2.raw as raw

from pagegraph.geometry import Affine, Box
from pagegraph.reading import text_layer_calls as calls

MOST_OBJECTS = 6000  # past this a page is a drawing, whose strokes are no rules
_HEADING_TAG = re.compile(r"(?:H|Heading ?|Titre ?)([1-9])")
_WITHOUT_HEADINGS = {"P", "Table", "Figure", "TOC", "Span", "Link"}
_DEEPEST_TAG = 12


def read_shapes(page: pdfium.PdfPage) -> np.ndarray:
    """Two corners of each path, in user space: (paths, 4)."""
    count = raw.FPDFPage_CountObjects(page)
    objects = calls.each(calls.page_object, calls.address(page.raw), range(count if count <= MOST_OBJECTS else 0))
    kinds = map(calls.object_type, objects)
    paths = [item for item, kind in zip(objects, kinds, strict=True) if kind == raw.FPDF_PAGEOBJ_PATH]
    return calls.filled(calls.object_bounds, np.zeros((len(paths), 4), np.float32), 4, paths)


def read_links(page: pdfium.PdfPage, to_upright: Affine) -> list[tuple[Box, int]]:
    """The links to pages of the same file."""
    links = []
    position, link, area = ctypes.c_int(0), raw.FPDF_LINK(), raw.FS_RECTF()
    while raw.FPDFLink_Enumerate(page, position, link):
        destination = raw.FPDFLink_GetDest(page.pdf, link)
        index = raw.FPDFDest_GetDestPageIndex(page.pdf, destination) if destination else -1
        if index >= 0 and raw.FPDFLink_GetAnnotRect(link, area):
            links.append((Box(area.left, area.top, area.right, area.bottom).transformed(to_upright), index + 1))
    return links


def read_heading_tags(page: pdfium.PdfPage) -> dict[int, int]:
    """The heading level of each marked-content id that lies in a heading tag."""
    tree = raw.FPDF_StructTree_GetForPage(page)
    if not tree:
        return {}
    levels: dict[int, int] = {}
    name = ctypes.create_string_buffer(64)

    def visit(element: int, level: int, depth: int) -> None:
        length = calls.element_type(element, name, len(name))
        kind = name.raw[: max(length - 2, 0)].decode("utf-16-le", "replace")
        if heading := _HEADING_TAG.fullmatch(kind):
            level = int(heading[1])
        if depth > _DEEPEST_TAG or (not level and kind in _WITHOUT_HEADINGS):
            return
        positions = range(calls.element_children(element))
        if level:
            levels.update(dict.fromkeys(calls.each(calls.element_content_id, element, positions), level))
        for child in filter(None, calls.each(calls.element_child, element, positions)):
            visit(child, level, depth + 1)

    try:
        roots = calls.each(calls.tree_child, calls.address(tree), range(raw.FPDF_StructTree_CountChildren(tree)))
        for root in filter(None, roots):
            visit(root, 0, 0)
    finally:
        raw.FPDF_StructTree_Close(tree)
    levels.pop(-1, None)  # the id of a child that is an element
    return levels
