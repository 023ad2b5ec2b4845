"""What famsql asks of an engine: to run SQL, and to keep a store. All SQL is in DuckDB's dialect."""

import os
import weakref
from abc import ABC, abstractmethod
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import AbstractContextManager
from itertools import chain, count
from pathlib import Path
from typing import TYPE_CHECKING, Any, NamedTuple

from famsql.engines import refusals
from famsql.engines.scanning import FileSystem, LocalFiles, Scanner
from famsql.files.places import Place
from famsql.sql.query import Query, Relation, compose

if TYPE_CHECKING:
    from numpy.typing import NDArray

Row = tuple[Any, ...]
Columns = Mapping[str, str]  # name -> SQL type

BATCH_ROWS = 20_000
DELIMITERS = {"csv": ",", "tsv": "\t"}
# Engines take their shortcuts past this many people or links. Up to it, new people are numbered in the order of their
# ids, so that every engine rounds its sums alike.
MANY = 200_000


class Settings(NamedTuple):
    memory_limit: int | None = None
    threads: int | None = None
    master: str | None = None
    conf: Mapping[str, str] = {}
    spark: Any = None


class Runner(ABC):
    """Runs queries, and holds their results in temporary tables and views."""

    cheap_rows: float = float("inf")  # so many rows of numbers come to Python sooner than SQL could reduce them
    most_rows: float = float("inf")

    def __init__(self) -> None:
        self._numbers = count(1)
        self._unwanted: list[tuple[str, str]] = []

    @abstractmethod
    def columns(self, query: Query) -> list[str]: ...

    @abstractmethod
    def batches(self, query: Query) -> Iterator[list[Row]]: ...

    @abstractmethod
    def keep(self, query: Query) -> Relation:
        """The query's rows, in a temporary table."""

    @abstractmethod
    def view(self, query: Query) -> Relation:
        """A name for a query without parameters, which does not run yet."""

    @abstractmethod
    def insert(self, columns: Columns, rows: Iterable[Sequence[object]]) -> Relation:
        """Python's rows, in a temporary table."""

    @abstractmethod
    def write(self, query: Query, place: Place, format: str, header: bool) -> bool:
        """Write parquet, csv or tsv without passing it through Python. False leaves a text format to the caller."""

    @abstractmethod
    def _drop(self, kind: str, name: str) -> None: ...

    def _temporary(self, kind: str, definition: Query | None = None) -> Relation:
        """A new TABLE or VIEW's name. Those that nothing refers to are dropped here, between queries."""
        while self._unwanted:
            self._drop(*self._unwanted.pop())
        relation = Relation(f"famsql_temporary_{next(self._numbers)}", definition)
        weakref.finalize(relation, self._unwanted.append, (kind, relation.name))
        return relation

    def rows(self, query: Query) -> list[Row]:
        return [row for batch in self.batches(query) for row in batch]

    def value(self, query: Query) -> Any:
        rows = self.rows(query)
        return rows[0][0] if rows else None

    def count(self, rows: Query | Relation) -> int:
        return int(self.value(compose("SELECT count(*) FROM $rows AS counted", rows=rows)))

    def has_rows(self, rows: Query | Relation) -> bool:
        return bool(self.rows(compose("SELECT 1 FROM $rows AS found LIMIT 1", rows=rows)))

    def arrays(self, query: Query) -> "list[NDArray[Any]]":
        """Columns of whole numbers without NULLs."""
        import numpy as np

        width = len(self.columns(query))
        cells = np.fromiter(chain.from_iterable(chain.from_iterable(self.batches(query))), np.int64)
        return [cells[number::width].copy() for number in range(width)]

    def numbered(self, ids: Relation, first: int) -> Query:
        """Rows of number and id, with consecutive numbers, for a temporary table of distinct ids."""
        return compose(f"SELECT row_number() OVER (ORDER BY id) + {first - 1} AS number, id FROM $ids", ids=ids)

    def distinct_links(self, links: Query) -> Query:
        """The distinct rows of two columns of numbers, child and parent, in the order that suits the engine."""
        return compose("SELECT DISTINCT child, parent FROM $links AS links", links=links)

    def spelt_out(self, numbers: Query, ids: Query) -> Query | None:
        """Columns of people's `numbers` as their `ids`, if the engine has a quicker way to that than joins."""
        return None

    def vet(self, sql: str) -> str:
        """A user's text as one query that can be nested in another. Anything that writes is refused."""
        from famsql.sql import users_sql

        vetted = users_sql.read_only_query(sql)
        if vetted is None:
            raise refusals.not_a_query()
        return vetted

    def progress(self) -> float | None:
        """How much of the running query is done, in percent. Another thread may ask."""
        return None

    def expect_links(self, links: int) -> None:
        """The size of the pedigree, for an engine that tunes itself to it."""
        return


class Engine(Runner):
    """An open store. A writable one holds the store's lock until it is closed."""

    name: str
    scanner: Scanner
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


def quoted(name: str) -> str:
    return '"' + name.replace('"', '""') + '"'


def column_list(columns: Columns) -> str:
    return ", ".join(f"{name} {kind}" for name, kind in columns.items())


def physical_memory() -> int | None:
    """This machine's memory, or its container's share of it."""
    if not hasattr(os, "sysconf"):
        return None
    total = os.sysconf("SC_PAGE_SIZE") * os.sysconf("SC_PHYS_PAGES")
    for limit in map(Path, ("/sys/fs/cgroup/memory.max", "/sys/fs/cgroup/memory/memory.limit_in_bytes")):
        if os.access(limit, os.R_OK) and (text := limit.read_text().strip()).isdigit():
            total = min(total, int(text))
    return total
