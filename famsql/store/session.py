"""An open store, as the questions see it."""

import os
from collections.abc import Iterator
from functools import cached_property
from threading import RLock
from weakref import WeakSet

from famsql.engines.base import Engine
from famsql.engines.runner import Row
from famsql.errors import StoreError
from famsql.files.fingerprints import Marks
from famsql.sql import catalog
from famsql.sql.query import Query
from famsql.store import metadata
from famsql.store.cursor import Reading
from famsql.store.metadata import Metadata
from famsql.writers.answer import Answer, QueryAnswer
from famsql.writers.destination import Destinations


class Session:
    def __init__(self, engine: Engine, known: Metadata, turn: RLock, *, closes_engine: bool = True) -> None:
        self._engine = engine
        self._closes_engine = closes_engine
        self.describe(known)
        self.settings = engine.settings
        self.threads = engine.settings.threads or os.cpu_count() or 1
        self.turn = turn
        self.closed = False
        self.percent: float | None = None  # of work that the engine does not do
        self.computed: dict[str, Query] = {}  # the rows behind the tables that are worked out on demand
        self.provided: set[str] = set()  # those of them that SQL can name
        self._readings: WeakSet[Reading] = WeakSet()

    def describe(self, known: Metadata) -> None:
        self._engine.expect_size(known.people, known.links)
        self.metadata = known

    @property
    def engine(self) -> Engine:
        self.refuse_if_closed()
        self.finish_reading()
        self.percent = None
        return self._engine

    def refuse_if_closed(self) -> None:
        if self.closed:
            raise StoreError("This family was closed, or has loaded since. Ask the question again.")

    def stream(self, answer: Answer) -> Iterator[Row]:
        """A batch at a time, however the session is used in between."""
        with self.turn:
            source = answer.batches()
            batch = next(source, [])
            reading = Reading(source)
            if answer.holds_the_connection:
                self._readings.add(reading)
        while batch:
            yield from batch
            with self.turn:
                if answer.holds_the_connection and not reading.is_finished:
                    self.refuse_if_closed()
                batch = reading.next_batch()

    def answer(self, rows: Query, order: str, if_too_big: str = "") -> Answer:
        return QueryAnswer(lambda: self.engine, rows, order, if_too_big)

    def finish_reading(self) -> None:
        while self._readings:
            self._readings.pop().finish()

    @cached_property
    def destinations(self) -> Destinations:
        with self.turn:
            sources = metadata.sources(self.engine)
        files = (file for source in sources for file in source.files)
        return Destinations(self._engine, files, (Marks(*source.marks) for source in sources if source.marks))

    def close(self) -> None:
        if not self.closed:
            self.closed = True
            self._readings.clear()
            if self._closes_engine:
                self._engine.close()

    def ask(self, path: str, **arguments: object) -> list[Row]:
        """Run a file of queries/ with these inputs, and return its rows."""
        return self.engine.rows(catalog.query(path, **arguments))
