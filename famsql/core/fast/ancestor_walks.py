"""The rows of the views `ancestors` and `lineage`, found by breadth-first search while they are being read."""

from collections.abc import Iterator
from contextlib import closing
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import NDArray

from famsql.core.fast.streamed_rows import Column, Piece, StreamedRows, Texts
from famsql.core.shared import fetch, traversal
from famsql.graph.graph import Graph
from famsql.graph.walks import BY_GENERATION, BY_PERSON, GENERATION, REACHED, START, Walk
from famsql.model import Span
from famsql.sql.catalog import query, rows_of
from famsql.sql.query import Query, Relation, compose
from famsql.store.session import Session


class StreamedLines(StreamedRows):
    """The ancestors, or with `down` the descendants, of `people`. None means everyone.

    With `as_view`, the rows are sorted by descendant and ancestor, and have no columns of names.
    """

    def __init__(
        self, session: Session, people: Relation | None, span: Span, *, down: bool = False, as_view: bool = False
    ) -> None:
        self._people, self._span, self._down = people, span, down
        self._order = BY_PERSON if as_view else BY_GENERATION
        self._has_names = session.metadata.has_names and not as_view
        self._walk: Walk | None = None
        younger, older = (REACHED, START) if down else (START, REACHED)
        columns = [
            Column("descendant", younger, "id"),
            Column("ancestor", older, "id"),
            Column("generation", GENERATION),
        ]
        super().__init__(session, columns, ["int32"] * 3, named=self._has_names)

    @cached_property
    def _fetched(self) -> tuple[Graph, Texts, NDArray[Any]]:
        """The graph, its people's ids and names, and the indexes to start from. Indexes follow the order of ids."""
        session, engine = self._session, self._session.engine
        links, people = rows_of("famsql_followed"), rows_of("famsql_ids")
        if self._people:
            reached = traversal.reachable(session, self._people, self._span.last, down=self._down)
            people = compose("FROM famsql_ids WHERE number IN (SELECT number FROM $reached)", reached=reached)
            links = query("core/links_among", chosen=reached)
        numbers, *texts = self._fetch_sorted_by_id(people)
        ends = "parent, child" if self._down else "child, parent"
        graph = Graph.of(numbers, *engine.arrays(compose(f"SELECT {ends} FROM $all AS link", all=links)))
        starts = graph.flags(fetch.array_of(session, self._people)) if self._people else graph.parent_counts
        return graph, dict(zip(("id", "name")[: len(texts)], texts, strict=True)), np.flatnonzero(starts)

    def _fetch_sorted_by_id(self, people: Query) -> list[NDArray[Any]]:
        """Return arrays of the people's numbers, ids and any names, sorted by id."""
        if self._has_names:
            people = query("core/with_names", people=people)
        types = [np.int64, object, object] if self._has_names else [np.int64, object]
        columns: list[list[NDArray[Any]]] = [[np.empty(0, type)] for type in types]
        for batch in self._session.engine.batches(compose("FROM $people AS person ORDER BY id", people=people)):
            for arrays, cells in zip(columns, zip(*batch, strict=True), strict=True):
                arrays.append(np.array(cells, arrays[0].dtype))
        return list(map(np.concatenate, columns))

    def texts(self) -> Texts:
        return self._fetched[1]

    def pieces(self, *, ordered: bool) -> Iterator[Piece]:
        def report(percent: float) -> None:
            self._session.percent = percent

        graph, _, starts = self._fetched
        self._walk = Walk(graph, starts, self._span, self._order if ordered else (), self._session.threads)
        with closing(self._walk.pieces(report)) as pieces:
            yield from pieces

    def stop(self) -> None:
        if self._walk:
            self._walk.stop()
