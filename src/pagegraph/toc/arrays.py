"""Small array idioms that the outline's features share."""

from collections.abc import Hashable, Iterable

import numpy as np


def numbered(keys: Iterable[Hashable]) -> np.ndarray:
    """The same small integer for equal keys, in order of first sight."""
    seen: dict[Hashable, int] = {}
    return np.array([seen.setdefault(key, len(seen)) for key in keys], int)


def grouped(*columns: np.ndarray) -> np.ndarray:
    """The same small integer for rows that are equal in all these arrays of small, natural numbers."""
    key = np.zeros(len(columns[0]), np.int64)
    for column in columns:
        key = key * (int(column.max(initial=0)) + 1) + column.astype(np.int64)
    return np.unique(key, return_inverse=True)[1]


def group_size(group: np.ndarray) -> np.ndarray:
    return np.bincount(group)[group]


def group_sum(group: np.ndarray, values: np.ndarray) -> np.ndarray:
    return np.bincount(group, values)[group]


def group_mean(group: np.ndarray, values: np.ndarray) -> np.ndarray:
    return group_sum(group, values) / group_size(group)


def others_mean(group: np.ndarray, values: np.ndarray) -> np.ndarray:
    """The mean over the other members of each one's group; NaN where there is none."""
    others = group_size(group) - 1
    return np.where(others > 0, (group_sum(group, values) - values) / np.maximum(others, 1), np.nan)


def group_max(group: np.ndarray, values: np.ndarray) -> np.ndarray:
    highest = np.full(group.max(initial=0) + 1, -np.inf)
    np.maximum.at(highest, group, values.astype(float))
    return highest[group]


def group_min(group: np.ndarray, values: np.ndarray) -> np.ndarray:
    return -group_max(group, -values.astype(float))


def group_neighbours(group: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """The position of the previous and of the next member of each one's group, or -1."""
    order = np.argsort(group, kind="stable")
    same = group[order[1:]] == group[order[:-1]]
    previous, following = np.full(len(group), -1), np.full(len(group), -1)
    previous[order[1:][same]], following[order[:-1][same]] = order[:-1][same], order[1:][same]
    return previous, following


def at(values: np.ndarray, positions: np.ndarray) -> np.ndarray:
    """`values[positions]`, with NaN for the position -1."""
    return np.where(positions >= 0, values[positions], np.nan)


def table(features: dict[str, np.ndarray]) -> np.ndarray:
    """One row an item, one column a feature."""
    return np.ascontiguousarray(np.array(list(features.values()), np.float32).T)
