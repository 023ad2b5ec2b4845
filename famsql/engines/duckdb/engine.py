"""The `Engine` for DuckDB, which is the default."""

import os
import shutil
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import TYPE_CHECKING, Any

import duckdb

from famsql.engines import base, refusals, runner
from famsql.engines.base import Engine, Settings
from famsql.engines.duckdb import compaction, connections, errors, view_ddl
from famsql.engines.duckdb.scans import DuckDBScanner
from famsql.engines.duckdb.shortcuts import DuckDBShortcuts
from famsql.engines.duckdb.view_ddl import literal
from famsql.engines.runner import Row
from famsql.errors import FamsqlError, QueryError
from famsql.files.places import Place
from famsql.files.temporary import process_scratch
from famsql.sql.catalog import Definition
from famsql.sql.query import Query, Relation

if TYPE_CHECKING:
    from numpy.typing import NDArray

_AS_WRITTEN = "SET disabled_optimizers = 'join_order,build_side_probe_side'"  # joins then run in the written order
_NO_QUERY = Query("")
_WRITTEN_ALIKE_BY_PYTHON = {"VARCHAR", "INTEGER", "BIGINT"}  # types whose CSV is the same from DuckDB and Python
# This limit makes joins, groups and sorts work a partition at a time, within the processor's cache, which saves a
# quarter to a half of their time. It is lifted for a recursion, which would partition its links again at every step.
_PARTITION = "SET operator_memory_limit = '{}B'"
_PARTITION_BYTES, _PARTITION_BYTES_PER_LINK = 256_000_000, 10


class DuckDB(Engine):
    name = "duckdb"

    def __init__(self, location: str | None, settings: Settings, draft: Path | None = None) -> None:
        """Open the store at `location` read-only, or its copy `draft` to write. With no location, it is in memory."""
        super().__init__(location, settings)
        self.scanner = DuckDBScanner(self, self.from_memory)
        self.shortcuts = DuckDBShortcuts(self, self)
        self._file = draft or (Path(location).resolve() if location else None)
        self._partitioned: bool | None = False  # whether that limit is set; None makes the next query set it anew
        self._active_calls = 0
        self._in_transaction = False
        self.links = 0
        # Half of the memory and of the free disk, so that an enormous answer leaves the machine usable.
        self.memory = settings.memory_limit or (base.physical_memory() or 0) // 2
        with self._translating_errors():
            store = None if draft else self._file
            self._connection = self._connect_to_read(store) if store else connections.to_write(draft)
            self._configure(settings)

    def _connect_to_read(self, file: Path) -> duckdb.DuckDBPyConnection:
        try:
            return connections.to_read(file)
        except duckdb.Error as error:
            raise errors.refusal_to_open(error, self.location, file) from error

    def _configure(self, settings: Settings) -> None:
        options: dict[str, object] = {"enable_progress_bar": True, "enable_progress_bar_print": False}
        if self.memory:
            options["memory_limit"] = f"{self.memory}B"
        options["max_temp_directory_size"] = f"{shutil.disk_usage(process_scratch()).free // 2}B"
        # For a list of links, compressing ids saves a quarter of the file, but adds a tenth to a load.
        options["disabled_compression_methods"] = "fsst,dict_fsst,dictionary,zstd"
        if settings.threads:
            options["threads"] = settings.threads
        # Spill away from the store, whose folder may be read-only. Connections to one file share this setting,
        # which cannot change once it is in use.
        current = self._connection.execute("SELECT current_setting('temp_directory')").fetchall()[0][0]
        if Path(current).parent != process_scratch():
            options["temp_directory"] = process_scratch() / os.urandom(6).hex()
        statements = [f"SET {name} = {literal(value)}" for name, value in options.items()]
        # A draft (a copy being written) is either checkpointed by `finish_draft`, or thrown away.
        self._connection.execute("; ".join([*statements, "PRAGMA disable_checkpoint_on_shutdown"]))

    def leave_room(self, size: int) -> None:
        """For the rest of a transaction, lower DuckDB's own limit by this many bytes. Outside one, do nothing."""
        if self.memory and self._in_transaction:
            self._fetch(f"SET memory_limit = '{self.memory - size}B'")

    def interrupt(self) -> None:
        """Stop a query that another thread is running."""
        self._connection.interrupt()

    def close(self) -> None:
        with suppress(duckdb.Error):
            self._connection.interrupt()
            self._connection.close()

    def finish_draft(self, draft: Path) -> None:
        self._fetch("CHECKPOINT")
        compact = Path(f"{draft}.compact")
        with self._translating_errors():
            is_compacted = compaction.write_compact_copy(self._connection, compact)
        self.close()
        if is_compacted:
            compact.replace(draft)

    @contextmanager
    def _translating_errors(self) -> Iterator[None]:
        """Wrap each use of the connection: free it from open cursors, and turn DuckDB's errors into famsql's."""
        self.spool_cursors()
        self._active_calls += 1
        try:
            yield
        except (duckdb.Error, RuntimeError) as error:
            if isinstance(error, duckdb.InterruptException) or str(error) == "Query interrupted":
                raise KeyboardInterrupt from None
            if not isinstance(error, duckdb.Error):
                raise
            raise errors.refusal(error, self.location, self._file) from error
        finally:
            self._active_calls -= 1

    def _run(self, query: Query) -> duckdb.DuckDBPyConnection:
        with self._translating_errors():
            if (partitioned := not query.recursive) != self._partitioned:
                size = max(_PARTITION_BYTES, _PARTITION_BYTES_PER_LINK * self.links)
                self._connection.execute(_PARTITION.format(size) if partitioned else "RESET operator_memory_limit")
                self._partitioned = partitioned
            return self._connection.execute(query.sql, dict(query.parameters) or None)

    def _fetch(self, before: str, query: Query = _NO_QUERY, after: str = "") -> list[Row]:
        # Execution is lazy, so errors can come at the fetch.
        with self._translating_errors():
            return self._run(query._replace(sql=before + query.sql + after)).fetchall()

    def types(self, query: Query) -> dict[str, str]:
        return {row[0]: row[1] for row in self._fetch("DESCRIBE ", query)}

    def expect_size(self, people: int, links: int) -> None:
        self.links = links
        self._partitioned = None

    def columns(self, query: Query) -> list[str]:
        return list(self.types(query))

    def batches(self, query: Query) -> Iterator[list[Row]]:
        result = self._run(query)
        with self._translating_errors():
            while batch := result.fetchmany(runner.BATCH_ROWS):
                yield batch

    def arrays(self, query: Query) -> "list[NDArray[Any]]":
        import numpy as np

        with self._translating_errors():
            return [np.asarray(column) for column in self._run(query).fetchnumpy().values()]

    def check_read_only(self, sql: str) -> str:
        with self._translating_errors():
            kinds = [statement.type.name for statement in self._connection.extract_statements(sql)]
        # DuckDB parses PIVOT as a MULTI. A COPY inside WITH passes for a SELECT here, but fails once it is nested.
        if kinds not in (["SELECT"], ["MULTI"]):
            raise refusals.not_a_query()
        text = bytearray(sql.encode())  # blank out the semicolons, so that the query can be nested
        for start, _ in duckdb.tokenize(sql):
            if text[start : start + 1] == b";":
                text[start] = ord(" ")
        return text.decode()

    def materialize(self, query: Query) -> Relation:
        table = self._temporary("TABLE")
        self._fetch(f"CREATE TEMP TABLE {table} AS ", query)
        return table

    def view(self, query: Query) -> Relation:
        view = self._temporary("VIEW", query)
        self._fetch(f"CREATE TEMP VIEW {view} AS ", query)
        return view

    def insert(self, columns: str, rows: Iterable[Sequence[object]]) -> Relation:
        table = self._temporary("TABLE")
        self._fetch(f"CREATE TEMP TABLE {table} ({columns})")
        with self._translating_errors():
            appender = self._connection.appender(table.name)
            for batch in runner.batched(iter(rows), 5 * runner.BATCH_ROWS):
                appender.append_rows(batch)
                appender.flush()
        return table

    def _drop(self, kind: str, name: str) -> None:
        self._fetch(f"DROP {kind} IF EXISTS temp.{name}")

    def from_memory(self, table: object) -> Relation:
        """Return a view of a dict of NumPy columns, a pandas frame or an Arrow table, without copying it."""
        view = self._temporary("VIEW")
        with self._translating_errors():
            self._connection.register(view.name, table)
        return view

    def pandas(self, query: Query) -> Any:
        with self._translating_errors():
            return self._run(query).df()

    def arrow_stream(self, query: Query) -> object:
        with self._translating_errors():
            return self._connection.sql(query.sql)

    def arrow_batches(self, query: Query) -> Iterator[Any]:
        """Yield the rows of a query without parameters as nanoarrow's batches."""
        import nanoarrow

        with self._translating_errors():
            try:
                yield from nanoarrow.c_array_stream(self.arrow_stream(query))
            except RuntimeError as error:  # an error in mid-stream reaches nanoarrow only as its text
                if "nterrupt" in str(error):
                    raise KeyboardInterrupt from None
                kind = duckdb.OutOfMemoryException if "Out of Memory" in str(error) else duckdb.Error
                raise kind(str(error)) from error

    def copy_frame(self, frame: object) -> Relation:
        return self.materialize(self.from_memory(frame).select())

    def write(self, query: Query, place: Place, format: str, header: bool) -> bool:
        if format == "parquet":
            options = "FORMAT parquet, DICTIONARY_SIZE_LIMIT 1000"  # ids are too many for a dictionary
            if (whole := self._with_bigint_sums(query)) is not query:
                with suppress(QueryError):  # a sum past 64 bits stays a double
                    return self.write(whole, place, format, header)
        elif set(self.types(query).values()) <= _WRITTEN_ALIKE_BY_PYTHON:
            options = f"FORMAT csv, HEADER {header}, COMPRESSION none, DELIMITER {literal(runner.DELIMITERS[format])}"
        else:
            return False
        self._fetch("COPY (", query, f") TO {literal(str(place))} ({options})")
        return True

    def _with_bigint_sums(self, query: Query) -> Query:
        """Cast HUGEINT columns (sums of whole numbers) to BIGINT, because Parquet would get them as doubles."""
        sums = [runner.quoted(name) for name, kind in self.types(query).items() if kind == "HUGEINT"]
        casts = ", ".join(f"{name}::BIGINT AS {name}" for name in sums)
        return query.select(f"* REPLACE ({casts})") if sums else query

    def tables(self) -> set[str]:
        listing = "SELECT {0}_name FROM duckdb_{0}s() WHERE database_name = current_database() AND NOT internal"
        return {name for (name,) in self._fetch(f"{listing.format('table')} UNION ALL {listing.format('view')}")}

    @contextmanager
    def transaction(self) -> Iterator[None]:
        # The load's SQL joins small tables onto the large one. Knowing nothing of the views between them,
        # the planner would often hash the large one instead.
        self._fetch(f"{_AS_WRITTEN}; BEGIN")
        self._in_transaction = True
        try:
            yield
            self._fetch("COMMIT; RESET disabled_optimizers")
        except BaseException:
            with suppress(duckdb.Error):
                self._connection.interrupt()
                self._connection.rollback()
            raise
        finally:
            with suppress(FamsqlError):
                self.leave_room(0)
            self._in_transaction = False

    def execute(self, statement: Query) -> None:
        self._fetch("", statement)

    def compress_texts(self) -> None:
        self._fetch("RESET disabled_compression_methods")

    def define_views(self, views: Sequence[Definition], *, stored: bool) -> None:
        self._fetch(";\n".join(view_ddl.stored(views, self.tables()) if stored else view_ddl.temporary(views)))

    def progress(self) -> float | None:
        with suppress(duckdb.Error):  # between queries, DuckDB still reports the last query's progress
            if self._active_calls and (percent := self._connection.query_progress()) > 0:
                return percent
        return None
