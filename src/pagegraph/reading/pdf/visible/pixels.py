"""Whether text shows, by rendering its part of the page with and without it."""

from __future__ import annotations

import ctypes
from collections.abc import Container

import numpy as np
import pypdfium2 as pdfium
import pypdfium2.raw as raw

from pagegraph.reading.pdf import boxes, calls
from pagegraph.reading.pdf.fonts import face_of
from pagegraph.reading.pdf.page_objects import PageObjects

ZOOM = 2.0  # pixels a point
LONGEST_SIDE = 2400  # pixels, of the whole page
LEAST_CHANGE = 8  # of 255, in any one colour; a reader does not see less

# Tops and tails of letters often peep out from behind a cover, so the middle of the text decides.
EDGE = 0.25  # in thicknesses of the text, on each side
MOST_PEEPING = 0.25  # the share of the ink that may show around the middle
LEAST_GAP = 0.5  # in thicknesses; a narrower stretch without ink is only a space

# Objects that lie on each other are taken away in separate steps, or a change could be due to either.
LEAST_STACKING = 0.3  # their overlap, in thicknesses
MOST_STEPS = 4
PAIRS_AT_ONCE = 1_000_000
APART = 3.0  # points; objects that are farther from each other share no pixel

# Writing in a picture:
LEAST_STROKE_CONTRAST = 24  # grey levels, from one pixel to the next
LEAST_STROKE_SHARE = 0.02  # of the pixels, both across and down, which a ruled line does not reach
PAPER_TOLERANCE = 24  # grey levels from the lightest or the darkest
LEAST_PAPER_SHARE = 0.2  # of the pixels

_BUILT_IN_FAMILIES = ("Helvetica", "Arial", "Times", "Courier")
_is_embedded = calls.bind(raw.FPDFFont_GetIsEmbedded, calls.INT, calls.POINTER)


class View:
    """The part of a page that lies around some boxes."""

    def __init__(self, page: pdfium.PdfPage, shown: np.ndarray) -> None:
        self.page = page
        left, bottom, right, top = page.get_bbox()
        self.zoom = min(ZOOM, LONGEST_SIDE / max(right - left, top - bottom, 1))
        self.page_size = round((right - left) * self.zoom), round((top - bottom) * self.zoom)
        self.corner = np.array((left, top, left, top))
        corners = self._on_page(shown).reshape(-1, 2).clip(0, self.page_size)
        self.start = corners.min(axis=0)
        self.size = np.maximum(corners.max(axis=0) - self.start, 1)

    def render(self) -> np.ndarray:
        """(height, width, 3), without annotations."""
        (x, y), (width, height) = self.start.tolist(), self.size.tolist()
        unturned = -self.page.get_rotation() // 90 % 4
        pixels = np.full((height, width, 3), 255, np.uint8)
        bitmap = raw.FPDFBitmap_CreateEx(width, height, raw.FPDFBitmap_BGR, pixels.ctypes.data, pixels.strides[0])
        raw.FPDF_RenderPageBitmap(bitmap, self.page, -x, -y, *self.page_size, unturned, 0)
        raw.FPDFBitmap_Destroy(bitmap)
        return pixels

    def cut(self, picture: np.ndarray, shown: np.ndarray) -> list[np.ndarray]:
        """The pixels of each box."""
        in_view = np.maximum(self._on_page(shown).reshape(-1, 2) - self.start, 0).reshape(-1, 4)
        return [picture[top:bottom, left:right] for left, top, right, bottom in in_view.tolist()]

    def _on_page(self, shown: np.ndarray) -> np.ndarray:
        """Left, top, right and bottom in whole pixels of the page, rounded outwards."""
        pixels = (shown[:, [0, 3, 2, 1]] - self.corner) * (self.zoom, -self.zoom, self.zoom, -self.zoom)
        rounded = np.concatenate((np.floor(pixels[:, :2]), np.ceil(pixels[:, 2:])), axis=1)
        return rounded.clip(-1e6, 1e6).astype(int)


class Traces:
    """The pixels that some text objects change on the page."""

    def __init__(self, page: pdfium.PdfPage, objects: PageObjects, rows: np.ndarray) -> None:
        self.objects = objects
        self.view = View(page, objects.box[rows])
        steps = _steps_from_the_top(objects.box[rows])
        self.renders: dict[int, tuple[np.ndarray, np.ndarray]] = {}  # for each row, the view with it and without
        self.patches: dict[int, np.ndarray] = {}  # a mask of the pixels that it changes in its own box
        idle = _idle(objects, rows)
        objects.switch(idle, on=False)
        before = self.view.render()
        for step in range(steps.max() + 1):
            # Each step leaves the earlier ones off, so that of two copies of a text the lower one shows.
            removed = rows[steps == step]
            objects.switch(removed, on=False)
            after = self.view.render()
            self.renders.update(dict.fromkeys(removed.tolist(), (before, after)))
            self.patches.update(zip(removed.tolist(), self._changes(before, after, objects.box[removed]), strict=True))
            before = after
        objects.switch(np.append(rows, idle), on=True)

    def count(self, row: int, box: np.ndarray) -> int:
        """How many pixels the object changes within the box."""
        return int(np.count_nonzero(self._changes(*self.renders[row], box[None])[0]))

    def unseen(self, clipped: Container[int] = ()) -> np.ndarray:
        """The rows of the objects of which nothing legible shows. `clipped` are those that a clip path cuts."""
        unseen = []
        for row, patch in self.patches.items():
            edge = round(EDGE * min(patch.shape))
            middle = patch[edge : patch.shape[0] - edge, edge : patch.shape[1] - edge]
            if middle.any():
                continue
            # A font that PDFium cannot draw here has no ink, though it may well show on the reader's machine.
            # Clipped text has none either, so there the font must be one that can always be drawn.
            is_clipped_away = row in clipped and not patch.any() and _is_always_drawn(int(self.objects.handles[row]))
            if is_clipped_away or np.count_nonzero(patch) < MOST_PEEPING * self._own_ink(row):
                unseen.append(row)
        return np.array(unseen, int)

    def with_gaps(self) -> np.ndarray:
        """The rows of the objects that show, but for a stretch in which a word could hide."""
        rows = []
        for row, patch in self.patches.items():
            if patch.any():
                line = patch.T if patch.shape[0] > patch.shape[1] else patch
                thickness, length = line.shape
                edge = int(EDGE * thickness)
                inked = np.flatnonzero(line[edge : thickness - edge].any(axis=0))
                if np.diff(inked, prepend=0, append=length).max() > LEAST_GAP * thickness:
                    rows.append(row)
        return np.array(rows, int)

    def _changes(self, before: np.ndarray, after: np.ndarray, shown: np.ndarray) -> list[np.ndarray]:
        """For each box, a mask of the pixels in which the two renders differ."""
        masks = []
        for one, other in zip(self.view.cut(before, shown), self.view.cut(after, shown), strict=True):
            differs = np.maximum(one, other) - np.minimum(one, other) >= LEAST_CHANGE
            masks.append(differs[..., 0] | differs[..., 1] | differs[..., 2])
        return masks

    def _own_ink(self, row: int) -> int:
        """How many pixels the object covers when it is drawn alone."""
        page, handle = self.view.page, ctypes.cast(int(self.objects.handles[row]), raw.FPDF_PAGEOBJECT)
        # The object is drawn in the space of its form, whose scale may be any.
        own_side = max(boxes.sides(np.array([pdfium.PdfObject(handle, page=page).get_bounds()])).max(), 1e-6)
        side = min(boxes.sides(self.objects.box[[row]]).max() * self.view.zoom, LONGEST_SIDE)
        drawn = raw.FPDFTextObj_GetRenderedBitmap(page.pdf, page, handle, side / own_side)
        if not drawn:
            return 0
        length = raw.FPDFBitmap_GetStride(drawn) * raw.FPDFBitmap_GetHeight(drawn)
        alphas = ctypes.string_at(raw.FPDFBitmap_GetBuffer(drawn), length)[3::4]
        raw.FPDFBitmap_Destroy(drawn)
        return len(alphas) - alphas.count(0)


def _idle(objects: PageObjects, rows: np.ndarray) -> np.ndarray:
    """The rows of the objects that lie apart from all of these, and would only slow the rendering."""
    if len(rows) == 1 or len(rows) * len(objects.kind) > PAIRS_AT_ONCE:
        return rows[:0]  # the view of a single object holds little else, and PDFium skips what lies outside it
    is_apart = (boxes.overlap(objects.box[rows], objects.box) < -APART).all(axis=0)
    return np.flatnonzero(is_apart)


def _is_always_drawn(text_object: int) -> bool:
    font = calls.object_font(text_object)
    return _is_embedded(font) == 1 or face_of(font).family.startswith(_BUILT_IN_FAMILIES)


def shows_writing(page: pdfium.PdfPage, objects: PageObjects, rows: np.ndarray) -> np.ndarray:
    """For each text object, whether the page without any of its text has what looks like writing in that place."""
    view = View(page, objects.box[rows])
    with objects.without_text():
        grey = view.render()[..., 1].astype(np.int16)  # green is most of the brightness
    return np.array([_is_writing(patch) for patch in view.cut(grey, objects.box[rows])])


def _is_writing(patch: np.ndarray) -> bool:
    """Writing is sharp strokes on an even ground."""
    if min(patch.shape) < 2:
        return False
    strokes = min((np.abs(np.diff(patch, axis=axis)) >= LEAST_STROKE_CONTRAST).mean() for axis in (0, 1))
    darkest, lightest = np.percentile(patch, (5, 95))
    paper = max((patch <= darkest + PAPER_TOLERANCE).mean(), (patch >= lightest - PAPER_TOLERANCE).mean())
    return bool(strokes >= LEAST_STROKE_SHARE and paper >= LEAST_PAPER_SHARE)


def _steps_from_the_top(shown: np.ndarray) -> np.ndarray:
    """For boxes in the order of drawing, how many others are piled on each."""
    steps = np.zeros(len(shown), int)
    if len(shown) == 1:
        return steps
    least = LEAST_STACKING * boxes.thickness(shown)
    batch = max(PAIRS_AT_ONCE // len(shown), 1)
    for start in reversed(range(0, len(shown), batch)):
        some, rest = np.s_[start : start + batch], np.s_[start:]
        meets = boxes.overlap(shown[some], shown[rest]) > np.minimum(least[some, None], least[rest])
        lies_under = np.triu(meets, k=1)
        for place in np.flatnonzero(lies_under.any(axis=1))[::-1]:
            steps[start + place] = steps[rest][lies_under[place]].max() + 1
    return np.minimum(steps, MOST_STEPS - 1)
