"""Parquet on this machine, for an engine that has none: through DuckDB, or else pyarrow."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import closing, contextmanager
from pathlib import Path
from typing import Any

from famsql.engines import connect, has_duckdb
from famsql.engines.base import BATCH_ROWS, Columns, Engine, Row, Settings, quoted
from famsql.engines.duckdb.scans import parquet_file
from famsql.errors import FamsqlError, InputError, QueryError, StoreError
from famsql.files.places import Place
from famsql.sql.catalog import Query
from famsql.text import first_line, printable


@contextmanager
def reading(place: Place) -> Iterator[None]:
    try:
        yield
    except (QueryError, StoreError, OSError, ValueError, NotImplementedError) as error:
        raise InputError(
            f"{printable(str(place))} is cut short, damaged or not Parquet "
            f"({first_line(error.__cause__ or error)[:120]}). Copy or export it again."
        ) from error


def _duckdb() -> closing[Engine]:
    return closing(connect("duckdb", None, Settings(), writable=True))


def _pyarrow() -> Any:
    try:
        import pyarrow.parquet
    except ImportError:
        raise FamsqlError("Parquet needs DuckDB or pyarrow. Run `pip install pyarrow`, or use CSV.") from None
    return pyarrow


def columns(path: Path) -> list[str]:
    with reading(path):
        if not has_duckdb():
            return list(_pyarrow().parquet.read_schema(path).names)
        with _duckdb() as engine:
            return engine.columns(parquet_file(path))


def rows(path: Path) -> Iterator[Row]:
    with reading(path):
        if has_duckdb():
            with _duckdb() as engine:
                for batch in engine.batches(parquet_file(path)):
                    yield from batch
        else:
            for block in _pyarrow().parquet.ParquetFile(path).iter_batches(BATCH_ROWS):
                yield from zip(*(column.to_pylist() for column in block.columns), strict=True)


def write(path: Path, types: Columns, batches: Iterable[Sequence[Row]]) -> None:
    if has_duckdb():
        with _duckdb() as engine:
            columns = {quoted(name): kind for name, kind in types.items()}
            engine.insert("result", columns, (row for batch in batches for row in batch))
            engine.write(Query("SELECT * FROM result"), path, "parquet", header=True)
        return
    arrow = _pyarrow()
    arrow_types = {"TEXT": "string", "BIGINT": "int64", "DOUBLE": "float64", "BLOB": "binary"}
    schema = arrow.schema({name: arrow_types[kind] for name, kind in types.items()})
    with arrow.parquet.ParquetWriter(path, schema) as writer:
        for batch in batches:
            writer.write_table(arrow.table(list(zip(*batch, strict=True)), schema=schema))
