"""The rows of the recursive views, worked out as they are read."""

from collections.abc import Generator, Iterator
from contextlib import closing
from functools import cached_property
from itertools import chain, islice
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from famsql.engines import choosing, parquet
from famsql.engines.running import BATCH_ROWS, Row
from famsql.files.places import Place
from famsql.graph.graph import Graph
from famsql.graph.walks import Piece, Walk, by_generation, by_person
from famsql.model import Span
from famsql.questions import walks
from famsql.sql.catalog import query, rows_of
from famsql.sql.query import Query, compose
from famsql.store.session import Session
from famsql.writers import text
from famsql.writers.answer import Answer


class _Fetched(NamedTuple):
    """People have places in the order of their ids, so sorting numbers sorts the text."""

    walk: Walk
    ids: NDArray[Any]
    names: NDArray[Any]


class WalkedLines(Answer):
    """Of one person, by number, or of everyone. `as_view`, it has a view's order and no names."""

    def __init__(
        self, session: Session, person: int | None, span: Span, *, down: bool = False, as_view: bool = False
    ) -> None:
        self._session, self._person, self._span, self._down = session, person, span, down
        self._order = by_person if as_view else by_generation
        self._has_names = session.metadata.has_names and not as_view

    @cached_property
    def _fetched(self) -> _Fetched:
        session, engine = self._session, self._session.engine
        links, people = rows_of("famsql_followed"), rows_of("famsql_ids")
        if self._person is not None:
            start = walks.start_at(session, self._person)
            reached = walks.reached(session, start, self._span.last, down=self._down)
            people = compose("FROM famsql_ids WHERE number IN (SELECT number FROM $reached)", reached=reached)
            links = query("questions/links_among", chosen=reached)
        numbers: list[NDArray[Any]] = [np.empty(0, np.int64)]
        ids: list[str] = []
        names: list[str | None] = []
        for batch in engine.batches(query("questions/in_order_of_ids", people=people)):
            its_numbers, its_ids, its_names = zip(*batch, strict=True)
            numbers.append(np.array(its_numbers))
            ids += its_ids
            names += its_names if self._has_names else ()
        graph = self._graph(np.concatenate(numbers), links)
        starts = np.flatnonzero(graph.parent_counts if self._person is None else graph.numbers == self._person)
        return _Fetched(
            Walk(graph, starts, self._span, session.threads), np.array(ids, object), np.array(names, object)
        )

    def _graph(self, numbers: NDArray[Any], links: Query) -> Graph:
        ends = "parent, child" if self._down else "child, parent"
        return Graph.of(numbers, *self._session.engine.arrays(compose(f"SELECT {ends} FROM $all AS link", all=links)))

    def _pieces(self, *, ordered: bool) -> Generator[Piece, None, None]:
        def report(percent: float) -> None:
            self._session.percent = percent

        try:
            yield from self._fetched.walk.pieces(self._order if ordered else None, report)
        finally:
            self._session.percent = None

    def _columns(self) -> dict[str, tuple[int, NDArray[Any] | None]]:
        """For each, its row in a piece, and the texts that its numbers stand for."""
        _, ids, names = self._fetched
        rows = (1, 0, 2, 1, 0) if self._down else (0, 1, 2, 0, 1)
        return dict(zip(self.columns(), zip(rows, (ids, ids, None, names, names), strict=True), strict=False))

    def columns(self) -> list[str]:
        return ["descendant", "ancestor", "generation", *["descendant_name", "ancestor_name"] * self._has_names]

    def batches(self) -> Iterator[list[Row]]:
        columns = self._columns().values()
        for piece in self._pieces(ordered=True):
            for start in range(0, piece.shape[1], BATCH_ROWS):
                part = piece[:, start : start + BATCH_ROWS]
                cells = ((part[row] if texts is None else texts[part[row]]).tolist() for row, texts in columns)
                yield list(zip(*cells, strict=True))

    def first(self, most: int) -> list[Row]:
        return list(islice(chain.from_iterable(self.batches()), most))

    def count(self, enough: int | None = None) -> tuple[int, bool]:
        total = 0
        for piece in self._pieces(ordered=False):
            if enough is not None and total > enough:
                return total, False
            total += piece.shape[1]
        return total, True

    def delimited(self, delimiter: str) -> Iterator[str]:
        """Each person's cell is quoted once, and rows are put together by indexing."""
        columns = self._columns().values()
        quoted = {
            id(texts): np.array(text.cells(texts, delimiter), object) for _, texts in columns if texts is not None
        }
        generations = np.empty(0, object)
        for piece in self._pieces(ordered=True):
            if (most := int(piece[2].max())) >= len(generations):
                generations = np.array(list(map(str, range(2 * most))), object)
            cells = (quoted.get(id(texts), generations)[piece[row]].tolist() for row, texts in columns)
            yield "\n".join(map(delimiter.join, zip(*cells, strict=True))) + "\n"

    def write(self, place: Place, format: str, *, header: bool, ordered: bool) -> bool:
        if format != "parquet":
            return False
        path = Path(str(place))
        if choosing.has_duckdb():
            from famsql.engines.duckdb import streaming

            order = ((0, 1, 2) if self._order is by_person else (0, 2, 1)) if ordered else ()
            with closing(self._pieces(ordered=False)) as pieces:
                streaming.write_parquet(pieces, self._columns(), path, order, self._session.threads)
        else:
            parquet.write(path, dict.fromkeys(self.columns(), "TEXT") | {"generation": "BIGINT"}, self.batches())
        return True
