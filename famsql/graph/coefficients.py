"""Wright's inbreeding and Malécot's kinship, exactly, without a matrix."""

import threading
import time
from concurrent.futures import ThreadPoolExecutor
from itertools import pairwise

import numpy as np
from numpy.typing import NDArray

from famsql.graph import kernels
from famsql.graph.graph import Graph, Numbers

Values = NDArray[np.float64]

# Short calls share the work between threads, and let Ctrl-C in.
_SWEEPS_A_CALL = 32
# How long a sweep takes depends on the pedigree's shape, so a small one starts in plain Python, and changes over
# once that has taken as long as importing Numba does.
COMPILE_FROM = 5_000
_PATIENCE_SECONDS = 0.4


class Coefficients:
    """For a graph in which nobody has more than two parents. `pairs` is how many will be asked for."""

    def __init__(self, graph: Graph, threads: int, pairs: int = 0) -> None:
        self._size = size = graph.size
        is_large = size > COMPILE_FROM or pairs > 4 * COMPILE_FROM
        self._compile_at = 0.0 if is_large else time.monotonic() + _PATIENCE_SECONDS
        self._threads = threads if size > COMPILE_FROM else 1
        self._scratch = threading.local()
        depth, _ = graph.generations()
        # Numbered by generation, the few who are ancestors at each depth lie close together in memory.
        order = np.lexsort((-np.bincount(graph.parent, minlength=size), depth))
        self._renumbered = np.argsort(order)
        self._parents = np.full((size + 1, 2), size, np.int32)
        slot = np.arange(len(graph.child)) - graph.first[graph.child]
        self._parents[self._renumbered[graph.child], slot] = self._renumbered[graph.parent]
        # With -1 for an unknown parent, one formula gives every person's Mendelian sampling variance.
        self._inbreeding = np.append(np.zeros(size), -1.0)
        self._variance = np.zeros(size + 1)
        self._offspring = np.bincount(self._parents.ravel(), minlength=size + 1)
        for start, end in pairwise([0, *np.cumsum(np.bincount(depth)).tolist()]):
            self._add_generation(start, end)

    def _add_generation(self, start: int, end: int) -> None:
        one, other = self._parents[start:end].T
        self._variance[start:end] = 0.5 - (self._inbreeding[one] + self._inbreeding[other]) / 4
        known = np.flatnonzero(other != self._size)
        one, other = one[known], other[known]
        # Sweeping from the more prolific parent serves all of that parent's mates at once.
        swap = self._offspring[other] > self._offspring[one]
        self._inbreeding[start + known] = self._kinships(np.where(swap, other, one), np.where(swap, one, other))

    @property
    def inbreeding(self) -> Values:
        return self._inbreeding[self._renumbered]

    def kinships(self, one: Numbers, other: Numbers) -> Values:
        fewer, more = sorted((one, other), key=lambda side: len(np.unique(side)))
        return self._kinships(self._renumbered[fewer], self._renumbered[more])

    def _kinships(self, left: NDArray[np.integer], right: NDArray[np.integer]) -> Values:
        if not len(left):
            return np.zeros(0)
        pairs, position = np.unique(left.astype(np.int64) * self._size + right, return_inverse=True)
        left, right = np.divmod(pairs, self._size)
        result = np.empty(len(pairs))

        def sweep(start: int, end: int) -> None:
            kernels.prepared(kernels.kinships, time.monotonic() > self._compile_at)(
                self._parents, self._variance, left[start:end], right[start:end], result[start:end], *self._workspace()
            )

        group_starts = np.flatnonzero(np.diff(left, prepend=-1))
        bounds = [*group_starts[::_SWEEPS_A_CALL].tolist(), len(pairs)]
        if self._threads == 1 or len(bounds) == 2:
            for start, end in pairwise(bounds):
                sweep(start, end)
        else:
            sweep(*bounds[:2])  # here, so that compiling happens where Ctrl-C can stop it
            pool = ThreadPoolExecutor(self._threads)
            try:
                list(pool.map(sweep, bounds[1:], bounds[2:]))
            finally:
                pool.shutdown(cancel_futures=True)
        return result[position]

    def _workspace(self) -> tuple[Values, NDArray[np.int32], NDArray[np.int32]]:
        if not hasattr(self._scratch, "arrays"):
            share = np.append(np.full(self._size, kernels.UNVISITED), 0.0)
            self._scratch.arrays = share, np.empty(self._size, np.int32), np.empty(self._size + 1, np.int32)
        arrays: tuple[Values, NDArray[np.int32], NDArray[np.int32]] = self._scratch.arrays
        return arrays
