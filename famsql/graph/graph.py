"""A pedigree as arrays of numbers, which is how the kernels take it."""

from typing import Any, Self

import numpy as np
from numpy.typing import NDArray

from famsql.graph import kernels

Numbers = NDArray[Any]
Flags = NDArray[np.bool_]

_MOST_PRUNINGS = 30


class Graph:
    """People are 0 to size - 1, and `numbers` has the store's number for each. Links are sorted by child."""

    def __init__(self, numbers: NDArray[Any], child: Numbers, parent: Numbers) -> None:
        self.numbers = numbers
        self.size = len(numbers)
        self.child, self.parent = child, parent
        self.parent_counts: Numbers = np.bincount(child, minlength=self.size)
        self.first: Numbers = np.zeros(self.size + 1, np.int32)
        np.cumsum(self.parent_counts, out=self.first[1:])

    @classmethod
    def of(
        cls, numbers: NDArray[Any], child: NDArray[Any], parent: NDArray[Any], selfed: NDArray[Any] | None = None
    ) -> Self:
        """From the store's numbers, and its links between them. A selfed link goes in twice."""
        if not np.array_equal(numbers, np.arange(len(numbers))):
            places = np.empty(numbers.max() + 1, np.int32)
            places[numbers] = np.arange(len(numbers))
            child, parent = places[child], places[parent]
        links = child.astype(np.int64) << 32 | parent
        if selfed is not None and selfed.any():
            links = np.concatenate([links, links[selfed.astype(bool)]])
        links.sort(kind="stable")  # which is quickest where they are nearly sorted, as a store's are
        return cls(numbers, (links >> 32).astype(np.int32), links.astype(np.int32))

    def places(self, numbers: NDArray[Any]) -> Numbers:
        """Only for a graph whose numbers are sorted."""
        return np.searchsorted(self.numbers, numbers)

    def flags(self, numbers: NDArray[Any]) -> Flags:
        return np.isin(self.numbers, numbers)

    def among(self, people: Flags) -> Self:
        """Only these people, and the links between them."""
        places, kept = np.cumsum(people, dtype=np.int32) - 1, people[self.child] & people[self.parent]
        return type(self)(self.numbers[people], places[self.child[kept]], places[self.parent[kept]])

    def pruned(self, wanted: Flags) -> Self:
        """Without the founders who have one link. Nobody is related through them, so they may as well be unknown."""
        kept, child, parent = np.ones(self.size, np.bool_), self.child, self.parent
        for _ in range(_MOST_PRUNINGS):
            is_loose = (np.bincount(parent, minlength=self.size) == 1) & ~wanted
            is_loose[child] = False
            if not is_loose.any():
                break
            kept &= ~is_loose
            child, parent = child[kept[parent]], parent[kept[parent]]
        return self.among(kept)

    def with_ancestors(self, people: Flags) -> Flags:
        return self._reached(people, self.first, self.parent)

    def with_descendants(self, people: Flags) -> Flags:
        first = np.concatenate([[0], np.cumsum(np.bincount(self.parent, minlength=self.size))])
        return self._reached(people, first, self.child[np.argsort(self.parent)])

    def _reached(self, people: Flags, first: Numbers, onward: Numbers) -> Flags:
        reached = people.copy()
        kernels.for_size(kernels.reach, self.size)(first, onward, reached, np.empty(self.size, np.int64))
        return reached

    def generations(self) -> tuple[Numbers, NDArray[np.float64]]:
        """Each person's depth, with founders at 0, and their equivalent complete generations."""
        depth, order, complete = np.zeros(self.size, np.int32), np.empty(self.size, np.int32), np.zeros(self.size)
        children = np.bincount(self.parent, minlength=self.size).astype(np.int32)
        kernels.for_size(kernels.generations, self.size)(self.first, self.parent, children, order, depth, complete)
        return depth, complete

    def families(self) -> Numbers:
        """For each person, a number that all whom links join to them share."""
        leader = np.arange(self.size, dtype=np.int32)
        kernels.for_size(kernels.families, self.size)(self.child, self.parent, leader)
        return leader
