"""Opens DuckDB connections: in memory, read-only to a file, or writable to a draft (a copy of the store)."""

import hashlib
import os
from pathlib import Path

import duckdb
from duckdb import DuckDBPyConnection

from famsql.engines.duckdb.view_ddl import literal
from famsql.engines.runner import quoted
from famsql.files.databases import version_of

STORAGE_VERSION = "v1.4.0"  # which the 1.4 and 1.5 shells can open
_CONFIG = {
    "storage_compatibility_version": STORAGE_VERSION,
    # An extension is a download, and famsql opens no network connection.
    "autoinstall_known_extensions": "false",
    # A name in a user's SQL must never find a Python variable.
    "python_enable_replacements": "false",
    # arrow.py needs texts as Arrow's string views.
    "arrow_output_version": "1.4",
    "produce_arrow_string_view": "true",
}


def to_write(draft: Path | None) -> DuckDBPyConnection:
    """Connect to a draft, or for None to a new database in memory."""
    return duckdb.connect(draft or ":memory:", False, dict(_CONFIG))


def to_read(file: Path) -> DuckDBPyConnection:
    """Connect to the file that has this name now, read-only. DuckDB's read lock then keeps a writing shell out.

    `duckdb.connect(file)` would return a version that has been replaced, as long as anything in this process has it
    open. So the file is attached to a database in memory. All connections to one version share that database, and
    with it one descriptor, because closing a second descriptor would drop the lock of all.
    """
    while True:
        version = version_of(file)
        name = hashlib.sha256(ascii((os.getpid(), file, version)).encode()).hexdigest()
        connection = _attach_read_only(file, f":memory:{name}")
        if version_of(file) == version:
            return connection
        connection.close()  # a write replaced the file meanwhile


def lock_again(file: Path) -> DuckDBPyConnection:
    """Take the read lock through a new descriptor, in case other code in this process has dropped it."""
    return _attach_read_only(file, ":memory:")


def _attach_read_only(file: Path, in_memory: str) -> DuckDBPyConnection:
    """Attach the file to an in-memory database, under the name that the shell gives it, which users' views may use."""
    alias = "AS memory_db" if file.name.lstrip(".").partition(".")[0].lower() == "memory" else ""
    connection = duckdb.connect(in_memory, False, dict(_CONFIG))
    try:
        connection.execute(f"ATTACH IF NOT EXISTS {literal(file)} {alias} (TYPE duckdb, READ_ONLY)")
        ((name,),) = connection.execute("SELECT database_name FROM duckdb_databases() WHERE path NOT NULL").fetchall()
        connection.execute(f"USE {quoted(name)}")
    except BaseException:
        connection.close()
        raise
    return connection
