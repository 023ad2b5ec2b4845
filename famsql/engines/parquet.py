"""Reads and writes local Parquet files through DuckDB or else pyarrow, for engines that cannot do so themselves."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from importlib.util import find_spec
from pathlib import Path
from typing import Any

from famsql.engines.duckdb.scans import parquet_file
from famsql.engines.refusals import reading_parquet
from famsql.engines.runner import BATCH_ROWS, Row, quoted
from famsql.engines.scanner import ParquetColumns
from famsql.engines.typed_cells import temporary_duckdb
from famsql.errors import FamsqlError

_ARROW_TYPES = {
    "TEXT": "string",
    "BOOLEAN": "bool",
    "INT": "int32",
    "BIGINT": "int64",
    "DOUBLE": "float64",
    "BLOB": "binary",
    "DATE": "date32",
}


def _pyarrow() -> Any:
    try:
        import pyarrow.parquet
    except ImportError:
        raise FamsqlError("Parquet needs DuckDB or pyarrow. Run `pip install pyarrow`, or use CSV.") from None
    return pyarrow


def can_write(type: str) -> bool:
    return type in _ARROW_TYPES or find_spec("duckdb") is not None


def columns(path: Path) -> ParquetColumns:
    if duckdb := temporary_duckdb():
        with duckdb as engine:
            return engine.scanner.parquet_columns(path)
    with reading_parquet(path):  # no zones are returned, because pyarrow's values carry their own
        schema = _pyarrow().parquet.read_schema(path)
        return ParquetColumns(schema.names, list(map(str, schema.types)))


def rows(path: Path) -> Iterator[Row]:
    with reading_parquet(path):
        if duckdb := temporary_duckdb():
            with duckdb as engine:
                for batch in engine.batches(parquet_file(path)):
                    yield from batch
        else:
            for block in _pyarrow().parquet.ParquetFile(path).iter_batches(BATCH_ROWS):
                yield from zip(*(column.to_pylist() for column in block.columns), strict=True)


def write(path: Path, types: Mapping[str, str], batches: Iterable[Sequence[Row]]) -> None:
    if duckdb := temporary_duckdb():
        with duckdb as engine:
            columns = ", ".join(f"{quoted(name)} {kind}" for name, kind in types.items())
            table = engine.insert(columns, (row for batch in batches for row in batch))
            engine.write(table.select(), path, "parquet", header=True)
        return
    arrow = _pyarrow()
    if unsupported := set(types.values()) - _ARROW_TYPES.keys():
        raise FamsqlError(f"A column of {min(unsupported)} needs DuckDB here. Run `pip install duckdb`, or cast it.")
    schema = arrow.schema({name: _ARROW_TYPES[kind] for name, kind in types.items()})
    with arrow.parquet.ParquetWriter(path, schema) as writer:
        for batch in batches:
            writer.write_table(arrow.table(list(zip(*batch, strict=True)), schema.names).cast(schema))


def as_pandas(path: Path) -> Any:
    if duckdb := temporary_duckdb():
        with duckdb as engine:
            return engine.pandas(parquet_file(path))
    import pandas

    _pyarrow()
    return pandas.read_parquet(path, dtype_backend="numpy_nullable")
