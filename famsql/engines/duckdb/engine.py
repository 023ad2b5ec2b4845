"""DuckDB, the default engine."""

import os
import re
import shutil
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager, suppress
from itertools import islice
from pathlib import Path
from typing import IO, TYPE_CHECKING, Any

import duckdb

from famsql.engines import base, refusals, running
from famsql.engines.base import Engine, Settings
from famsql.engines.duckdb import defining, journal
from famsql.engines.duckdb.defining import literal
from famsql.engines.duckdb.scans import DuckDBScanner
from famsql.engines.duckdb.shortcuts import DuckDBShortcuts
from famsql.engines.running import Columns, Row
from famsql.errors import FamsqlError, QueryError
from famsql.files.places import Place
from famsql.files.replacing import inherit_permissions, publish, workshop
from famsql.files.temporary import lasting_scratch
from famsql.sql.catalog import Definition
from famsql.sql.query import Query, Relation
from famsql.text import first_line

if TYPE_CHECKING:
    from numpy.typing import NDArray

_CONFIG = {
    # Keeps the store open to the 1.4 and 1.5 shells.
    "storage_compatibility_version": "v1.4.0",
    # An extension is a download, and famsql opens no network connection.
    "autoinstall_known_extensions": "false",
    # A name in a user's SQL must never find a Python variable.
    "python_enable_replacements": "false",
    # For spelling.py.
    "arrow_output_version": "1.4",
    "produce_arrow_string_view": "true",
}
AS_WRITTEN = "SET disabled_optimizers = 'join_order,build_side_probe_side'"  # the order of joins
_NOTHING = Query("")
_COMMIT = "COMMIT; RESET disabled_optimizers"
_METADATA_BLOCKS = (
    "SELECT block_id, block_size FROM pragma_metadata_info(), pragma_database_size() "
    "WHERE database_name = current_database()"
)
_WRITTEN_ALIKE_BY_PYTHON = {"VARCHAR", "INTEGER", "BIGINT"}
# Joins, groups and sorts that are made to work a partition at a time stay in the processor's cache, and finish
# a quarter to a half sooner. A recursion would partition its links again at every step.
_PARTITION = "SET operator_memory_limit = '{}B'"
_PARTITION_BYTES, _PARTITION_BYTES_A_LINK = 256_000_000, 10


class DuckDB(Engine):
    name = "duckdb"

    def __init__(self, location: str | None, settings: Settings, writable: bool) -> None:
        super().__init__(location)
        self.scanner = DuckDBScanner(self, self.from_memory)
        self.shortcuts = DuckDBShortcuts(self, self)
        self._file = Path(location).resolve() if location else None
        self._partitioned: bool | None = False
        self._calls_under_way = 0
        self._handle: IO[bytes] | None = None  # closing any on the store gives up DuckDB's lock, so it stays open
        self.links = 0
        # Half of the memory and of the free disk, so that an enormous answer leaves the machine usable.
        self.memory = settings.memory_limit or (base.physical_memory() or 0) // 2
        if self._file:
            journal.recover(self._file)
        with self._refusals():
            if self._file and writable:
                _create(self._file)
            self._connection = duckdb.connect(location or ":memory:", not writable, dict(_CONFIG))
            self._configure(settings)

    def _configure(self, settings: Settings) -> None:
        options: dict[str, object] = {"enable_progress_bar": True, "enable_progress_bar_print": False}
        if self.memory:
            options["memory_limit"] = f"{self.memory}B"
        options["max_temp_directory_size"] = f"{shutil.disk_usage(lasting_scratch()).free // 2}B"
        # Compressing ids saves a quarter of the file, but adds a tenth to a load.
        options["disabled_compression_methods"] = "fsst,dict_fsst,dictionary,zstd"
        if settings.threads:
            options["threads"] = settings.threads
        # Spill away from the store, whose folder may be read-only. Connections to one file share this setting,
        # which cannot change once it is in use.
        current = self._connection.execute("SELECT current_setting('temp_directory')").fetchall()[0][0]
        if Path(current).parent != lasting_scratch():
            options["temp_directory"] = lasting_scratch() / os.urandom(6).hex()
        statements = [f"SET {name} = {literal(value)}" for name, value in options.items()]
        self._connection.execute("; ".join([*statements, "PRAGMA disable_checkpoint_on_shutdown"]))  # see _commit_to

    def interrupt(self) -> None:
        """Stops a query that another thread is running."""
        self._connection.interrupt()

    def close(self) -> None:
        with suppress(duckdb.Error):
            self._connection.interrupt()
            self._connection.close()
        if self._handle:
            self._handle.close()

    @contextmanager
    def _refusals(self) -> Iterator[None]:
        self._calls_under_way += 1
        try:
            yield
        except (duckdb.Error, RuntimeError) as error:
            if isinstance(error, duckdb.InterruptException) or str(error) == "Query interrupted":
                raise KeyboardInterrupt from None
            if not isinstance(error, duckdb.Error):
                raise
            raise self._refusal(error) from error
        finally:
            self._calls_under_way -= 1

    def _refusal(self, error: duckdb.Error) -> FamsqlError:
        said = str(error)
        reason = re.sub(r"^[\w ]+ Error: ", "", first_line(error)).rstrip("!")
        if "Could not set lock" in said or "different configuration" in said or "used by another process" in said:
            holder = re.search(r"PID (\d+)", said)
            return refusals.locked(self.location, f"process {holder[1]}" if holder else "another connection")
        if isinstance(error, duckdb.OutOfMemoryException):
            return refusals.out_of_memory()
        if isinstance(error, duckdb.ParserException | duckdb.BinderException | duckdb.CatalogException):
            if "must be at the top level" in said:
                return refusals.not_a_query()
            hint = re.search(r'^(?:Candidate bindings:|Did you mean) (".*")', said, re.MULTILINE)
            return refusals.bad_sql(reason + (f" (there is {hint[1]})" if hint else ""))
        if failure := write_failure(said):
            return refusals.unwritable(self.location, failure)
        if isinstance(error, duckdb.SerializationException | duckdb.FatalException) or re.search(
            "[Cc]orrupt|checksum|not a valid DuckDB|Could not read enough bytes|replaying WAL", said
        ):
            return refusals.damaged(self.location, reason[:100])
        return refusals.bad_sql(reason)

    def _run(self, query: Query) -> duckdb.DuckDBPyConnection:
        with self._refusals():
            if (partitioned := not query.recursive) != self._partitioned:
                size = max(_PARTITION_BYTES, _PARTITION_BYTES_A_LINK * self.links)
                self._connection.execute(_PARTITION.format(size) if partitioned else "RESET operator_memory_limit")
                self._partitioned = partitioned
            return self._connection.execute(query.sql, dict(query.parameters) or None)

    def _do(self, around: str, query: Query = _NOTHING, after: str = "") -> list[Row]:
        # Execution is lazy, so errors can come at the fetch.
        with self._refusals():
            return self._run(query._replace(sql=around + query.sql + after)).fetchall()

    def types(self, query: Query) -> dict[str, str]:
        return {row[0]: row[1] for row in self._do("DESCRIBE ", query)}

    def expect_size(self, people: int, links: int) -> None:
        self.links = links
        self._partitioned = None

    def columns(self, query: Query) -> list[str]:
        return list(self.types(query))

    def batches(self, query: Query) -> Iterator[list[Row]]:
        result = self._run(query)
        with self._refusals():
            while batch := result.fetchmany(running.BATCH_ROWS):
                yield batch

    def arrays(self, query: Query) -> "list[NDArray[Any]]":
        import numpy as np

        with self._refusals():
            return [np.asarray(column) for column in self._run(query).fetchnumpy().values()]

    def vet(self, sql: str) -> str:
        with self._refusals():
            kinds = [statement.type.name for statement in self._connection.extract_statements(sql)]
        # PIVOT is a MULTI. A COPY inside WITH passes for a SELECT here, but fails once it is nested.
        if kinds not in (["SELECT"], ["MULTI"]):
            raise refusals.not_a_query()
        text = bytearray(sql.encode())
        for start, _ in duckdb.tokenize(sql):
            if text[start : start + 1] == b";":
                text[start] = ord(" ")
        return text.decode()

    def keep(self, query: Query) -> Relation:
        table = self._temporary("TABLE")
        self._do(f"CREATE TEMP TABLE {table} AS ", query)
        return table

    def view(self, query: Query) -> Relation:
        view = self._temporary("VIEW", query)
        self._do(f"CREATE TEMP VIEW {view} AS ", query)
        return view

    def insert(self, columns: Columns, rows: Iterable[Sequence[object]]) -> Relation:
        table = self._temporary("TABLE")
        self._do(f"CREATE TEMP TABLE {table} ({running.column_list(columns)})")
        remaining = iter(rows)
        with self._refusals():
            appender = self._connection.appender(table.name)
            while batch := list(islice(remaining, 5 * running.BATCH_ROWS)):
                appender.append_rows(batch)
                appender.flush()
        return table

    def _drop(self, kind: str, name: str) -> None:
        self._do(f"DROP {kind} IF EXISTS temp.{name}")

    def from_memory(self, table: object) -> Relation:
        """NumPy's columns by name, a pandas frame or an Arrow table, without a copy."""
        view = self._temporary("VIEW")
        with self._refusals():
            self._connection.register(view.name, table)
        return view

    def pandas(self, query: Query) -> Any:
        with self._refusals():
            return self._run(query).df()

    def arrow_stream(self, query: Query) -> object:
        with self._refusals():
            return self._connection.sql(query.sql)

    def write(self, query: Query, place: Place, format: str, header: bool) -> bool:
        if format == "parquet":
            options = "FORMAT parquet, DICTIONARY_SIZE_LIMIT 1000"  # ids are too many for one
            if (whole := self._with_whole_sums(query)) is not query:
                with suppress(QueryError):  # a sum past 64 bits stays a double
                    return self.write(whole, place, format, header)
        elif set(self.types(query).values()) <= _WRITTEN_ALIKE_BY_PYTHON:
            options = f"FORMAT csv, HEADER {header}, COMPRESSION none, DELIMITER {literal(running.DELIMITERS[format])}"
        else:
            return False
        self._do("COPY (", query, f") TO {literal(str(place))} ({options})")
        return True

    def _with_whole_sums(self, query: Query) -> Query:
        """A sum of whole numbers is a HUGEINT, which Parquet would get as a double."""
        sums = [running.quoted(name) for name, kind in self.types(query).items() if kind == "HUGEINT"]
        casts = ", ".join(f"{name}::BIGINT AS {name}" for name in sums)
        return query._replace(sql=f"SELECT * REPLACE ({casts}) FROM ({query.sql})") if sums else query

    def tables(self) -> set[str]:
        listing = "SELECT {0}_name FROM duckdb_{0}s() WHERE database_name = current_database() AND NOT internal"
        return {name for (name,) in self._do(f"{listing.format('table')} UNION ALL {listing.format('view')}")}

    @contextmanager
    def _transaction(self) -> Iterator[None]:
        # The load's SQL joins small tables onto the large one. Knowing nothing of the views between them,
        # the planner would often hash the large one instead.
        self._do(f"{AS_WRITTEN}; BEGIN")
        try:
            yield
            if self._file:
                self._commit_to(self._file)
            else:
                self._do(_COMMIT)
        except BaseException:
            with suppress(duckdb.Error):
                self._connection.interrupt()
                self._connection.rollback()
            raise

    def _commit_to(self, store: Path) -> None:
        """DuckDB moves a commit from its log into the store here and nowhere else, so always under a journal."""
        _prepare_log(store)
        try:
            self._handle = self._handle or store.open("rb", 0)
            with journal.keeping(self._handle, self._do(_METADATA_BLOCKS)):
                self._do(_COMMIT)
                self._connection.execute("CHECKPOINT").fetchall()
        except OSError as error:
            raise refusals.unwritable(self.location, first_line(error)) from error
        except duckdb.Error:
            pass  # only the checkpoint failed, and the commit is safe in the log

    def execute(self, statement: Query) -> None:
        self._do("", statement)

    def define_views(self, views: Sequence[Definition], *, stored: bool) -> None:
        self._do(";\n".join(defining.stored(views, self.tables()) if stored else defining.temporary(views)))

    def progress(self) -> float | None:
        with suppress(duckdb.Error):  # between queries, DuckDB goes on giving the last one's
            if self._calls_under_way and (percent := self._connection.query_progress()) > 0:
                return percent
        return None


def write_failure(said: str) -> str | None:
    """The system's own words, out of DuckDB's."""
    found = re.search(
        r"(No space left|File too large|(Disk )?quota exceeded|Permission denied|Read-only file)[\w ]*", said
    )
    return found[0] if found else None


def _prepare_log(store: Path) -> None:
    """DuckDB would make its write-ahead log as readable as the umask allows, whatever the store's own mode."""
    log = Path(f"{store}.wal")
    with suppress(OSError):
        log.touch(0o600)
        inherit_permissions(log, store)


def _create(path: Path) -> None:
    """Make a missing store in one step: one that died half-made would block every later load."""
    if path.exists() and path.stat().st_size:
        return
    with suppress(OSError, FamsqlError), workshop(path) as folder:
        empty = folder / "new.duckdb"
        duckdb.connect(str(empty), False, dict(_CONFIG)).close()
        if path.exists() and not path.stat().st_size:
            publish(empty, path)
        else:
            os.link(str(empty), path)  # unlike a rename, it loses to another load that came first
            Path(f"{path}.wal").unlink(missing_ok=True)  # a deleted store's
