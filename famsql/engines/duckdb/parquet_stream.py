"""Streams batches of NumPy numbers through DuckDB into a Parquet file, replacing some numbers with texts on the way."""

import io
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from pathlib import Path
from typing import Any, NamedTuple

import nanoarrow as na
from nanoarrow import ipc
from numpy import arange, ascontiguousarray
from numpy.typing import NDArray

from famsql.engines.base import Settings
from famsql.engines.duckdb.engine import AS_WRITTEN, DuckDB
from famsql.engines.duckdb.errors import write_failure
from famsql.engines.runner import quoted
from famsql.errors import StoreError
from famsql.sql.query import Query, Relation
from famsql.threads import result_of

Piece = Sequence[NDArray[Any]] | NDArray[Any]  # a batch of rows, as one array for each column


class Numbered(NamedTuple):
    pieces: Iterator[Piece]
    stop: Callable[[], None]  # lets another thread stop the computing of a piece
    types: Sequence[str]  # the Arrow type of each array in a piece
    columns: Sequence[tuple[str, int, str | None]]  # output name, index of its array, and any column of `texts`
    texts: Callable[[DuckDB], Relation]  # makes a table in which the numbers are looked up, by its column `place`


class _ArrowStream:
    """Serves the pieces in Arrow's IPC format, the only way to let DuckDB pull from a generator without pyarrow."""

    def __init__(self, pieces: Iterator[Piece], types: Sequence[str]) -> None:
        self._pieces = pieces
        self._types = [getattr(na, type)() for type in types]
        self._schema = na.struct({f"c{number}": type for number, type in enumerate(self._types)})
        self.failure: BaseException | None = None

    def __arrow_c_stream__(self, requested_schema: object = None) -> object:
        """Start a new stream. DuckDB calls this several times, and reads rows only after the last call."""
        self._bytes = io.BytesIO()
        self._writer = ipc.StreamWriter.from_writable(self._bytes)
        self._writer.write_stream(na.Array.from_chunks([], self._schema))
        self._bytes.seek(0)
        return ipc.InputStream.from_readable(self).__arrow_c_stream__()

    def readinto(self, buffer: Any) -> int:
        """Fill the buffer. An exception cannot pass through DuckDB, so it ends the stream and is kept in `failure`."""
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
            arrays = [
                na.c_array_from_buffers(type, len(column), [None, ascontiguousarray(column)])
                for type, column in zip(self._types, piece, strict=True)
            ]
            self._writer.write_array(na.c_array_from_buffers(self._schema, len(piece[0]), [None], children=arrays))
        self._bytes.seek(0)


def write_parquet(numbered: Numbered, path: Path, settings: Settings, *, ordered: bool) -> None:
    """Write the rows, holding them all only if `ordered`. DuckDB runs in a thread, so that this one gets Ctrl-C."""
    if ordered:
        stream = _ArrowStream(_with_positions(numbered.pieces), [*numbered.types, "int64"])
    else:
        stream = _ArrowStream(numbered.pieces, numbered.types)
    # Half of the limit, since the rows are made in this process too.
    limited = Settings(settings.memory_limit and settings.memory_limit // 2, settings.threads)
    with ThreadPoolExecutor(1) as pool, closing(DuckDB(None, limited)) as engine:
        engine.execute(Query(AS_WRITTEN))  # the planner cannot know the stream's size, and might hold it all in a join
        rows = _select_with_texts(engine, stream, numbered)
        if ordered:
            rows = rows.order_by(f"c{len(numbered.types)}")
        try:
            result_of(pool.submit(engine.write, rows, path, "parquet", header=True))
        except BaseException as error:
            stream.failure = stream.failure or error
            numbered.stop()
            engine.interrupt()
            pool.shutdown()
    if isinstance(stream.failure, StoreError):  # there is no store here, so it was the Parquet file that failed
        raise OSError(write_failure(str(stream.failure.__cause__)) or stream.failure.message) from stream.failure
    if stream.failure:
        raise stream.failure


def _with_positions(pieces: Iterator[Piece]) -> Iterator[Piece]:
    """Yield each piece with one more array, which holds each row's position in the whole result."""
    start = 0
    for piece in pieces:
        end = start + len(piece[0])
        yield [*piece, arange(start, end)]
        start = end


def _select_with_texts(engine: DuckDB, stream: _ArrowStream, numbered: Numbered) -> Query:
    table = numbered.texts(engine)
    selected, joins = [], {}
    for name, array, text in numbered.columns:
        selected.append(f"{f'texts_{array}.{text}' if text else f'c{array}'} AS {quoted(name)}")
        if text:
            joins[array] = f"JOIN {table} AS texts_{array} ON c{array} = texts_{array}.place"
    numbers = engine.from_memory(stream)
    return Query(f"SELECT {', '.join(selected)} FROM {numbers} {' '.join(joins.values())}", inputs=(numbers, table))
