"""Arithmetic on arrays of boxes, each (boxes, 4): left, bottom, right, top in PDF user space."""

import numpy as np


def finite(numbers: np.ndarray) -> np.ndarray:
    """With zero for each NaN, and the largest number for infinity. Looking is far quicker than replacing."""
    return numbers if np.isfinite(numbers).all() else np.nan_to_num(numbers)


def sides(boxes: np.ndarray) -> np.ndarray:
    """(boxes, 2): width and height."""
    return boxes[:, 2:] - boxes[:, :2]


def thickness(boxes: np.ndarray) -> np.ndarray:
    """The shorter side. For a line of text, level or sideways, that is the height of its letters."""
    return np.minimum(boxes[:, 2] - boxes[:, 0], boxes[:, 3] - boxes[:, 1])


def around(points: np.ndarray) -> np.ndarray:
    """The box around each group of points: (..., points, 2) to (..., 4)."""
    return np.concatenate((points.min(axis=-2), points.max(axis=-2)), axis=-1)


def around_runs(points: np.ndarray, starts: np.ndarray) -> np.ndarray:
    """The box around each run of the (points, 2). A run lasts from its start to the next."""
    return np.concatenate((np.minimum.reduceat(points, starts), np.maximum.reduceat(points, starts)), axis=1)


def intersect(boxes: np.ndarray, others: np.ndarray) -> np.ndarray:
    """Row by row. Boxes that are apart give one with a negative side."""
    lower = np.maximum(boxes[..., :2], others[..., :2])
    upper = np.minimum(boxes[..., 2:], others[..., 2:])
    return np.concatenate((lower, upper), axis=-1)


def overlap(boxes: np.ndarray, others: np.ndarray) -> np.ndarray:
    """(boxes, others): the shorter side of each pair's intersection, which is negative if they are apart."""
    left, bottom, right, top = boxes.T[:, :, None]
    width = np.minimum(right, others[:, 2]) - np.maximum(left, others[:, 0])
    height = np.minimum(top, others[:, 3]) - np.maximum(bottom, others[:, 1])
    return np.minimum(width, height)


def overhang(boxes: np.ndarray, others: np.ndarray) -> np.ndarray:
    """Row by row: how far the box reaches out of the other."""
    beyond = boxes - others
    return np.maximum(-np.minimum(beyond[..., 0], beyond[..., 1]), np.maximum(beyond[..., 2], beyond[..., 3]))


def transform_each(points: np.ndarray, matrices: np.ndarray) -> np.ndarray:
    """Each of the (points, 2) under its (3, 3) matrix, which multiplies a row (x, y, 1) as in the PDF standard."""
    return points[:, :1] * matrices[:, 0, :2] + points[:, 1:] * matrices[:, 1, :2] + matrices[:, 2, :2]


def transform(boxes: np.ndarray, matrices: np.ndarray) -> np.ndarray:
    """The box around each box under its matrix."""
    corners = boxes[:, [0, 1, 0, 3, 2, 1, 2, 3]].reshape(-1, 4, 2) @ matrices[:, :2, :2]
    return around_runs(corners.reshape(-1, 2), np.arange(0, 4 * len(boxes), 4)) + matrices[:, 2, [0, 1, 0, 1]]
