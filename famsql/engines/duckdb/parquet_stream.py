"""Writing rows of numbers as they are made, with texts in the place of some, without ever holding them all."""

import io
from collections.abc import Callable, Iterator, Mapping, Sequence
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
from famsql.sql.query import Query
from famsql.threads import result_of

Piece = Sequence[NDArray[Any]] | NDArray[Any]


class Numbered(NamedTuple):
    pieces: Iterator[Piece]
    stop: Callable[[], None]  # ends the making of a piece, from another thread
    types: Sequence[str]  # of a piece's rows
    columns: Sequence[tuple[str, int, str | None]]  # a name, its row in a piece, and any texts for its numbers
    texts: Mapping[str, NDArray[Any]]


class _Stream:
    """Pieces in Arrow's format for files, the one way to let DuckDB pull from a generator without pyarrow."""

    def __init__(self, pieces: Iterator[Piece], types: Sequence[str]) -> None:
        self._pieces = pieces
        self._types = [getattr(na, type)() for type in types]
        self._schema = na.struct({f"c{number}": type for number, type in enumerate(self._types)})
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
            rows = [
                na.c_array_from_buffers(type, len(row), [None, ascontiguousarray(row)])
                for type, row in zip(self._types, piece, strict=True)
            ]
            self._writer.write_array(na.c_array_from_buffers(self._schema, len(piece[0]), [None], children=rows))
        self._bytes.seek(0)


def write_parquet(numbered: Numbered, path: Path, settings: Settings, *, ordered: bool) -> None:
    """To keep the order it holds all the rows. DuckDB gets a thread, so that this one hears Ctrl-C."""
    stream = (
        _Stream(_counted(numbered.pieces), [*numbered.types, "int64"])
        if ordered
        else _Stream(numbered.pieces, numbered.types)
    )
    # Half of the limit, since the rows are made in this process too.
    own = Settings(settings.memory_limit and settings.memory_limit // 2, settings.threads)
    with ThreadPoolExecutor(1) as pool, closing(DuckDB(None, own)) as engine:
        engine.execute(Query(AS_WRITTEN))  # the planner cannot know the stream's size, and might hold it all in a join
        rows = _spelt(engine, stream, numbered).order_by(f"c{len(numbered.types)}" * ordered)
        try:
            result_of(pool.submit(engine.write, rows, path, "parquet", header=True))
        except BaseException as error:
            stream.failure = stream.failure or error
            numbered.stop()
            engine.interrupt()
            pool.shutdown()
    if isinstance(stream.failure, StoreError):  # the file is all that was being written
        raise OSError(write_failure(str(stream.failure.__cause__)) or str(stream.failure)) from stream.failure
    if stream.failure:
        raise stream.failure


def _counted(pieces: Iterator[Piece]) -> Iterator[Piece]:
    """Each with one more row, of its positions among all."""
    start = 0
    for piece in pieces:
        yield [*piece, arange(start, start := start + len(piece[0]))]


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
