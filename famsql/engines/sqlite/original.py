"""Locks and copies an existing SQLite store for a write, and writes the changed copy (the draft) back into it.

This implements `Original` of store/drafts.py.
"""

import sqlite3
from contextlib import closing
from pathlib import Path

from famsql.engines.sqlite import connections
from famsql.files import child_process


class SQLiteOriginal:
    """An existing store, on which this process holds SQLite's reserved lock until `close`. That lock allows readers."""

    def __init__(self, file: Path, location: str) -> None:
        self._file, self._location = file, location
        self._has_exclusive_lock = False
        with connections.refusing(location, writable=True):
            self._connection = connections.connect(file, "mode=rw")
            try:
                self._connection.execute("BEGIN IMMEDIATE")  # this also rolls back what a killed shell left
                # Programs find a write-ahead log by its name, so those with the old file open would share the new
                # file's. Where the user has turned that mode on, SQLite itself lets readers keep their version.
                self.is_written_in_place = self._connection.execute("PRAGMA journal_mode").fetchone() == ("wal",)
            except BaseException:
                self.close()
                raise

    def copy_to(self, draft: Path) -> None:
        child_process.copy(self._file, draft)

    def confirm_lock(self) -> None:
        """Take the exclusive lock if nobody is reading, and otherwise the reserved one again."""
        with connections.refusing(self._location, writable=True):
            self._connection.execute("ROLLBACK")
            self._connection.execute("PRAGMA busy_timeout = 200")  # new readers have to wait for as long
            try:
                self._connection.execute("BEGIN EXCLUSIVE")
                self._has_exclusive_lock = True
            except sqlite3.OperationalError:
                self._connection.execute("BEGIN IMMEDIATE")

    def write_back(self, draft: Path) -> bool:
        """Copy the draft into the store in one journalled transaction, unless someone reads it. Return whether it did.

        This is safer than a rename: an idle connection holds no lock, and does not expect its file to be replaced.
        """
        if self._has_exclusive_lock:
            with connections.refusing(self._location, writable=True), closing(connections.connect(draft)) as finished:
                self._connection.execute("PRAGMA locking_mode = EXCLUSIVE")  # the lock outlasts the transaction
                self._connection.execute("COMMIT")
                finished.backup(self._connection)
        return self._has_exclusive_lock

    def close(self) -> None:
        self._connection.close()
