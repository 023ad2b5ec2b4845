"""Compute Wright's inbreeding and Malécot's kinship exactly, without a matrix. People are given by their ranks."""

import threading
from concurrent.futures import ThreadPoolExecutor
from itertools import pairwise

import numpy as np
from numpy.typing import NDArray

from famsql.genetics.algorithms import sweeps
from famsql.genetics.algorithms.ranked_pedigree import RankedPedigree, Values
from famsql.graph import kernels
from famsql.graph.graph import Numbers

# Short calls share the work between threads, and let Ctrl-C in.
_SWEEPS_A_CALL = 32
COMPILE_FROM = 5_000  # lower than for other kernels, since each person may need a sweep over their ancestors


class Coefficients:
    """Everyone's inbreeding, and kinships on request. `pairs`, the number expected, helps decide whether to compile."""

    def __init__(self, ranked: RankedPedigree, threads: int, pairs: int = 0) -> None:
        self.ranked = ranked
        self._size = size = ranked.size
        self._is_large = size > COMPILE_FROM or pairs > 4 * COMPILE_FROM
        self._threads = threads if size > COMPILE_FROM else 1
        self._scratch = threading.local()
        # With -1 for an unknown parent, one formula gives every person's Mendelian sampling variance.
        self.inbreeding: Values = np.append(np.zeros(size), -1.0)
        self.variance: Values = np.zeros(size + 1)
        self._offspring = np.bincount(ranked.parents.ravel(), minlength=size + 1)
        for start, end in ranked.generations:
            self._add_generation(start, end)

    def _add_generation(self, start: int, end: int) -> None:
        """Compute the variance and inbreeding of one generation: the kinship of the two parents, plus any selfing."""
        one, other = self.ranked.parents[start:end].T
        self.variance[start:end] = 0.5 - (self.inbreeding[one] + self.inbreeding[other]) / 4
        known = np.flatnonzero(other != self._size)
        one, other = one[known], other[known]
        # Sweeping from the more prolific parent serves all of that parent's mates at once.
        swap = self._offspring[other] > self._offspring[one]
        self.inbreeding[start + known] = self._kinships(np.where(swap, other, one), np.where(swap, one, other))
        by_selfing = (1 - self.inbreeding[start:end]) * self.ranked.heterozygosity_lost[start:end]
        self.inbreeding[start:end] += by_selfing
        self.variance[start:end] += by_selfing

    def mean_kinships(self, members: Numbers) -> Values:
        """Return each member's mean kinship with all the members, themselves included."""
        return self.ranked.passed_down(self.ranked.passed_up(members) * self.variance)[members] / (2 * len(members))

    def kinships(self, one: Numbers, other: Numbers) -> Values:
        """Return the kinship of each pair. The sweeps start from the side that has fewer distinct people."""
        return self._kinships(*sorted((one, other), key=lambda side: len(np.unique(side))))

    def _kinships(self, left: NDArray[np.integer], right: NDArray[np.integer]) -> Values:
        if not len(left):
            return np.zeros(0)
        pairs, position = np.unique(left.astype(np.int64) * self._size + right, return_inverse=True)
        left, right = np.divmod(pairs, self._size)
        parents, result = self.ranked.parents, np.empty(len(pairs))

        def sweep(start: int, end: int) -> None:
            kernels.prepared(sweeps.kinships, self._is_large)(
                parents, self.variance, left[start:end], right[start:end], result[start:end], *self._scratch_arrays()
            )

        group_starts = np.flatnonzero(np.diff(left, prepend=-1))
        bounds = [*group_starts[::_SWEEPS_A_CALL].tolist(), len(pairs)]
        if self._threads == 1 or len(bounds) == 2:
            for start, end in pairwise(bounds):
                sweep(start, end)
        else:
            sweep(*bounds[:2])  # in this thread, so that compiling happens where Ctrl-C can stop it
            pool = ThreadPoolExecutor(self._threads)
            try:
                list(pool.map(sweep, bounds[1:], bounds[2:]))
            finally:
                pool.shutdown(cancel_futures=True)
        return result[position]

    def _scratch_arrays(self) -> tuple[Values, NDArray[np.int32], NDArray[np.int32]]:
        if not hasattr(self._scratch, "arrays"):
            share = np.append(np.full(self._size, sweeps.UNVISITED), 0.0)
            self._scratch.arrays = share, np.empty(self._size, np.int32), np.empty(self._size + 1, np.int32)
        arrays: tuple[Values, NDArray[np.int32], NDArray[np.int32]] = self._scratch.arrays
        return arrays
