"""The databases that are one file."""

import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from typing import TYPE_CHECKING

from famsql.engines import choosing
from famsql.engines.base import Settings
from famsql.errors import QueryError, StoreError
from famsql.readers.databases.database import Database, Fetched
from famsql.readers.frames import Arrow
from famsql.readers.options import Options
from famsql.readers.sources import FileSource
from famsql.readers.table import Table
from famsql.sql.query import Query
from famsql.text import first_line

if TYPE_CHECKING:
    from famsql.engines.duckdb.engine import DuckDB


class _File(Database):
    def __init__(self, source: FileSource) -> None:
        self.title, self.identity, self.stem = source.title, source.identity, source.stem
        self.place, self._file = source.place, source.file


class SQLiteFile(_File):
    _listing = (
        "SELECT 'main', name, TRUE FROM sqlite_master WHERE type IN ('table', 'view') AND name NOT GLOB 'sqlite_*'"
    )

    @contextmanager
    def _running(self, sql: str) -> Iterator[Fetched]:
        try:
            with closing(sqlite3.connect(f"{self._file.path().resolve().as_uri()}?mode=ro", uri=True)) as connection:
                cursor = connection.execute(sql)
                yield [column[0] for column in cursor.description], cursor
        except sqlite3.Error as error:
            raise self._refusal(first_line(error)) from error


class DuckDBFile(_File):
    _listing = (
        "SELECT table_schema, table_name, table_schema = 'main' FROM information_schema.tables "
        "WHERE table_catalog = current_database()"
    )

    @contextmanager
    def _opened(self) -> Iterator["DuckDB"]:
        if not choosing.has_duckdb():
            raise self._refusal("it needs DuckDB, which `pip install duckdb` brings")
        from famsql.engines.duckdb.engine import DuckDB

        try:
            with closing(DuckDB(str(self._file.path()), Settings(), writable=False)) as engine:
                yield engine
        except (QueryError, StoreError) as error:
            raise self._refusal(first_line(error.__cause__ or error)) from error

    @contextmanager
    def _running(self, sql: str) -> Iterator[Fetched]:
        with self._opened() as engine:
            yield engine.columns(Query(sql)), engine.rows(Query(sql))

    def tables(self, options: Options) -> list[Table]:
        """As a frame, so that the rows need not pass through Python."""
        select = self._select(options)
        with self._opened() as engine:
            frame = Arrow(engine.arrow_stream(Query(select)), self.title)
        return [table._replace(how=self._how(options)) for table in frame.tables(options)]
