"""Spark's results into files."""

import shutil
from collections.abc import Sequence
from pathlib import Path

from pyspark.sql import Column, DataFrame
from pyspark.sql import functions as f

from famsql import limits
from famsql.engines import parquet, refusals, runner
from famsql.engines.spark.cache import held
from famsql.engines.spark.files import literal_uri, uri_of
from famsql.engines.spark.session import is_on_one_machine
from famsql.files import parts
from famsql.files.places import Place, remove
from famsql.sql import dialects

_SPELT_AS_BY_PYTHON = {"string", "boolean", "tinyint", "smallint", "int", "bigint", "date", "void"}
_POSITION = "famsql_position"


def can_write(frame: DataFrame, format: str) -> bool:
    return format == "parquet" or {kind for _, kind in frame.dtypes} <= _SPELT_AS_BY_PYTHON


def one_file(frame: DataFrame, place: Place, format: str, *, header: bool, ordered: bool) -> None:
    """By one executor, like the classic job's one reducer."""
    if format != "parquet":
        frame = _gathered(_lines(frame, runner.DELIMITERS[format], header))
    elif ordered:
        frame = _gathered(frame.withColumn(_POSITION, f.monotonically_increasing_id()))
    else:
        frame = frame.repartition(1)
    (part,) = saved(frame, spare := place.parent / "one", format)
    part.replace(place)
    remove(spare)


def parquet_parts(frame: DataFrame, place: Place) -> None:
    """A folder of parts, or a file if the result is small."""
    written = saved(frame, spare := place.parent / "parts", "parquet")
    if _is_large(again := frame.sparkSession.read.schema(frame.schema).parquet(literal_uri(spare))):
        place.mkdir()
        for number, part in enumerate(written):
            part.replace(place / parts.of_parquet(number))
        parts.mark_finished(place)
    elif len(written) == 1:
        written[0].replace(place)
    else:
        file = again.metadataColumn("_metadata")
        whole = _gathered(again.withColumn(_POSITION, f.struct(file["file_name"], file["row_index"])))
        one_file(whole, place, "parquet", header=True, ordered=True)
    remove(spare)


def hadoop_parts(frame: DataFrame, folder: Place, header: bool) -> None:
    """Joined in their order, they are the one file that a small result gets."""
    lines = _lines(frame, runner.DELIMITERS["tsv"], header).drop(_POSITION)
    spare = folder.parent / "parts"
    written = [part for part in saved(lines, spare, "tsv") if part.stat().st_size]
    is_large = len(written) > 1 + header and _is_large(frame.sparkSession.read.text(literal_uri(spare)), header)
    together = 1 + header if is_large else len(written)  # the header has a partition of its own
    with (folder / parts.of_hadoop(0)).open("wb") as first:
        for part in written[:together]:
            with part.open("rb") as piece:
                shutil.copyfileobj(piece, first, 1 << 22)
    for number, part in enumerate(written[together:], 1):
        part.replace(folder / parts.of_hadoop(number))
    remove(spare)


def parquet_on_the_driver(frame: DataFrame, path: Path) -> None:
    """With the types that the executors would give it."""
    fields = frame._jdf.schema().asNullable().fields()
    types = {field.name(): dialects.type_from_spark(field.dataType().sql()) for field in fields}
    if len(set(map(str.lower, types))) < len(frame.columns):
        raise refusals.bad_sql("two columns have the same name, which Parquet does not allow")
    is_nested = any("STRUCT" in kind for kind in types.values())
    rows = (tuple(row.asDict(True).values() if is_nested else row) for row in frame.toLocalIterator())
    parquet.write(path, types, runner.batched(rows))


def saved(frame: DataFrame, folder: Place, format: str) -> list[Place]:
    """A part for each partition, in their order. For a text format, the frame has the lines."""
    session = frame.sparkSession
    # An executor that has a disk of its own at this path writes there, and Spark reports no fault.
    is_in_doubt = isinstance(folder, Path) and not is_on_one_machine(session)
    frame = held(frame) if is_in_doubt else frame
    if format == "parquet":
        frame.write.parquet(uri_of(folder))
    else:
        frame.write.text(uri_of(folder), compression="none")  # whatever the cluster does by default
    written = [entry for entry in folder.iterdir() if entry.name.startswith("part-")]
    if is_in_doubt:
        if format == "parquet":
            arrived, sent = session.read.schema(frame.schema).parquet(literal_uri(folder)).count(), frame.count()
        else:
            arrived = sum(part.stat().st_size for part in written)
            sent = frame.select(f.sum(f.octet_length("value") + 1)).collect()[0][0] or 0
        if arrived != sent or not written:
            raise OSError("it is not on a disk that all executors share")
    return sorted(written, key=lambda part: (int(part.name.split("-")[1]), part.name))


def _is_large(written: DataFrame, header: bool = False) -> bool:
    most = limits.SPARK_ONE_FILE_ROWS + header
    return written.select(f.lit(1)).limit(most + 1).count() > most


def _lines(frame: DataFrame, delimiter: str, header: bool) -> DataFrame:
    """Lines and their positions, in the frame's order, quoted as the Python writer quotes them."""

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


def _gathered(positioned: DataFrame) -> DataFrame:
    return positioned.repartition(1).sortWithinPartitions(_POSITION).drop(_POSITION)
