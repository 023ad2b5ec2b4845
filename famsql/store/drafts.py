"""Writing a DuckDB or SQLite store: copy the file, change the copy, and rename it over the original.

So the store is one whole file at every moment, and a reader keeps the version that it opened. The copy is the draft.
SQLite can change a file safely by itself, so there the rename is used only when a reader is in the way.
"""

import errno
import os
import re
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager, suppress
from pathlib import Path
from typing import Protocol

from filelock import FileLock, Timeout

from famsql.engines import refusals, selection
from famsql.engines.locks import retrying
from famsql.errors import LockError, StoreError
from famsql.files import databases
from famsql.files.atomic import flush, flush_folder, inherit_permissions, move_unless_taken
from famsql.files.places import remove
from famsql.files.temporary import until_done
from famsql.text import first_line, printable


class Original(Protocol):
    """The existing store, locked against the engine's own writers, such as its shell."""

    is_written_in_place: bool

    def copy_to(self, draft: Path) -> None: ...

    def confirm_lock(self) -> None:
        """Take the lock again, or raise LockError. If any code in this process closed the file, the lock was lost."""

    def write_back(self, draft: Path) -> bool:
        """Put the draft's content into the store, if the engine can do that safely now. Return whether it did."""

    def close(self) -> None: ...


@contextmanager
def draft_of(location: str, engine: str, wait: float) -> Iterator[Path]:
    """Yield the file to write, which replaces the store unless the block fails. For a new store it is not made yet."""
    store = Path(location).resolve()  # a symbolic link stays, and its target is replaced
    _refuse_unwritable(store, location)
    with ExitStack() as stack:
        with _translating_errors(location):
            locks, original = retrying(lambda: _lock(store, location, engine), wait)
            stack.enter_context(locks)
        if original and original.is_written_in_place:
            original.close()
            yield store
            return
        with _translating_errors(location):
            version = _version(store, engine)
            # The draft has the store's own name, after which DuckDB names the database.
            draft = stack.enter_context(_draft_folder(store)) / store.name
            if original:
                original.copy_to(draft)
        yield draft
        with _translating_errors(location):
            flush(draft)
            if original:
                original.confirm_lock()
            if _version(store, engine) != version:
                raise _changed_meanwhile(location)
            if original and original.write_back(draft):
                return
            if original and os.name == "nt":  # Windows cannot replace a file that is open
                original.close()
            _publish(draft, store, engine)


def _refuse_unwritable(store: Path, location: str) -> None:
    if not store.parent.is_dir():
        raise StoreError(f"Cannot make {printable(location)}: its folder does not exist. Create it first.")
    if store.exists() and not os.access(store, os.W_OK):  # a rename would ignore the file's permissions
        raise refusals.unwritable(location, "it is read-only")
    if os.path.islink(location) and os.path.exists(log := f"{location}.wal"):  # where DuckDB 1.4's shell puts it
        raise StoreError(
            f"{printable(log)} is a log that a shell left beside the link. Move it to {printable(str(store))}.wal."
        )


def _version(store: Path, engine: str) -> list[object]:
    return [databases.version_of(file) for file in (store, *databases.logs_beside(store, engine))]


def _hidden_prefix(store: Path) -> str:
    """Return the prefix of the store's lock file and draft folders, in lower case as some file systems ignore case."""
    return f".famsql-{store.name[:50].casefold()}."


def _lock(store: Path, location: str, engine: str) -> tuple[ExitStack, Original | None]:
    """Lock out other famsql commands, and then the engine's own writers. Closing the stack releases both."""
    selection.require(engine)
    with ExitStack() as stack:
        stack.enter_context(_writers_lock(store, location))
        if store.exists() and store.stat().st_size:
            original = stack.enter_context(closing(_original(store, location, engine)))
            return stack.pop_all(), original
        for log in databases.logs_beside(store, engine):
            _remove_if_empty(log, location)
        return stack.pop_all(), None


@contextmanager
def _writers_lock(store: Path, location: str) -> Iterator[None]:
    """Hold famsql's own lock file. Unlike the engines' locks, it survives any other close, and keeps threads apart."""
    file = store.with_name(f"{_hidden_prefix(store)}lock")
    lock = FileLock(file, mode=store.stat().st_mode & 0o666 if store.exists() else 0o644, blocking=False)
    try:
        lock.acquire()
    except Timeout:
        raise refusals.locked(location, "another famsql command") from None
    try:
        with until_done(file):  # FileLock notices if the file was removed just before it got the lock
            with suppress(OSError):  # whoever may write the store can then take over from a killed command
                inherit_permissions(file, store)
            yield
    finally:
        lock.release()


def _original(store: Path, location: str, engine: str) -> Original:
    if engine == "sqlite":
        from famsql.engines.sqlite.original import SQLiteOriginal

        return SQLiteOriginal(store, location)
    from famsql.engines.duckdb.original import DuckDBOriginal

    return DuckDBOriginal(store, location)


def _remove_if_empty(log: Path, location: str) -> None:
    """Delete an empty log that has no store, or else raise: it may be a moved store's, and must not reach a new one."""
    if log.stat().st_size:
        raise StoreError(
            f"{printable(str(log))} is the log of an earlier {printable(location)}. "
            "If you moved that store, move the log with it. If you deleted it, delete the log too."
        )
    log.unlink()


@contextmanager
def _draft_folder(store: Path) -> Iterator[Path]:
    """Yield a private folder beside the store, deleting older ones: under the writers' lock, they must be stale."""
    prefix = _hidden_prefix(store)
    for name in os.listdir(store.parent):
        if re.fullmatch(rf"{re.escape(prefix)}draft-[0-9a-f]{{12}}", name):
            remove(store.parent / name)
    folder = store.parent / f"{prefix}draft-{os.urandom(6).hex()}"
    with until_done(folder):
        folder.mkdir(0o700)
        yield folder


def _publish(draft: Path, store: Path, engine: str) -> None:
    if store.exists():
        inherit_permissions(draft, store)
        logs = databases.logs_beside(store, engine)
        draft.replace(store)
        # The draft includes what the old file's logs held. Removing them before the rename would let a kill lose it.
        for log in logs:
            with suppress(OSError):
                log.unlink()
    else:
        move_unless_taken(draft, store)
    flush_folder(store.parent)


def _changed_meanwhile(location: str) -> LockError:
    return LockError(f"Another program changed {printable(location)} meanwhile, so nothing was stored. Run it again.")


@contextmanager
def _translating_errors(location: str) -> Iterator[None]:
    try:
        yield
    except FileExistsError:
        raise _changed_meanwhile(location) from None
    except OSError as error:
        if error.errno == errno.EBUSY:
            raise StoreError(
                f"Cannot replace {printable(location)}, which is mounted by itself. Mount its folder instead."
            ) from error
        raise StoreError(
            f"Cannot write {printable(location)} ({first_line(error)}). "
            "A write makes a copy of the store in its folder, so check the free space and the permissions there."
        ) from error
