"""Rows that are worked out as they are read, as arrays of numbers, some of which stand for people."""

from abc import abstractmethod
from collections.abc import Generator, Iterator, Mapping, Sequence
from contextlib import closing
from itertools import chain, islice
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from famsql.engines import parquet, selection
from famsql.engines.runner import BATCH_ROWS, Row
from famsql.files.atomic import writing_locally
from famsql.files.places import Place
from famsql.store.session import Session
from famsql.writers import text
from famsql.writers.answer import Answer

Texts = Mapping[str, NDArray[Any]]  # people's `id`, and perhaps their `name`, by their places
Piece = Sequence[NDArray[Any]] | NDArray[Any]  # its rows are as long as each other


class Column(NamedTuple):
    name: str
    row: int  # of a piece
    texts: str | None = None  # what its numbers stand for


class Streamed(Answer):
    """`types` are NumPy's, for the rows of a piece. If it is `named`, each column of ids gains one of names."""

    def __init__(self, session: Session, columns: Sequence[Column], types: Sequence[str], *, named: bool) -> None:
        self._session, self._types = session, types
        names = [Column(f"{one.name}_name", one.row, "name") for one in columns if one.texts and named]
        self._columns = [*columns, *names]

    @abstractmethod
    def texts(self) -> Texts: ...

    @abstractmethod
    def pieces(self, *, ordered: bool) -> Iterator[Piece]:
        """They may set the session's `percent`."""

    def stop(self) -> None:
        """From another thread, where one piece may take long."""
        return

    def _filled(self, *, ordered: bool) -> Generator[Piece, None, None]:
        try:
            yield from (piece for piece in self.pieces(ordered=ordered) if len(piece[0]))
        finally:
            self._session.percent = None

    def _cells(self, texts: Texts) -> Iterator[list[Sequence[Any]]]:
        """A batch at a time, as a list for each column."""
        for piece in self._filled(ordered=True):
            for start in range(0, len(piece[0]), BATCH_ROWS):
                part = [row[start : start + BATCH_ROWS] for row in piece]
                yield [(texts[its][part[row]] if its else part[row]).tolist() for _, row, its in self._columns]

    def columns(self) -> list[str]:
        return [column.name for column in self._columns]

    def batches(self) -> Iterator[list[Row]]:
        return (list(zip(*cells, strict=True)) for cells in self._cells(self.texts()))

    def delimited(self, delimiter: str) -> Iterator[str]:
        """Each person's cell is quoted once, however many rows it is in."""
        quoted = {name: np.array(text.cells(its.tolist(), delimiter), object) for name, its in self.texts().items()}
        for cells in self._cells(quoted):
            spelt = (its if column.texts else map(str, its) for column, its in zip(self._columns, cells, strict=True))
            yield "\n".join(map(delimiter.join, zip(*spelt, strict=True))) + "\n"

    def first(self, most: int) -> list[Row]:
        return list(islice(chain.from_iterable(self.batches()), most))

    def count(self, enough: int | None = None) -> tuple[int, bool]:
        total = 0
        for piece in self._filled(ordered=False):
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

                with closing(self._filled(ordered=ordered)) as pieces:
                    rows = parquet_stream.Numbered(pieces, self.stop, self._types, self._columns, self.texts())
                    parquet_stream.write_parquet(rows, path, self._session.settings, ordered=ordered)
            else:
                numbers = ["DOUBLE" if type == "float64" else "BIGINT" for type in self._types]
                types = {name: "TEXT" if texts else numbers[row] for name, row, texts in self._columns}
                parquet.write(path, types, self.batches())
        return True
