"""An open store, as the questions see it."""

from functools import cached_property
from threading import RLock

from famsql.engines.base import Engine
from famsql.engines.running import Row
from famsql.errors import StoreError
from famsql.files.marks import Marks
from famsql.sql import catalog
from famsql.store import metadata
from famsql.store.metadata import Metadata
from famsql.writers.destination import Destinations


class Session:
    def __init__(self, engine: Engine, known: Metadata, threads: int | None, turn: RLock) -> None:
        engine.expect_links(known.links)
        self._engine = engine
        self.metadata = known
        self.threads = threads
        self.turn = turn
        self.closed = False

    @property
    def engine(self) -> Engine:
        if self.closed:
            raise StoreError("This family was closed, or has loaded since. Ask the question again.")
        return self._engine

    @cached_property
    def destinations(self) -> Destinations:
        with self.turn:
            sources = metadata.sources(self.engine)
        files = (file for source in sources for file in source.files)
        return Destinations(self._engine, files, (Marks(*source.marks) for source in sources if source.marks))

    def close(self) -> None:
        if not self.closed:
            self.closed = True
            self._engine.close()

    def ask(self, question: str, **arguments: object) -> list[Row]:
        """The rows of a file in queries/questions/."""
        return self.engine.rows(catalog.query(f"questions/{question}", **arguments))
