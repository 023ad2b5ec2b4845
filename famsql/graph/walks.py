"""Everyone whom lines lead to, a piece at a time, so that memory follows the pedigree and not the answer."""

import threading
from collections import deque
from collections.abc import Callable, Generator, Iterator
from concurrent.futures import CancelledError, Future, ThreadPoolExecutor
from typing import NamedTuple

import numpy as np

from famsql.graph import kernels
from famsql.graph.graph import Graph, Numbers
from famsql.model import Span
from famsql.threads import result_of

Piece = Numbers
START, REACHED, GENERATION = range(3)  # the rows of a piece
Order = tuple[int, ...]  # those to sort by
BY_GENERATION, BY_PERSON = (START, GENERATION, REACHED), (START, REACHED, GENERATION)

PIECE_ROWS = 250_000
# Plain Python passes this many people sooner than Numba is imported. That also brings the first rows at once.
UNCOMPILED_WORK = 60_000
_ANY_WORK = 2**62


class _Walked(NamedTuple):
    starts: int  # how many were finished
    piece: Piece


class Walk:
    """One pass along the graph's links, from each of `starts` in turn. A piece has all the rows of its starts."""

    def __init__(self, graph: Graph, starts: Numbers, span: Span, order: Order, threads: int) -> None:
        self._graph, self._starts, self._order, self._threads = graph, starts.astype(np.int32), order, threads
        self._room = graph.generations()[0] if span.first > 1 else np.zeros(1, np.int32)
        self._plan = np.array([*span, UNCOMPILED_WORK], np.int64)
        self._scratch = threading.local()
        self._is_stopped = False

    def stop(self) -> None:
        """From any thread, even in the middle of one person's lines."""
        self._is_stopped, self._plan[-1] = True, -1

    def pieces(self, report: Callable[[float], None]) -> Generator[Piece, None, None]:
        """`report` is told what percentage of the starts is done."""
        finished = 0
        try:
            for starts, piece in self._in_turn():
                finished += starts
                report(100 * finished / max(1, len(self._starts)))
                if piece.shape[1]:
                    yield piece
        finally:
            self.stop()

    def _in_turn(self) -> Iterator[_Walked]:
        total = len(self._starts)
        yield (walked := self._as_many_as_fit(0, total, min(PIECE_ROWS, UNCOMPILED_WORK), compiled=False))
        if walked.starts < total:
            self._as_many_as_fit(0, 0, 1, compiled=True)  # so that compiling happens where Ctrl-C can stop it
            self._plan[-1] = _ANY_WORK
            yield from self._by_threads(walked.starts, total)

    def _by_threads(self, begin: int, total: int) -> Iterator[_Walked]:
        """Each takes a share of the starts. What does not fit in its piece is the next in line."""
        share = 1
        waiting: deque[tuple[int, int, Future[_Walked]]] = deque()
        pool = ThreadPoolExecutor(self._threads)
        try:
            while begin < total or waiting:
                while begin < total and len(waiting) <= self._threads:
                    end = min(total, begin + share)
                    waiting.append((begin, end, pool.submit(self._at_least_one, begin, end)))
                    begin = end
                its_begin, its_end, future = waiting.popleft()
                walked = result_of(future)
                if (reached := its_begin + walked.starts) < its_end:
                    waiting.appendleft((reached, its_end, pool.submit(self._at_least_one, reached, its_end)))
                share = _next_share(walked)
                yield walked
        finally:
            pool.shutdown(wait=False, cancel_futures=True)

    def _at_least_one(self, begin: int, end: int) -> _Walked:
        rows = PIECE_ROWS
        while not self._is_stopped:
            if (walked := self._as_many_as_fit(begin, end, rows, compiled=True)).starts:
                return walked
            rows, end = 2 * rows, begin + 1
        raise CancelledError

    def _as_many_as_fit(self, begin: int, end: int, most_rows: int, *, compiled: bool) -> _Walked:
        graph, starts = self._graph, self._starts[begin:end]
        if not hasattr(self._scratch, "arrays"):
            self._scratch.arrays = np.zeros(graph.size + 1, np.int64), np.empty((2, graph.size + 1), np.int32)
        rows, done = np.empty((3, most_rows), np.int32), np.zeros(2, np.int64)
        kernels.prepared(kernels.walk, compiled)(
            graph.first, graph.parent, self._room, starts, self._plan, *self._scratch.arrays, rows, done
        )
        return _Walked(int(done[0]), _sorted(rows[:, : done[1]], self._order))


def _next_share(last: _Walked) -> int:
    """As many starts as would fill three quarters of a piece, but never many more than have been tried."""
    return max(1, min(4 * last.starts, 3 * PIECE_ROWS * last.starts // (4 * max(1, last.piece.shape[1]))))


def _sorted(piece: Piece, order: Order) -> Piece:
    """It comes in the order of start and generation."""
    start, reached, generation = piece
    if order == BY_PERSON:
        return piece[:, np.argsort(start.astype(np.int64) << 32 | reached, kind="stable")]
    if order == BY_GENERATION:
        level = np.cumsum((np.diff(start, prepend=-1) != 0) | (np.diff(generation, prepend=-1) != 0))
        reached[:] = np.sort(level << 32 | reached).astype(np.int32)
    return piece
