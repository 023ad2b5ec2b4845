"""Writes a Spark result as one file, or as a folder of part files."""

import shutil
from collections.abc import Sequence
from pathlib import Path

from pyspark.sql import Column, DataFrame
from pyspark.sql import functions as f

from famsql import limits
from famsql.engines import parquet, refusals, runner
from famsql.engines.spark.cache import cached
from famsql.engines.spark.files import literal_uri, needs_sharing_check, uri_of
from famsql.files import parts
from famsql.files.places import Place, remove
from famsql.sql import dialects

# Spark and Python write the values of these types as the same text.
_WRITTEN_ALIKE_BY_PYTHON = {"string", "boolean", "tinyint", "smallint", "int", "bigint", "date", "void"}
_POSITION = "famsql_position"


def can_write(frame: DataFrame, format: str) -> bool:
    """Return whether Spark writes this frame in this format just as famsql's Python writer would."""
    return format == "parquet" or {kind for _, kind in frame.dtypes} <= _WRITTEN_ALIKE_BY_PYTHON


def write_one_file(frame: DataFrame, place: Place, format: str, *, header: bool, ordered: bool) -> None:
    """Write a single file from one executor, like a Hadoop job with one reducer."""
    if format != "parquet":
        frame = _in_one_partition(_lines(frame, runner.DELIMITERS[format], header))
    elif ordered:
        frame = _in_one_partition(frame.withColumn(_POSITION, f.monotonically_increasing_id()))
    else:
        frame = frame.repartition(1)
    (part,) = save_parts(frame, staging := place.parent / "one", format)
    part.replace(place)
    remove(staging)


def write_parquet_parts(frame: DataFrame, place: Place) -> None:
    """Write a folder of Parquet parts, or a single file if the result is small."""
    written = save_parts(frame, staging := place.parent / "parts", "parquet")
    if _is_large(reread := frame.sparkSession.read.schema(frame.schema).parquet(literal_uri(staging))):
        place.mkdir()
        for number, part in enumerate(written):
            part.replace(place / parts.parquet_name(number))
        parts.mark_finished(place)
    elif len(written) == 1:
        written[0].replace(place)
    else:
        file = reread.metadataColumn("_metadata")
        whole = _in_one_partition(reread.withColumn(_POSITION, f.struct(file["file_name"], file["row_index"])))
        write_one_file(whole, place, "parquet", header=True, ordered=True)
    remove(staging)


def write_hadoop_parts(frame: DataFrame, folder: Place, header: bool) -> None:
    """Write TSV parts into the folder. Joined in order, they equal the single part that a small result gets."""
    lines = _lines(frame, runner.DELIMITERS["tsv"], header).drop(_POSITION)
    staging = folder.parent / "parts"
    written = [part for part in save_parts(lines, staging, "tsv") if part.stat().st_size]
    is_large = len(written) > 1 + header and _is_large(frame.sparkSession.read.text(literal_uri(staging)), header)
    joined_count = 1 + header if is_large else len(written)  # the header has a partition of its own
    with (folder / parts.text_name(0)).open("wb") as first:
        for part in written[:joined_count]:
            with part.open("rb") as piece:
                shutil.copyfileobj(piece, first, 1 << 22)
    for number, part in enumerate(written[joined_count:], 1):
        part.replace(folder / parts.text_name(number))
    remove(staging)


def write_parquet_on_driver(frame: DataFrame, path: Path) -> None:
    """Write a Parquet file on the driver, with the column types that the executors would give it."""
    fields = frame._jdf.schema().asNullable().fields()
    types = {field.name(): dialects.type_from_spark(field.dataType().sql()) for field in fields}
    if len(set(map(str.lower, types))) < len(frame.columns):
        raise refusals.BadSqlError("two columns have the same name, which Parquet does not allow")
    is_nested = any("STRUCT" in kind for kind in types.values())
    rows = (tuple(row.asDict(True).values() if is_nested else row) for row in frame.toLocalIterator())
    parquet.write(path, types, runner.batched(rows, runner.BATCH_ROWS))


def save_parts(frame: DataFrame, folder: Place, format: str) -> list[Place]:
    """Write a part file for each partition, and return them in order. For a text format, the frame holds the lines."""
    session = frame.sparkSession
    # If the path is not shared, the executors write to their own disks, and Spark reports no fault.
    must_verify = needs_sharing_check(session, folder)
    frame = cached(frame) if must_verify else frame
    if format == "parquet":
        frame.write.parquet(uri_of(folder))
    else:
        frame.write.text(uri_of(folder), compression="none")  # whatever the cluster does by default
    written = [entry for entry in folder.iterdir() if entry.name.startswith("part-")]
    if must_verify:
        if format == "parquet":
            arrived, sent = session.read.schema(frame.schema).parquet(literal_uri(folder)).count(), frame.count()
        else:
            arrived = sum(part.stat().st_size for part in written)
            sent = frame.select(f.sum(f.octet_length("value") + 1)).collect()[0][0] or 0
        if arrived != sent or not written:
            raise OSError("it is not on a disk that all executors share")
    return sorted(written, key=lambda part: (int(part.name.split("-")[1]), part.name))


def _is_large(written: DataFrame, header: bool = False) -> bool:
    limit = limits.SPARK_ONE_FILE_ROWS + header
    return written.select(f.lit(1)).limit(limit + 1).count() > limit


def _lines(frame: DataFrame, delimiter: str, header: bool) -> DataFrame:
    """Return a frame of text lines and their positions, in the frame's order, quoted as the Python writer does."""

    def line(cells: Sequence[Column]) -> Column:
        return f.concat_ws(delimiter, *(f.coalesce(quote(cell), f.lit("")) for cell in cells)).alias("value")

    def quote(cell: Column) -> Column:
        quoted = f.concat(f.lit('"'), f.replace(cell, f.lit('"'), f.lit('""')), f.lit('"'))
        return f.when((cell == "") | cell.rlike(f'["#\r\n{delimiter}]'), quoted).otherwise(cell)

    names = [f"c{number}" for number in range(len(frame.columns))]
    cells = [f.col(name).cast("string") for name in names]
    lines = frame.toDF(*names).select(line(cells), f.monotonically_increasing_id().alias(_POSITION))
    if not header:
        return lines
    titles = line([f.lit(name) for name in frame.columns])
    return frame.sparkSession.range(1, numPartitions=1).select(titles, f.lit(-1).alias(_POSITION)).unionAll(lines)


def _in_one_partition(positioned: DataFrame) -> DataFrame:
    return positioned.repartition(1).sortWithinPartitions(_POSITION).drop(_POSITION)
