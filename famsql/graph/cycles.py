"""The shape of a set of links: who descends from themselves, and whose lines converge."""

from collections import defaultdict, deque
from collections.abc import Iterable
from typing import Any

import numpy as np
from numpy.typing import NDArray

Numbers = NDArray[Any]

_CHUNK = 1 << 16
# Each round of trimming takes off two generations. Past this many, the lines are long enough for a linear search.
_MOST_ROUNDS = 25


def tangles(child: Numbers, parent: Numbers) -> tuple[Numbers, Numbers]:
    """The people who lie on cycles, and for each a label that all on the same cycles share.

    A link that starts or ends a line is on none, so trimming leaves nothing of a sound pedigree.
    """
    size = int(max(child.max(initial=0), parent.max(initial=0))) + 1
    for _ in range(_MOST_ROUNDS):
        inner = _marked(parent, size).take(child)
        child, parent = child.compress(inner), parent.compress(inner)
        inner = _marked(child, size).take(parent)
        child, parent = child.compress(inner), parent.compress(inner)
        if inner.all():
            break
    if not len(child):
        return child, child
    from scipy.sparse import csgraph, csr_array

    links = csr_array((np.ones(len(child)), (child, parent)), shape=(size, size))
    _, labels = csgraph.connected_components(links, connection="strong")
    people = np.flatnonzero(np.bincount(labels)[labels] > 1)
    return people, labels[people]


def _marked(people: Numbers, size: int) -> NDArray[np.bool_]:
    marks = np.zeros(size, np.bool_)
    for start in range(0, len(people), _CHUNK):  # whole, the indexes would be converted outside the processor's cache
        marks[people[start : start + _CHUNK].astype(np.intp)] = True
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


def converging(child: Numbers, parent: Numbers) -> Numbers:
    """Every child two of whose parents share a parent. Where someone has three or more, their family is included."""
    size = int(max(child.max(initial=0), parent.max(initial=0))) + 1
    if np.any(child[1:] < child[:-1]):
        order = np.argsort(child, kind="stable")
        child, parent = child[order], parent[order]
    is_second = child[1:] == child[:-1]
    couples = np.full((size, 2), -1, np.int32)
    couples[child, 0] = parent  # one of them, and in the end both
    with_two, one, other = child[1:][is_second], parent[:-1][is_second], parent[1:][is_second]
    couples[with_two, 0], couples[with_two, 1] = one, other
    crowded = np.zeros(size, np.bool_)
    crowded[child[2:][is_second[1:] & is_second[:-1]]] = True
    ours, theirs = couples.take(one, axis=0), couples.take(other, axis=0)
    shared = crowded[with_two] | crowded[one] | crowded[other] if crowded.any() else np.zeros(len(one), np.bool_)
    for grandparent in ours.T:
        shared |= (grandparent >= 0) & ((grandparent == theirs[:, 0]) | (grandparent == theirs[:, 1]))
    return np.unique(with_two[shared])
