"""Threaded breadth-first search for ancestors or descendants. Rows come in batches (pieces), to bound memory."""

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
START, REACHED, GENERATION = range(3)  # the three arrays of a piece
Order = tuple[int, ...]  # which of them to sort by
BY_GENERATION, BY_PERSON = (START, GENERATION, REACHED), (START, REACHED, GENERATION)

PIECE_ROWS = 250_000
# Plain Python visits this many people in less time than importing Numba takes, so the first rows come at once.
UNCOMPILED_WORK = 60_000
_UNLIMITED_WORK = 2**62


class _Walked(NamedTuple):
    starts: int  # how many starting people were finished
    piece: Piece


class Walk:
    """A search along the graph's links from each person in `starts`. A person's rows all lie in one piece."""

    def __init__(self, graph: Graph, starts: Numbers, span: Span, order: Order, threads: int) -> None:
        self._graph, self._starts, self._order, self._threads = graph, starts.astype(np.int32), order, threads
        self._depth = graph.generations()[0] if span.first > 1 else np.zeros(1, np.int32)
        self._plan = np.array([*span, UNCOMPILED_WORK], np.int64)
        self._scratch = threading.local()
        self._is_stopped = False

    def stop(self) -> None:
        """Stop the search. Any thread may call this, even in the middle of one person's search."""
        self._is_stopped = True
        self._plan[kernels.WORK_LIMIT] = -1

    def pieces(self, report: Callable[[float], None]) -> Generator[Piece, None, None]:
        """Yield the pieces in the order of `starts`, and call `report` with the percentage that is done."""
        finished = 0
        try:
            for starts, piece in self._walk_all():
                finished += starts
                report(100 * finished / max(1, len(self._starts)))
                if piece.shape[1]:
                    yield piece
        finally:
            self.stop()

    def _walk_all(self) -> Iterator[_Walked]:
        total = len(self._starts)
        yield (walked := self._walk_until_full(0, total, min(PIECE_ROWS, UNCOMPILED_WORK), compiled=False))
        if walked.starts < total:
            self._walk_until_full(0, 0, 1, compiled=True)  # so that compiling happens where Ctrl-C can stop it
            self._plan[kernels.WORK_LIMIT] = _UNLIMITED_WORK
            yield from self._walk_in_threads(walked.starts, total)

    def _walk_in_threads(self, begin: int, total: int) -> Iterator[_Walked]:
        """Give each thread a range of the starts. What does not fit in its piece returns to the head of the queue."""
        task_size = 1
        waiting: deque[tuple[int, int, Future[_Walked]]] = deque()
        pool = ThreadPoolExecutor(self._threads)
        try:
            while begin < total or waiting:
                while begin < total and len(waiting) <= self._threads:
                    end = min(total, begin + task_size)
                    waiting.append((begin, end, pool.submit(self._walk_at_least_one, begin, end)))
                    begin = end
                task_begin, task_end, future = waiting.popleft()
                walked = result_of(future)
                if (reached := task_begin + walked.starts) < task_end:
                    waiting.appendleft((reached, task_end, pool.submit(self._walk_at_least_one, reached, task_end)))
                task_size = _next_task_size(walked)
                yield walked
        finally:
            pool.shutdown(wait=False, cancel_futures=True)

    def _walk_at_least_one(self, begin: int, end: int) -> _Walked:
        """Finish at least one start, doubling the size of the piece until its rows fit."""
        rows = PIECE_ROWS
        while not self._is_stopped:
            if (walked := self._walk_until_full(begin, end, rows, compiled=True)).starts:
                return walked
            rows, end = 2 * rows, begin + 1
        raise CancelledError

    def _walk_until_full(self, begin: int, end: int, most_rows: int, *, compiled: bool) -> _Walked:
        graph, starts = self._graph, self._starts[begin:end]
        if not hasattr(self._scratch, "arrays"):
            self._scratch.arrays = np.zeros(graph.size + 1, np.int64), np.empty((2, graph.size + 1), np.int32)
        rows, done = np.empty((3, most_rows), np.int32), np.zeros(2, np.int64)
        kernels.prepared(kernels.walk, compiled)(
            graph.first, graph.parent, self._depth, starts, self._plan, *self._scratch.arrays, rows, done
        )
        return _Walked(int(done[0]), _sorted(rows[:, : done[1]], self._order))


def _next_task_size(last: _Walked) -> int:
    """Return how many starts would fill three quarters of a piece, but at most four times as many as last time."""
    return max(1, min(4 * last.starts, 3 * PIECE_ROWS * last.starts // (4 * max(1, last.piece.shape[1]))))


def _sorted(piece: Piece, order: Order) -> Piece:
    """Sort a piece, which the kernel leaves in the order of start and generation."""
    start, reached, generation = piece
    if order == BY_PERSON:
        return piece[:, np.argsort(start.astype(np.int64) << 32 | reached, kind="stable")]
    if order == BY_GENERATION:
        level = np.cumsum((np.diff(start, prepend=-1) != 0) | (np.diff(generation, prepend=-1) != 0))
        reached[:] = np.sort(level << 32 | reached).astype(np.int32)
    return piece


def climb_trees(graph: Graph, starts: Numbers, span: Span, report: Callable[[float], None]) -> Iterator[Piece]:
    """Yield the pieces of a `Walk` in no order, for a graph in which nobody has two links. That needs no search."""
    parents = np.full(graph.size, -1, np.int32)
    parents[graph.child] = graph.parent
    for begin in range(0, len(starts), PIECE_ROWS):
        start = reached = starts[begin : begin + PIECE_ROWS].astype(np.int32)
        generation, end = 0, begin + len(start)
        while len(start) and generation <= span.last:
            report(100 * (end - len(start)) / len(starts))
            if generation >= span.first:
                yield np.stack([start, reached, np.full_like(start, generation)])
            reached, generation = parents.take(reached), generation + 1
            start, reached = start[reached >= 0], reached[reached >= 0]
