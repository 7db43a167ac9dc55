"""The shape of an outline."""

from collections.abc import Iterable


def levels(depths: Iterable[int]) -> list[int]:
    """The number of ancestors of each title. Unlike a depth, it never rises by more than one."""
    ancestors: list[int] = []
    found = []
    for depth in depths:
        while ancestors and ancestors[-1] >= depth:
            ancestors.pop()
        found.append(len(ancestors))
        ancestors.append(depth)
    return found
