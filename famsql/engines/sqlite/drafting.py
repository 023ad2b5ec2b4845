"""SQLite's part in replacing a store: keeping other programs from writing, and copying the file."""

from pathlib import Path

from famsql.engines.sqlite import connections
from famsql.files import child_process


class SQLiteOriginal:
    """An existing store, on which this process holds SQLite's reserved lock until `close`. Readers pass that lock."""

    def __init__(self, file: Path, location: str) -> None:
        self._file, self._location = file, location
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
        with connections.refusing(self._location, writable=True):
            self._connection.execute("ROLLBACK")
            self._connection.execute("BEGIN IMMEDIATE")

    def close(self) -> None:
        self._connection.close()
