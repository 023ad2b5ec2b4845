"""The `Engine` for SQLite, the fallback where DuckDB is missing. It uses Python's own sqlite3."""

import sqlite3
from collections.abc import Iterable, Iterator, Sequence
from contextlib import AbstractContextManager, closing, contextmanager
from pathlib import Path

from famsql.engines import base, parquet, runner
from famsql.engines.base import Engine, Settings
from famsql.engines.runner import Row
from famsql.engines.shortcuts import Shortcuts
from famsql.engines.sqlite import connections, functions
from famsql.engines.sqlite.scans import SplittingScanner
from famsql.files.places import Place
from famsql.sql import dialects
from famsql.sql.catalog import Definition
from famsql.sql.query import Query, Relation

# The store is read through a memory map. Its cache is small, because that is also the size of a piece of a sort,
# and small pieces are sorted by several threads.
_MAPPED_BYTES, _CACHE_BYTES, _TEMPORARY_CACHE_BYTES = 250_000_000, 12_000_000, 100_000_000


class SQLite(Engine):
    name = "sqlite"
    has_dates = False

    def __init__(self, location: str | None, settings: Settings, draft: Path | None = None) -> None:
        """Open the store at `location` read-only, or its copy `draft` to write. With no location, it is temporary."""
        super().__init__(location, settings)
        self.scanner = SplittingScanner(self)
        self.shortcuts = Shortcuts(self)
        store = Path(location).resolve() if location and not draft else None
        self._writable = store is None
        with self._translating_errors():
            self._connection = _connect_to_read(store) if store else connections.connect(draft)
            try:
                self._configure(settings)
            except BaseException:
                self._connection.close()
                raise

    def _configure(self, settings: Settings) -> None:
        connection = self._connection
        functions.define(connection)
        # Running any Python at all lets a pending Ctrl-C be raised.
        connection.set_progress_handler(lambda: 0, 200_000)
        share = (settings.memory_limit or 4 * _MAPPED_BYTES) // 4
        for pragma in (
            f"mmap_size = {min(_MAPPED_BYTES, share)}",
            f"cache_size = {-min(_CACHE_BYTES, share) // 1024}",
            f"temp.cache_size = {-min(_TEMPORARY_CACHE_BYTES, share) // 1024}",
            f"threads = {0 if settings.threads == 1 else settings.threads or 2}",
            "case_sensitive_like = true",
            "analysis_limit = 1000",
        ):
            connection.execute(f"PRAGMA {pragma}")
        self._lock()

    def _lock(self) -> None:
        """Lock the database. A reader does so until it closes, so that a shell cannot write between two queries."""
        self._connection.execute("BEGIN EXCLUSIVE" if self._writable else "BEGIN")
        self._connection.execute("SELECT count(*) FROM sqlite_master")

    def close(self) -> None:
        self._connection.close()

    def _translating_errors(self) -> AbstractContextManager[None]:
        """Wrap each use of the connection: free it from open cursors, and turn SQLite's errors into famsql's."""
        self.spool_cursors()
        return connections.refusing(self.location, writable=self._writable)

    def _run(self, query: Query, before: str = "", after: str = "") -> sqlite3.Cursor:
        translated = dialects.translate(query.sql, "sqlite")
        with self._translating_errors():
            return self._connection.execute(before + translated + after, dict(query.parameters))

    def _fetch(self, statement: str) -> list[Row]:
        with self._translating_errors():
            return self._connection.execute(statement).fetchall()

    def columns(self, query: Query) -> list[str]:
        return [column[0] for column in self._run(query, "SELECT * FROM (", ") LIMIT 0").description]

    def batches(self, query: Query) -> Iterator[list[Row]]:
        with self._translating_errors():
            cursor = self._run(query)
            while batch := cursor.fetchmany(runner.BATCH_ROWS):
                yield batch

    def materialize(self, query: Query) -> Relation:
        table = self._temporary("TABLE")
        self._run(query, f"CREATE TEMP TABLE {table} AS ")
        return self._analyzed(table)

    def insert(self, columns: str, rows: Iterable[Sequence[object]]) -> Relation:
        table = self._temporary("TABLE")
        self._fetch(f"CREATE TEMP TABLE {table} ({columns})")
        placeholders = ", ".join("?" for _ in runner.column_names(columns))
        with self._translating_errors():
            self._connection.executemany(f"INSERT INTO {table} VALUES ({placeholders})", rows)
        return self._analyzed(table)

    def _analyzed(self, table: Relation) -> Relation:
        # The planner takes a table of unknown size for a large one.
        self._fetch(f"ANALYZE temp.{table}")
        return table

    def view(self, query: Query) -> Relation:
        view = self._temporary("VIEW", query)
        self._run(query, f"CREATE TEMP VIEW {view} AS ")
        return view

    def _drop(self, kind: str, name: str) -> None:
        self._fetch(f"DROP {kind} IF EXISTS temp.{name}")

    def write(self, query: Query, place: Place, format: str, header: bool) -> bool:
        if format != "parquet":
            return False
        # In SQLite values have types and columns do not, so the whole result must be seen first.
        result = self.materialize(query)
        columns = self._fetch(f"PRAGMA table_info({result})")
        types = {name: self._type_of(result, name, declared) for _, name, declared, *_ in columns}
        casts = ", ".join(f"cast({runner.quoted(name)} AS {kind})" for name, kind in types.items())
        types |= {name: kind for name, kind in query.types.items() if name in types and parquet.can_write(kind)}
        parquet.write(Path(str(place)), types, self.batches(Query(f"SELECT {casts} FROM {result}")))
        return True

    def _type_of(self, table: Relation, column: str, declared: str) -> str:
        found_types = {kind for (kind,) in self._fetch(f"SELECT DISTINCT typeof({runner.quoted(column)}) FROM {table}")}
        widest_first = {"text": "TEXT", "blob": "BLOB", "real": "DOUBLE", "integer": "BIGINT"}
        if_empty = {"INT": "BIGINT", "REAL": "DOUBLE"}.get(declared, "TEXT")
        return next((kind for name, kind in widest_first.items() if name in found_types), if_empty)

    def tables(self) -> set[str]:
        return {name for (name,) in self._fetch("SELECT name FROM sqlite_master WHERE type IN ('table', 'view')")}

    @contextmanager
    def transaction(self) -> Iterator[None]:
        if not self._connection.in_transaction:
            with self._translating_errors():
                self._lock()
        try:
            yield
        except BaseException:
            self._connection.rollback()
            raise
        self._fetch("COMMIT")

    def execute(self, statement: Query) -> None:
        self._run(statement)

    def from_text(self, text: str, type: str) -> str:
        """Give a truth value as 0 or 1, and a decimal as a float. Times stay text."""
        if type == "BOOLEAN":
            return f"lower({text}) IN ('true', '1')"
        if type == "TIMESTAMPTZ":
            ending = f"CASE length({text}) WHEN 10 THEN ' 00:00:00' WHEN 16 THEN ':00' ELSE '' END || '+00:00'"
            return f"{text} || CASE WHEN {base.lacks_zone(text)} THEN {ending} ELSE '' END"
        if type.startswith(("DOUBLE", "FLOAT", "DECIMAL")):
            return f"cast(replace(lower({text}), 'inf', '9e999') AS DOUBLE)"
        return f"cast({text} AS BIGINT)" if type.endswith(("INT", "INTEGER")) else text

    def index(self, table: str, keys: Sequence[str]) -> None:
        wanted = {f"{table}_by_{key.split(',')[0]}": key for key in keys}
        for _, name, *_ in self._fetch(f"PRAGMA main.index_list({table})"):
            if name.startswith(f"{table}_by_") and name not in wanted:
                self._fetch(f"DROP INDEX {runner.quoted(name)}")
        for name, key in wanted.items():
            self._fetch(f"CREATE INDEX IF NOT EXISTS {name} ON {table} ({key})")
        if wanted:
            self._fetch(f"ANALYZE {table}")

    def define_views(self, views: Sequence[Definition], *, stored: bool) -> None:
        schema = "main" if stored else "temp"
        for view in views:
            # SQLite has no COMMENT ON, but its shell's .schema shows these.
            comments = "".join(f"-- {line}\n" for line in [view.comment, *map(": ".join, view.tags.items())])
            self._fetch(f"DROP VIEW IF EXISTS {schema}.{view.name}")
            self._run(Query(view.sql), f"CREATE VIEW {schema}.{view.name} AS\n{comments}")


def _connect_to_read(file: Path) -> sqlite3.Connection:
    if Path(f"{file}-journal").exists():
        # What a killed shell left half-written can be rolled back only by a connection that may write.
        with closing(connections.connect(file, "mode=rw")) as recovery:
            recovery.execute("SELECT count(*) FROM sqlite_master")
    return connections.connect(file, connections.parameters_to_read(file))
