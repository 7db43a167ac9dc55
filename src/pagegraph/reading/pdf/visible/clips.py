"""How far clip paths let objects show. PDFium makes a form's BBox a clip path of its contents."""

import ctypes
from itertools import repeat
from typing import NamedTuple

import numpy as np
import pypdfium2.raw as raw

from pagegraph.reading.pdf import boxes, calls
from pagegraph.reading.pdf.calls import INT, POINTER
from pagegraph.reading.pdf.page_objects import NO_FORM, RECTANGLE_POINTS, PageObjects, read_points

FAR = 1e9  # points
UNCLIPPED = (-FAR, -FAR, FAR, FAR)

_clip_of = calls.bind(raw.FPDFPageObj_GetClipPath, ctypes.c_size_t, POINTER)
_count_paths = calls.bind(raw.FPDFClipPath_CountPaths, INT, POINTER)
_count_points = calls.bind(raw.FPDFClipPath_CountPathSegments, INT, POINTER, INT)
_point = calls.bind(raw.FPDFClipPath_GetPathSegment, ctypes.c_size_t, POINTER, INT, INT)


class Clips(NamedTuple):
    windows: np.ndarray  # (objects, 4): the box that each is clipped to
    shaped: np.ndarray  # (objects,): its clip has a shape that does not fill that box


def read_clips(objects: PageObjects, rows: np.ndarray) -> Clips | None:
    """None if none of the objects is clipped."""
    forms = objects.forms
    asked = np.concatenate((forms, rows))
    clips = list(calls.ask_each(_clip_of, objects.pointers[asked].tolist()))
    path_counts = list(calls.ask_each(_count_paths, calls.pointers_to(clips)))
    # Most objects have no path here, since PDFium discards a lone rectangle that cuts nothing off.
    if max(path_counts, default=0) <= 0:
        return None
    places = [place for place, count in enumerate(path_counts) if count > 0]
    # Objects that share a clip share the address of its last path.
    last_paths = [_point(clips[place], path_counts[place] - 1, 0) for place in places]
    _, firsts, shared = np.unique(last_paths, return_index=True, return_inverse=True)
    distinct = [places[first] for first in firsts.tolist()]
    found = _measure([(clips[place], path_counts[place]) for place in distinct], objects.from_form(asked[distinct]))

    windows, shaped = _unclipped(len(objects.kind) + 1)  # the last row is that of NO_FORM
    clipped = asked[places]
    windows[clipped], shaped[clipped] = found.windows[shared], found.shaped[shared]
    if not len(forms):
        return Clips(windows[rows], shaped[rows])
    for row in forms[objects.form[forms] != NO_FORM].tolist():  # outer forms come first
        windows[row] = boxes.intersect(windows[row], windows[objects.form[row]])
        shaped[row] |= shaped[objects.form[row]]
    holders = objects.form[rows]
    return Clips(boxes.intersect(windows[rows], windows[holders]), shaped[rows] | shaped[holders])


def _unclipped(count: int) -> Clips:
    return Clips(np.full((count, 4), UNCLIPPED), np.zeros(count, bool))


def _measure(clips: list[tuple[int, int]], to_page: np.ndarray) -> Clips:
    """Each clip comes with the number of its paths, and has its matrix in `to_page`."""
    pieces: list[int] = []
    point_counts, owners = [], []  # of each path
    for owner, (clip, paths) in enumerate(clips):
        for path, count in enumerate(calls.call_each(_count_points, clip, range(paths))):
            if count > 0:
                pieces += map(_point, repeat(clip), repeat(path), range(count))
                point_counts.append(count)
                owners.append(owner)
    found = _unclipped(len(clips))
    if not pieces:
        return found
    counts, clip_of_path = np.array(point_counts), np.array(owners)
    ends = counts.cumsum()
    starts = ends - counts
    points = boxes.transform_each(read_points(calls.pointers_to(pieces)), to_page[clip_of_path.repeat(counts)])
    around = boxes.around_runs(points, starts)
    np.maximum.at(found.windows[:, :2], clip_of_path, around[:, :2])
    np.minimum.at(found.windows[:, 2:], clip_of_path, around[:, 2:])

    previous = np.arange(-1, len(points) - 1)
    previous[starts] = ends - 1
    moves_across, moves_up = (points != points[previous]).T
    has_slanted_side = np.logical_or.reduceat(moves_across & moves_up, starts)
    found.shaped[clip_of_path[has_slanted_side | (counts > RECTANGLE_POINTS)]] = True
    return found
