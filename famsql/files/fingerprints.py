"""How a source is known again after it has been moved, so that no output overwrites it."""

import hashlib
import os
from collections.abc import Iterable
from pathlib import Path
from typing import NamedTuple

from famsql.files.places import Place

_END_BYTES = 1 << 16


class Fingerprint(NamedTuple):
    path: str
    from_store: str  # the path from the store's folder, which holds when the two move or are copied together
    inode: int
    content: str


def of(file: Place, store: str) -> Fingerprint:
    status = file.stat()
    if not isinstance(file, Path):  # HDFS gives no number twice, and a file keeps its time when it moves
        return Fingerprint(str(file), "", status.st_ino, f"{status.st_size}:{status.st_mtime}")
    path = os.path.realpath(file)
    return Fingerprint(path, _from_store(path, store), status.st_ino, _content(file))


def any_fit(known: Iterable[Fingerprint], file: Place, store: str) -> bool:
    if isinstance(file, Path):
        return any(_fit(marks, file, store) for marks in known)
    own = of(file, store)
    return any(own.inode and (marks.inode, marks.content) == (own.inode, own.content) for marks in known)


def _fit(marks: Fingerprint, file: Path, store: str) -> bool:
    if not file.is_file() or not os.access(file, os.R_OK):
        return False
    if marks.from_store == _from_store(os.path.realpath(file), store):
        return True
    # A deleted file's inode soon goes to another, so the name must fit too.
    if marks.inode == file.stat().st_ino and Path(marks.path).name.lower() == file.name.lower():
        return True
    # While the source is still in its place, a file like it is a mere copy.
    return _holds(file, marks.content) and not _holds(Path(marks.path), marks.content)


def _from_store(path: str, store: str) -> str:
    try:
        return os.path.relpath(path, os.path.dirname(os.path.realpath(store)))
    except ValueError:  # on another drive
        return path


def _holds(file: Path, content: str) -> bool:
    same_size = file.is_file() and content.startswith(f"{file.stat().st_size}:")
    return same_size and os.access(file, os.R_OK) and _content(file) == content


def _content(file: Path) -> str:
    """The size and a digest of both ends, which cost nothing however large the file is."""
    size = file.stat().st_size
    with file.open("rb") as stream:
        start = stream.read(_END_BYTES)
        stream.seek(max(0, size - _END_BYTES))
        return f"{size}:{hashlib.sha256(start + stream.read()).hexdigest()[:24]}"
