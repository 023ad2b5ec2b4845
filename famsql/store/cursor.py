"""A loop over a result, which shares the one connection with whatever the loop's body asks."""

import pickle
import tempfile
import weakref
from collections.abc import Iterator
from contextlib import suppress
from typing import IO

from famsql.engines.runner import Row
from famsql.errors import QueryError
from famsql.files.temporary import lasting_scratch


class Reading:
    def __init__(self, batches: Iterator[list[Row]]) -> None:
        self._batches = batches
        self.is_finished = False

    def next_batch(self) -> list[Row]:
        return next(self._batches, [])

    def finish(self) -> None:
        """Fetches the rest into a file, so that the connection is free."""
        if self.is_finished:
            return
        source, self._batches, self.is_finished = self._batches, _broken_off(), True
        file = tempfile.TemporaryFile(dir=lasting_scratch())  # noqa: SIM115
        weakref.finalize(self, file.close)
        for batch in source:
            pickle.dump(batch, file)
        file.seek(0)
        self._batches = _unpickled(file)


def _broken_off() -> Iterator[list[Row]]:
    yield from ()
    raise QueryError("The rest of this result could not be fetched. Ask the question again.")


def _unpickled(file: IO[bytes]) -> Iterator[list[Row]]:
    with suppress(EOFError):
        while True:
            yield pickle.load(file)
