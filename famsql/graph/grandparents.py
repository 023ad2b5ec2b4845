"""Everyone's grandparents by indexing arrays, where nobody has more than two parents."""

import numpy as np

from famsql.graph.cycles import Numbers

PEOPLE_OF_A_PIECE = 30_720


def pairs(couples: Numbers, start: int) -> tuple[Numbers, Numbers]:
    """The distinct grandchild and grandparent, for a piece of the people from `start` on."""
    elders = couples.take(couples[start : start + PEOPLE_OF_A_PIECE], axis=0).reshape(-1, 4)
    is_listed = elders >= 0
    for later in (2, 3):
        is_listed[:, later] &= (elders[:, later] != elders[:, 0]) & (elders[:, later] != elders[:, 1])
    places = np.flatnonzero(is_listed)
    return start + (places >> 2), elders.take(places)
