"""Writing a file so that it appears whole or not at all."""

import os
import stat
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from famsql.errors import OutputError
from famsql.files.places import Place, copy
from famsql.files.temporary import scratch, until_done
from famsql.text import printable


@contextmanager
def workshop(target: Place) -> Iterator[Place]:
    """A private folder on the target's file system, in which to finish a file before `publish`."""
    beside = target if target.is_dir() else target.parent
    if not beside.is_dir():
        raise OutputError(f"Cannot write {printable(str(target))}: its folder does not exist. Create it first.")
    folder = beside / f".famsql-{os.urandom(6).hex()}"
    with until_done(folder):
        folder.mkdir(0o700)
        yield folder


def cannot_write(target: object, reason: str) -> OutputError:
    return OutputError(f"Cannot write {printable(str(target))}: {reason}. Make room, or choose another -o.")


def flush(finished: Place) -> None:
    if isinstance(finished, Path):
        with finished.open("rb+") as file:
            os.fsync(file.fileno())


def publish(finished: Place, target: Place) -> None:
    """Move a finished file into place in one step, no more readable than the file that it replaces."""
    flush(finished)
    if isinstance(finished, Path) and isinstance(target, Path) and target.exists():
        if not os.access(target, os.W_OK):
            raise OutputError(f"Cannot write {printable(str(target))}: it is read-only. Choose another -o.")
        inherit_permissions(finished, target)
    finished.replace(target)


def inherit_permissions(new: Path, old: Path) -> None:
    before = old.stat()
    mode = stat.S_IMODE(before.st_mode)
    if new.stat().st_gid != before.st_gid:
        try:
            os.chown(new, -1, before.st_gid)
        except PermissionError:
            mode &= ~stat.S_IRWXG
    new.chmod(mode)


@contextmanager
def writing_locally(place: Place) -> Iterator[Path]:
    """A path on this machine whose content ends up at `place`."""
    if isinstance(place, Path):
        yield place
        return
    with scratch() as folder:
        yield folder / "file"
        copy(folder / "file", place)
