"""Everyone's grandparents by indexing arrays, and whose two lines lead to the same one."""

import numpy as np

from famsql.graph import chunks
from famsql.graph.chunks import Numbers

PEOPLE_OF_A_PIECE = 30_720


def couples_of(child: Numbers, parent: Numbers) -> tuple[Numbers, Numbers]:
    """Two parents for each number, -1 where there are fewer, and the children who have more."""
    size = int(max(child.max(initial=0), parent.max(initial=0))) + 1
    couples = np.full((size + 1, 2), -1, np.int32)  # the last row is that of -1
    left = chunks.of_links(child, parent)
    for place in couples.T:  # takes one of each child's links that are left
        for children, parents in left:
            place[children.astype(np.intp)] = parents
        left = [
            chunks.where(place[children.astype(np.intp)] != parents, children, parents) for children, parents in left
        ]
    return couples, np.concatenate([children for children, _ in left])


def converging(child: Numbers, parent: Numbers) -> Numbers:
    """Every child two of whose parents share a parent. Where someone has three or more, their family is included."""
    couples, crowded = couples_of(child, parent)
    size = len(couples)
    found = []
    for part in chunks.slices(size):
        ours, theirs = couples.take(couples[part, 0], axis=0), couples.take(couples[part, 1], axis=0)
        shared = np.zeros(len(ours), np.bool_)
        for grandparent in ours.T:
            shared |= (grandparent >= 0) & ((grandparent == theirs[:, 0]) | (grandparent == theirs[:, 1]))
        found.append(np.flatnonzero(shared & (couples[part, 1] >= 0)) + part.start)
    if len(crowded):
        found += [crowded, child[chunks.marked([crowded], size)[parent]]]
    return np.unique(np.concatenate(found))


def pairs(couples: Numbers, start: int) -> tuple[Numbers, Numbers]:
    """The distinct grandchild and grandparent, for a piece of the people from `start` on. Nobody is crowded."""
    elders = couples.take(couples[start : start + PEOPLE_OF_A_PIECE], axis=0).reshape(-1, 4)
    is_listed = elders >= 0
    for later in (2, 3):
        is_listed[:, later] &= (elders[:, later] != elders[:, 0]) & (elders[:, later] != elders[:, 1])
    places = np.flatnonzero(is_listed)
    return start + (places >> 2), elders.take(places)
