"""A pedigree as arrays of numbers, which is how the kernels take it."""

from collections.abc import Iterable
from typing import Any

import numpy as np
from numpy.typing import NDArray

from famsql.graph import kernels
from famsql.sql.catalog import query
from famsql.store.session import Pedigree

Numbers = NDArray[np.int64]

# Below this many people, plain Python finishes before Numba has been imported.
COMPILE_FROM = 1_000


class Graph:
    """People are 0 to size - 1. Links are sorted by child, and a selfed link is there twice."""

    def __init__(self, size: int, child: NDArray[Any], parent: NDArray[Any], selfed: NDArray[Any]) -> None:
        self.size = size
        links = np.sort(np.repeat(child.astype(np.int64) * size + parent, selfed.astype(np.int64) + 1))
        self.child: Numbers = links // size
        self.parent: Numbers = links % size
        self.parent_counts: Numbers = np.bincount(self.child, minlength=size)
        self.first: Numbers = np.concatenate([[0], np.cumsum(self.parent_counts)])

    def generations(self) -> tuple[Numbers, NDArray[np.float64]]:
        """Each person's depth, with founders at 0, and their equivalent complete generations."""
        depth, complete = np.zeros(self.size, np.int64), np.zeros(self.size)
        children, order = np.bincount(self.parent, minlength=self.size), np.empty(self.size, np.int64)
        kernels.prepared(kernels.generations, self.size > 50 * COMPILE_FROM)(
            self.first, self.parent, children, order, depth, complete
        )
        return depth, complete

    def count_families(self) -> int:
        leader = np.arange(self.size)
        kernels.prepared(kernels.families, self.size > 50 * COMPILE_FROM)(self.child, self.parent, leader)
        return int(np.count_nonzero(leader == np.arange(self.size)))


def everyone(pedigree: Pedigree, *, birth_only: bool) -> Graph:
    """Leaves the ids of the numbers in the temporary table famsql_numbered."""
    engine = pedigree.engine
    engine.keep("famsql_numbered", query("questions/numbered_people"))
    links = engine.arrays(query("questions/numbered_links", birth_only=birth_only))
    return Graph(engine.count("famsql_numbered"), *links)


def identify(pedigree: Pedigree, numbers: Iterable[int]) -> dict[int, tuple[str, str | None]]:
    """The ids and names of some of `everyone`."""
    pedigree.engine.insert("famsql_marked", {"number": "BIGINT"}, zip(map(int, numbers)))
    return {number: (person, name) for number, person, name in pedigree.ask("numbered_marked")}
