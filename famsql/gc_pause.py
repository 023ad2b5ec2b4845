"""Pauses Python's garbage collector, which wastes time on millions of small objects that form no cycles."""

import gc
from collections.abc import Iterator
from contextlib import contextmanager


@contextmanager
def paused() -> Iterator[None]:
    """Turn off garbage collection inside the block. Leaving it on would double the time that a GEDCOM file takes."""
    was_enabled = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if was_enabled:
            gc.enable()
