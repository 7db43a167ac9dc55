"""Text that is drawn more than once, for a shadow, an outline or a bold look.

PDFium drops a copy only if it follows at once, and then keeps the shadow and not the text on top of it.
"""

import numpy as np

SAME_SIZE = 0.01  # points; different texts hardly ever have ink boxes that are so alike
MOST_SHIFT = 0.3  # as a share of the box's width and of its height, and of its thickness
_SLOPE = 0.618  # of the line along which boxes are sorted; any that no layout follows will do
_SIZE_STEP = 0.0937  # points; likewise, so that no common size lies on the border between two steps


def find_copies(shown: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """For the boxes of text objects in the order of drawing, the places of the lower and the upper of each pair."""
    left, bottom, right, top = shown.T
    width, height = right - left, top - bottom
    # This order puts the copies of a text next to each other.
    order = np.lexsort((left + _SLOPE * bottom, np.floor(width / _SIZE_STEP), np.floor(height / _SIZE_STEP)))
    one, other = order[:-1], order[1:]
    edges = shown.T.take(order, axis=1)
    shift = np.abs(edges[:, 1:] - edges[:, :-1])  # (4, pairs)
    is_near = shift.max(axis=0) < MOST_SHIFT * np.minimum(width, height)[one]
    if not is_near.any():
        return one[:0], other[:0]
    is_alike = np.maximum(np.abs(width[one] - width[other]), np.abs(height[one] - height[other])) < SAME_SIZE
    is_copy = is_alike & is_near
    # A narrow letter that is drawn apart moves by more than its share, but by as much as its neighbours.
    for known in np.unique(shift.T[is_copy].round(2), axis=0) if is_copy.any() else ():
        is_copy |= is_alike & (np.abs(shift.T - known).max(axis=1) < SAME_SIZE)
    return np.minimum(one, other)[is_copy], np.maximum(one, other)[is_copy]
