"""The rows of the views `ancestors`, `lineage` and `bridge`, found by breadth-first search while they are read."""

from collections.abc import Iterator
from contextlib import closing
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import NDArray

from famsql.core.fast.streamed_rows import Column, Piece, StreamedRows
from famsql.core.shared import fetch, traversal
from famsql.graph.graph import Graph
from famsql.graph.walks import BY_GENERATION, BY_PERSON, GENERATION, REACHED, START, Walk, climb_trees
from famsql.model import Span
from famsql.sql.catalog import query, rows_of
from famsql.sql.query import Query, Relation, compose
from famsql.store.session import Session


class StreamedLines(StreamedRows):
    """The ancestors, or with `down` the descendants, of `people`. None means everyone.

    With `as_view`, the rows are sorted by descendant and ancestor, and have no columns of names. A `span` from
    generation 0 gives the view `bridge`, whose first column is the ancestor.
    """

    def __init__(
        self, session: Session, people: Relation | None, span: Span, *, down: bool = False, as_view: bool = False
    ) -> None:
        self._group, self._span, self._down = people, span, down
        self._order = BY_PERSON if as_view else BY_GENERATION
        self._has_names = session.metadata.has_names and not as_view
        self._walk: Walk | None = None
        younger, older = (REACHED, START) if down else (START, REACHED)
        columns = [
            Column("descendant", younger, "id"),
            Column("ancestor", older, "id"),
            Column("generation", GENERATION),
        ]
        if span.first == 0:
            columns.insert(0, columns.pop(1))
        super().__init__(session, columns, ["int32"] * 3, named=self._has_names)

    @cached_property
    def _fetched(self) -> tuple[Graph, Relation, NDArray[Any]]:
        """The graph, a table of its people, and the indexes to start from. Indexes (places) follow the order of ids."""
        session, engine = self._session, self._session.engine
        links, people = rows_of("famsql_followed"), rows_of("famsql_ids")
        if self._group:
            reached = traversal.reachable(session, self._group, self._span.last, down=self._down)
            people = compose("FROM famsql_ids WHERE number IN (SELECT number FROM $reached)", reached=reached)
            links = query("core/links_among", chosen=reached)
        if self._has_names:
            people = query("core/with_names", people=people)
        placed = "SELECT cast(row_number() OVER (ORDER BY id) - 1 AS INTEGER) AS place, * FROM $people AS person"
        table = engine.materialize(compose(placed, people=people))
        places, numbers = engine.arrays(table.select("place, number"))
        numbers = numbers[np.argsort(places, kind="stable")]
        ends = "parent, child" if self._down else "child, parent"
        graph = Graph.of(numbers, *engine.arrays(links.select(ends)))
        if self._group:
            return graph, table, np.flatnonzero(graph.flags(fetch.array_of(session, self._group)))
        return graph, table, np.flatnonzero(graph.parent_counts) if self._span.first else np.arange(graph.size)

    @property
    def people(self) -> Query:
        return self._fetched[1].select()

    def pieces(self, *, ordered: bool) -> Iterator[Piece]:
        def report(percent: float) -> None:
            self._session.percent = percent

        graph, _, starts = self._fetched
        if not (ordered or self._group) and graph.parent_counts.max(initial=0) <= 1:
            yield from climb_trees(graph, starts, self._span, report)
            return
        self._walk = Walk(graph, starts, self._span, self._order if ordered else (), self._session.threads)
        with closing(self._walk.pieces(report)) as pieces:
            yield from pieces

    def stop(self) -> None:
        if self._walk:
            self._walk.stop()
