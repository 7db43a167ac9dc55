"""Watermarks: text that is laid across a page and is no part of it."""

from __future__ import annotations

from collections import defaultdict
from contextlib import closing, suppress
from itertools import islice
from typing import NamedTuple

import numpy as np
import pypdfium2 as pdfium
import pypdfium2.raw as raw

from pagegraph.reading.pdf import boxes, calls
from pagegraph.reading.pdf.page_objects import OPAQUE, PageObjects, read_objects, without
from pagegraph.reading.pdf.visible.pixels import PAIRS_AT_ONCE

LUMA = np.array((0.299, 0.587, 0.114)) / 255
PALE = 0.48  # the brightness, from 0 to 1, from which text is pale; word processors' "grey" is 0.5
WHITE = 0.98  # white text is meant for a dark ground, where it is not pale
MOST_TRANSLUCENT_ALPHA = 0.8 * OPAQUE

LEAST_TILT = 10  # degrees from level and from upright
LARGE = 30  # points
LARGE_BESIDE_TEXT = 2.5  # in thicknesses of the page's usual text
SHORTEST = 2.0  # font sizes; a chapter's number or a quotation mark behind the text is shorter
LEAST_CROSSED = 2  # other text objects that a watermark runs through
LEAST_CROSSED_IF_TRANSLUCENT = 1
LEAST_CROSSED_IF_PLAIN = 4  # the same, if it is not both large and faint
POINTS_ALONG = 40  # at which a line is tested for running through others
CENTRAL = 0.2  # how far from the page's centre a watermark's centre lies at most, as a share of each side
SAME_PLACE = 0.5  # points
SMALLEST_ARTIFACT = 18  # points; a letterhead is an artifact too, and its address may stand far down the page
MOST_STYLES = 20  # that are judged on a page, which bounds the time that a map or a word cloud takes


class _Look(NamedTuple):
    size: float  # points
    tilt: float | None  # degrees, or None for text that runs along an edge of the page
    faint: bool  # pale, translucent or only outlined
    translucent: bool


def find_watermarks(
    page: pdfium.PdfPage,
    number: int,
    objects: PageObjects,
    texts: np.ndarray,
    colors: np.ndarray,
    artifacts: list[list[int]],
) -> np.ndarray:
    """The rows of the text objects that make up a watermark. `colors` are those of `texts`."""
    found: list[int] = []
    if by_look := _conspicuous(objects, texts, colors):
        # The boxes of tilted lines overlap each other, though their letters do not.
        level = texts[np.isnan(_sizes_and_tilts(objects, texts)[1])]
        for look, rows in islice(by_look.items(), MOST_STYLES):
            if _is_watermark(page, number, look, objects.box[rows], objects.box[without(level, np.array(rows))]):
                found += rows
    for artifact in artifacts:
        if _is_central(page, objects.box[artifact]):  # so it is neither a header nor a footer
            inside = objects.texts_in(artifact)
            sizes, tilts = _sizes_and_tilts(objects, inside)
            found += inside[(sizes >= SMALLEST_ARTIFACT) | ~np.isnan(tilts)].tolist()
    return np.array(found, int)


def _conspicuous(objects: PageObjects, texts: np.ndarray, colors: np.ndarray) -> dict[_Look, list[int]]:
    """The rows of the text objects that are at least two of faint, large and tilted, by their look.

    A watermark may be drawn letter by letter, or many times over, so all that has one look is judged together.
    """
    brightness = colors[:, :3] @ LUMA
    translucent = objects.faded(texts, colors[:, 3]) <= MOST_TRANSLUCENT_ALPHA
    faint = translucent | ((brightness >= PALE) & (brightness < WHITE))
    likely = faint | (objects.thickness[texts] >= LARGE / 2)
    by_look: dict[_Look, list[int]] = defaultdict(list)
    if not likely.any():
        return by_look
    rows, translucent = texts[likely], translucent[likely]
    modes = objects.ask(calls.object_mode, rows)
    # Letters that are only outlined let the page show through them.
    faint = faint[likely] | (modes == raw.FPDF_TEXTRENDERMODE_STROKE)
    sizes, tilts = _sizes_and_tilts(objects, rows)
    tilted = ~np.isnan(tilts)
    signs = faint.astype(int) + (sizes >= LARGE) + tilted
    is_ocr = modes == raw.FPDF_TEXTRENDERMODE_INVISIBLE
    for place in np.flatnonzero((signs >= 2) & ~is_ocr):
        tilt = round(tilts[place]) if tilted[place] else None
        look = _Look(round(sizes[place]), tilt, bool(faint[place]), bool(translucent[place]))
        by_look[look].append(rows[place])
    return by_look


def _sizes_and_tilts(objects: PageObjects, rows: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """The tilt is NaN for text that runs along an edge of the page."""
    along, upwards = objects.em_squares(rows).transpose(1, 2, 0)
    angles = np.degrees(np.arctan2(along[1], along[0]))
    from_edge = np.abs((angles + 45) % 90 - 45)
    return np.hypot(*upwards), np.where(from_edge >= LEAST_TILT, angles, np.nan)


def _is_watermark(page: pdfium.PdfPage, number: int, look: _Look, own: np.ndarray, other: np.ndarray) -> bool:
    """`own` are the boxes of the text with that look, and `other` those of the page's other level text."""
    if np.ptp(own.reshape(-1, 2), axis=0).max() < SHORTEST * look.size:
        return False
    usual = np.median(boxes.thickness(other)) if len(other) else 0
    is_large = look.size >= max(LARGE, LARGE_BESIDE_TEXT * usual)
    is_tilted = look.tilt is not None
    crossed = _count_crossed(own, other, look.tilt)
    if not (is_large and look.faint):
        return is_tilted and crossed >= LEAST_CROSSED_IF_PLAIN
    if crossed >= (LEAST_CROSSED_IF_TRANSLUCENT if look.translucent else LEAST_CROSSED):
        return True
    return _is_central(page, own) and (is_tilted or _is_on_neighbour(page.pdf, number, own))


def _count_crossed(own: np.ndarray, other: np.ndarray, tilt: float | None) -> int:
    """How many of the other boxes the text runs through. Tilted text runs along a diagonal of its box."""
    other = other[boxes.thickness(other) < LARGE / 2]
    if tilt is None:
        return int(np.count_nonzero((boxes.overlap(own, other) >= boxes.thickness(other) / 2).any(axis=0)))
    ends = own if tilt % 180 < 90 else own[:, [0, 3, 2, 1]]
    points = np.linspace(ends[:, :2], ends[:, 2:], POINTS_ALONG + 2)[1:-1]
    spots = np.tile(points.reshape(-1, 2), 2)  # each as a box without size
    batch = max(PAIRS_AT_ONCE // len(spots), 1)
    parts = (other[start : start + batch] for start in range(0, len(other), batch))
    return sum(int(np.count_nonzero((boxes.overlap(part, spots) >= 0).any(axis=1))) for part in parts)


def _is_central(page: pdfium.PdfPage, own: np.ndarray) -> bool:
    left, bottom, right, top = page.get_bbox()
    x_min, y_min, x_max, y_max = boxes.around(own.reshape(-1, 2)).tolist()
    across, up = (x_min + x_max - left - right) / 2, (y_min + y_max - bottom - top) / 2
    return bool(abs(across) <= CENTRAL * (right - left) and abs(up) <= CENTRAL * (top - bottom))


def _is_on_neighbour(pdf: pdfium.PdfDocument, number: int, own: np.ndarray) -> bool:
    """Whether the page after or before has such text in the same place, with other text running through it.

    That tells a watermark on a cover, or on a page that is nearly empty, from a large pale title.
    """
    for neighbour in (number + 1, number - 1):
        if 1 <= neighbour <= len(pdf):
            with suppress(pdfium.PdfiumError), closing(pdf[neighbour - 1]) as page:
                objects = read_objects(page)
                other = objects.box[objects.rows_of(raw.FPDF_PAGEOBJ_TEXT)]
                is_same = np.abs(other - own[0]).max(axis=1, initial=0) <= SAME_PLACE
                if is_same.any() and _count_crossed(own, other, tilt=None) >= LEAST_CROSSED:
                    return True
    return False
