"""The shape of a set of links: who descends from themselves, and whose lines converge."""

from collections import defaultdict, deque
from collections.abc import Iterable
from typing import Any

import numpy as np
from numpy.typing import NDArray

Numbers = NDArray[Any]

_CHUNK = 1 << 18
# Each round of trimming takes off two generations. Past this many, the lines are long enough for a linear search.
_MOST_ROUNDS = 25


def tangles(child: Numbers, parent: Numbers) -> tuple[Numbers, Numbers]:
    """The people who lie on cycles, and for each a label that all on the same cycles share.

    A link that starts or ends a line is on none, so trimming leaves nothing of a sound pedigree.
    """
    size = int(max(child.max(initial=0), parent.max(initial=0))) + 1
    left = _pieces(child, parent)
    for _ in range(_MOST_ROUNDS):
        before = sum(len(children) for children, _ in left)
        is_parent = _marked((parents for _, parents in left), size)
        left = [_where(is_parent.take(children), children, parents) for children, parents in left]
        is_child = _marked((children for children, _ in left), size)
        left = [_where(is_child.take(parents), children, parents) for children, parents in left]
        if before == sum(len(children) for children, _ in left):
            break
    child, parent = map(np.concatenate, zip(*left, strict=True))
    if not len(child):
        return child, child
    from scipy.sparse import csgraph, csr_array

    links = csr_array((np.ones(len(child)), (child, parent)), shape=(size, size))
    _, labels = csgraph.connected_components(links, connection="strong")
    people = np.flatnonzero(np.bincount(labels)[labels] > 1)
    return people, labels[people]


def _parts(length: int) -> list[slice]:
    """NumPy is twice as quick on pieces that stay in the processor's cache."""
    return [slice(start, start + _CHUNK) for start in range(0, length or 1, _CHUNK)]


def _pieces(child: Numbers, parent: Numbers) -> list[tuple[Numbers, Numbers]]:
    return [(child[part], parent[part]) for part in _parts(len(child))]


def _where(flags: NDArray[np.bool_], child: Numbers, parent: Numbers) -> tuple[Numbers, Numbers]:
    places = np.flatnonzero(flags)
    return child.take(places), parent.take(places)


def _marked(groups: Iterable[Numbers], size: int) -> NDArray[np.bool_]:
    marks = np.zeros(size, np.bool_)
    for people in groups:
        marks[people.astype(np.intp)] = True
    return marks


def shortest_round(links: Iterable[tuple[str, str]]) -> list[str]:
    """A path from the first person of a tangle, through parents, back to that person."""
    parents: dict[str, list[str]] = defaultdict(list)
    for child, parent in links:
        parents[child].append(parent)
    start = min(parents)
    child_of: dict[str, str] = {}
    queue = deque([start])
    while start not in child_of:
        child = queue.popleft()
        for parent in sorted(parents[child]):
            if parent not in child_of:
                child_of[parent] = child
                queue.append(parent)
    path = [start, child_of[start]]
    while path[-1] != start:
        path.append(child_of[path[-1]])
    return path[::-1]


def couples_of(child: Numbers, parent: Numbers) -> tuple[Numbers, Numbers]:
    """Two parents for each number, -1 where there are fewer, and the children who have more."""
    size = int(max(child.max(initial=0), parent.max(initial=0))) + 1
    couples = np.full((size + 1, 2), -1, np.int32)  # the last row is that of -1
    left = _pieces(child, parent)
    for place in couples.T:  # takes one of each child's links that are left
        for children, parents in left:
            place[children.astype(np.intp)] = parents
        left = [_where(place[children.astype(np.intp)] != parents, children, parents) for children, parents in left]
    return couples, np.concatenate([children for children, _ in left])


def converging(child: Numbers, parent: Numbers) -> Numbers:
    """Every child two of whose parents share a parent. Where someone has three or more, their family is included."""
    couples, crowded = couples_of(child, parent)
    size = len(couples)
    found = []
    for part in _parts(size):
        ours, theirs = couples.take(couples[part, 0], axis=0), couples.take(couples[part, 1], axis=0)
        shared = np.zeros(len(ours), np.bool_)
        for grandparent in ours.T:
            shared |= (grandparent >= 0) & ((grandparent == theirs[:, 0]) | (grandparent == theirs[:, 1]))
        found.append(np.flatnonzero(shared & (couples[part, 1] >= 0)) + part.start)
    if len(crowded):
        found += [crowded, child[_marked([crowded], size)[parent]]]
    return np.unique(np.concatenate(found))
