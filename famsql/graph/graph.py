"""`Graph`: a pedigree as NumPy arrays, in the form that the loops in kernels.py take."""

from typing import Any, Self

import numpy as np
from numpy.typing import NDArray

from famsql.graph import kernels

Numbers = NDArray[Any]
Flags = NDArray[np.bool_]

_MOST_PRUNINGS = 30


class Graph:
    """People have the indexes 0 to size - 1, and `numbers` holds the store's integer key for each.

    Links are the parallel arrays `child` and `parent`, sorted by child. A person's links start at `first[person]`.
    """

    def __init__(self, numbers: Numbers, child: Numbers, parent: Numbers) -> None:
        self.numbers = numbers
        self.size = len(numbers)
        self.child, self.parent = child, parent
        self.parent_counts: Numbers = np.bincount(child, minlength=self.size)
        self.first: Numbers = np.zeros(self.size + 1, np.int32)
        np.cumsum(self.parent_counts, out=self.first[1:])

    @classmethod
    def of(cls, numbers: Numbers, child: Numbers, parent: Numbers, selfed: Numbers | None = None) -> Self:
        """Build a graph from the store's numbers and links. A selfed link (one parent in both roles) goes in twice."""
        if not np.array_equal(numbers, np.arange(len(numbers))):
            indexes = np.empty(numbers.max() + 1, np.int32)
            indexes[numbers] = np.arange(len(numbers))
            child, parent = indexes[child], indexes[parent]
        links = child.astype(np.int64) << 32 | parent
        if selfed is not None and selfed.any():
            links = np.concatenate([links, links[selfed.astype(bool)]])
        links.sort(kind="stable")  # the stable sort is quickest on nearly sorted links, as a store's are
        return cls(numbers, (links >> 32).astype(np.int32), links.astype(np.int32))

    def places(self, numbers: Numbers) -> Numbers:
        """Return the indexes of the people with these numbers. The graph's own numbers must be sorted."""
        return np.searchsorted(self.numbers, numbers)

    def flags(self, numbers: Numbers) -> Flags:
        return np.isin(self.numbers, numbers)

    def among(self, people: Flags) -> Self:
        """Return the subgraph of the flagged people."""
        indexes, kept = np.cumsum(people, dtype=np.int32) - 1, people[self.child] & people[self.parent]
        return type(self)(self.numbers[people], indexes[self.child[kept]], indexes[self.parent[kept]])

    def pruned(self, wanted: Flags) -> Self:
        """Repeatedly drop founders who have one link and are not `wanted`. No others are related through them."""
        kept, child, parent = np.ones(self.size, np.bool_), self.child, self.parent
        for _ in range(_MOST_PRUNINGS):
            is_dropped = (np.bincount(parent, minlength=self.size) == 1) & ~wanted
            is_dropped[child] = False
            if not is_dropped.any():
                break
            kept &= ~is_dropped
            child, parent = child[kept[parent]], parent[kept[parent]]
        return self.among(kept)

    def with_ancestors(self, people: Flags) -> Flags:
        return self._reached(people, self.first, self.parent)

    def with_descendants(self, people: Flags) -> Flags:
        first = np.concatenate([[0], np.cumsum(np.bincount(self.parent, minlength=self.size))])
        return self._reached(people, first, self.child[np.argsort(self.parent)])

    def _reached(self, people: Flags, first: Numbers, targets: Numbers) -> Flags:
        reached = people.copy()
        kernels.for_size(kernels.reach, self.size)(first, targets, reached, np.empty(self.size, np.int64))
        return reached

    def generations(self, selfings: Numbers | int = 0) -> tuple[Numbers, NDArray[np.float64]]:
        """Return each person's depth (0 for a founder) and equivalent complete generations, with their `selfings`."""
        depth, order = np.zeros(self.size, np.int32), np.empty(self.size, np.int32)
        complete = np.zeros(self.size) + selfings
        children = np.bincount(self.parent, minlength=self.size).astype(np.int32)
        kernels.for_size(kernels.generations, self.size)(self.first, self.parent, children, order, depth, complete)
        return depth, complete

    def families(self) -> Numbers:
        """Return a label for each person's connected component."""
        leader = np.arange(self.size, dtype=np.int32)
        kernels.for_size(kernels.families, self.size)(self.child, self.parent, leader)
        return leader
