"""Files and folders, on this machine or behind Hadoop's file system layer, and writing them whole."""

import atexit
import os
import re
import shutil
import stat
import tempfile
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from functools import cache
from pathlib import Path
from typing import IO, Any, Protocol, Self

from famsql.errors import OutputError
from famsql.text import printable

PathLike = str | os.PathLike[str]


class Place(Protocol):
    """The part of `pathlib.Path` that famsql uses. Spark supplies the same for URIs."""

    @property
    def name(self) -> str: ...
    @property
    def parent(self) -> Self: ...
    def __truediv__(self, name: str, /) -> Self: ...
    def exists(self) -> bool: ...
    def is_dir(self) -> bool: ...
    def iterdir(self) -> Iterable[Self]: ...
    def stat(self) -> os.stat_result: ...
    def open(self, mode: str) -> IO[Any]: ...
    def mkdir(self, mode: int = ...) -> None: ...
    def replace(self, target: Any) -> object: ...
    def unlink(self) -> None: ...


def is_uri(name: str) -> bool:
    return re.match(r"[a-z][a-z0-9+.-]+://|file:/", name, re.IGNORECASE) is not None


def identity(place: Place | str) -> str:
    """One spelling for all the names of a file."""
    name = re.sub(r"^file:/+", "/", str(place))
    return name if is_uri(name) else os.path.realpath(name)


def store_files(location: str) -> set[str]:
    """A store and the journals that its engine keeps beside it."""
    return {identity(location) + ending for ending in ("", ".wal", "-journal", "-wal", "-shm")}


def remove(place: Place) -> None:
    """Delete a file, or a folder with all that it holds, if it is there."""
    with suppress(OSError):
        if isinstance(place, Path) and place.is_dir():
            shutil.rmtree(place)
        else:
            place.unlink()


# What must not outlive this process, even if it has to end without unwinding.
unfinished: set[Place] = set()


@atexit.register
def remove_unfinished() -> None:
    for place in list(unfinished):
        if isinstance(place, Path):  # a cluster may no longer answer
            remove(place)


@contextmanager
def _until_done(folder: Place) -> Iterator[None]:
    unfinished.add(folder)
    try:
        yield
    finally:
        remove(folder)
        unfinished.discard(folder)


@contextmanager
def scratch() -> Iterator[Path]:
    """A private temporary folder."""
    folder = Path(tempfile.mkdtemp(prefix="famsql-"))
    with _until_done(folder):
        yield folder


@cache
def lasting_scratch() -> Path:
    """A private temporary folder that lasts as long as the process."""
    folder = Path(tempfile.mkdtemp(prefix="famsql-"))
    unfinished.add(folder)
    return folder


@contextmanager
def workshop(target: Place) -> Iterator[Place]:
    """A private folder on the target's file system, in which to finish a file before `publish`."""
    beside = target if target.is_dir() else target.parent
    if not beside.is_dir():
        raise OutputError(f"Cannot write {printable(str(target))}: its folder does not exist. Create it first.")
    folder = beside / f".famsql-{os.urandom(6).hex()}"
    with _until_done(folder):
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
        _inherit_permissions(finished, target)
    finished.replace(target)


def _inherit_permissions(new: Path, old: Path) -> None:
    if not os.access(old, os.W_OK):
        raise OutputError(f"Cannot write {printable(str(old))}: it is read-only. Choose another -o.")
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


def copy(source: Place, target: Place) -> None:
    with source.open("rb") as read, target.open("wb") as written:
        shutil.copyfileobj(read, written, 1 << 22)
