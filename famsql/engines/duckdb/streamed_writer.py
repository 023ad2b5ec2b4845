"""Streams batches of NumPy numbers through DuckDB into Parquet or text, with ids and names in the place of some."""

from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from itertools import chain, islice
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from famsql.engines.base import Settings
from famsql.engines.duckdb import arrow
from famsql.engines.duckdb.engine import DuckDB
from famsql.engines.duckdb.errors import write_failure
from famsql.engines.duckdb.lazy_stream import LazyStream
from famsql.errors import StoreError
from famsql.files.temporary import scratch
from famsql.sql.query import Query
from famsql.threads import result_of

Piece = Sequence[NDArray[Any]] | NDArray[Any]  # a batch of rows, as one array for each column
_MOST_PIECES_AT_ONCE = 16


class Shape(NamedTuple):
    types: Sequence[str]  # the NumPy type of each array in a piece
    columns: Sequence[tuple[str, int, str | None]]  # output name, index of its array, and the key of any lookup


class StreamedWriter:
    """Writes pieces through an in-memory DuckDB. It calls `stop` to end the computing of a piece after a failure."""

    def __init__(self, settings: Settings, shape: Shape, stop: Callable[[], None]) -> None:
        # Half of the limit, since the rows are made in this process too.
        self.engine = DuckDB(None, Settings(settings.memory_limit and settings.memory_limit // 2, settings.threads))
        self._shape, self._stop = shape, stop
        self.lookups: dict[str, arrow.Lookup] = {}

    def close(self) -> None:
        self.engine.close()

    def write(self, pieces: Iterator[Piece], path: Path, format: str, *, header: bool, ordered: bool = True) -> None:
        """Write the rows to a file. DuckDB runs in another thread, so that this one gets Ctrl-C."""
        self.engine.execute(Query(f"SET preserve_insertion_order = {ordered}"))
        schema = self._batch([np.empty(0, type) for type in self._shape.types]).schema
        stream = LazyStream(schema, map(self._batch, pieces))
        with ThreadPoolExecutor(1) as pool:
            rows = self.engine.from_memory(stream).select()
            try:
                result_of(pool.submit(self.engine.write, rows, path, format, header))
            except BaseException as error:
                stream.failure = stream.failure or error
                self._stop()
                self.engine.interrupt()
        if isinstance(stream.failure, StoreError):  # there is no store here, so it was the file that failed
            raise OSError(write_failure(str(stream.failure.__cause__)) or stream.failure.message) from stream.failure
        if stream.failure:
            raise stream.failure

    def chunks(self, pieces: Iterator[Piece], format: str) -> Iterator[bytes]:
        """Yield the rows as csv or tsv without a header. The first chunk is small, so that it comes at once."""
        with scratch() as folder:
            at_once = 1
            while (first := next(pieces, None)) is not None:
                self.write(chain([first], islice(pieces, at_once - 1)), folder / "chunk", format, header=False)
                yield (folder / "chunk").read_bytes()
                at_once = min(2 * at_once, _MOST_PIECES_AT_ONCE)

    def _batch(self, piece: Piece) -> Any:
        columns = {
            name: self.lookups[key].take(piece[array])
            if key
            else arrow.column_of(piece[array].astype(self._shape.types[array], copy=False))
            for name, array, key in self._shape.columns
        }
        return arrow.batch_of(columns)
