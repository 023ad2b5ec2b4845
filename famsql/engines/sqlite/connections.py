"""Opens SQLite connections, and turns SQLite's exceptions into famsql's own errors."""

import os
import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from famsql.engines import refusals
from famsql.engines.sqlite import functions
from famsql.errors import FamsqlError
from famsql.files.databases import is_in_wal_mode
from famsql.sql import dialects
from famsql.text import first_line

WITHOUT_LOCKS = "immutable=1"
_LOCK_WAIT_SECONDS = 1
_CANNOT_WRITE = (sqlite3.SQLITE_FULL, sqlite3.SQLITE_IOERR, sqlite3.SQLITE_READONLY, sqlite3.SQLITE_CANTOPEN)


def connect(file: Path | None, parameters: str = "mode=rwc") -> sqlite3.Connection:
    """Connect to a file, or for None to a temporary database."""
    uri = f"{file.as_uri()}?{parameters}" if file else ""
    return sqlite3.connect(uri, _LOCK_WAIT_SECONDS, isolation_level=None, check_same_thread=False, uri=True)


def parameters_to_read(file: Path) -> str:
    """Return the URI parameters with which reading the file changes nothing, and leaves no other file behind."""
    if Path(f"{file}-wal").exists() or not is_in_wal_mode(file):
        return "mode=ro"
    # In WAL mode SQLite makes a -wal and a -shm file, and only a connection that may write removes them again.
    # Where they cannot be made, the file can be read only without locks.
    return "mode=rw" if os.access(file, os.W_OK) and os.access(file.parent, os.W_OK) else WITHOUT_LOCKS


def is_locked(error: sqlite3.Error) -> bool:
    return _code(error) in (sqlite3.SQLITE_BUSY, sqlite3.SQLITE_LOCKED)


def _code(error: sqlite3.Error) -> int:
    return getattr(error, "sqlite_errorcode", 0) & 0xFF


@contextmanager
def refusing(location: str, *, writable: bool) -> Iterator[None]:
    """Turn a SQLite error inside the block into a FamsqlError."""
    try:
        yield
    except sqlite3.Error as error:
        if reason := functions.take_failure():
            raise refusals.BadSqlError(reason) from error
        # A function that raised without recording a reason can only have been stopped by Ctrl-C.
        if _code(error) == sqlite3.SQLITE_INTERRUPT or "user-defined function raised" in str(error):
            raise KeyboardInterrupt from None
        raise _refusal(error, location, writable) from error


def _refusal(error: sqlite3.Error, location: str, writable: bool) -> FamsqlError:
    code, reason = _code(error), first_line(error)
    if is_locked(error):
        return refusals.locked(location)
    if code in (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB):
        return refusals.damaged(location, reason)
    if code in (sqlite3.SQLITE_FULL, sqlite3.SQLITE_IOERR) and not writable:  # a reader writes only temporary files
        return refusals.out_of_memory()
    if code in _CANNOT_WRITE:
        return refusals.unwritable(location, reason)
    if reason.startswith("no such function") or reason.endswith("syntax error"):  # sqlglot has parsed it already
        return dialects.untranslatable(f"SQLite lacks a part of it ({reason})")
    return refusals.BadSqlError(reason)
