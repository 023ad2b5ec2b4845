"""A base class for results that are computed while they are read, so that they never have to fit in memory.

The rows arrive in pieces. A piece is a batch of rows, held as parallel arrays of numbers. A person appears there as an
index into the arrays of ids and names.
"""

from abc import abstractmethod
from collections.abc import Generator, Iterator, Mapping, Sequence
from contextlib import closing
from itertools import chain, count, islice
from typing import TYPE_CHECKING, Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from famsql.engines import parquet, selection
from famsql.engines.runner import BATCH_ROWS, Row
from famsql.files.atomic import writing_locally
from famsql.files.places import Place
from famsql.sql.query import Relation, compose
from famsql.store.session import Session
from famsql.writers import text
from famsql.writers.answer import Answer

if TYPE_CHECKING:
    from famsql.engines.duckdb.engine import DuckDB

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
        self._id_type = "BIGINT" if session.has_integer_ids() else "TEXT"

    @property
    @abstractmethod
    def texts(self) -> Texts: ...

    def texts_in(self, writer: "DuckDB") -> Relation:
        """Return the `texts` as a table of the database that writes Parquet, with each person's index as `place`."""
        return writer.insert(
            {"place": "INTEGER"} | dict.fromkeys(self.texts, "TEXT"), zip(count(), *self.texts.values())
        )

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

    def _cells(self, texts: Texts) -> Iterator[list[Sequence[Any]]]:
        """Yield batches of rows as a list for each column, with people's indexes replaced by their texts."""
        for piece in self._nonempty_pieces(ordered=True):
            for start in range(0, len(piece[0]), BATCH_ROWS):
                batch = [array[start : start + BATCH_ROWS] for array in piece]
                yield [(texts[key][batch[index]] if key else batch[index]).tolist() for _, index, key in self._columns]

    def columns(self) -> list[str]:
        return [column.name for column in self._columns]

    def batches(self) -> Iterator[list[Row]]:
        texts = self.texts if self._id_type == "TEXT" else {**self.texts, "id": self.texts["id"].astype(np.int64)}
        return (list(zip(*cells, strict=True)) for cells in self._cells(texts))

    def delimited(self, delimiter: str) -> Iterator[str]:
        """Yield the rows as delimited text. Each id or name is quoted once, however many rows it is in."""
        quoted = {
            key: np.array(text.quoted_fields(array.tolist(), delimiter), object) for key, array in self.texts.items()
        }
        for batch in self._cells(quoted):
            columns = zip(self._columns, batch, strict=True)
            strings = (cells if column.texts else map(str, cells) for column, cells in columns)
            yield "\n".join(map(delimiter.join, zip(*strings, strict=True))) + "\n"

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
        if format != "parquet":
            return False
        with writing_locally(place) as path:
            if selection.has_duckdb():
                from famsql.engines.duckdb import parquet_stream

                with closing(self._nonempty_pieces(ordered=ordered)) as pieces:
                    rows = parquet_stream.Numbered(pieces, self.stop, self._types, self._columns, self._typed_texts_in)
                    parquet_stream.write_parquet(rows, path, self._session.settings, ordered=ordered)
            else:
                numbers = ["DOUBLE" if type == "float64" else "BIGINT" for type in self._types]
                people = {"id": self._id_type, "name": "TEXT"}
                types = {name: people[texts] if texts else numbers[array] for name, array, texts in self._columns}
                parquet.write(path, types, self.batches())
        return True

    def _typed_texts_in(self, writer: "DuckDB") -> Relation:
        typed = f"SELECT * REPLACE (cast(id AS {self._id_type}) AS id) FROM $texts"
        return writer.view(compose(typed, texts=self.texts_in(writer)))
