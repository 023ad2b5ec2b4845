"""`Place`, a file or folder that is given by a local path or by a Hadoop URI, and helpers that work on both kinds."""

import os
import re
import shutil
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from pathlib import Path
from typing import IO, Any, Protocol, Self, runtime_checkable

from famsql.errors import FamsqlError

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
    def is_file(self) -> bool: ...
    def iterdir(self) -> Iterable[Self]: ...
    def glob(self, pattern: str) -> Iterable[Self]: ...
    def stat(self) -> os.stat_result: ...
    def open(self, mode: str) -> IO[Any]: ...
    def mkdir(self, mode: int = ...) -> None: ...
    def chmod(self, mode: int) -> None: ...
    def replace(self, target: Any) -> object: ...
    def unlink(self) -> None: ...


@runtime_checkable
class Remote(Protocol):
    """The operations that a URI's file system implements in its own way."""

    def inherit_permissions(self, old: Any) -> None: ...
    def move_unless_taken(self, target: Any) -> None: ...


def is_uri(name: str) -> bool:
    return re.match(r"[a-z][a-z0-9+.-]+://|(file|hdfs|viewfs):/", name, re.IGNORECASE) is not None


def identity(place: Place | str) -> str:
    """Return a canonical name for a file: the real path if it is local, or else its URI."""
    name = re.sub(r"^file:/+", "/", str(place))
    return name if is_uri(name) else os.path.realpath(name)


def aliases(name: str, others: Iterable[str], place_of: Callable[[str], Place]) -> Iterator[str]:
    """Yield the `others` that are the same file or folder as `name`. A host has many names, so inodes are compared."""

    def inode_and_time(path: str) -> tuple[int, float] | None:
        with suppress(OSError, FamsqlError):  # an unreachable file is nobody's alias
            status = place_of(path).stat()
            return (status.st_ino, status.st_mtime) if status.st_ino else None
        return None

    same_named = [other for other in others if os.path.basename(other) == os.path.basename(name)]
    if same_named and (wanted := inode_and_time(name)):
        yield from (other for other in same_named if inode_and_time(other) == wanted)


def remove(place: Place) -> None:
    """Delete a file, or a folder with all that it holds, if it is there."""
    with suppress(OSError):
        if isinstance(place, Path) and place.is_dir():
            shutil.rmtree(place)
        else:
            place.unlink()


def copy(source: Place, target: Place) -> None:
    with source.open("rb") as read, target.open("wb") as written:
        shutil.copyfileobj(read, written, 1 << 22)
