"""Files and folders, on this machine or behind Hadoop's file system layer."""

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
    """What a place behind a URI does in its own way."""

    def inherit_permissions(self, old: Any) -> None: ...
    def move_unless_taken(self, target: Any) -> None: ...


def is_uri(name: str) -> bool:
    return re.match(r"[a-z][a-z0-9+.-]+://|(file|hdfs|viewfs):/", name, re.IGNORECASE) is not None


def identity(place: Place | str) -> str:
    """One spelling for all the names of a file."""
    name = re.sub(r"^file:/+", "/", str(place))
    return name if is_uri(name) else os.path.realpath(name)


def aliases(name: str, others: Iterable[str], place_of: Callable[[str], Place]) -> Iterator[str]:
    """Those that name the same file or folder. A host goes by many names, so the file systems are asked."""

    def key(one: str) -> tuple[int, float] | None:
        with suppress(OSError, FamsqlError):  # what cannot be reached is not what can
            status = place_of(one).stat()
            return (status.st_ino, status.st_mtime) if status.st_ino else None
        return None

    namesakes = [other for other in others if os.path.basename(other) == os.path.basename(name)]
    if namesakes and (own := key(name)):
        yield from (other for other in namesakes if key(other) == own)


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
