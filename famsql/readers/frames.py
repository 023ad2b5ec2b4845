"""Read rows that are in memory: pandas frames, anything with Arrow's stream interface, and lists."""

import os
import re
import sys
from abc import abstractmethod
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from itertools import islice
from typing import Any

from famsql.engines import arrow_schema
from famsql.engines.scanner import FrameScan
from famsql.errors import InputError
from famsql.readers import keyed_rows, typed_table
from famsql.readers.headers.grid import HEAD_ROWS, Row, find_grid
from famsql.readers.keyed_rows import Fields
from famsql.readers.named_source import NamedSource
from famsql.readers.options import Options
from famsql.readers.sources import Argument, Source
from famsql.readers.table import Table, fitted
from famsql.text import cell_text, first_line

_LIBRARIES = {"pyarrow": "Arrow table", "_duckdb": "DuckDB relation"}


def arguments(given: Iterable[Any]) -> list[Argument]:
    """Turn what a caller passed into file names and sources. A list whose first item is a row is one source."""
    found: list[Argument] = []
    for item in given:
        if isinstance(item, str | os.PathLike):
            found.append(os.fspath(item))
        elif isinstance(item, list | tuple) and not (item and isinstance(item[0], Mapping | list | tuple)):
            found += arguments(item)
        else:
            found.append(_source(item))
    return found


def as_frame(given: Any) -> "Frame":
    """Return a pandas or Polars frame, an Arrow table or a DuckDB relation as a `Frame`. Raise for anything else."""
    if isinstance(given, str | os.PathLike | list | tuple) or not isinstance(source := _source(given), Frame):
        raise InputError(
            f"A table must be a pandas or Polars frame or an Arrow table, and not a {type(given).__name__}."
        )
    return source


def _source(given: Any) -> Source:
    pandas = sys.modules.get("pandas")
    if pandas and isinstance(given, pandas.DataFrame):
        return _Pandas(given, pandas)
    if (polars := sys.modules.get("polars")) and isinstance(given, polars.DataFrame):
        return Arrow(_with_standard_types(given, polars), "Polars frame")
    if hasattr(given, "__arrow_c_stream__") and not (pandas and isinstance(given, pandas.Series)):
        return Arrow(given, _LIBRARIES.get(type(given).__module__.partition(".")[0], "frame"))
    if isinstance(given, list | tuple):
        return _List(given)
    kind = type(given).__name__
    raise _not_a_source(f"{kind} before .collect()" if hasattr(given, "collect") else kind)


def _not_a_source(what: str) -> InputError:
    return InputError(
        f"famsql cannot read a value of the type {what}. Give a path, a pandas or Polars frame, an Arrow table, "
        "a DuckDB relation, or a list of tuples or dicts."
    )


class Frame(Source):
    stem = "frame"
    names: Sequence[str]
    types: Sequence[str]

    @property
    @abstractmethod
    def data(self) -> Any:
        """All its columns, in a form that DuckDB can scan."""

    @abstractmethod
    def rows(self) -> Iterable[Sequence[object]]:
        """Return the rows for Python to read, when DuckDB is missing or has failed."""

    @abstractmethod
    def _scan(self, table: Table) -> FrameScan | None:
        """Describe the frame so that the engine can read the used columns directly, or return None if it cannot."""

    def tables(self, options: Options) -> list[Table]:
        names = list(self.names)
        if all(re.fullmatch(rf"(column_?|col|f)?0?{number}", name) for number, name in enumerate(names)):
            names = [""] * len(names)  # these are a library's default names, so the columns have no titles
            if len(names) == 2 and not options.columns:
                options = options._replace(columns=[("child", "1"), ("parent", "2")])
        table = typed_table.table("a table", names, self.types, self.rows, options, NamedSource(self.title))
        return [table._replace(scan=self._scan(table))]


class Arrow(Frame):
    def __init__(self, stream: Any, title: str) -> None:
        import nanoarrow

        self.title = title
        with self._translate_errors():
            self._frame = nanoarrow.Array(stream)  # a stream may be read only once
            if self._frame.schema.type != nanoarrow.Type.STRUCT:
                raise _not_a_source(type(stream).__name__)
            self._fields = list(self._frame.schema.fields)
        self.names = [field.name or "" for field in self._fields]
        self.types = list(map(arrow_schema.type_of, self._fields))

    @property
    def data(self) -> Any:
        return self._frame

    @contextmanager
    def _translate_errors(self) -> Iterator[None]:
        try:
            yield
        except InputError:
            raise
        except Exception as error:  # the stream may come from any library
            raise InputError(
                f"{self.title} cannot be read: {first_line(error)}. Make any column of an unusual type text."
            ) from error

    def rows(self) -> Iterator[Sequence[object]]:
        with self._translate_errors():
            yield from self._frame.iter_tuples()

    def _scan(self, table: Table) -> FrameScan:
        zones = {n: zone for n in table.layout.used if (zone := arrow_schema.zone_of(self._fields[n]))}
        return FrameScan(self._frame, table.layout.used, zones | table.in_utc)


def _with_standard_types(frame: Any, polars: Any) -> Any:
    """Make text of the columns that Polars exports in ways of its own: nulls, and 128-bit integers at any depth."""
    return frame.with_columns(
        polars.Series(name, list(map(cell_text, frame[name].to_list())), polars.String)
        for name, kind in frame.schema.items()
        if kind == polars.Null or "Int128" in str(kind)
    )


class _Pandas(Frame):
    """A pandas frame. Its Arrow stream is not used: that needs pyarrow, and fails on mixed numbers and text."""

    title = "pandas frame"

    def __init__(self, frame: Any, pandas: Any) -> None:
        self._pandas = pandas
        columns = [(_pandas_title(name), frame.iloc[:, number]) for number, name in enumerate(frame.columns)]
        # The index may be the id. An unnamed one of integers usually just numbers the rows, so it is skipped.
        for level, name in enumerate(frame.index.names):
            values = frame.index.get_level_values(level)
            if name is not None or not pandas.api.types.is_integer_dtype(values):
                columns.insert(level, ("" if name is None else _pandas_title(name), values.to_series()))
        self.names = [name for name, _ in columns]
        self._columns = [cells.reset_index(drop=True) for _, cells in columns]
        self.types = list(map(self._type_of, self._columns))

    @property
    def data(self) -> Any:
        return self._pandas.concat(self._columns, axis=1, keys=self.names)

    def _type_of(self, cells: Any) -> str:
        values = cells.cat.categories if cells.dtype == "category" else cells
        if values.dtype != object:
            return str(values.dtype)
        inferred: str = self._pandas.api.types.infer_dtype(values)
        return "bigint" if inferred == "integer" else inferred

    def rows(self) -> Iterable[Sequence[object]]:
        return zip(*(cells.array for cells in self._columns), strict=True)

    def _scan(self, table: Table) -> FrameScan | None:
        used, in_utc = table.layout.used, table.in_utc
        given = (cells.dt.tz_convert("UTC") if n in in_utc else cells for n, cells in enumerate(self._columns))
        try:
            columns = {f"c{n}": self._for_duckdb(cells) if n in used else None for n, cells in enumerate(given)}
        except UnicodeDecodeError:  # leave it to the Python reader, whose error names the column
            return None
        return FrameScan(self._pandas.DataFrame(columns, index=self._columns[0].index, copy=False), used)

    def _for_duckdb(self, cells: Any) -> Any:
        """Convert a column for DuckDB to scan. Only Python objects of arbitrary type are made text one by one."""
        if cells.dtype == "category":
            words = self._pandas.Series(list(map(cell_text, cells.cat.categories.array)), dtype=object)
            return words.reindex(cells.cat.codes).reset_index(drop=True)
        if getattr(getattr(cells.dtype, "pyarrow_dtype", cells.dtype), "tz", None):
            return cells.dt.tz_localize(None)
        if cells.dtype == object and self._pandas.api.types.infer_dtype(cells) not in ("string", "empty"):
            return cells.map(cell_text)
        return cells


def _pandas_title(name: object) -> str:
    return " ".join(map(str, name)).strip() if isinstance(name, tuple) else str(name)


class _List(Source):
    title = stem = "list"

    def __init__(self, rows: Sequence[Any]) -> None:
        self._rows = [row._asdict() if hasattr(row, "_asdict") else row for row in rows]
        self._has_names = isinstance(self._rows[0], Mapping)
        for row in self._rows:
            if not isinstance(row, Mapping if self._has_names else list | tuple):
                raise _not_a_source(f"{type(row).__name__} in a list of {type(rows[0]).__name__}s")

    def tables(self, options: Options) -> list[Table]:
        source = NamedSource(self.title)
        if self._has_names:
            return keyed_rows.read(self._objects, options, source, "dicts")
        if not (head := list(islice(self._cells(), HEAD_ROWS))):
            return []
        grid = find_grid(head, self._cells, options, source)

        def data() -> Iterator[Row]:
            return ((line, cells) for line, cells in self._cells() if line >= grid.first_line)

        return [Table(f"rows, {grid.how}", grid.layout, lambda: fitted(data(), grid.layout, grid.header))]

    def _objects(self) -> Iterator[tuple[int, Fields]]:
        for number, row in enumerate(self._rows, 1):
            yield number, {str(key): list(value) if isinstance(value, tuple) else value for key, value in row.items()}

    def _cells(self) -> Iterator[Row]:
        rows = ((number, list(map(cell_text, row))) for number, row in enumerate(self._rows, 1))
        return ((number, cells) for number, cells in rows if any(cells))
