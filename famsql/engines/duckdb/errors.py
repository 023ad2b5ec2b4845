"""Turning DuckDB's exceptions into famsql's refusals."""

import re
from pathlib import Path

import duckdb

from famsql.engines import refusals
from famsql.errors import FamsqlError, StoreError
from famsql.text import first_line, printable

_KIND = re.compile(r"^[\w ]+ Error: ")
_LOCKED = "Conflicting lock|Could not set lock.*temporarily unavailable|used by another process|file handle conflict"
_DAMAGED = "Corrupt database file|Could not read enough bytes|not a valid DuckDB database file"
# The errors that come from files. The text of any other may quote a user's value, so it is never searched.
_OF_FILES = (
    "IO",
    "FATAL",
    "Data Corruption",
    "Resource In Use",
    "Serialization",
    "TransactionContext",
)


def refusal(error: duckdb.Error, location: str, file: Path | None) -> FamsqlError:
    """For an error in a statement. `file` is the database's, or None for one in memory."""
    said = str(error)
    if isinstance(error, duckdb.OutOfMemoryException):
        return refusals.out_of_memory()
    if said.startswith(_OF_FILES):
        if failure := write_failure(said):
            return refusals.unwritable(location, failure)
        if file and _is_damage(said, file):
            return _damaged(location, _whole_reason(error))
    if isinstance(error, duckdb.FatalException | duckdb.InternalException):
        return StoreError(f"DuckDB failed, and {printable(location)} is as it was: {_whole_reason(error)}.")
    if isinstance(error, duckdb.ParserException) and "must be at the top level" in said:
        return refusals.not_a_query()
    reason = _KIND.sub("", first_line(error)).rstrip("!")
    hint = re.search(r'^(?:Candidate bindings:|Did you mean) (".*")', said, re.MULTILINE)
    return refusals.bad_sql(reason + (f" (there is {hint[1]})" if hint else ""))


def refusal_to_open(error: duckdb.Error, location: str, file: Path) -> FamsqlError:
    said, reason = str(error), _whole_reason(error)
    if re.search(_LOCKED, said):
        holder = re.search(r"PID (\d+)", said)
        return refusals.locked(location, f"process {holder[1]}" if holder else "another connection of this program")
    if isinstance(error, duckdb.OutOfMemoryException):
        return refusals.out_of_memory()
    if _is_damage(said, file):
        return _damaged(location, reason)
    if re.search(r"\bWAL\b", said) and (log := Path(f"{file}.wal")).exists():
        return StoreError(
            f"{printable(location)} does not open with the log beside it ({reason}). "
            f"If the store was restored or replaced since that was written, delete {printable(str(log))}."
        )
    return refusals.cannot_open(location, reason)


def write_failure(said: str) -> str | None:
    """The operating system's reason why a write failed, out of DuckDB's message."""
    found = re.search(r"(No space left|File too large|(Disk )?quota exceeded|Read-only file)[\w ]*", said)
    return found[0] if found else None


def _is_damage(said: str, file: Path) -> bool:
    """A message that names only other files, such as one that a query reads, says nothing about the database."""
    named = re.findall(r'file "(.+?)"', said)
    return bool(re.search(_DAMAGED, said)) and (not named or str(file) in named)


def _damaged(location: str, reason: str) -> StoreError:
    if not (journal := Path(f"{Path(location).resolve()}-journal")).exists():
        return refusals.damaged(location, reason)
    return StoreError(
        f"{printable(location)} is damaged ({reason}). If an earlier famsql was killed while it wrote, that version "
        f"can repair it from {printable(str(journal))}. Keep that file, and follow the upgrade step in CHANGELOG.md."
    )


def _whole_reason(error: duckdb.Error) -> str:
    """All that DuckDB says, on one line, without the kind of error or a stack trace."""
    said = _KIND.sub("", str(error)).partition("Stack Trace:")[0]
    return printable(" ".join(said.split()).rstrip(".!"))
