"""`Runner`, the part of an engine's interface that runs queries. All SQL is given in DuckDB's dialect."""

import weakref
from abc import ABC, abstractmethod
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, count, islice
from typing import TYPE_CHECKING, Any, TypeVar

from famsql.engines import refusals
from famsql.engines.cursor import Cursor
from famsql.files.places import Place
from famsql.sql.query import TEMPORARY_PREFIX, Query, Relation, compose

if TYPE_CHECKING:
    from numpy.typing import NDArray

T = TypeVar("T")
Row = tuple[Any, ...]

BATCH_ROWS = 20_000
DELIMITERS = {"csv": ",", "tsv": "\t"}


class Runner(ABC):
    """Runs queries, and holds their results in temporary tables and views."""

    def __init__(self) -> None:
        self._numbers = count(1)
        self._to_drop: list[tuple[str, str]] = []
        self.open_cursors: weakref.WeakSet[Cursor] = weakref.WeakSet()  # those still reading from the connection

    def spool_cursors(self) -> None:
        """Move open cursors' rows to temporary files. Engines call this before each statement, which would end them."""
        while self.open_cursors:
            self.open_cursors.pop().spool()

    @abstractmethod
    def columns(self, query: Query) -> list[str]: ...

    @abstractmethod
    def batches(self, query: Query) -> Iterator[list[Row]]: ...

    @abstractmethod
    def materialize(self, query: Query) -> Relation:
        """Run the query, and return a temporary table of its rows."""

    @abstractmethod
    def view(self, query: Query) -> Relation:
        """Return a temporary view of a query that has no parameters. The query need not run yet."""

    @abstractmethod
    def insert(self, columns: str, rows: Iterable[Sequence[object]]) -> Relation:
        """Return a temporary table of these Python rows. `columns` is as in CREATE TABLE: "id TEXT, born INTEGER"."""

    @abstractmethod
    def write(self, query: Query, place: Place, format: str, header: bool) -> bool:
        """Write parquet, csv or tsv directly. Return False, for a text format only, if the caller must write it."""

    def write_parts(self, query: Query, place: Place, format: str, header: bool) -> bool:
        """Write from many machines at once: hadoop into the folder `place`, or parquet as a file or folder there.

        Return False if the engine cannot, and the caller must write one file instead.
        """
        return False

    @abstractmethod
    def _drop(self, kind: str, name: str) -> None: ...

    def _temporary(self, kind: str, definition: Query | None = None) -> Relation:
        """Name a new temporary TABLE or VIEW. Those no longer referred to are dropped here, between queries."""
        while self._to_drop:
            self._drop(*self._to_drop.pop())
        relation = Relation(f"{TEMPORARY_PREFIX}{next(self._numbers)}", definition)
        weakref.finalize(relation, self._to_drop.append, (kind, relation.name))
        return relation

    def rows(self, query: Query) -> list[Row]:
        return [row for batch in self.batches(query) for row in batch]

    def value(self, query: Query) -> Any:
        """Return the first value of the first row, or None if there are no rows."""
        rows = self.rows(query)
        return rows[0][0] if rows else None

    def count(self, rows: Query | Relation) -> int:
        return int(self.value(rows.select("count(*)")))

    def has_rows(self, rows: Query | Relation) -> bool:
        return bool(self.rows(compose("SELECT 1 FROM $rows AS found LIMIT 1", rows=rows)))

    def arrays(self, query: Query) -> "list[NDArray[Any]]":
        """Return each column as a NumPy array. The columns must hold whole numbers, and no NULLs."""
        return as_arrays(chain.from_iterable(self.batches(query)), len(self.columns(query)))

    def check_read_only(self, sql: str) -> str:
        """Return a user's SQL as one query that can be nested in another. Raise for anything that writes."""
        from famsql.sql import users_sql

        query = users_sql.read_only_query(sql)
        if query is None:
            raise refusals.not_a_query()
        return query

    def progress(self) -> float | None:
        """Return how much of the running query is done, in percent, if known. Another thread may call this."""
        return None

    def expect_size(self, people: int, links: int) -> None:
        """Tell the engine the size of the pedigree, in case it can tune itself to that."""
        return


def batched(rows: Iterator[T], size: int) -> Iterator[list[T]]:
    while batch := list(islice(rows, size)):
        yield batch


def as_arrays(rows: Iterable[Sequence[int]], width: int) -> "list[NDArray[Any]]":
    import numpy as np

    cells = np.fromiter(chain.from_iterable(rows), np.int64)
    return [cells[number::width].copy() for number in range(width)]


def quoted(name: str) -> str:
    return '"' + name.replace('"', '""') + '"'


def column_names(columns: str) -> list[str]:
    """Return the names in "id TEXT, born INTEGER". No name may have a space, and no type a comma."""
    return [column.split()[0] for column in columns.split(", ")]


def with_text_columns(names: Iterable[str], before: str = "source INTEGER, line BIGINT") -> str:
    """Return a list of columns that ends in these columns of text. By default it is that of a source's cells."""
    return ", ".join([before, *(f"{name} TEXT" for name in names)])
