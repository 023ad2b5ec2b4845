"""Everyone whom lines lead to, a piece at a time, so that memory follows the pedigree and not the answer."""

import threading
from collections import deque
from collections.abc import Callable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from typing import NamedTuple

import numpy as np

from famsql.graph import kernels
from famsql.graph.graph import Graph, Numbers
from famsql.model import Span

Piece = Numbers  # three rows: where each line starts, whom it reaches, and its generation
Order = Callable[[Piece], Piece]

PIECE_ROWS = 250_000
# Plain Python passes this many people sooner than Numba is imported. That also brings the first rows at once.
UNCOMPILED_WORK = 60_000
_WORK_A_ROW = 40  # short calls let Ctrl-C in


class _Walked(NamedTuple):
    starts: int
    piece: Piece


def by_generation(piece: Piece) -> Piece:
    """Sorted by start, generation and person. The first two already are."""
    start, person, generation = piece
    level = np.cumsum((np.diff(start, prepend=-1) != 0) | (np.diff(generation, prepend=-1) != 0))
    person[:] = np.sort(level << 32 | person).astype(np.int32)
    return piece


def by_person(piece: Piece) -> Piece:
    """Sorted by start, person and generation."""
    return piece[:, np.argsort(piece[0].astype(np.int64) << 32 | piece[1], kind="stable")]


class Walk:
    """Along the graph's links, from child to parent, from each of `starts` in turn."""

    def __init__(self, graph: Graph, starts: Numbers, span: Span, threads: int) -> None:
        self._graph, self._starts, self._span, self._threads = graph, starts.astype(np.int32), span, threads
        self._room = graph.generations()[0] if span.first > 1 else np.zeros(1, np.int32)
        self._scratch = threading.local()

    def pieces(self, order: Order | None, report: Callable[[float], None]) -> Iterator[Piece]:
        """`report` is told what percentage of the starts is done."""
        finished, total = 0, len(self._starts)
        for starts, piece in self._walked(order):
            finished += starts
            report(100 * finished / max(1, total))
            if piece.shape[1]:
                yield piece

    def _walked(self, order: Order | None) -> Iterator[_Walked]:
        total = len(self._starts)
        yield (walked := self._try(0, total, min(PIECE_ROWS, UNCOMPILED_WORK), UNCOMPILED_WORK, order, compiled=False))
        if (begin := walked.starts) == total:
            return
        yield (walked := self._some(begin, total, order))  # here, so that compiling happens where Ctrl-C can stop it
        begin, share = begin + walked.starts, walked.starts
        waiting: deque[tuple[int, int, Future[_Walked]]] = deque()
        pool = ThreadPoolExecutor(self._threads)
        try:
            while begin < total or waiting:
                while begin < total and len(waiting) <= self._threads:
                    end = min(total, begin + max(1, share * 3 // 4))
                    waiting.append((begin, end, pool.submit(self._some, begin, end, order)))
                    begin = end
                its_begin, its_end, future = waiting.popleft()
                walked = future.result()
                if (reached := its_begin + walked.starts) < its_end:
                    waiting.appendleft((reached, its_end, pool.submit(self._some, reached, its_end, order)))
                    share = walked.starts
                elif its_end - its_begin >= share // 2:
                    share = min(2 * share, walked.starts * PIECE_ROWS // max(1, walked.piece.shape[1]) + 1)
                yield walked
        finally:
            pool.shutdown(wait=False, cancel_futures=True)

    def _some(self, begin: int, end: int, order: Order | None) -> _Walked:
        """At least one of the starts, however many rows it has."""
        rows = PIECE_ROWS
        while not (walked := self._try(begin, end, rows, rows * _WORK_A_ROW, order, compiled=True)).starts:
            rows, end = 2 * rows, begin + 1
        return walked

    def _try(self, begin: int, end: int, most_rows: int, work: int, order: Order | None, *, compiled: bool) -> _Walked:
        graph = self._graph
        if not hasattr(self._scratch, "arrays"):
            self._scratch.arrays = np.zeros(graph.size + 1, np.int64), np.empty((2, graph.size + 1), np.int32)
        plan, rows, done = np.array([*self._span, work]), np.empty((3, most_rows), np.int32), np.zeros(2, np.int64)
        kernels.prepared(kernels.walk, compiled)(
            graph.first, graph.parent, self._room, self._starts[begin:end], plan, *self._scratch.arrays, rows, done
        )
        piece = rows[:, : done[1]]
        return _Walked(int(done[0]), order(piece) if order else piece)
