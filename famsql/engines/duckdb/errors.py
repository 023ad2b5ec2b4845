"""Turns DuckDB's exceptions into famsql's own errors, whose messages say what to do."""

import re
from pathlib import Path

import duckdb

from famsql.engines import refusals
from famsql.errors import FamsqlError, StoreError
from famsql.text import first_line, printable

_KIND_PREFIX = re.compile(r"^[\w ]+ Error: ")
_LOCKED = "Conflicting lock|Could not set lock.*temporarily unavailable|used by another process|file handle conflict"
_DAMAGED = "Corrupt database file|Could not read enough bytes|not a valid DuckDB database file"
# The errors that come from files. The text of any other may quote a user's value, so it is never searched.
_FILE_ERROR_KINDS = ("IO", "FATAL", "Data Corruption", "Resource In Use", "Serialization", "TransactionContext")


def refusal(error: duckdb.Error, location: str, file: Path | None) -> FamsqlError:
    """Return famsql's error for a failed statement. `file` is the database file, or None for a database in memory."""
    message = str(error)
    if isinstance(error, duckdb.OutOfMemoryException):
        return refusals.out_of_memory()
    if message.startswith(_FILE_ERROR_KINDS):
        if failure := write_failure(message):
            return refusals.unwritable(location, failure)
        if file and _is_damage(message, file):
            return _damaged(location, _whole_reason(error))
    if isinstance(error, duckdb.FatalException | duckdb.InternalException):
        return StoreError(f"DuckDB failed, and {printable(location)} is as it was: {_whole_reason(error)}.")
    if isinstance(error, duckdb.ParserException) and "must be at the top level" in message:
        return refusals.not_a_query()
    reason = _KIND_PREFIX.sub("", first_line(error)).rstrip("!")
    hint = re.search(r'^(?:Candidate bindings:|Did you mean) (".*")', message, re.MULTILINE)
    return refusals.BadSqlError(reason + (f" (there is {hint[1]})" if hint else ""))


def refusal_to_open(error: duckdb.Error, location: str, file: Path) -> FamsqlError:
    """Return famsql's error for a database file that DuckDB could not open."""
    message, reason = str(error), _whole_reason(error)
    if re.search(_LOCKED, message):
        holder = re.search(r"PID (\d+)", message)
        return refusals.locked(location, f"process {holder[1]}" if holder else "another connection of this program")
    if isinstance(error, duckdb.OutOfMemoryException):
        return refusals.out_of_memory()
    if _is_damage(message, file):
        return _damaged(location, reason)
    if re.search(r"\bWAL\b", message) and (log := Path(f"{file}.wal")).exists():
        return StoreError(
            f"{printable(location)} does not open with the log beside it ({reason}). "
            f"If the store was restored or replaced since that was written, delete {printable(str(log))}."
        )
    return StoreError(f"Cannot open {printable(location)}: {reason}.")


def write_failure(message: str) -> str | None:
    """Return the operating system's reason for a failed write, if DuckDB's message holds one."""
    found = re.search(r"(No space left|File too large|(Disk )?quota exceeded|Read-only file)[\w ]*", message)
    return found[0] if found else None


def _is_damage(message: str, file: Path) -> bool:
    """Return whether the message says that `file` is damaged, rather than another, such as one that a query reads."""
    named = re.findall(r'file "(.+?)"', message)
    return bool(re.search(_DAMAGED, message)) and (not named or str(file) in named)


def _damaged(location: str, reason: str) -> StoreError:
    if not (journal := Path(f"{Path(location).resolve()}-journal")).exists():
        return refusals.damaged(location, reason)
    return StoreError(
        f"{printable(location)} is damaged ({reason}). If an earlier famsql was killed while it wrote, that version "
        f"can repair it from {printable(str(journal))}. Keep that file, and follow the upgrade step in CHANGELOG.md."
    )


def _whole_reason(error: duckdb.Error) -> str:
    """Return DuckDB's whole message on one line, without the kind of error or a stack trace."""
    message = _KIND_PREFIX.sub("", str(error)).partition("Stack Trace:")[0]
    return printable(" ".join(message.split()).rstrip(".!"))
