"""Quick signs, from the objects alone, that text may not show. `pixels.py` settles it."""

from __future__ import annotations

import numpy as np
import pypdfium2.raw as raw

from pagegraph.reading.pdf import boxes, calls
from pagegraph.reading.pdf.calls import INT, POINTER
from pagegraph.reading.pdf.page_objects import OPAQUE, RECTANGLE_POINTS, PageObjects, pieces_of, read_points
from pagegraph.reading.pdf.visible.clips import read_clips

WHITE = 255
SIMILAR_COLOR = 24  # of 255, in each of red, green and blue
THINNEST_PATCH = 3.0  # points; a thinner shape is a rule, which hides nothing
THICKEST_BAND = 100  # points
MOST_RULES = 100  # in one path
LEAST_OVERLAP = 0.5  # in thicknesses of the text
MOST_OVERHANG = 0.35  # the same; descenders often reach out of a cell
MOST_PAIRS = 1_000_000  # of a text and a patch; past this, only the largest patches are looked at

_stroke_width = calls.bind(raw.FPDFPageObj_GetStrokeWidth, INT, POINTER, POINTER)
_stroke_color = calls.bind(raw.FPDFPageObj_GetStrokeColor, INT, POINTER, *[POINTER] * 4)


def may_be_obscured(objects: PageObjects, texts: np.ndarray, colors: np.ndarray) -> np.ndarray:
    """For each text object, whether something is drawn over it, or its ground may have its own colour."""
    like_paper = _are_similar(colors, WHITE)
    patches, patch_colors = _patches(objects, most=MOST_PAIRS // len(texts))
    if not len(patches):
        return like_paper
    text_boxes, patch_boxes = objects.box[texts], objects.box[patches]
    thickness = objects.thickness[texts]
    patch, text = (boxes.overlap(patch_boxes, text_boxes) >= LEAST_OVERLAP * thickness).nonzero()
    if not len(text):
        return like_paper

    # From here on, each array has one row for each pair of a text and a patch that meet.
    is_over = patches[patch] > texts[text]
    is_flat = objects.kind[patches[patch]] == raw.FPDF_PAGEOBJ_PATH
    is_similar = _are_similar(colors[text], patch_colors[patch])
    # A picture may have any colour. It is taken for white if it is large, and for a dark band if it is not.
    may_be_paper = objects.thickness[patches[patch]] > THICKEST_BAND
    may_hide = is_over | np.where(is_flat, is_similar, like_paper[text] & may_be_paper)
    if not (may_hide.any() or like_paper.any()):
        return like_paper

    clips = read_clips(objects, patches)
    shown = (boxes.intersect(patch_boxes, clips.windows) if clips else patch_boxes)[patch]
    may_hide &= boxes.thickness(boxes.intersect(text_boxes[text], shown)) >= LEAST_OVERLAP * thickness[text]
    holds_text = boxes.overhang(text_boxes[text], shown) <= MOST_OVERHANG * thickness[text]
    is_ground = ~is_over & holds_text
    ground = np.full(len(texts), -1)  # the last patch under the whole text; -1 is the paper
    np.maximum.at(ground, text[is_ground], patch[is_ground])

    may_hide &= patch >= ground[text]
    for culprit in set(patch[may_hide & is_flat].tolist()):
        if _is_set_of_rules(objects, patches[culprit]):
            may_hide &= patch != culprit
    suspect = like_paper & (ground < 0)
    suspect[text[may_hide]] = True
    return suspect


def is_cut(text_boxes: np.ndarray, windows: np.ndarray) -> np.ndarray:
    return boxes.overhang(text_boxes, windows) > MOST_OVERHANG * boxes.thickness(text_boxes)


def _are_similar(colors: np.ndarray, others: np.ndarray | int) -> np.ndarray:
    red, green, blue, _ = (np.abs(colors - others) <= SIMILAR_COLOR).T
    return np.asarray(red & green & blue)


def _is_set_of_rules(objects: PageObjects, row: int) -> bool:
    """Some programs fill all the rules of a page as one path, whose box then holds the text between them."""
    path = int(objects.handles[row])
    rules, rest = divmod(calls.path_length(path), RECTANGLE_POINTS)
    if rest or not 1 < rules <= MOST_RULES:
        return False
    points = read_points(pieces_of(path, rules * RECTANGLE_POINTS))
    thickest = boxes.thickness(boxes.around(points.reshape(rules, RECTANGLE_POINTS, 2))).max()
    # The points are in the path's own space, so both thicknesses are taken as shares of its extent.
    return bool(thickest * boxes.sides(objects.box[[row]]).max() < THINNEST_PATCH * np.ptp(points, axis=0).max())


def _patches(objects: PageObjects, most: int) -> tuple[np.ndarray, np.ndarray]:
    """The rows and colours of what paints an area: pictures, gradients, filled paths and broad strokes."""
    thickness = objects.thickness
    paints = (objects.kind != raw.FPDF_PAGEOBJ_TEXT) & (objects.kind != raw.FPDF_PAGEOBJ_FORM)
    rows = (paints & (thickness >= THINNEST_PATCH)).nonzero()[0]
    if len(rows) > most:
        rows = np.sort(rows[np.argsort(-thickness[rows])[:most]])
    if not len(rows):
        return rows, np.zeros((0, 4))
    colors = objects.colors(rows)
    fill_modes = objects.fill(calls.path_mode, rows, columns=2, dtype=np.int32)[:, 0]
    unfilled = (objects.kind[rows] == raw.FPDF_PAGEOBJ_PATH) & (fill_modes == raw.FPDF_FILLMODE_NONE)
    if unfilled.any():
        widths = objects.fill(_stroke_width, rows, columns=1, dtype=np.float32)[:, 0]
        colors[unfilled] = objects.colors(rows[unfilled], _stroke_color)
        # A stroke that is thin beside its box, as that of a frame is, paints no area.
        colors[unfilled & (widths < np.maximum(THINNEST_PATCH, thickness[rows] / 8)), 3] = 0
    is_opaque = colors[:, 3] == OPAQUE
    return rows[is_opaque], colors[is_opaque]
