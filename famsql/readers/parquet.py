"""Read a Parquet file, alone or as one part of a partitioned table."""

from famsql.engines import parquet
from famsql.engines.scanner import ParquetScan, Scanner
from famsql.readers import typed_table
from famsql.readers.options import Options
from famsql.readers.source_file import SourceFile
from famsql.readers.table import Table


def read(source: SourceFile, options: Options, scanner: Scanner) -> list[Table]:
    place = source.local_path if source.compression else source.place
    columns = scanner.parquet_columns(place)
    table = typed_table.table(
        "Parquet", columns.names, columns.types, lambda: parquet.rows(source.local_path), options, source
    )
    columns = columns._replace(zones={**columns.zones, **table.in_utc})
    return [table._replace(scan=ParquetScan(place, columns, table.layout.used))]
