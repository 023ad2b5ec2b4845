"""`Session`: a store that is open for queries, with its engine, its metadata and the tables computed in Python."""

import os
from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import cached_property
from threading import RLock
from typing import NamedTuple

from famsql import limits
from famsql.engines import refusals
from famsql.engines.base import Engine
from famsql.engines.cursor import Cursor
from famsql.engines.runner import Row
from famsql.errors import StoreError
from famsql.files.fingerprints import Fingerprint
from famsql.sql import catalog
from famsql.sql.query import Query
from famsql.store import integer_ids, metadata
from famsql.store.metadata import Metadata
from famsql.writers.answer import Answer, QueryAnswer
from famsql.writers.destination import Destinations


class ComputedTable(NamedTuple):
    """A table that Python computes when a query first names it. --where can name its `columns`, by its `person`."""

    compute: Callable[["Session"], Query]
    columns: Sequence[str]


class Session:
    def __init__(
        self,
        engine: Engine,
        known: Metadata,
        lock: RLock,
        computed_tables: Mapping[str, ComputedTable],
        *,
        closes_engine: bool = True,
    ) -> None:
        self._engine = engine
        self._closes_engine = closes_engine
        self.use_metadata(known)
        self.settings = engine.settings
        self.threads = engine.settings.threads or os.cpu_count() or 1
        self.lock = lock  # threads that share a family also share its connection, and so take turns
        self.closed = False
        self.percent: float | None = None  # the progress of work that runs in Python
        self.computed_tables = computed_tables
        self.computed_rows: dict[str, Query] = {}  # the rows of the tables that have been computed so far
        self.computed_views: set[str] = set()  # those of them that have a view, so that SQL can name them

    def use_metadata(self, known: Metadata) -> None:
        self._engine.expect_size(known.people, known.links)
        self.metadata = known

    @property
    def engine(self) -> Engine:
        self.refuse_if_closed()
        return self._engine

    def refuse_if_closed(self) -> None:
        if self.closed:
            raise StoreError("This family was closed, or has loaded since. Ask the question again.")

    def refuse_if_too_large_to_fetch(self, *, suggest_group: bool) -> None:
        """Raise if a cluster's pedigree is too large to bring to Python. `suggest_group` suggests choosing a group."""
        size, what = max((self.metadata.people, "people"), (self.metadata.links, "links"))
        if not self._engine.is_local and size > limits.SPARK_DRIVER_LINKS:
            raise refusals.too_much_for_the_driver(f"all {size:,} {what}", suggest_group)

    def stream(self, answer: Answer) -> Iterator[Row]:
        """Yield the rows, fetching a batch at a time. The session may be used between any two rows."""
        with self.lock:
            batches = answer.batches()
            batch = next(batches, [])
            cursor = Cursor(batches)
            if answer.holds_connection:
                self._engine.open_cursors.add(cursor)
        while batch:
            yield from batch
            with self.lock:
                if answer.holds_connection and not cursor.is_spooled:
                    self.refuse_if_closed()
                batch = cursor.next_batch()

    def answer(self, rows: Query, order: str, view: str = "") -> Answer:
        """Return the rows of one of famsql's own queries, or of a `view`, with integers for ids if asked for."""
        if not self.has_integer_ids():
            return QueryAnswer(lambda: self.engine, rows, order)
        return QueryAnswer(lambda: self.engine, rows, order, retype=lambda it: integer_ids.cast(self.engine, it, view))

    def has_integer_ids(self) -> bool:
        """Return whether results are to give ids as integers. If so, raise unless every id is one."""
        if self.settings.integer_ids:
            integer_ids.refuse_unless_integers(self.engine)
        return self.settings.integer_ids

    @cached_property
    def destinations(self) -> Destinations:
        """The helper that opens output files, and keeps them from overwriting the store or a loaded file."""
        with self.lock:
            sources = metadata.sources(self.engine)
        files = (file for source in sources for file in source.files)
        return Destinations(self._engine, files, (Fingerprint(*source.marks) for source in sources if source.marks))

    def close(self) -> None:
        if not self.closed:
            self.closed = True
            self._engine.open_cursors.clear()
            if self._closes_engine:
                self._engine.close()

    def ask(self, path: str, **arguments: object) -> list[Row]:
        """Run a file of queries/ with these inputs, and return its rows."""
        return self.engine.rows(catalog.query(path, **arguments))
