"""Split arrays of links into chunks that fit the processor's cache, on which NumPy is twice as quick."""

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
