"""Recognises a file that was loaded, even after it has been moved, so that no output overwrites it."""

import hashlib
import os
from collections.abc import Iterable
from pathlib import Path
from typing import NamedTuple

from famsql.files.places import Place

_END_BYTES = 1 << 16


class Fingerprint(NamedTuple):
    path: str
    from_store: str  # relative to the store's folder, so it stays valid when both are moved or copied together
    inode: int
    content: str  # "size:digest", or "size:time" for a remote file


def compute(file: Place, store: str) -> Fingerprint:
    """Return the fingerprint of a file that is loaded into the database at the path `store`."""
    status = file.stat()
    if not isinstance(file, Path):  # HDFS never reuses an inode, and a file keeps its time when it moves
        return Fingerprint(str(file), "", status.st_ino, f"{status.st_size}:{status.st_mtime}")
    path = os.path.realpath(file)
    return Fingerprint(path, _path_from_store(path, store), status.st_ino, _size_and_digest(file))


def matches_any(known: Iterable[Fingerprint], file: Place, store: str) -> bool:
    """Return whether the file is one of those whose fingerprints are `known`."""
    if isinstance(file, Path):
        return any(_matches(fingerprint, file, store) for fingerprint in known)
    current = compute(file, store)
    return any(
        current.inode and (fingerprint.inode, fingerprint.content) == (current.inode, current.content)
        for fingerprint in known
    )


def _matches(fingerprint: Fingerprint, file: Path, store: str) -> bool:
    if not file.is_file() or not os.access(file, os.R_OK):
        return False
    if fingerprint.from_store == _path_from_store(os.path.realpath(file), store):
        return True
    # A deleted file's inode is soon reused, so the name must match too.
    if fingerprint.inode == file.stat().st_ino and Path(fingerprint.path).name.lower() == file.name.lower():
        return True
    # While the loaded file is still at its old path, another with the same content is only a copy.
    return _has_content(file, fingerprint.content) and not _has_content(Path(fingerprint.path), fingerprint.content)


def _path_from_store(path: str, store: str) -> str:
    try:
        return os.path.relpath(path, os.path.dirname(os.path.realpath(store)))
    except ValueError:  # on another drive
        return path


def _has_content(file: Path, content: str) -> bool:
    same_size = file.is_file() and content.startswith(f"{file.stat().st_size}:")
    return same_size and os.access(file, os.R_OK) and _size_and_digest(file) == content


def _size_and_digest(file: Path) -> str:
    """Return the size and a hash of the file's two ends, which is quick however large the file is."""
    size = file.stat().st_size
    with file.open("rb") as stream:
        start = stream.read(_END_BYTES)
        stream.seek(max(0, size - _END_BYTES))
        return f"{size}:{hashlib.sha256(start + stream.read()).hexdigest()[:24]}"
