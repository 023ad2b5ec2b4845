"""Caches rows on Spark's executors, in such a way that losing an executor only means computing its rows again."""

import json
from collections.abc import Iterable, Sequence
from typing import Any

from pyspark.sql import DataFrame, SparkSession
from pyspark.sql import functions as f

from famsql import limits
from famsql.engines.runner import column_names
from famsql.engines.spark.session import is_on_one_machine
from famsql.errors import InputError
from famsql.files.temporary import scratch

# Up to this many rows are held in the plan itself, where Spark can broadcast them or see that there are none.
_FEW_ROWS = 5_000
_BYTES_PER_TASK = 16 * limits.MEGABYTE  # a cluster refuses to send a task of over 128 MB


def cached(frame: DataFrame) -> DataFrame:
    """Cache the rows at their first use, under a one-step plan. Recomputing a partition must give the same rows."""
    checkpoint = frame.localCheckpoint(eager=False)
    if not is_on_one_machine(frame.sparkSession):
        # Left marked as a checkpoint, the rows would forget how they were made, and die with their executor.
        # Spark 4.3 has no public way to unmark them, and tests/cluster fails if this one goes.
        java: Any = frame.sparkSession._jvm
        getattr(checkpoint._jdf.logicalPlan().rdd(), "checkpointData_$eq")(java.scala.Option.empty())
    return checkpoint


def as_table(frame: DataFrame) -> DataFrame:
    """Compute and cache the rows. If they are few, they are put in the query plan itself."""
    checkpoint, session = cached(frame), frame.sparkSession
    first = checkpoint._jdf.takeAsList(_FEW_ROWS + 1)
    if first.size() > _FEW_ROWS:
        return checkpoint
    return DataFrame(session._jsparkSession.createDataFrame(first, checkpoint._jdf.schema()), session)


def from_python(session: SparkSession, schema: str, rows: Iterable[Sequence[object]]) -> DataFrame:
    """Return a frame of Python rows. They go through a file, as createDataFrame starts Python workers at each use."""
    java: Any = session._jvm
    names = [name.strip("`") for name in column_names(schema)]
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
        tasks = max(session.sparkContext.defaultParallelism, size // _BYTES_PER_TASK)
        # Without the shuffle, every later task would carry its lines from the driver again.
        frame = cached(frame_of(session.sparkContext._jsc.parallelize(lines, tasks).rdd()).repartition(tasks, "value"))
    return frame.select(f.from_json("value", schema).alias("row")).select("row.*")
