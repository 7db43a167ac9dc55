"""A page's paths, sorted by what they mean to a table: rules, filled boxes, and the curves of drawings."""

from __future__ import annotations

from itertools import chain

import numpy as np
import pypdfium2.raw as raw

from pagegraph.geometry import Affine, Box, as_boxes
from pagegraph.reading.pdf import boxes, calls
from pagegraph.reading.pdf.coordinates import transform_boxes
from pagegraph.reading.pdf.page_objects import RECTANGLE_POINTS, PageObjects, packed_colors, pieces_of, read_points
from pagegraph.typography import Shapes

MOST_PATHS = 20_000  # past this a page is a drawing, whose strokes are no rules
MOST_POINTS = 1500  # in one path; a longer one is a drawing

# In points:
THICKEST_RULE = 4.0  # PDFium's box around a stroke is twice as thick as the stroke
SHORTEST_RULE = 1.5  # what is shorter is a dot, or the corner where two borders meet
SMALLEST_FRAME = 12.0  # a smaller path is a bullet, a tick box or a letter
MOST_SLANT = 0.3  # between the ends of a level or an upright side

LEAST_STRAIGHT_SHARE = 0.8  # of a frame's outline; the rest may be rounded corners
PALEST_FILL = 252  # of 255, in each of red, green and blue; a paler box does not show on paper


def read_shapes(objects: PageObjects, to_upright: Affine) -> Shapes:
    paths = objects.rows_of(raw.FPDF_PAGEOBJ_PATH)
    if not 0 < len(paths) <= MOST_PATHS:
        return Shapes()
    longer = np.maximum(*boxes.sides(objects.box[paths]).T)
    is_thin = objects.thickness[paths] <= THICKEST_RULE
    rules = [objects.box[paths[is_thin & (longer >= SHORTEST_RULE)]]]
    broad = paths[~is_thin & (longer >= SMALLEST_FRAME)]
    if not len(broad):
        return Shapes(rules=_upright(rules[0], to_upright))

    fill_mode, stroke = objects.fill(calls.path_mode, broad, columns=2, dtype=np.int32).T
    colors = objects.colors(broad)
    is_stroked = stroke != 0
    is_tinted = (fill_mode != raw.FPDF_FILLMODE_NONE) & (colors[:, 3] > 0) & (colors[:, :3].min(axis=1) <= PALEST_FILL)
    point_counts = objects.ask(calls.path_length, broad)

    # Most broad paths are plain boxes, whose points need not be read.
    is_box = (point_counts >= RECTANGLE_POINTS - 1) & (point_counts <= RECTANGLE_POINTS) & ~is_stroked
    fills, tints = [objects.box[broad[is_box & is_tinted]]], [colors[is_box & is_tinted]]
    is_curve = (is_stroked | is_tinted) & ~is_box
    traced = np.flatnonzero(is_curve & (point_counts > 1) & (point_counts <= MOST_POINTS))
    if len(traced):
        outlines = _Outlines(objects, broad[traced], point_counts[traced])
        is_curve[traced] = ~outlines.is_straight
        rules.append(outlines.sides(of=is_stroked[traced]))
        parts, owners = outlines.parts(of=is_tinted[traced])
        is_rule = boxes.thickness(parts) <= THICKEST_RULE
        rules.append(parts[is_rule])
        fills.append(parts[~is_rule])
        tints.append(colors[traced[owners[~is_rule]]])

    packed_tints = packed_colors(np.concatenate(tints))
    return Shapes(
        rules=_upright(np.concatenate(rules), to_upright),
        fills=list(zip(_upright(np.concatenate(fills), to_upright), packed_tints, strict=True)),
        curves=_upright(objects.box[broad[is_curve]], to_upright),
    )


class _Outlines:
    """The points of some paths, one path after another. One path may hold all the rules of a table."""

    def __init__(self, objects: PageObjects, rows: np.ndarray, point_counts: np.ndarray) -> None:
        pieces = list(chain.from_iterable(map(pieces_of, objects.handles[rows].tolist(), point_counts.tolist())))
        self.path = np.arange(len(rows)).repeat(point_counts)  # (points,): positions in `rows`
        kinds = np.fromiter(calls.ask_each(calls.piece_kind, pieces), int, len(pieces))
        self.opens_part = kinds == raw.FPDF_SEGMENT_MOVETO
        self.opens_part[point_counts.cumsum() - point_counts] = True

        self.points = boxes.transform_each(boxes.finite(read_points(pieces)), objects.matrices(rows)[self.path])
        # Each point ends a side that starts at the point before it.
        before = np.concatenate((self.points[:1], self.points[:-1]))
        self.side_boxes = np.concatenate((np.minimum(before, self.points), np.maximum(before, self.points)), axis=1)
        lengths = np.maximum(*boxes.sides(self.side_boxes).T) * ~self.opens_part
        self.is_side = (kinds == raw.FPDF_SEGMENT_LINETO) & (boxes.thickness(self.side_boxes) <= MOST_SLANT)
        self.is_side &= lengths > 0
        straight_length = np.bincount(self.path, lengths * self.is_side)
        self.is_straight = straight_length >= LEAST_STRAIGHT_SHARE * np.bincount(self.path, lengths)

    def sides(self, of: np.ndarray) -> np.ndarray:
        """(sides, 4): the level and upright sides of the chosen paths, if those are straight."""
        return self.side_boxes[self.is_side & (of & self.is_straight)[self.path]]

    def parts(self, of: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        """The box around each part of the chosen paths, if those are straight, and the path that it belongs to."""
        starts = np.flatnonzero(self.opens_part)
        chosen = (of & self.is_straight)[self.path[starts]]
        return boxes.around_runs(self.points, starts)[chosen], self.path[starts][chosen]


def _upright(corners: np.ndarray, to_upright: Affine) -> list[Box]:
    return as_boxes(transform_boxes(corners, to_upright).round(1).tolist()) if len(corners) else []
