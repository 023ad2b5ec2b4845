"""Recognising DuckDB and SQLite files, and the logs that those engines keep beside them."""

from collections.abc import Sequence
from pathlib import Path

from famsql.files import child_process
from famsql.files.places import Place, identity

# The endings that each engine adds to a database's name for a log, and the bytes that such a log starts with.
LOGS = {
    "duckdb": {".wal": b"d\0"},
    "sqlite": {"-journal": b"\xd9\xd5\x05\xf9", "-wal": b"\x37\x7f\x06"},
}
SIDE_ENDINGS = (*LOGS["duckdb"], *LOGS["sqlite"], "-shm")


def engine_of(start: bytes) -> str | None:
    """Return the name of the engine whose database files start with these bytes, or None."""
    if start[8:12] == b"DUCK" and b"\0" in start:
        return "duckdb"
    return "sqlite" if start.startswith(b"SQLite format 3\0") else None


def engines_of(files: Sequence[Place]) -> list[str | None]:
    """Return, for each regular file, the engine whose database it is, or None. No lock on any of them is disturbed."""
    local = [file for file in files if isinstance(file, Path)]
    starts: dict[Place, bytes] = dict(zip(local, child_process.first_bytes(local), strict=True))
    return [engine_of(starts[file] if file in starts else _remote_start(file)) for file in files]


def _remote_start(file: Place) -> bytes:
    with file.open("rb") as stream:
        return bytes(stream.read(16))


def with_side_files(database: Place | str) -> set[str]:
    """Return the real path of a database, and those of the files that an engine may keep beside it."""
    return {identity(database) + ending for ending in ("", *SIDE_ENDINGS)}


def is_in_wal_mode(sqlite_file: Path) -> bool:
    """Return whether a SQLite database is set to use a write-ahead log, which byte 18 of its header says."""
    return child_process.first_bytes([sqlite_file])[0][18:19] == b"\x02"


def logs_beside(database: Path, engine: str) -> list[Path]:
    """Return the existing files that the engine would take for this database's logs."""
    return [log for ending in LOGS[engine] if (log := Path(f"{database}{ending}")).exists()]


def files_named_like_logs(database: Path, engine: str) -> list[Path]:
    """Return the files that have the name of this database's log but are not logs. The engine would delete them."""
    logs = logs_beside(database, engine)
    starts = child_process.first_bytes(logs)
    own_starts = tuple(LOGS[engine].values())
    # A log may also be empty, or have a header of zeros.
    return [log for log, start in zip(logs, starts, strict=True) if any(start[:4]) and not start.startswith(own_starts)]


def version_of(file: Path) -> tuple[int, int, int] | None:
    """Return a value that changes whenever the file is written or replaced, or None for a missing file."""
    try:
        status = file.stat()
    except FileNotFoundError:
        return None
    return status.st_ino, status.st_size, status.st_mtime_ns
