"""DuckDB, the default engine."""

import os
import re
import shutil
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from itertools import islice
from pathlib import Path
from typing import TYPE_CHECKING, Any

import duckdb

from famsql.engines import base
from famsql.engines.base import Columns, Engine, ParquetScan, Row, Scan, Settings
from famsql.errors import FamsqlError, QueryError
from famsql.files.places import Place, lasting_scratch, publish, workshop
from famsql.sql import catalog
from famsql.sql.catalog import Query, Relation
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
}
_WRITTEN_ALIKE_BY_PYTHON = {"VARCHAR", "INTEGER", "BIGINT"}
# Joins, groups and sorts that are made to work a partition at a time stay in the processor's cache, and finish
# a quarter to a half sooner. A recursion would partition its links again at every step.
_PARTITION = "SET operator_memory_limit = '{}B'"
_PARTITION_BYTES, _PARTITION_BYTES_A_LINK = 256_000_000, 10
# DuckDB's hash alone collides on ids that differ in every eighth character, hence the shifted copy.
_HASH = "CREATE TEMP MACRO famsql_hash(id) AS (hash(id, '....' || id) >> 1)::BIGINT"
_OWN_LINKS = "famsql_links_of_store_"
_RECURSES = re.compile(r"(?i)\b(recursive|lineage|ancestors|ancestors_of|descendants_of)\b")


class DuckDB(Engine):
    name = "duckdb"
    columnar = True

    def __init__(self, location: str | None, settings: Settings, writable: bool) -> None:
        self.location = location or "the temporary store"
        self._partitioned: bool | None = False
        self._partition_bytes = _PARTITION_BYTES
        self._parts: dict[str, list[str]] = {}
        with self._refusals():
            if location and writable:
                _create(Path(location).resolve())
            self._connection = duckdb.connect(location or ":memory:", not writable, dict(_CONFIG))
            self._configure(settings)
            self._connection.execute(_HASH)

    def _configure(self, settings: Settings) -> None:
        options: dict[str, object] = {"enable_progress_bar": True, "enable_progress_bar_print": False}
        # Half of the memory and of the free disk, so that an enormous answer leaves the machine usable.
        if memory := settings.memory_limit or (base.physical_memory() or 0) // 2:
            options["memory_limit"] = f"{memory}B"
        options["max_temp_directory_size"] = f"{shutil.disk_usage(lasting_scratch()).free // 2}B"
        # Compressing ids saves two fifths of the file, but doubles the time to write it.
        options["disabled_compression_methods"] = "fsst,dict_fsst,dictionary,zstd,bitpacking"
        if settings.threads:
            options["threads"] = settings.threads
        # Spill away from the store, whose folder may be read-only. Connections to one file share this setting,
        # which cannot change once it is in use.
        current = self._connection.execute("SELECT current_setting('temp_directory')").fetchall()[0][0]
        if Path(current).parent != lasting_scratch():
            options["temp_directory"] = lasting_scratch() / os.urandom(6).hex()
        self._connection.execute("; ".join(f"SET {name} = {_literal(value)}" for name, value in options.items()))

    def close(self) -> None:
        with suppress(duckdb.Error):
            self._connection.interrupt()
            self._connection.close()

    @contextmanager
    def _refusals(self) -> Iterator[None]:
        try:
            yield
        except (duckdb.Error, RuntimeError) as error:
            if isinstance(error, duckdb.InterruptException) or str(error) == "Query interrupted":
                raise KeyboardInterrupt from None
            if not isinstance(error, duckdb.Error):
                raise
            raise self._refusal(error) from error

    def _refusal(self, error: duckdb.Error) -> FamsqlError:
        said = str(error)
        reason = re.sub(r"^[\w ]+ Error: ", "", first_line(error)).rstrip("!")
        if "Could not set lock" in said or "different configuration" in said or "used by another process" in said:
            holder = re.search(r"PID (\d+)", said)
            return base.locked(self.location, f"process {holder[1]}" if holder else "another connection")
        if isinstance(error, duckdb.OutOfMemoryException):
            return base.out_of_memory()
        if isinstance(error, duckdb.ParserException | duckdb.BinderException | duckdb.CatalogException):
            if "must be at the top level" in said:
                return base.not_a_query()
            hint = re.search(r'^(?:Candidate bindings:|Did you mean) (".*")', said, re.MULTILINE)
            return base.bad_sql(reason + (f" (there is {hint[1]})" if hint else ""))
        if re.search("No space left|File too large|quota exceeded|Permission denied|Read-only file", said):
            return base.unwritable(self.location, reason.rpartition(": ")[2])
        if isinstance(error, duckdb.SerializationException | duckdb.FatalException) or re.search(
            "[Cc]orrupt|checksum|not a valid DuckDB|Could not read enough bytes|replaying WAL", said
        ):
            return base.damaged(self.location, reason[:100])
        return base.bad_sql(reason)

    def _run(self, sql: str, parameters: Mapping[str, object] = {}) -> duckdb.DuckDBPyConnection:
        with self._refusals():
            if (partitioned := not _RECURSES.search(sql)) != self._partitioned:
                self._connection.execute(
                    _PARTITION.format(self._partition_bytes) if partitioned else "RESET operator_memory_limit"
                )
                self._partitioned = partitioned
            return self._connection.execute(sql, base.used_parameters(Query(sql, parameters)) or None)

    def _do(self, sql: str, parameters: Mapping[str, object] = {}) -> list[Row]:
        # Execution is lazy, so errors can come at the fetch.
        with self._refusals():
            return self._run(sql, parameters).fetchall()

    def _types(self, query: Query) -> dict[str, str]:
        return {row[0]: row[1] for row in self._do(f"DESCRIBE {query.sql}", query.parameters)}

    def expect_links(self, links: int) -> None:
        self._partition_bytes = max(_PARTITION_BYTES, _PARTITION_BYTES_A_LINK * links)
        self._partitioned = None

    def columns(self, query: Query) -> list[str]:
        return list(self._types(query))

    def batches(self, query: Query) -> Iterator[list[Row]]:
        result = self._run(*query)
        with self._refusals():
            while batch := result.fetchmany(base.BATCH_ROWS):
                yield batch

    def arrays(self, query: Query) -> "list[NDArray[Any]]":
        import numpy as np

        with self._refusals():
            return [np.asarray(column) for column in self._run(*query).fetchnumpy().values()]

    def vet(self, sql: str) -> str:
        with self._refusals():
            kinds = [statement.type.name for statement in self._connection.extract_statements(sql)]
        # PIVOT is a MULTI. A COPY inside WITH passes for a SELECT here, but fails once it is nested.
        if kinds not in (["SELECT"], ["MULTI"]):
            raise base.not_a_query()
        text = bytearray(sql.encode())
        for start, _ in duckdb.tokenize(sql):
            if text[start : start + 1] == b";":
                text[start] = ord(" ")
        return text.decode()

    def keep(self, name: str, query: Query) -> None:
        self._do(f"CREATE OR REPLACE TEMP TABLE {name} AS {query.sql}", query.parameters)

    def insert(self, name: str, columns: Columns, rows: Iterable[Sequence[object]]) -> None:
        self._do(f"CREATE OR REPLACE TEMP TABLE {name} ({base.column_list(columns)})")
        remaining = iter(rows)
        with self._refusals():
            appender = self._connection.appender(name)
            while batch := list(islice(remaining, 5 * base.BATCH_ROWS)):
                appender.append_rows(batch)
                appender.flush()

    def alias(self, name: str, sql: str) -> None:
        self._do(f"CREATE OR REPLACE TEMP VIEW {name} AS {sql}")

    def forget(self, name: str) -> None:
        for table in self._parts.pop(name, [name]):
            self._do(f"DROP TABLE IF EXISTS temp.{table}")

    def scan(self, name: str, scans: Mapping[int, Scan]) -> dict[int, list[str]]:
        from famsql.engines import parquet
        from famsql.engines.duckdb import scans as duckdb_scans

        selects = {}
        for source, scan in scans.items():
            table = f"{name}_{source}"
            if isinstance(scan, ParquetScan):
                first_line_number = 1
                with parquet.reading(scan.place):
                    types = self._types(duckdb_scans.parquet_file(Path(str(scan.place))))
                    self.keep(table, duckdb_scans.parquet_cells(scan, types))
            elif cells := duckdb_scans.text_cells(scan):
                first_line_number = len(scan.preamble) + 1
                try:
                    self.keep(table, cells)
                except QueryError:
                    continue  # The Python reader will say which line is at fault.
            else:
                continue
            selects[source] = f"SELECT {source} AS source, rowid + {first_line_number} AS line, * FROM {table}"
        if selects:
            self._parts[name] = [f"{name}_{source}" for source in selects]
            self.alias(name, " UNION ALL ".join(selects.values()))
        return {source: [] for source in selects}

    def write(self, query: Query, place: Place, format: str, header: bool) -> bool:
        if format == "parquet":
            options = "FORMAT parquet, DICTIONARY_SIZE_LIMIT 1000"  # ids are too many for one
        elif set(self._types(query).values()) <= _WRITTEN_ALIKE_BY_PYTHON:
            options = f"FORMAT csv, HEADER {header}, COMPRESSION none, DELIMITER {_literal(base.DELIMITERS[format])}"
        else:
            return False
        self._do(f"COPY ({query.sql}) TO {_literal(str(place))} ({options})", query.parameters)
        return True

    def tables(self) -> set[str]:
        listing = "SELECT {0}_name FROM duckdb_{0}s() WHERE database_name = current_database() AND NOT internal"
        return {name for (name,) in self._do(f"{listing.format('table')} UNION ALL {listing.format('view')}")}

    @contextmanager
    def transaction(self) -> Iterator[None]:
        # The load's SQL joins small tables onto the large one. Knowing nothing of the views between them,
        # the planner would often hash the large one instead.
        self._do("SET disabled_optimizers = 'join_order,build_side_probe_side'; BEGIN")
        try:
            yield
        except BaseException:
            with suppress(duckdb.Error):
                self._connection.interrupt()
                self._connection.rollback()
            raise
        self._do("COMMIT; RESET disabled_optimizers")

    def migrate(self, sql: str) -> None:
        self._do(sql)

    def replace(self, table: str, query: Query) -> None:
        # Unlike CREATE OR REPLACE, this reuses the file's space.
        self._do(f"DELETE FROM {table}")
        self._do(f"INSERT INTO {table} {query.sql}", query.parameters)

    def define_views(self, *, stored: bool) -> None:
        create = "CREATE OR REPLACE" if stored else "CREATE OR REPLACE TEMP"
        statements = []
        for view in catalog.views().values():
            statements.append(f"{create} VIEW {view.name} AS {view.sql}")
            if stored:
                statements += _comments(view)
        links = self._name_own_links(statements) if stored else "famsql_followed"
        for macro in catalog.macros():
            body = macro.sql.replace("$person", "person").replace("famsql_followed", links)
            statements.append(f"{create} MACRO {macro.name}(person) AS TABLE {body}")
            if stored:
                statements.append(f"COMMENT ON MACRO TABLE {macro.name} IS {_literal(macro.comment)}")
        self._do(";\n".join(statements))

    def _name_own_links(self, statements: list[str]) -> str:
        """A macro's tables are looked up in the caller's database. Under this name, no other store has them."""
        statements += (f"DROP VIEW {name}" for name in self.tables() if re.fullmatch(f"{_OWN_LINKS}[0-9a-f]+", name))
        name, followed = _OWN_LINKS + os.urandom(6).hex(), catalog.views()["famsql_followed"]
        statements += [f"CREATE VIEW {name} AS {followed.sql}", *_comments(followed._replace(name=name))]
        return name

    def progress(self) -> float | None:
        with suppress(duckdb.Error):
            if (percent := self._connection.query_progress()) > 0:
                return percent
        return None


def _comments(view: Relation) -> list[str]:
    on_columns = (f"COMMENT ON COLUMN {view.name}.{column} IS {_literal(text)}" for column, text in view.tags.items())
    return [f"COMMENT ON VIEW {view.name} IS {_literal(view.comment)}", *on_columns]


def _literal(value: object) -> str:
    """For the few statements that take no parameters."""
    return "'" + str(value).replace("'", "''") + "'"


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
