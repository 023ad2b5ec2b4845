"""Folders that must not outlive this process."""

import atexit
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache
from pathlib import Path

from famsql.files.places import Place, remove

# What must not outlive this process, even if it has to end without unwinding.
unfinished: set[Place] = set()


@atexit.register
def remove_unfinished() -> None:
    for place in list(unfinished):
        if isinstance(place, Path):  # a cluster may no longer answer
            remove(place)


@contextmanager
def until_done(folder: Place) -> Iterator[None]:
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
    with until_done(folder):
        yield folder


@cache
def process_scratch() -> Path:
    """A private temporary folder that lasts as long as the process."""
    folder = Path(tempfile.mkdtemp(prefix="famsql-"))
    unfinished.add(folder)
    return folder
