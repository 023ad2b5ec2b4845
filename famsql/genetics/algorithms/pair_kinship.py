"""The kinship of everyone on one list with everyone on another, a piece at a time."""

from collections.abc import Callable, Generator, Iterator
from concurrent.futures import ThreadPoolExecutor
from itertools import islice

import numpy as np

from famsql.genetics.algorithms import sweeps
from famsql.genetics.algorithms.coefficients import Coefficients
from famsql.genetics.algorithms.genes import Values
from famsql.graph import kernels
from famsql.graph.graph import Numbers
from famsql.threads import result_of

Piece = tuple[Numbers, Numbers, Values]  # positions on the two lists, in order, and the kinship
PIECE_PAIRS = 250_000
_PIECE_STEPS = 50_000_000  # so that Ctrl-C is heard
_UNCOMPILED_STEPS = 200_000
_FEW = 16  # a second list so many times shorter than the first is the one to sweep from


class Pairs:
    """Both lists hold ranks. Without a second, each is paired with those after them. Only pairs of `least` are kept."""

    def __init__(
        self, coefficients: Coefficients, families: Numbers, left: Numbers, right: Numbers | None, least: float
    ) -> None:
        self._coefficients, self._left, self._least = coefficients, left, least
        self._right, self._is_one_list = (left, True) if right is None else (right, False)
        # Nobody is kin to another family, so each family gets a run of places, and a sweep covers only that.
        order = np.argsort(families, kind="stable")
        places = np.append(np.argsort(order), len(order)).astype(np.int32)
        self._parents = places[coefficients.genes.parents[np.append(order, len(order))]]
        self._variance = coefficients.variance[order]
        self._by_place = np.argsort(places[self._right], kind="stable").astype(np.int32)
        self._right_places = places[self._right][self._by_place]
        runs = [np.searchsorted(families[order], families[left] + step) for step in (0, 1)]
        rights = [np.searchsorted(self._right_places, end) for end in runs]
        self._sweeps = np.stack([np.arange(len(left)), places[left], *runs, *rights], axis=1)

    def pieces(self, threads: int, report: Callable[[float], None]) -> Generator[Piece, None, None]:
        """`report` gets the share of the first list that is done."""
        if len(self._right) * _FEW < len(self._left):
            step = max(1, PIECE_PAIRS // len(self._right))
            for start in range(0, len(self._left), step):
                report(start / len(self._left))
                yield self._from_the_right(start, start + step)
            return
        _, _, first, end, _, _ = self._sweeps.T
        is_large = int((end - first).sum()) > _UNCOMPILED_STEPS
        self._swept(self._sweeps[:0], is_large)  # so that compiling happens where Ctrl-C can stop it
        shares, done = self._shares(), 0
        with ThreadPoolExecutor(threads) as pool:
            while batch := list(islice(shares, threads)):
                yield from map(result_of, [pool.submit(self._swept, share, is_large) for share in batch])
                report((done := done + sum(map(len, batch))) / len(self._left))

    def _shares(self) -> Iterator[Numbers]:
        _, _, first, end, first_right, end_right = self._sweeps.T
        pairs = end_right - first_right if self._least > 0 else len(self._right)
        costs = np.cumsum(np.maximum(pairs / PIECE_PAIRS, (end - first) / _PIECE_STEPS))
        return iter(np.split(self._sweeps, np.flatnonzero(np.diff(costs.astype(np.int64))) + 1))

    def _swept(self, rows: Numbers, compiled: bool) -> Piece:
        positions, _, _, _, first_right, end_right = rows.T
        most = int((end_right - first_right).sum())
        found, values, count = np.empty((2, most), np.int32), np.empty(most), np.zeros(1, np.int64)
        rule, share = np.array([self._least, self._is_one_list]), np.zeros(len(self._parents))
        kernels.prepared(sweeps.kinship_rows, compiled)(
            self._parents, self._variance, rows, self._right_places, self._by_place, rule, share, found, values, count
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

    def _from_the_right(self, start: int, end: int) -> Piece:
        width = len(self._right)
        left, right = np.divmod(np.arange(start * width, min(end, len(self._left)) * width), width)
        values = self._coefficients.kinships(self._left[left], self._right[right])
        kept = values >= self._least
        return left[kept].astype(np.int32), right[kept].astype(np.int32), values[kept]
