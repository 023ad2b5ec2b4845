"""Writing rows of numbers as they are made, with texts in the place of some, without ever holding them all."""

import io
from collections.abc import Callable, Iterator, Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor, wait
from contextlib import closing
from pathlib import Path
from typing import Any, NamedTuple

import nanoarrow as na
from nanoarrow import ipc
from numpy import ascontiguousarray
from numpy.typing import NDArray

from famsql.engines.base import Settings
from famsql.engines.duckdb.engine import DuckDB, write_failure
from famsql.engines.running import quoted
from famsql.errors import StoreError
from famsql.sql.query import Query


class Numbered(NamedTuple):
    pieces: Iterator[NDArray[Any]]
    stop: Callable[[], None]  # ends the making of a piece, from another thread
    columns: Sequence[
        tuple[str, int, str | None]
    ]  # a name, its row in a piece, and any texts that its numbers stand for
    texts: Mapping[str, NDArray[Any]]


class _Stream:
    """Pieces in Arrow's format for files, the one way to let DuckDB pull from a generator without pyarrow."""

    def __init__(self, pieces: Iterator[NDArray[Any]], width: int) -> None:
        self._pieces = pieces
        self._schema = na.struct({f"c{number}": na.int32() for number in range(width)})
        self.failure: BaseException | None = None

    def __arrow_c_stream__(self, requested_schema: object = None) -> object:
        """DuckDB opens it several times, and reads rows only the last."""
        self._bytes = io.BytesIO()
        self._writer = ipc.StreamWriter.from_writable(self._bytes)
        self._writer.write_stream(na.Array.from_chunks([], self._schema))
        self._bytes.seek(0)
        return ipc.InputStream.from_readable(self).__arrow_c_stream__()

    def readinto(self, buffer: Any) -> int:
        """An exception could not pass through DuckDB, so it ends the stream, and is kept."""
        try:
            if not (count := self._bytes.readinto(buffer)) and len(buffer) and not self.failure:
                self._refill()
                count = self._bytes.readinto(buffer)
            return count
        except BaseException as error:
            self.failure = self.failure or error
            return 0

    def _refill(self) -> None:
        self._bytes.seek(0)
        self._bytes.truncate()
        if (piece := next(self._pieces, None)) is not None:
            rows = [na.c_array_from_buffers(na.int32(), len(row), [None, ascontiguousarray(row)]) for row in piece]
            self._writer.write_array(na.c_array_from_buffers(self._schema, piece.shape[1], [None], children=rows))
        self._bytes.seek(0)


def write_parquet(numbered: Numbered, path: Path, order: Sequence[int], threads: int) -> None:
    """`order` is rows of a piece to sort by, which holds them all. DuckDB gets a thread, so this one hears Ctrl-C."""
    stream = _Stream(numbered.pieces, max(row for _, row, _ in numbered.columns) + 1)
    with ThreadPoolExecutor(1) as pool, closing(DuckDB(None, Settings(threads=threads), writable=True)) as engine:
        # The planner cannot know the stream's size, and might hold all of it in a join.
        engine.execute(Query("SET disabled_optimizers = 'join_order,build_side_probe_side'"))
        rows = _spelt(engine, stream, numbered).order_by(", ".join(f"c{row}" for row in order))
        try:
            writing = pool.submit(engine.write, rows, path, "parquet", header=True)
            while not wait([writing], timeout=0.1).done:  # an endless wait may sleep through a signal
                pass
            writing.result()
        except BaseException as error:
            stream.failure = stream.failure or error
            numbered.stop()
            engine.interrupt()
            pool.shutdown()
    if isinstance(stream.failure, StoreError):  # the file is all that was being written
        raise OSError(write_failure(str(stream.failure.__cause__)) or str(stream.failure)) from stream.failure
    if stream.failure:
        raise stream.failure


def _spelt(engine: DuckDB, stream: _Stream, numbered: Numbered) -> Query:
    tables = {
        name: engine.insert({"place": "INTEGER", "text": "TEXT"}, enumerate(its))
        for name, its in numbered.texts.items()
    }
    selected, joins = [], []
    for number, (name, row, texts) in enumerate(numbered.columns):
        selected.append(f"{f'texts_{number}.text' if texts else f'c{row}'} AS {quoted(name)}")
        if texts:
            joins.append(f"JOIN {tables[texts]} AS texts_{number} ON c{row} = texts_{number}.place")
    numbers = engine.from_memory(stream)
    return Query(f"SELECT {', '.join(selected)} FROM {numbers} {' '.join(joins)}", inputs=(numbers, *tables.values()))
