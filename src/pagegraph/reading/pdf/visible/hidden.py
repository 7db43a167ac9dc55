"""The text objects that a reader does not see, and among them the OCR layer that stands for a scan."""

from __future__ import annotations

from typing import NamedTuple

import numpy as np
import pypdfium2 as pdfium
import pypdfium2.raw as raw

from pagegraph.reading.pdf import boxes, calls
from pagegraph.reading.pdf.page_objects import NO_FORM, PageObjects, without
from pagegraph.reading.pdf.visible.clips import read_clips
from pagegraph.reading.pdf.visible.pixels import Traces, shows_writing
from pagegraph.reading.pdf.visible.signs import is_cut, may_be_obscured

MOST_CLEAR_ALPHA = 2  # of 255
MOST_SUSPECTS = 20_000  # on a page, which bounds the time that one page takes
MOST_PROBES = 24  # likewise

LEAST_SCAN_SHARE = 0.5  # of a page's text; so much unseen text on pictures makes the page a scan
LEAST_WRITING_SHARE = 0.5  # of the text that a picture covers, for that to be its OCR layer
LEAST_PICTURED_LENGTH = 15  # thicknesses; less may be a figure that was corrected by pasting a picture on it
THINNEST_WRITING = 3.0  # points

_STROKING_MODES = (
    raw.FPDF_TEXTRENDERMODE_STROKE,
    raw.FPDF_TEXTRENDERMODE_FILL_STROKE,
    raw.FPDF_TEXTRENDERMODE_STROKE_CLIP,
    raw.FPDF_TEXTRENDERMODE_FILL_STROKE_CLIP,
)
_NO_ROWS = np.zeros(0, int)


class Hidden(NamedTuple):
    rows: np.ndarray  # of the objects to leave out
    is_scan: bool  # most of the page's text is an OCR layer, which is not among `rows`
    partly: np.ndarray = _NO_ROWS  # the rows of the objects that show, but of which some words may not
    traces: Traces | None = None  # which tell those words


NOTHING_HIDDEN = Hidden(rows=_NO_ROWS, is_scan=False)


def find_hidden(
    page: pdfium.PdfPage, objects: PageObjects, texts: np.ndarray, colors: np.ndarray, layers: list[list[int]]
) -> Hidden:
    """`texts` are the rows of the text objects, and `colors` their fill colours."""
    inkless = _is_inkless(objects.ask(calls.object_mode, texts), colors)
    if inkless.any() and _is_most(objects, texts[inkless & _meets_picture(objects, texts)], texts):
        return Hidden(rows=_NO_ROWS, is_scan=True)

    clipped_away, clipped = _clipping(objects, texts)
    suspect = clipped | may_be_obscured(objects, texts, colors)
    has_ink = ~inkless & ~clipped_away
    for group in _layers_and_forms(objects, texts, layers)[:MOST_PROBES]:
        if _is_switched_off(page, objects, texts[group & has_ink & ~suspect]):
            suspect |= group
    suspects = texts[suspect & has_ink][:MOST_SUSPECTS]
    if has_ink.all() and not len(suspects):
        return NOTHING_HIDDEN

    traces, obscured, partly_obscured = None, _NO_ROWS, _NO_ROWS
    if len(suspects):
        traces = Traces(page, objects, suspects)
        obscured = traces.unseen(clipped=set(texts[clipped].tolist()))
        partly_obscured = without(traces.with_gaps(), obscured)
    pictured = _under_picture_of_itself(page, objects, np.concatenate((obscured, partly_obscured)), texts)
    standing_in = np.concatenate((pictured, _over_writing(page, objects, texts[inkless & ~clipped_away])))
    unseen = np.concatenate((texts[~has_ink], obscured))
    left_out = without(unseen, standing_in)
    return Hidden(
        rows=left_out,
        is_scan=_is_most(objects, without(unseen, left_out), texts),
        partly=without(partly_obscured, standing_in),
        traces=traces,
    )


def _clipping(objects: PageObjects, texts: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """For each text object, whether a clip surely hides all of it, and whether one may hide some of it."""
    clips = read_clips(objects, texts)
    if clips is None:
        nothing = np.zeros(len(texts), bool)
        return nothing, nothing
    text_boxes = objects.box[texts]
    clipped_away = boxes.thickness(boxes.intersect(text_boxes, clips.windows)) <= 0
    return clipped_away, clips.shaped | is_cut(text_boxes, clips.windows)


def _is_inkless(modes: np.ndarray, colors: np.ndarray) -> np.ndarray:
    inkless = (modes == raw.FPDF_TEXTRENDERMODE_INVISIBLE) | (modes == raw.FPDF_TEXTRENDERMODE_CLIP)
    clear = colors[:, 3] <= MOST_CLEAR_ALPHA
    return inkless | (clear & ~np.isin(modes, _STROKING_MODES)) if clear.any() else inkless


def _is_most(objects: PageObjects, rows: np.ndarray, texts: np.ndarray) -> bool:
    return len(rows) > 0 and _length(objects, rows) > LEAST_SCAN_SHARE * _length(objects, texts)


def _length(objects: PageObjects, rows: np.ndarray) -> float:
    """Of all these text objects together, in thicknesses, each of which holds about two letters."""
    sides = boxes.sides(objects.box[rows])
    return float((sides.max(axis=1) / np.maximum(sides.min(axis=1), THINNEST_WRITING)).sum())


def _meets_picture(objects: PageObjects, rows: np.ndarray, only_later: bool = False) -> np.ndarray:
    meets = np.zeros(len(rows), bool)
    for picture in objects.rows_of(raw.FPDF_PAGEOBJ_IMAGE) if len(rows) else ():
        overlaps = boxes.overlap(objects.box[[picture]], objects.box[rows])[0] > 0
        meets |= overlaps & (rows < picture) if only_later else overlaps
    return meets


def _layers_and_forms(objects: PageObjects, texts: np.ndarray, layers: list[list[int]]) -> list[np.ndarray]:
    """Masks of the text objects that optional content may hide together. PDFium does not tell a form's layer."""
    if not len(objects.forms) and not layers:
        return []
    holders = objects.form[texts]
    forms = sorted(set(holders.tolist()) - {NO_FORM})
    groups = [holders == form for form in forms[:MOST_PROBES]]
    return [np.isin(texts, layer) for layer in layers[:MOST_PROBES]] + groups


def _is_switched_off(page: pdfium.PdfPage, objects: PageObjects, rows: np.ndarray) -> bool:
    """One object answers for its whole layer."""
    if not len(rows):
        return False
    probe = rows[[objects.thickness[rows].argmax()]]
    return len(Traces(page, objects, probe).unseen()) > 0


def _over_writing(page: pdfium.PdfPage, objects: PageObjects, inkless: np.ndarray) -> np.ndarray:
    """The inkless objects that stand for what is drawn in their place: a scan, outlines, or lettering with effects."""
    # A point or a dash is too thin to judge, and shares the fate of the rest.
    is_thin = objects.thickness[inkless] < THINNEST_WRITING
    judged = inkless[~is_thin]
    if not len(judged):
        return _NO_ROWS
    on_writing = shows_writing(page, objects, judged)
    if on_writing.mean() < LEAST_WRITING_SHARE:
        return judged[on_writing]
    return np.concatenate((judged[on_writing], inkless[is_thin]))


def _under_picture_of_itself(
    page: pdfium.PdfPage, objects: PageObjects, obscured: np.ndarray, texts: np.ndarray
) -> np.ndarray:
    """The obscured objects whose words the covering picture shows: a scan, or a signed copy of some lines."""
    covered = obscured[_meets_picture(objects, obscured, only_later=True)]
    if not len(covered):
        return _NO_ROWS
    if _length(objects, covered) < LEAST_PICTURED_LENGTH and not _is_most(objects, covered, texts):
        return _NO_ROWS
    return covered if shows_writing(page, objects, covered).mean() >= LEAST_WRITING_SHARE else _NO_ROWS
