"""Temporary files and folders, which are removed by the time that the process ends."""

import atexit
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache
from pathlib import Path

from famsql.files.places import Place, remove

# The files and folders to remove at exit, even if the process has to end without unwinding its stack.
unfinished: set[Place] = set()


@atexit.register
def remove_unfinished() -> None:
    for place in list(unfinished):
        if isinstance(place, Path):  # a cluster may no longer answer
            remove(place)


@contextmanager
def until_done(folder: Place) -> Iterator[None]:
    """Remove a file or folder when the block ends, or at exit if the process ends first."""
    unfinished.add(folder)
    try:
        yield
    finally:
        remove(folder)
        unfinished.discard(folder)


@contextmanager
def scratch() -> Iterator[Path]:
    """Yield a private temporary folder, which is removed when the block ends."""
    folder = Path(tempfile.mkdtemp(prefix="famsql-"))
    with until_done(folder):
        yield folder


@cache
def process_scratch() -> Path:
    """Return a private temporary folder that lasts as long as the process."""
    folder = Path(tempfile.mkdtemp(prefix="famsql-"))
    unfinished.add(folder)
    return folder
