"""An engine: it runs SQL, scans files, and keeps a store."""

import os
from abc import abstractmethod
from collections.abc import Iterator, Mapping, Sequence
from contextlib import AbstractContextManager, contextmanager, nullcontext
from pathlib import Path
from typing import Any, NamedTuple

from famsql.engines.runner import Runner
from famsql.engines.scanner import FileSystem, LocalFiles, Scanner
from famsql.engines.shortcuts import Shortcuts
from famsql.sql.catalog import Definition
from famsql.sql.query import Query


class Settings(NamedTuple):
    memory_limit: int | None = None
    threads: int | None = None
    master: str | None = None
    conf: Mapping[str, str] = {}
    spark: Any = None
    wait: float = 0  # seconds to wait for a lock


class Engine(Runner):
    """An open store, or a temporary one if it has no location."""

    name: str
    scanner: Scanner
    shortcuts: Shortcuts
    files: FileSystem = LocalFiles()
    has_dates = True
    is_local = True  # False where a pedigree may be too large for this machine

    def __init__(self, location: str | None, settings: Settings) -> None:
        super().__init__()
        self.location = location or "the temporary store"
        self.settings = settings
        self.stores_views = location is not None  # otherwise they are defined for this connection only
        self._in_transaction = False

    @abstractmethod
    def close(self) -> None: ...

    def finish_draft(self, draft: Path) -> None:
        """After the last transaction on a draft, make its one file hold the whole store. Only `close` may follow."""
        return

    @abstractmethod
    def tables(self) -> set[str]:
        """The names of all stored tables and views, the user's too."""

    @contextmanager
    def transaction(self) -> Iterator[None]:
        """One inside another is part of it."""
        with nullcontext() if self._in_transaction else self._transaction():
            outer, self._in_transaction = self._in_transaction, True
            try:
                yield
            finally:
                self._in_transaction = outer

    @abstractmethod
    def _transaction(self) -> AbstractContextManager[None]: ...

    @abstractmethod
    def execute(self, statement: Query) -> None:
        """Change the store, by CREATE TABLE, DROP TABLE, INSERT ... SELECT or DELETE."""

    @abstractmethod
    def define_views(self, views: Sequence[Definition], *, stored: bool) -> None:
        """Create or replace them: in the store, or else for this connection only."""

    def index(self, table: str, keys: Sequence[str]) -> None:
        """Give a table exactly these indexes, if the engine looks rows up by index."""
        return


def physical_memory() -> int | None:
    """This machine's memory, or its container's share of it."""
    if not hasattr(os, "sysconf"):
        return None
    total = os.sysconf("SC_PAGE_SIZE") * os.sysconf("SC_PHYS_PAGES")
    for limit in map(Path, ("/sys/fs/cgroup/memory.max", "/sys/fs/cgroup/memory/memory.limit_in_bytes")):
        if os.access(limit, os.R_OK) and (text := limit.read_text().strip()).isdigit():
            total = min(total, int(text))
    return total
