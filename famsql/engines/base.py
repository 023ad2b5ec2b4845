"""The base class of the three engines. An engine runs SQL, scans files, and holds the store (famsql's database)."""

import os
from abc import abstractmethod
from collections.abc import Mapping, Sequence
from contextlib import AbstractContextManager
from pathlib import Path
from typing import Any, NamedTuple

from famsql.engines.runner import Runner
from famsql.engines.scanner import FileSystem, Scanner
from famsql.engines.shortcuts import Shortcuts
from famsql.sql.catalog import Definition
from famsql.sql.query import Query, Relation


class Settings(NamedTuple):
    memory_limit: int | None = None  # in bytes
    threads: int | None = None
    master: str | None = None  # Spark's master URL
    conf: Mapping[str, str] = {}  # Spark's configuration
    spark: Any = None  # the caller's own SparkSession
    wait: float = 0  # seconds to wait for a lock
    integer_ids: bool = False  # whether results give ids as BIGINT


class Engine(Runner):
    """A connection to the store at `location`, or to a temporary store if there is no location."""

    name: str
    scanner: Scanner
    shortcuts: Shortcuts
    files = FileSystem()
    has_dates = True  # whether the engine has a DATE type
    is_local = True  # False where a pedigree may be too large for this machine

    def __init__(self, location: str | None, settings: Settings) -> None:
        super().__init__()
        self.location = location or "the temporary store"
        self.settings = settings
        self.stores_views = location is not None  # otherwise they are defined for this connection only

    @abstractmethod
    def close(self) -> None: ...

    def finish_draft(self, draft: Path) -> None:
        """Make a draft (a copy being written) complete in one file, after its last commit. Only `close` may follow."""
        return

    @abstractmethod
    def tables(self) -> set[str]:
        """Return the names of all stored tables and views, including the user's own."""

    @abstractmethod
    def transaction(self) -> AbstractContextManager[None]:
        """Run the block in a transaction, which an exception rolls back. Transactions do not nest."""

    @abstractmethod
    def execute(self, statement: Query) -> None:
        """Change the store, by CREATE TABLE, DROP TABLE, INSERT ... SELECT or DELETE."""

    @abstractmethod
    def define_views(self, views: Sequence[Definition], *, stored: bool) -> None:
        """Create or replace the views: in the store if `stored`, or else for this connection only."""

    def with_duckdbs_meaning(self, sql: str, parameters: Mapping[str, object] = {}) -> str:
        """Return a user's query, rewritten so that this engine gives the rows that DuckDB would."""
        if self.name == "duckdb":
            return sql
        from famsql.sql import rewrites

        return rewrites.for_engine(sql, parameters, "spark" if self.name == "spark" else "sqlite")

    def from_text(self, text: str, type: str) -> str:
        """Return SQL that converts a text to one of DuckDB's types, or to the nearest that this engine has.

        It never fails, because an optimizer may run it on rows that a join would have left out.
        """
        if type == "TIMESTAMPTZ":
            in_utc = f"cast(try_cast({text} AS TIMESTAMP) AS TEXT) || '+00:00'"
            text = f"CASE WHEN {lacks_zone(text)} THEN {in_utc} ELSE {text} END"
        return f"try_cast({text} AS {type})"

    def copy_frame(self, frame: object) -> Relation | None:
        """Return a temporary table of a pandas frame or an Arrow table, or None if this engine cannot read those."""
        return None

    def compress_texts(self) -> None:
        """From now on, compress the texts that are stored, if the engine has that choice."""
        return

    def index(self, table: str, keys: Sequence[str]) -> None:
        """Give a table exactly these indexes, if the engine looks rows up by index."""
        return


def lacks_zone(timestamp: str) -> str:
    """Return a SQL condition that the text of a timestamp has no offset, and so is in UTC."""
    return f"ltrim(substr({timestamp}, 11), ' T0123456789:.') = ''"


def physical_memory() -> int | None:
    """Return this machine's memory in bytes, or its container's limit if that is lower. None if it is unknown."""
    if not hasattr(os, "sysconf"):
        return None
    total = os.sysconf("SC_PAGE_SIZE") * os.sysconf("SC_PHYS_PAGES")
    for limit in map(Path, ("/sys/fs/cgroup/memory.max", "/sys/fs/cgroup/memory/memory.limit_in_bytes")):
        if os.access(limit, os.R_OK) and (text := limit.read_text().strip()).isdigit():
            total = min(total, int(text))
    return total
