"""The answer to a question: rows that are computed when they are asked for."""

import importlib
import os
from collections.abc import Iterator
from typing import IO, TYPE_CHECKING, Any

from famsql import writers
from famsql.engines.base import Row
from famsql.errors import QueryError
from famsql.files.places import PathLike, Place, scratch
from famsql.sql.catalog import Query
from famsql.text import counted
from famsql.turns import in_turn

if TYPE_CHECKING:
    from famsql.store.session import Pedigree

_NOTEBOOK_ROWS = 50


class Result:
    """Usable until its `Family` is closed or loads again. Each method runs the query anew."""

    def __init__(self, pedigree: "Pedigree", query: Query, order: str) -> None:
        self._pedigree = pedigree
        self._turn = pedigree.turn
        self._unordered = query
        self._query = Query(f"{query.sql}\nORDER BY {order}", query.parameters) if order else query

    @property
    @in_turn
    def columns(self) -> list[str]:
        return self._pedigree.engine.columns(self._unordered)

    def _batches(self) -> Iterator[list[Row]]:
        return self._pedigree.engine.batches(self._query)

    def _answer(self, *, ordered: bool = True) -> writers.Answer:
        return writers.Answer(self._pedigree.engine, self._query if ordered else self._unordered, self._batches)

    @in_turn
    def rows(self) -> list[Row]:
        return [row for batch in self._batches() for row in batch]

    def __iter__(self) -> Iterator[Row]:
        return iter(self.rows())

    @in_turn
    def count(self) -> int:
        sql, parameters = self._unordered
        return int(self._pedigree.engine.value(Query(f"SELECT count(*) FROM ({sql}) AS counted", parameters)))

    @in_turn
    def preview(self, most: int) -> tuple[list[Row], str]:
        """The first rows, and words for how many there are."""
        limited = Query(f"{self._query.sql}\nLIMIT {most + 1}", self._query.parameters)
        rows = self._pedigree.engine.rows(limited)
        if len(rows) <= most:
            return rows, counted(len(rows), "row")
        return rows[:most], f"first {most} of {self.count():,} rows"

    def arrow(self) -> Any:
        return self._through_parquet("pyarrow.parquet", "read_table")

    def polars(self) -> Any:
        return self._through_parquet("polars", "read_parquet")

    def pandas(self) -> Any:
        return _library("pandas").DataFrame(self.rows(), columns=self.columns)

    @in_turn
    def _through_parquet(self, library: str, reader: str) -> Any:
        """Every engine writes Parquet, which gives the same column types from each."""
        read = getattr(_library(library), reader)
        with scratch() as folder:
            writers.write_file(self._answer(), folder / "result", "parquet", header=True)
            with (folder / "result").open("rb") as file:
                return read(file)

    @in_turn
    def write(self, path: PathLike, format: str | None = None, *, header: bool = True) -> None:
        """Write a file, whole or not at all. The format follows from the extension unless it is given."""
        name = os.fspath(path)
        format = writers.format_for(name, format)
        destinations = self._pedigree.destinations
        if format == "hadoop":
            with destinations.hadoop_part(name) as part:
                self.write_draft(part, "tsv", header)
        else:
            with destinations.files(name) as (draft,):
                self.write_draft(draft, format, header)

    def write_draft(self, place: Place, format: str, header: bool) -> None:
        # Sorting would double the time, and Parquet's readers do not rely on an order.
        writers.write_file(self._answer(ordered=format != "parquet"), place, format, header)

    @in_turn
    def stream(self, file: IO[bytes], format: str | None = None, *, header: bool = True) -> None:
        """Write to an open binary file, as TSV unless a format is given."""
        writers.write_stream(self._answer(), file, writers.format_for(None, format), header)

    def __repr__(self) -> str:
        from famsql.writers import table

        if self._pedigree.closed:
            return "<famsql result, closed>"
        rows, total = self.preview(_NOTEBOOK_ROWS)
        return table.as_text(self.columns, rows) + total

    def _repr_html_(self) -> str:
        from famsql.writers import table

        return table.as_html(self.columns, *self.preview(_NOTEBOOK_ROWS))


def _library(name: str) -> Any:
    try:
        return importlib.import_module(name)
    except ImportError:
        package = name.partition(".")[0]
        raise QueryError(f"This needs {package}. Run `pip install {package}`, or use .rows().") from None
