"""What famsql asks of whatever runs its SQL, which is all in DuckDB's dialect."""

import weakref
from abc import ABC, abstractmethod
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import chain, count, islice
from typing import TYPE_CHECKING, Any

from famsql.engines import refusals
from famsql.engines.cursor import Cursor
from famsql.files.places import Place
from famsql.sql.query import Query, Relation, compose

if TYPE_CHECKING:
    from numpy.typing import NDArray

Row = tuple[Any, ...]
Columns = Mapping[str, str]  # name -> SQL type

BATCH_ROWS = 20_000
DELIMITERS = {"csv": ",", "tsv": "\t"}


class Runner(ABC):
    """Runs queries, and holds their results in temporary tables and views."""

    def __init__(self) -> None:
        self._numbers = count(1)
        self._unwanted: list[tuple[str, str]] = []
        self.open_cursors: weakref.WeakSet[Cursor] = weakref.WeakSet()  # whose rows still wait in the connection

    def spool_cursors(self) -> None:
        """Free the connection. An engine calls this before each statement, which would otherwise cut a loop short."""
        while self.open_cursors:
            self.open_cursors.pop().spool()

    @abstractmethod
    def columns(self, query: Query) -> list[str]: ...

    @abstractmethod
    def batches(self, query: Query) -> Iterator[list[Row]]: ...

    @abstractmethod
    def keep(self, query: Query) -> Relation:
        """The query's rows, in a temporary table."""

    @abstractmethod
    def view(self, query: Query) -> Relation:
        """A name for a query without parameters, which need not run yet."""

    @abstractmethod
    def insert(self, columns: Columns, rows: Iterable[Sequence[object]]) -> Relation:
        """Python's rows, in a temporary table."""

    @abstractmethod
    def write(self, query: Query, place: Place, format: str, header: bool) -> bool:
        """Write parquet, csv or tsv without passing it through Python. False leaves a text format to the caller."""

    def write_parts(self, query: Query, place: Place, format: str, header: bool) -> bool:
        """Many machines write at once: hadoop into the folder `place`, or parquet as a file or folder there.

        False leaves it to be written as one file.
        """
        return False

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
        return as_arrays(chain.from_iterable(self.batches(query)), len(self.columns(query)))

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

    def expect_size(self, people: int, links: int) -> None:
        """Of the pedigree, for an engine that tunes itself to it."""
        return


def batched(rows: Iterator[Row]) -> Iterator[list[Row]]:
    while batch := list(islice(rows, BATCH_ROWS)):
        yield batch


def as_arrays(rows: Iterable[Sequence[int]], width: int) -> "list[NDArray[Any]]":
    import numpy as np

    cells = np.fromiter(chain.from_iterable(rows), np.int64)
    return [cells[number::width].copy() for number in range(width)]


def quoted(name: str) -> str:
    return '"' + name.replace('"', '""') + '"'


def column_list(columns: Columns) -> str:
    return ", ".join(f"{name} {kind}" for name, kind in columns.items())
