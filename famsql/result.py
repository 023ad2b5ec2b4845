"""`Result`: the rows that a query returns, computed on demand, and ways to fetch, convert and write them."""

import importlib
import os
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import IO, Any

from famsql import writers
from famsql.engines.runner import Row
from famsql.errors import QueryError
from famsql.files.places import PathLike, Place
from famsql.files.temporary import scratch
from famsql.store.session import Session
from famsql.text import counted
from famsql.threads import synchronized
from famsql.writers.answer import Answer

_NOTEBOOK_ROWS = 50
_ROWS_WORTH_COUNTING = 10_000_000


class Result:
    """A query's rows, which each method fetches anew. It is usable until its `Family` is closed or loads again."""

    def __init__(self, session: Session, answer: Answer) -> None:
        self._session = session
        self._lock = session.lock
        self._rows = answer

    @property
    def _answer(self) -> Answer:
        self._session.refuse_if_closed()
        return self._rows

    @property
    @synchronized
    def columns(self) -> list[str]:
        """The names of the columns."""
        return self._answer.columns()

    @synchronized
    def rows(self) -> list[Row]:
        """Return all the rows, as tuples."""
        return [row for batch in self._answer.batches() for row in batch]

    def __iter__(self) -> Iterator[Row]:
        """Iterate over the rows, fetching them as they are needed."""
        return self._session.stream(self._answer)

    @synchronized
    def count(self) -> int:
        """Return the number of rows, without holding them in memory."""
        return self._answer.count()[0]

    @synchronized
    def preview(self, most: int) -> tuple[list[Row], str]:
        """Return the first rows, and a caption such as "first 50 of 1,200 rows".

        Args:
            most: The greatest number of rows to return.
        """
        rows = self._answer.first(most + 1)
        if len(rows) <= most:
            return rows, counted(len(rows), "row")
        total, is_all = self._answer.count(enough=_ROWS_WORTH_COUNTING)
        amount = f"{total:,}" if is_all else f"over {_ROWS_WORTH_COUNTING:,}"
        return rows[:most], f"first {most} of {amount} rows"

    def arrow(self) -> Any:
        """Return a `pyarrow.Table`. This needs pyarrow."""
        return self._through_parquet(_import_optional("pyarrow.parquet").read_table)

    def polars(self) -> Any:
        """Return a `polars.DataFrame`. This needs Polars."""
        return self._through_parquet(_import_optional("polars").read_parquet)

    def pandas(self) -> Any:
        """Return a `pandas.DataFrame`. This needs pandas. Integer columns stay integers even with NULLs."""
        from famsql.engines import parquet

        _import_optional("pandas")
        return self._through_parquet(lambda file: parquet.as_pandas(Path(file.name)))

    @synchronized
    def _through_parquet(self, read: Callable[[IO[bytes]], Any]) -> Any:
        """Write a temporary Parquet file and `read` it, which gives the same column types on every engine."""
        with scratch() as folder:
            writers.write_file(self._answer, folder / "result", "parquet", header=True, sort_parquet=True)
            with (folder / "result").open("rb") as file:
                return read(file)

    @synchronized
    def write(self, path: PathLike, format: str | None = None, *, header: bool = True) -> None:
        """Write a file, whole or not at all. On Spark, large Parquet is a folder of parts.

        Args:
            path: The file to write. Its extension gives the format.
            format: Overrides the extension: table, tsv, csv, json, jsonl, markdown, parquet, xlsx or hadoop.
            header: Whether to name the columns, where the format has a choice.
        """
        name = os.fspath(path)
        format = writers.format_for(name, format)
        destinations = self._session.destinations
        if format == "hadoop":
            with destinations.hadoop_folder(name) as folder:
                write_draft(self, folder, format, header)
        else:
            write = writers.write_file if destinations.is_device(name) else writers.write_file_or_parts
            with destinations.files(name, or_parts=format == "parquet") as (draft,):
                write(self._answer, draft, format, header)

    @synchronized
    def stream(self, file: IO[bytes], format: str | None = None, *, header: bool = True) -> None:
        """Write to an open file.

        Args:
            file: A file that is open in binary mode.
            format: By default, tsv; see `write`.
            header: Whether to name the columns, where the format has a choice.
        """
        writers.write_stream(self._answer, file, writers.format_for(None, format), header)

    def __repr__(self) -> str:
        from famsql.writers import table

        if self._session.closed:
            return "<famsql result, closed>"
        rows, total = self.preview(_NOTEBOOK_ROWS)
        return table.as_text(self.columns, rows) + total

    def _repr_html_(self) -> str:
        from famsql.writers import table

        return table.as_html(self.columns, *self.preview(_NOTEBOOK_ROWS))


def _import_optional(name: str) -> Any:
    try:
        return importlib.import_module(name)
    except ImportError:
        package = name.partition(".")[0]
        raise QueryError(f"This needs {package}. Run `pip install {package}`, or use .rows().") from None


def write_draft(result: Result, place: Place, format: str, header: bool) -> None:
    """Write a result straight to `place`, for a caller that moves several finished files into position together."""
    writers.write_file_or_parts(result._answer, place, format, header)
