"""Parquet files, alone or as the parts of a partitioned table."""

from collections.abc import Iterator

from famsql.engines import parquet
from famsql.engines.base import Engine, ParquetScan
from famsql.readers.headers.layouts import layout_from
from famsql.readers.options import Options
from famsql.readers.sources import Source
from famsql.readers.table import Record, Table
from famsql.text import cell_text, clean


def read(source: Source, options: Options, engine: Engine) -> list[Table]:
    place = source.path() if source.compression else source.place
    names = engine.parquet_columns(place)
    titles = ["" if name.startswith("__index_level_") else clean(name) for name in names]
    layout = layout_from(titles, options, source)

    def records() -> Iterator[Record]:
        with parquet.reading(place):
            for number, row in enumerate(parquet.rows(source.path()), 1):
                yield number, list(map(cell_text, row))

    return [Table(source, "Parquet", layout, records, ParquetScan(place, names, layout.used))]
