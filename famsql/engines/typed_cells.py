"""Typed values become text in DuckDB where it is installed, so that every engine gets the same cells."""

from collections.abc import Mapping
from contextlib import closing
from itertools import chain
from typing import TYPE_CHECKING

from famsql.engines.base import Settings
from famsql.engines.runner import Runner
from famsql.engines.scanner import Scan, Scanned
from famsql.sql.query import compose, stacked

if TYPE_CHECKING:
    from famsql.engines.duckdb.engine import DuckDB


def temporary_duckdb() -> "closing[DuckDB] | None":
    try:
        from famsql.engines.duckdb.engine import DuckDB
    except ImportError:
        return None
    return closing(DuckDB(None, Settings()))


def with_typed_cells(runner: Runner, own: Scanned, scans: Mapping[int, Scan]) -> Scanned:
    """What an engine has scanned itself, and these too."""
    if not (scans and (duckdb := temporary_duckdb())):
        return own
    with duckdb as lender:
        cells, left = lender.scanner.scan(scans)
        if cells is None:
            return own
        rows = compose("SELECT * FROM $cells", cells=cells)
        columns = dict.fromkeys(lender.columns(rows), "TEXT") | {"source": "INTEGER", "line": "BIGINT"}
        copied = runner.insert(columns, chain.from_iterable(lender.batches(rows)))
    parts = (compose(f"SELECT {', '.join(columns)} FROM $part", part=part) for part in (own.cells, copied) if part)
    return Scanned(runner.view(stacked(parts)), {**own.left, **left})
