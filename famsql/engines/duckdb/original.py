"""Locks and copies an existing DuckDB store while a write replaces it. It implements `Original` of store/drafts.py."""

from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path

import duckdb

from famsql.engines.duckdb import connections, errors
from famsql.files import child_process
from famsql.files.databases import logs_beside


class DuckDBOriginal:
    """An existing store, on which this process holds DuckDB's read lock until `close`."""

    is_written_in_place = False

    def __init__(self, file: Path, location: str) -> None:
        self._file, self._location = file, location
        self._connections = ExitStack()
        with self._translating_errors():
            self._connections.enter_context(connections.to_read(file))

    def copy_to(self, draft: Path) -> None:
        child_process.copy(self._file, draft)
        # A shell that was killed leaves its last commits in a log, which DuckDB replays into the draft.
        for log in logs_beside(self._file, "duckdb"):
            child_process.copy(log, Path(f"{draft}.wal"))

    def confirm_lock(self) -> None:
        with self._translating_errors():
            self._connections.enter_context(connections.lock_again(self._file))

    def write_back(self, draft: Path) -> bool:
        return False  # DuckDB cannot change a file safely against a kill

    def close(self) -> None:
        self._connections.close()

    @contextmanager
    def _translating_errors(self) -> Iterator[None]:
        try:
            yield
        except duckdb.Error as error:
            raise errors.refusal_to_open(error, self._location, self._file) from error
