"""Holding rows on Spark's executors, so that the loss of one costs only time."""

import json
from collections.abc import Iterable, Sequence
from typing import Any

from pyspark.sql import DataFrame, SparkSession
from pyspark.sql import functions as f

from famsql import limits
from famsql.engines.spark.session import is_on_one_machine
from famsql.errors import InputError
from famsql.files.temporary import scratch

# Up to this many rows are held in the plan itself, where Spark can broadcast them or see that there are none.
_FEW_ROWS = 5_000
_BYTES_OF_A_TASK = 16 * limits.MEGABYTE  # a cluster refuses to send one of over 128 MB


def held(frame: DataFrame) -> DataFrame:
    """Its rows, worked out at their first use, under a plan of one step. A partition must come out the same again."""
    kept = frame.localCheckpoint(eager=False)
    if not is_on_one_machine(frame.sparkSession):
        # Left marked as a checkpoint, the rows would forget how they were made, and die with their executor.
        # Spark 4.3 has no public way to unmark them, and tests/cluster fails if this one goes.
        java: Any = frame.sparkSession._jvm
        getattr(kept._jdf.logicalPlan().rdd(), "checkpointData_$eq")(java.scala.Option.empty())
    return kept


def as_table(frame: DataFrame) -> DataFrame:
    """Held, in the plan if it is small."""
    kept, session = held(frame), frame.sparkSession
    first = kept._jdf.takeAsList(_FEW_ROWS + 1)
    if first.size() > _FEW_ROWS:
        return kept
    return DataFrame(session._jsparkSession.createDataFrame(first, kept._jdf.schema()), session)


def from_python(session: SparkSession, schema: str, rows: Iterable[Sequence[object]]) -> DataFrame:
    """Rows reach Java through a file, because createDataFrame would start Python workers at each use."""
    java: Any = session._jvm
    names = [column.split()[0].strip("`") for column in schema.split(", ")]
    with scratch() as folder:
        with (folder / "rows").open("w") as file:
            for number, row in enumerate(rows):
                if number == limits.SPARK_DRIVER_SOURCE_ROWS:
                    raise InputError(
                        f"More than {number:,} rows would be read through Spark's driver, which takes no more. "
                        "Give a URI of plain delimited text or Parquet, or use DuckDB."
                    )
                file.write(json.dumps(dict(zip(names, row, strict=True))) + "\n")
            size = file.tell()
        lines = java.java.nio.file.Files.readAllLines(java.java.io.File(str(folder / "rows")).toPath())

    def frame_of(strings: Any) -> DataFrame:
        text = session._jsparkSession.createDataset(strings, java.org.apache.spark.sql.Encoders.STRING())
        return DataFrame(text.toDF(), session)

    if lines.size() <= _FEW_ROWS:
        frame = frame_of(lines)
    else:
        tasks = max(session.sparkContext.defaultParallelism, size // _BYTES_OF_A_TASK)
        # Without the shuffle, every later task would carry its lines from the driver again.
        frame = held(frame_of(session.sparkContext._jsc.parallelize(lines, tasks).rdd()).repartition(tasks, "value"))
    return frame.select(f.from_json("value", schema).alias("row")).select("row.*")
