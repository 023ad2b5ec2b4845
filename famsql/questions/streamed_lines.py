"""The rows of the recursive views, worked out as they are read."""

from collections.abc import Iterator, Mapping, Sequence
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
from famsql.graph.walks import BY_GENERATION, BY_PERSON, GENERATION, REACHED, START, Order, Piece, Walk
from famsql.model import Span
from famsql.questions import reaching
from famsql.sql.catalog import query, rows_of
from famsql.sql.query import Query, compose
from famsql.store.session import Session
from famsql.writers import text
from famsql.writers.answer import Answer

Texts = Mapping[str, NDArray[Any]]  # everyone's `id`, and perhaps their `name`, by their places


class _Column(NamedTuple):
    name: str
    row: int  # of a piece
    texts: str | None = None  # what its numbers stand for


class StreamedLines(Answer):
    """Of one person, by number, or of everyone. `as_view`, it has a view's order and no names."""

    def __init__(
        self, session: Session, person: int | None, span: Span, *, down: bool = False, as_view: bool = False
    ) -> None:
        self._session, self._person, self._span, self._down = session, person, span, down
        self._order = BY_PERSON if as_view else BY_GENERATION
        self._has_names = session.metadata.has_names and not as_view
        younger, older = (REACHED, START) if down else (START, REACHED)
        self._columns = [_Column("descendant", younger, "id"), _Column("ancestor", older, "id")]
        names = [_Column(f"{one.name}_name", one.row, "name") for one in self._columns if self._has_names]
        self._columns += [_Column("generation", GENERATION), *names]

    @cached_property
    def _fetched(self) -> tuple[Graph, Texts]:
        """People have places in the order of their ids, so sorting numbers sorts the text."""
        session, engine = self._session, self._session.engine
        links, people = rows_of("famsql_followed"), rows_of("famsql_ids")
        if self._person is not None:
            start = reaching.start_at(session, self._person)
            reached = reaching.reached(session, start, self._span.last, down=self._down)
            people = compose("FROM famsql_ids WHERE number IN (SELECT number FROM $reached)", reached=reached)
            links = query("questions/links_among", chosen=reached)
        numbers, *texts = self._in_order_of_ids(people)
        ends = "parent, child" if self._down else "child, parent"
        graph = Graph.of(numbers, *engine.arrays(compose(f"SELECT {ends} FROM $all AS link", all=links)))
        return graph, dict(zip(("id", "name")[: len(texts)], texts, strict=True))

    def _in_order_of_ids(self, people: Query) -> list[NDArray[Any]]:
        if self._has_names:
            people = query("questions/with_names", people=people)
        types = [np.int64, object, object] if self._has_names else [np.int64, object]
        parts: list[list[NDArray[Any]]] = [[np.empty(0, type)] for type in types]
        for batch in self._session.engine.batches(compose("FROM $people AS person ORDER BY id", people=people)):
            for its, cells in zip(parts, zip(*batch, strict=True), strict=True):
                its.append(np.array(cells, its[0].dtype))
        return list(map(np.concatenate, parts))

    def _walk(self, order: Order) -> Walk:
        graph, _ = self._fetched
        starts = np.flatnonzero(graph.parent_counts if self._person is None else graph.numbers == self._person)
        return Walk(graph, starts, self._span, order, self._session.threads)

    def _pieces(self, walk: Walk) -> Iterator[Piece]:
        def report(percent: float) -> None:
            self._session.percent = percent

        try:
            with closing(walk.pieces(report)) as pieces:
                yield from pieces
        finally:
            self._session.percent = None

    def _cells(self, texts: Texts) -> Iterator[list[Sequence[Any]]]:
        """A batch at a time, as a list for each column."""
        for piece in self._pieces(self._walk(self._order)):
            for start in range(0, piece.shape[1], BATCH_ROWS):
                part = piece[:, start : start + BATCH_ROWS]
                yield [(texts[its][part[row]] if its else part[row]).tolist() for _, row, its in self._columns]

    def columns(self) -> list[str]:
        return [column.name for column in self._columns]

    def batches(self) -> Iterator[list[Row]]:
        return (list(zip(*cells, strict=True)) for cells in self._cells(self._fetched[1]))

    def delimited(self, delimiter: str) -> Iterator[str]:
        """Each person's cell is quoted once, however many rows it is in."""
        quoted = {name: np.array(text.cells(its.tolist(), delimiter), object) for name, its in self._fetched[1].items()}
        for descendants, ancestors, generations, *names in self._cells(quoted):
            rows = zip(descendants, ancestors, map(str, generations), *names, strict=True)
            yield "\n".join(map(delimiter.join, rows)) + "\n"

    def first(self, most: int) -> list[Row]:
        return list(islice(chain.from_iterable(self.batches()), most))

    def count(self, enough: int | None = None) -> tuple[int, bool]:
        total = 0
        for piece in self._pieces(self._walk(())):
            if enough is not None and total > enough:
                return total, False
            total += piece.shape[1]
        return total, True

    def write(self, place: Place, format: str, *, header: bool, ordered: bool) -> bool:
        if format != "parquet":
            return False
        path = Path(str(place))
        if not choosing.has_duckdb():
            parquet.write(path, dict.fromkeys(self.columns(), "TEXT") | {"generation": "BIGINT"}, self.batches())
            return True
        from famsql.engines.duckdb import streaming

        walk = self._walk(())
        rows = streaming.Numbered(self._pieces(walk), walk.stop, self._columns, self._fetched[1])
        try:
            streaming.write_parquet(rows, path, self._order if ordered else (), self._session.threads)
        finally:
            self._session.percent = None
        return True
