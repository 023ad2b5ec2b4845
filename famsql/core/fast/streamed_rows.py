"""A base class for results that are computed while they are read, so that they never have to fit in memory.

The rows arrive in pieces. A piece is a batch of rows, held as parallel arrays of numbers. A person appears there as an
index into the arrays of ids and names.
"""

from abc import abstractmethod
from collections.abc import Generator, Iterator, Mapping, Sequence
from contextlib import closing, contextmanager
from functools import cached_property
from itertools import chain, count, islice
from typing import TYPE_CHECKING, Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from famsql.engines import parquet, selection
from famsql.engines.runner import BATCH_ROWS, DELIMITERS, Row, with_text_columns
from famsql.files.atomic import writing_locally
from famsql.files.places import Place
from famsql.sql.query import Query
from famsql.store.session import Session
from famsql.writers import text
from famsql.writers.answer import Answer

if TYPE_CHECKING:
    from famsql.engines.duckdb.streamed_writer import StreamedWriter

Texts = Mapping[str, NDArray[Any]]  # an array of people's `id`, and perhaps one of their `name`
Piece = Sequence[NDArray[Any]] | NDArray[Any]  # arrays of equal length


class Column(NamedTuple):
    name: str
    array: int  # which array of a piece it shows
    texts: str | None = None  # "id" or "name" if the numbers are indexes of people, and None for plain numbers


class StreamedRows(Answer):
    """`types` are the NumPy types of a piece's arrays. With `named`, each column of ids gets a column of names too."""

    def __init__(self, session: Session, columns: Sequence[Column], types: Sequence[str], *, named: bool) -> None:
        self._session, self._types = session, types
        names = [Column(f"{column.name}_name", column.array, "name") for column in columns if column.texts and named]
        self._columns = [*columns, *names]
        self._keys = ["id", "name"] if named else ["id"]
        self._id_type = "BIGINT" if session.has_integer_ids() else "TEXT"

    @property
    @abstractmethod
    def people(self) -> Query:
        """The people whom the pieces refer to: their index as `place`, their `id`, and any `name`."""

    @cached_property
    def _texts(self) -> Texts:
        return self._fetch_texts(self.people)

    def _fetch_texts(self, people: Query) -> Texts:
        texts = {key: np.empty(self._places, object) for key in self._keys}
        for batch in self._session.engine.batches(people.select(f"place, {', '.join(texts)}")):
            places, *columns = zip(*batch, strict=True)
            for array, cells in zip(texts.values(), columns, strict=True):
                array[np.array(places)] = cells
        return texts

    @cached_property
    def _places(self) -> int:
        return int(self._session.engine.value(self.people.select("coalesce(max(place) + 1, 0)")))

    @abstractmethod
    def pieces(self, *, ordered: bool) -> Iterator[Piece]:
        """Yield the pieces. A subclass may report its progress in the session's `percent`."""

    def stop(self) -> None:
        """Interrupt the piece that is being computed. Another thread calls this, since one piece may take long."""
        return

    def _nonempty_pieces(self, *, ordered: bool) -> Generator[Piece, None, None]:
        try:
            yield from (piece for piece in self.pieces(ordered=ordered) if len(piece[0]))
        finally:
            self._session.percent = None

    def _short_pieces(self) -> Iterator[Piece]:
        for piece in self._nonempty_pieces(ordered=True):
            for start in range(0, len(piece[0]), BATCH_ROWS):
                yield [array[start : start + BATCH_ROWS] for array in piece]

    def _cells(self, piece: Piece, texts: Texts) -> list[Sequence[Any]]:
        """Return a list for each column, with people's indexes replaced by their texts."""
        return [(texts[key][piece[index]] if key else piece[index]).tolist() for _, index, key in self._columns]

    def _rows_of(self, piece: Piece, texts: Texts) -> list[Row]:
        are_integers = [column.texts == "id" and self._id_type != "TEXT" for column in self._columns]
        columns = zip(self._cells(piece, texts), are_integers, strict=True)
        return list(zip(*(map(int, cells) if is_integer else cells for cells, is_integer in columns), strict=True))

    def columns(self) -> list[str]:
        return [column.name for column in self._columns]

    def batches(self) -> Iterator[list[Row]]:
        texts = self._texts
        return (self._rows_of(piece, texts) for piece in self._short_pieces())

    def delimited(self, format: str) -> Iterator[bytes]:
        """Yield the rows as csv or tsv. In Python, each id or name is quoted once, however many rows it is in."""
        if self._suits_duckdb(format):
            with self._writer() as writer, closing(self._nonempty_pieces(ordered=True)) as pieces:
                yield from writer.chunks(pieces, format)
            return
        delimiter = DELIMITERS[format]
        quoted = {key: np.array(text.quoted_fields(it.tolist(), delimiter), object) for key, it in self._texts.items()}
        for piece in self._short_pieces():
            columns = zip(self._columns, self._cells(piece, quoted), strict=True)
            strings = (cells if column.texts else map(str, cells) for column, cells in columns)
            yield ("\n".join(map(delimiter.join, zip(*strings, strict=True))) + "\n").encode()

    def first(self, most: int) -> list[Row]:
        return list(islice(chain.from_iterable(self.batches()), most))

    def count(self, enough: int | None = None) -> tuple[int, bool]:
        total = 0
        for piece in self._nonempty_pieces(ordered=False):
            if enough is not None and total > enough:
                return total, False
            total += len(piece[0])
        return total, True

    def write(self, place: Place, format: str, *, header: bool, ordered: bool) -> bool:
        if not (self._suits_duckdb(format) or format == "parquet"):
            return False
        with writing_locally(place) as path:
            if self._suits_duckdb(format):
                with self._writer() as writer, closing(self._nonempty_pieces(ordered=ordered)) as pieces:
                    writer.write(pieces, path, format, header=header, ordered=ordered)
            else:
                numbers = ["DOUBLE" if type == "float64" else "BIGINT" for type in self._types]
                people = {"id": self._id_type, "name": "TEXT"}
                types = {name: people[texts] if texts else numbers[array] for name, array, texts in self._columns}
                parquet.write(path, types, self.batches())
        return True

    def _suits_duckdb(self, format: str) -> bool:
        """Whether DuckDB is there to write the rows. As text, it would spell a float otherwise than Python does."""
        return selection.has_duckdb() and (format == "parquet" or "float64" not in self._types)

    @contextmanager
    def _writer(self) -> Iterator["StreamedWriter"]:
        from famsql.engines.duckdb import arrow
        from famsql.engines.duckdb.engine import DuckDB
        from famsql.engines.duckdb.streamed_writer import Shape, StreamedWriter

        with closing(StreamedWriter(self._session.settings, Shape(self._types, self._columns), self.stop)) as writer:
            engine, people = self._session.engine, self.people
            if not isinstance(engine, DuckDB):
                rows = zip(count(), *self._texts.values())
                copy = writer.engine.insert(with_text_columns(self._keys, "place INTEGER"), rows)
                engine, people = writer.engine, copy.select()
            for key in self._keys:
                type = self._id_type if key == "id" else "TEXT"
                column = people.select(f"place::INT, {key}::{type}")
                writer.lookups[key] = arrow.Lookup(engine.arrow_batches(column), self._places, is_text=type == "TEXT")
            yield writer
