"""An engine: it runs SQL, scans files, and keeps a store."""

import os
from abc import abstractmethod
from collections.abc import Mapping, Sequence
from contextlib import AbstractContextManager
from pathlib import Path
from typing import Any, NamedTuple

from famsql.engines.running import Runner
from famsql.engines.scanning import FileSystem, LocalFiles, Scanner
from famsql.engines.shortcuts import Shortcuts
from famsql.sql.query import Query


class Settings(NamedTuple):
    memory_limit: int | None = None
    threads: int | None = None
    master: str | None = None
    conf: Mapping[str, str] = {}
    spark: Any = None


class Engine(Runner):
    """An open store. A writable one holds the store's lock until it is closed."""

    name: str
    scanner: Scanner
    shortcuts: Shortcuts
    files: FileSystem = LocalFiles()

    def __init__(self, location: str | None) -> None:
        super().__init__()
        self.location = location or "the temporary store"

    @abstractmethod
    def close(self) -> None: ...

    @abstractmethod
    def tables(self) -> set[str]:
        """The names of all stored tables and views, the user's too."""

    @abstractmethod
    def transaction(self) -> AbstractContextManager[None]: ...

    @abstractmethod
    def execute(self, statement: Query) -> None:
        """Change the store, by CREATE TABLE, DROP TABLE, INSERT ... SELECT or DELETE."""

    @abstractmethod
    def define_views(self, *, stored: bool) -> None:
        """Create the views of queries/: in the store, or else for this connection only."""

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
