"""Read a table or a query from a SQLite or DuckDB file."""

import re
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from typing import TYPE_CHECKING

from famsql.engines import refusals, selection
from famsql.engines.base import Settings
from famsql.engines.locks import retrying
from famsql.engines.sqlite import connections
from famsql.errors import InputError, LockError, QueryError, StoreError
from famsql.files.databases import version_of
from famsql.readers import declared_types
from famsql.readers.databases.database import Database, Fetched
from famsql.readers.frames import Arrow
from famsql.readers.options import Options
from famsql.readers.sources import FileSource
from famsql.readers.table import Table
from famsql.sql.query import Query
from famsql.text import first_line

if TYPE_CHECKING:
    from famsql.engines.duckdb.engine import DuckDB

_SQLITE_TYPES = {"int(eger)?$": "bigint", "real|floa|doub": "double", "^(blob|num|numeric)$": ""}


class _LockedSourceError(LockError, InputError):
    """A source that cannot be read now, but may be later."""


class _DatabaseFile(Database):
    """A database file. It has no `place` (path), so it is never fingerprinted; no output overwrites a database."""

    def __init__(self, source: FileSource, wait: float) -> None:
        self.title, self.identity, self.stem = source.title, source.identity, source.stem
        self._file, self._wait = source.file, wait

    def _lock_error(self) -> LockError:
        return _LockedSourceError(refusals.locked(self.title).message)


class SQLiteFile(_DatabaseFile):
    _LIST_TABLES = (
        "SELECT 'main', name, TRUE FROM sqlite_master WHERE type IN ('table', 'view') AND name NOT GLOB 'sqlite_*'"
    )

    @contextmanager
    def _run(self, sql: str) -> Iterator[Fetched]:
        path = self._file.local_path.resolve()
        parameters, version = connections.parameters_to_read(path), version_of(path)
        with self._translate_errors(), closing(connections.connect(path, parameters)) as connection:
            connection.text_factory = bytes  # only the columns that are used get decoded
            cursor = retrying(lambda: self._execute(connection, sql), self._wait)
            yield [column[0] for column in cursor.description], cursor
        if parameters == connections.WITHOUT_LOCKS and version_of(path) != version:
            raise self._lock_error()

    def _types(self, select: str) -> list[str]:
        """Only a view's columns show their declared types. SQLite's own numbers all have 64 bits."""
        path = self._file.local_path.resolve()
        with self._translate_errors(), closing(connections.connect(path, connections.parameters_to_read(path))) as db:
            retrying(lambda: self._execute(db, f"CREATE TEMP VIEW famsql_source AS {select}"), self._wait)
            declared = [row[2].lower() for row in db.execute("PRAGMA table_info(famsql_source)")]
        return [
            next((type for sign, type in _SQLITE_TYPES.items() if re.search(sign, name)), name) for name in declared
        ]

    def _execute(self, connection: sqlite3.Connection, sql: str) -> sqlite3.Cursor:
        with self._translate_errors():
            return connection.execute(sql)

    @contextmanager
    def _translate_errors(self) -> Iterator[None]:
        try:
            yield
        except sqlite3.Error as error:
            raise self._lock_error() if connections.is_locked(error) else self._refusal(first_line(error)) from error


class DuckDBFile(_DatabaseFile):
    _LIST_TABLES = (
        "SELECT table_schema, table_name, table_schema = 'main' FROM information_schema.tables "
        "WHERE table_catalog = current_database()"
    )

    @contextmanager
    def _opened(self) -> Iterator["DuckDB"]:
        if not selection.has_duckdb():
            raise self._refusal("it needs DuckDB, which `pip install duckdb` brings")
        from famsql.engines.duckdb.engine import DuckDB

        try:
            with closing(retrying(lambda: DuckDB(str(self._file.local_path), Settings()), self._wait)) as engine:
                yield engine
        except LockError as error:
            raise _LockedSourceError(error.message) from error
        except (QueryError, StoreError) as error:
            raise self._refusal(first_line(error.__cause__ or error)) from error

    @contextmanager
    def _run(self, sql: str) -> Iterator[Fetched]:
        with self._opened() as engine:
            yield engine.columns(Query(sql)), engine.rows(Query(sql))

    def tables(self, options: Options) -> list[Table]:
        """Read the rows as an Arrow frame, so that they need not pass through Python."""
        select = self._select(options)
        with self._opened() as engine:
            frame = Arrow(engine.arrow_stream(Query(select)), self.title)
            types = dict(enumerate(map(declared_types.translate, engine.types(Query(select)).values())))
        return [table._replace(how=self._how(options), declared=types) for table in frame.tables(options)]
