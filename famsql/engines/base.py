"""What famsql asks of an engine: to scan, to execute and to write. All SQL is in DuckDB's dialect."""

import os
import re
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import AbstractContextManager
from itertools import chain
from pathlib import Path
from typing import TYPE_CHECKING, Any, NamedTuple, Protocol

from famsql.errors import QueryError, StoreError
from famsql.files.places import Place
from famsql.sql.catalog import Query
from famsql.text import printable

if TYPE_CHECKING:
    from numpy.typing import NDArray

Row = tuple[Any, ...]
Columns = Mapping[str, str]  # name -> SQL type

BATCH_ROWS = 20_000
DELIMITERS = {"csv": ",", "tsv": "\t"}


class Settings(NamedTuple):
    memory_limit: int | None = None
    threads: int | None = None
    master: str | None = None
    conf: Mapping[str, str] = {}
    spark: Any = None


class TextScan(NamedTuple):
    """A UTF-8 file that an engine may split itself, if it turns out to be plain."""

    place: Place
    decompressed: Callable[[], Path]
    hadoop_decompresses: bool  # it is not compressed, or Hadoop can tell how from its name
    delimiter: str | None  # None is runs of white space
    width: int
    used: Sequence[int]
    preamble: Sequence[str]  # the lines above the first row, with their line ends
    header: Sequence[str]


class ParquetScan(NamedTuple):
    place: Place
    names: Sequence[str]
    used: Sequence[int]


Scan = TextScan | ParquetScan


class Engine(Protocol):
    """An open store. A writable one holds the store's lock until it is closed."""

    name: str
    location: str
    distributed: bool = False
    columnar: bool = False  # `arrays` costs next to nothing

    def close(self) -> None: ...

    def expect_links(self, links: int) -> None:
        """The size of the pedigree, for an engine that tunes itself to it."""
        return

    def columns(self, query: Query) -> list[str]: ...

    def batches(self, query: Query) -> Iterator[list[Row]]: ...

    def rows(self, query: Query) -> list[Row]:
        return [row for batch in self.batches(query) for row in batch]

    def value(self, query: Query) -> Any:
        rows = self.rows(query)
        return rows[0][0] if rows else None

    def count(self, relation: str) -> int:
        return int(self.value(Query(f"SELECT count(*) FROM {relation}")))

    def arrays(self, query: Query) -> "list[NDArray[Any]]":
        """Columns of whole numbers without NULLs."""
        import numpy as np

        width = len(self.columns(query))
        cells = np.fromiter(chain.from_iterable(chain.from_iterable(self.batches(query))), np.int64)
        return [cells[number::width].copy() for number in range(width)]

    def vet(self, sql: str) -> str:
        """A user's text as one query that can be nested in another. Anything that writes is refused."""
        from famsql.sql import users_sql as own_sql

        vetted = own_sql.read_only_query(sql)
        if vetted is None:
            raise not_a_query()
        return vetted

    def keep(self, name: str, query: Query) -> None:
        """Hold a query's rows in a temporary table."""

    def insert(self, name: str, columns: Columns, rows: Iterable[Sequence[object]]) -> None:
        """Hold Python's rows in a temporary table."""

    def alias(self, name: str, sql: str) -> None:
        """Name a query without running it."""

    def forget(self, name: str) -> None:
        """Free a temporary table or a scan."""

    def scan(self, name: str, scans: Mapping[int, Scan]) -> dict[int, list[str]]:
        """Read what it can of the numbered files into `name` (source, line, c0, c1...).

        For each file that it took, returns the lines that it left to the Python reader.
        """
        return {}

    def parquet_columns(self, place: Place) -> list[str]:
        from famsql.engines import parquet

        return parquet.columns(Path(str(place)))

    def place(self, uri: str) -> Place:
        raise QueryError(f"{printable(uri)} is a URI, which only Spark opens. Add --engine spark, or give a path.")

    def write(self, query: Query, place: Place, format: str, header: bool) -> bool:
        """Write parquet, csv or tsv without passing it through Python. False leaves a text format to the caller."""

    def tables(self) -> set[str]:
        """The names of all stored tables and views, the user's too."""

    def transaction(self) -> AbstractContextManager[None]: ...

    def migrate(self, sql: str) -> None: ...

    def replace(self, table: str, query: Query) -> None:
        """Replace a stored table's rows. The query must not read that table."""

    def define_views(self, *, stored: bool) -> None:
        """Create the views of queries/: in the store, or else for this connection only."""

    def progress(self) -> float | None:
        """How much of the running query is done, in percent. Another thread may ask."""
        return None


def used_parameters(query: Query) -> dict[str, object]:
    return {name: value for name, value in query.parameters.items() if re.search(rf"\${name}\b", query.sql)}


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


def not_a_query() -> QueryError:
    return QueryError(
        "Only one query that reads can run here. Save its result with -o, or write in the engine's own shell."
    )


def bad_sql(reason: str) -> QueryError:
    return QueryError(f"The query failed: {reason}. Correct it; docs/schema.md lists the views.")


def locked(location: str, holder: str = "another program") -> StoreError:
    return StoreError(
        f"{printable(location)} is locked by {holder}. Close that shell, or wait for that command, and try again."
    )


def damaged(location: str, reason: str) -> StoreError:
    return StoreError(f"{printable(location)} is damaged ({reason}). Restore it, or load into another --db.")


def unwritable(location: str, reason: str) -> StoreError:
    return StoreError(
        f"Cannot write {printable(location)} or a temporary file ({reason}). "
        "Check the free space and the permissions there and in TMPDIR."
    )


def out_of_memory() -> QueryError:
    return QueryError(
        "This needs more memory or temporary space than is allowed. "
        "Ask about one PERSON or fewer generations, or raise --memory-limit."
    )
