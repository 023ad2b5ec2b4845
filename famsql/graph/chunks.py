"""Split arrays of links into chunks that fit the processor's cache, on which NumPy is twice as quick."""

from collections.abc import Iterable

import numpy as np

from famsql.graph.graph import Flags, Numbers

_CHUNK = 1 << 18


def of_links(child: Numbers, parent: Numbers) -> list[tuple[Numbers, Numbers]]:
    """Return the links as a list of chunks, which has at least one."""
    starts = range(0, len(child) or 1, _CHUNK)
    return [(child[start : start + _CHUNK], parent[start : start + _CHUNK]) for start in starts]


def where(flags: Flags, child: Numbers, parent: Numbers) -> tuple[Numbers, Numbers]:
    indexes = np.flatnonzero(flags)
    return child.take(indexes), parent.take(indexes)


def marked(groups: Iterable[Numbers], size: int) -> Flags:
    """Return `size` flags, which are true at every number that is in one of the groups."""
    marks = np.zeros(size, np.bool_)
    for people in groups:
        marks[people.astype(np.intp)] = True
    return marks
