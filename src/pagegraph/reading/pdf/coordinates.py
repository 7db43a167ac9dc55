"""From PDF user space, where y grows upwards, to the upright page, whose origin is its top left corner."""

from functools import lru_cache
from typing import NamedTuple

import numpy as np
import pypdfium2 as pdfium

from pagegraph.geometry import Affine


class UprightFrame(NamedTuple):
    """The page under the rotation of `turn` quarters. Sizes are in points."""

    turn: int
    width: float
    height: float
    from_user_space: Affine


def upright_frame(page: pdfium.PdfPage, turn: int) -> UprightFrame:
    left, bottom, right, top = page.get_bbox()
    width, height = right - left, top - bottom
    if turn % 2:
        width, height = height, width
    by_turn: tuple[Affine, ...] = (
        (1, 0, -left, 0, -1, top),
        (0, 1, -bottom, 1, 0, -left),
        (-1, 0, right, 0, 1, -bottom),
        (0, -1, top, -1, 0, right),
    )
    return UprightFrame(turn=turn, width=width, height=height, from_user_space=by_turn[turn])


def transform_points(points: np.ndarray, affine: Affine) -> np.ndarray:
    """(points, 2) to (points, 2)."""
    matrix, shift = _as_arrays(affine)
    return (matrix @ points.T + shift).T


def transform_boxes(corners: np.ndarray, affine: Affine) -> np.ndarray:
    """Any two opposite corners of each box, (boxes, 4), to rows of left, top, right, bottom."""
    matrix, shift = _as_arrays(affine)
    one, opposite = matrix @ corners.T.reshape(2, 2, -1) + shift  # each is (2, boxes)
    return np.concatenate((np.minimum(one, opposite), np.maximum(one, opposite))).T


@lru_cache(maxsize=16)
def _as_arrays(affine: Affine) -> tuple[np.ndarray, np.ndarray]:
    """For points that stand in columns, along which numpy works far more quickly than along rows of two."""
    rows = np.array(affine, float).reshape(2, 3)
    return rows[:, :2].copy(), rows[:, 2:].copy()
