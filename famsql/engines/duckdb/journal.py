"""Undoing a checkpoint that was cut off.

DuckDB rewrites its blocks of metadata in place, and each has one checksum. A process that is killed in the middle of
such a write leaves a store that no longer opens. So those blocks wait in a journal until the checkpoint is over.
"""

import os
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from threading import Lock
from typing import IO

from famsql.files.replacing import flush, inherit_permissions

# The start of the file, which names the database and its last finished checkpoint. The blocks follow it.
_HEADERS_SIZE = 3 * 4096
# A lock on a file keeps out only other processes.
_in_this_process = Lock()


def _journal_of(store: Path) -> Path:
    return Path(f"{store}-journal")


@contextmanager
def keeping(store: IO[bytes], blocks: Iterable[tuple[int, int]]) -> Iterator[None]:
    """Journals the blocks, each given by its number and size, as a zip file whose members are named by offset."""
    from zipfile import ZipFile, ZipInfo

    journal = _journal_of(Path(store.name))
    with _in_this_process:
        journal.touch(0o600)
        inherit_permissions(journal, Path(store.name))
        with ZipFile(journal, "w") as saved:
            for offset, size in [(0, _HEADERS_SIZE), *((_HEADERS_SIZE + n * size, size) for n, size in blocks)]:
                store.seek(offset)
                saved.writestr(ZipInfo(str(offset)), store.read(size))
        flush(journal)
        yield  # after a failed write too, the journal stays for `recover`
        journal.unlink(missing_ok=True)


def recover(store: Path) -> None:
    """Puts back what a dead process left in a journal. A store that is in use or read-only is left to DuckDB."""
    if not (journal := _journal_of(store)).exists():
        return
    with _in_this_process, suppress(OSError):
        if journal.exists():  # still, now that no thread is writing
            _restore(store, journal)


def _restore(store: Path, journal: Path) -> None:
    with store.open("rb+") as file:
        os.lockf(file.fileno(), os.F_TLOCK, 0)
        blocks = _read(journal)
        if file.read(_HEADERS_SIZE) == blocks.pop(0, None):  # or else the checkpoint was finished
            for offset, block in blocks.items():
                file.seek(offset)
                file.write(block)
            file.flush()
            os.fsync(file.fileno())
        journal.unlink()


def _read(journal: Path) -> dict[int, bytes]:
    from zipfile import BadZipFile, ZipFile

    try:
        with ZipFile(journal) as saved:
            return {int(offset): saved.read(offset) for offset in saved.namelist()}
    except BadZipFile:  # it was cut off itself, so the checkpoint had not begun
        return {}
