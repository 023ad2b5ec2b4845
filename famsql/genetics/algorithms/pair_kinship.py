"""Compute the kinship of everyone on one list with everyone on another, in batches called pieces.

A sweep computes one left person's kinship with their whole family. A rank is an index in which parents come first.
"""

from collections.abc import Callable, Generator, Iterator
from concurrent.futures import ThreadPoolExecutor
from itertools import islice

import numpy as np

from famsql.genetics.algorithms import sweeps
from famsql.genetics.algorithms.coefficients import Coefficients
from famsql.genetics.algorithms.ranked_pedigree import Values
from famsql.graph import kernels
from famsql.graph.graph import Numbers
from famsql.threads import result_of

Piece = tuple[Numbers, Numbers, Values]  # positions on the two lists, in order, and the kinship
PIECE_PAIRS = 250_000
_PIECE_STEPS = 50_000_000  # keeps each call of the kernel short, so that Ctrl-C works
_UNCOMPILED_STEPS = 200_000
_FEW = 16  # if the right list is this many times shorter than the left, the sweeps start from the right


class Pairs:
    """Both lists hold ranks. Without `right`, `left` is paired with itself. Kinships below `least` are dropped."""

    def __init__(
        self, coefficients: Coefficients, families: Numbers, left: Numbers, right: Numbers | None, least: float
    ) -> None:
        self._coefficients, self._left, self._least = coefficients, left, least
        self._right, self._is_one_list = (left, True) if right is None else (right, False)
        # Separate families are unrelated, so each gets a range of indexes (places), and a sweep covers only that range.
        order = np.argsort(families, kind="stable")
        places = np.append(np.argsort(order), len(order)).astype(np.int32)
        self._parents = places[coefficients.ranked.parents[np.append(order, len(order))]]
        self._variance = coefficients.variance[order]
        self._by_place = np.argsort(places[self._right], kind="stable").astype(np.int32)
        self._right_places = places[self._right][self._by_place]
        runs = [np.searchsorted(families[order], families[left] + step) for step in (0, 1)]
        rights = [np.searchsorted(self._right_places, end) for end in runs]
        # A row for each sweep: position, place, and the start and end of its family, and of its part of the right list.
        self._sweeps = np.stack([np.arange(len(left)), places[left], *runs, *rights], axis=1)

    def pieces(self, threads: int, report: Callable[[float], None]) -> Generator[Piece, None, None]:
        """Yield the pieces in order, and call `report` with the fraction of the left list that is done."""
        if len(self._right) * _FEW < len(self._left):
            step = max(1, PIECE_PAIRS // len(self._right))
            for start in range(0, len(self._left), step):
                report(start / len(self._left))
                yield self._piece_from_right(start, start + step)
            return
        _, _, first, end, _, _ = self._sweeps.T
        is_large = int((end - first).sum()) > _UNCOMPILED_STEPS
        self._run_sweeps(self._sweeps[:0], is_large)  # so that compiling happens where Ctrl-C can stop it
        tasks, done = self._tasks(), 0
        with ThreadPoolExecutor(threads) as pool:
            while batch := list(islice(tasks, threads)):
                yield from map(result_of, [pool.submit(self._run_sweeps, task, is_large) for task in batch])
                report((done := done + sum(map(len, batch))) / len(self._left))

    def _tasks(self) -> Iterator[Numbers]:
        """Split the sweeps into tasks of about one piece each."""
        _, _, first, end, first_right, end_right = self._sweeps.T
        pairs = end_right - first_right if self._least > 0 else len(self._right)
        costs = np.cumsum(np.maximum(pairs / PIECE_PAIRS, (end - first) / _PIECE_STEPS))
        return iter(np.split(self._sweeps, np.flatnonzero(np.diff(costs.astype(np.int64))) + 1))

    def _run_sweeps(self, rows: Numbers, compiled: bool) -> Piece:
        """Run these sweeps and return their piece. Unless `least` is above 0, pairs from separate families get a 0."""
        positions, _, _, _, first_right, end_right = rows.T
        most = int((end_right - first_right).sum())
        found, values, count = np.empty((2, most), np.int32), np.empty(most), np.zeros(1, np.int64)
        keep, share = np.array([self._least, self._is_one_list]), np.zeros(len(self._parents))
        kernels.prepared(sweeps.kinship_rows, compiled)(
            self._parents, self._variance, rows, self._right_places, self._by_place, keep, share, found, values, count
        )
        (left, right), values = found[:, : count[0]], values[: count[0]]
        if self._least > 0:
            order = np.lexsort((right, left))
            return left[order], right[order], values[order]
        lefts = positions.astype(np.int32)
        block = np.zeros((len(lefts), len(self._right)))
        block[left - lefts[:1], right] = values
        after = lefts if self._is_one_list else np.full(len(lefts), -1)
        one, other = np.nonzero(np.arange(len(self._right)) > after[:, None])
        return lefts[one], other.astype(np.int32), block[one, other]

    def _piece_from_right(self, start: int, end: int) -> Piece:
        width = len(self._right)
        left, right = np.divmod(np.arange(start * width, min(end, len(self._left)) * width), width)
        values = self._coefficients.kinships(self._left[left], self._right[right])
        kept = values >= self._least
        return left[kept].astype(np.int32), right[kept].astype(np.int32), values[kept]
