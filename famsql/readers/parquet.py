"""Parquet files, alone or as the parts of a partitioned table."""

from collections.abc import Iterator

from famsql.engines import parquet, refusals
from famsql.engines.scanning import ParquetScan, Scanner
from famsql.readers.headers.layouts import layout_from
from famsql.readers.options import Options
from famsql.readers.source_file import SourceFile
from famsql.readers.table import Record, Table
from famsql.text import cell_text, clean


def read(source: SourceFile, options: Options, scanner: Scanner) -> list[Table]:
    place = source.path() if source.compression else source.place
    names = scanner.parquet_columns(place)
    titles = ["" if name.startswith("__index_level_") else clean(name) for name in names]
    layout = layout_from(titles, options, source)

    def records() -> Iterator[Record]:
        with refusals.reading_parquet(place):
            for number, row in enumerate(parquet.rows(source.path()), 1):
                yield number, list(map(cell_text, row))

    return [Table("Parquet", layout, records, ParquetScan(place, names, layout.used))]
