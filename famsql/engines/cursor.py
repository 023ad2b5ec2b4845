"""A cursor over a query's rows that can move them to a temporary file.

An engine has one connection, so a query made inside a loop over another's rows would otherwise cut the loop short.
"""

import pickle
import tempfile
import weakref
from collections.abc import Iterator
from contextlib import suppress
from typing import IO, Any

from famsql.errors import QueryError
from famsql.files.temporary import process_scratch

Batch = list[tuple[Any, ...]]


class Cursor:
    def __init__(self, batches: Iterator[Batch]) -> None:
        self._batches = batches
        self.is_spooled = False

    def next_batch(self) -> Batch:
        """Return the next rows, or an empty list at the end."""
        return next(self._batches, [])

    def spool(self) -> None:
        """Fetch the remaining rows into a temporary file, so that the connection is free for another query."""
        source, self._batches, self.is_spooled = self._batches, _failed(), True
        file = tempfile.TemporaryFile(dir=process_scratch())  # noqa: SIM115
        weakref.finalize(self, file.close)
        for batch in source:
            pickle.dump(batch, file)
        file.seek(0)
        self._batches = _unpickled(file)


def _failed() -> Iterator[Batch]:
    """Raise at the next fetch. This takes the place of the rows if spooling is interrupted."""
    yield from ()
    raise QueryError("The rest of this result could not be fetched. Ask the question again.")


def _unpickled(file: IO[bytes]) -> Iterator[Batch]:
    with suppress(EOFError):
        while True:
            yield pickle.load(file)
