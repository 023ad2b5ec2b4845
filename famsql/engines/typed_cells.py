"""Converts typed values (of Parquet and data frames) to text with DuckDB, so that every engine gets the same text."""

from collections.abc import Mapping
from contextlib import closing
from itertools import chain
from typing import TYPE_CHECKING

from famsql.engines.base import Settings
from famsql.engines.runner import Runner, with_text_columns
from famsql.engines.scanner import Scan, Scanned
from famsql.sql.query import union_all

if TYPE_CHECKING:
    from famsql.engines.duckdb.engine import DuckDB


def temporary_duckdb() -> "closing[DuckDB] | None":
    """Return an in-memory DuckDB to use in a `with` statement, or None if DuckDB is not installed."""
    try:
        from famsql.engines.duckdb.engine import DuckDB
    except ImportError:
        return None
    return closing(DuckDB(None, Settings()))


def with_typed_cells(runner: Runner, scanned: Scanned, scans: Mapping[int, Scan]) -> Scanned:
    """Read `scans` with DuckDB, if it is installed, and add their rows to what the engine has `scanned` itself."""
    if not (scans and (duckdb := temporary_duckdb())):
        return scanned
    with duckdb as converter:
        cells, left = converter.scanner.scan(scans)
        if cells is None:
            return scanned
        source, line, *names = converter.columns(cells.select())
        copied = runner.insert(with_text_columns(names), chain.from_iterable(converter.batches(cells.select())))
    parts = (part.select(", ".join([source, line, *names])) for part in (scanned.cells, copied) if part)
    return Scanned(runner.view(union_all(parts)), {**scanned.left, **left})
