"""Rows that are in memory: frames of pandas, whatever has Arrow's stream interface, and lists."""

import os
import re
import sys
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import islice
from typing import Any

from famsql.engines.scanning import FrameScan
from famsql.errors import InputError
from famsql.readers import objects, typed
from famsql.readers.headers.grid import HEAD_ROWS, Row, find_grid
from famsql.readers.objects import Fields
from famsql.readers.options import Options
from famsql.readers.sources import Argument, Source
from famsql.readers.table import Table, fitted
from famsql.readers.titled import Titled
from famsql.text import cell_text, first_line

_LIBRARIES = {"polars": "Polars frame", "pyarrow": "Arrow table", "_duckdb": "DuckDB relation"}


def arguments(given: Iterable[Any]) -> list[Argument]:
    """What a caller passed, as names and sources. A list is rows if its first item is one."""
    found: list[Argument] = []
    for one in given:
        if isinstance(one, str | os.PathLike):
            found.append(os.fspath(one))
        elif isinstance(one, list | tuple) and not (one and isinstance(one[0], Mapping | list | tuple)):
            found += arguments(one)
        else:
            found.append(_source(one))
    return found


def _source(given: Any) -> Source:
    pandas = sys.modules.get("pandas")
    if pandas and isinstance(given, pandas.DataFrame):
        return _Pandas(given, pandas)
    if hasattr(given, "__arrow_c_stream__") and not (pandas and isinstance(given, pandas.Series)):
        return Arrow(given, _LIBRARIES.get(type(given).__module__.partition(".")[0], "frame"))
    if isinstance(given, list | tuple):
        return _List(given)
    raise _not_a_source(type(given).__name__ + " before .collect()" * hasattr(given, "collect"))


def _not_a_source(what: str) -> InputError:
    return InputError(
        f"famsql cannot read a value of the type {what}. Give a path, a pandas or Polars frame, an Arrow table, "
        "a DuckDB relation, or a list of tuples or dicts."
    )


class _Frame(Source):
    stem = "frame"
    _frame: Any
    _names: Sequence[str]

    def _rows(self) -> Iterable[Sequence[object]]:
        raise NotImplementedError

    def tables(self, options: Options) -> list[Table]:
        names = list(self._names)
        if all(re.fullmatch(rf"(column_?|col|f)?0?{number}", name) for number, name in enumerate(names)):
            names = [""] * len(names)  # the library's own, for columns that had none
            if len(names) == 2 and not options.columns:
                options = options._replace(columns=[("child", "1"), ("parent", "2")])
        table = typed.table("a table", names, self._rows, options, Titled(self.title))
        return [table._replace(scan=FrameScan(self._frame, table.layout.used))]


class Arrow(_Frame):
    def __init__(self, stream: Any, title: str) -> None:
        import nanoarrow

        self.title = title
        try:
            self._frame = nanoarrow.Array(stream)  # a stream may be read only once
        except Exception as error:  # of any library
            raise InputError(f"{title} cannot be read: {first_line(error)}. Check it.") from error
        if self._frame.schema.type != nanoarrow.Type.STRUCT:
            raise _not_a_source(type(stream).__name__)
        self._names = [field.name or "" for field in self._frame.schema.fields]

    def _rows(self) -> Iterable[Sequence[object]]:
        rows: Iterable[Sequence[object]] = self._frame.iter_tuples()
        return rows


class _Pandas(_Frame):
    """Not as an Arrow stream, which would need pyarrow, and fails on a column that mixes numbers and text."""

    title = "pandas frame"

    def __init__(self, frame: Any, pandas: Any) -> None:
        columns = [(str(name), frame.iloc[:, number]) for number, name in enumerate(frame.columns)]
        # The index may be the id. If it has no name and is numbers, it is mostly what a filter left of 0, 1, 2...
        for level, name in enumerate(frame.index.names):
            values = frame.index.get_level_values(level)
            if name is not None or not pandas.api.types.is_integer_dtype(values):
                columns.insert(level, ("" if name is None else str(name), values.to_series()))
        self._names = [name for name, _ in columns]
        self._frame = pandas.DataFrame(
            {f"c{number}": _uniform(cells, pandas).reset_index(drop=True) for number, (_, cells) in enumerate(columns)},
            copy=False,
        )

    def _rows(self) -> Iterable[Sequence[object]]:
        rows: Iterable[Sequence[object]] = self._frame.itertuples(index=False, name=None)
        return rows


def _uniform(cells: Any, pandas: Any) -> Any:
    if cells.dtype == "category":
        cells = cells.astype(object)
    if cells.dtype != object or pandas.api.types.infer_dtype(cells) in ("string", "empty"):
        return cells
    return cells.map(cell_text, na_action="ignore")


class _List(Source):
    title = stem = "list"

    def __init__(self, rows: Sequence[Any]) -> None:
        self._rows = [row._asdict() if hasattr(row, "_asdict") else row for row in rows]
        self._has_names = isinstance(self._rows[0], Mapping)
        for row in self._rows:
            if not isinstance(row, Mapping if self._has_names else list | tuple):
                raise _not_a_source(f"{type(row).__name__} in a list of {type(rows[0]).__name__}s")

    def tables(self, options: Options) -> list[Table]:
        source = Titled(self.title)
        if self._has_names:
            return objects.read(self._objects, options, source, "dicts")
        if not (head := list(islice(self._cells(), HEAD_ROWS))):
            return []
        grid = find_grid(head, self._cells, options, source)

        def data() -> Iterator[Row]:
            return (row for row in self._cells() if row[0] >= grid.first_line)

        return [Table(f"rows, {grid.how}", grid.layout, lambda: fitted(data(), grid.layout, grid.header))]

    def _objects(self) -> Iterator[tuple[int, Fields]]:
        for number, row in enumerate(self._rows, 1):
            yield number, {str(key): list(one) if isinstance(one, tuple) else one for key, one in row.items()}

    def _cells(self) -> Iterator[Row]:
        rows = ((number, list(map(cell_text, row))) for number, row in enumerate(self._rows, 1))
        return (row for row in rows if any(row[1]))
