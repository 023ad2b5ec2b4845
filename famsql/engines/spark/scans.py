"""Spark's scanner: reads text and Parquet files into tables of text, on the executors.

An "odd" line is one that cannot simply be split, such as one with quotes. It is left to famsql's Python reader.
"""

import re
from collections.abc import Callable, Mapping
from functools import reduce
from pathlib import Path
from typing import Any
from urllib.parse import unquote

from py4j.protocol import Py4JError
from pyspark.errors import PySparkException
from pyspark.sql import Column, DataFrame, SparkSession
from pyspark.sql import functions as f
from pyspark.sql import types as t

from famsql import limits
from famsql.engines import arrow_schema, parquet, refusals, typed_cells
from famsql.engines.runner import Runner
from famsql.engines.scanner import FileScan, FrameScan, ParquetColumns, ParquetScan, Scan, Scanned, TextScan
from famsql.engines.spark.cache import cached
from famsql.engines.spark.files import ClusterFiles, literal_uri
from famsql.engines.spark.session import java_reason
from famsql.errors import InputError
from famsql.files.places import Place
from famsql.sql.query import Relation
from famsql.text import EXACT_DOUBLES, EXACT_FLOATS, PADDING, excerpt, printable

_FOR_THE_PYTHON_READER = r'["`\x00-\x08\x0b-\x1f\x85\u2028\u2029\ufffd]|^\W*#|---|===|sep='
_MAX_ODD_LINES = 10_000


class SparkScanner:
    def __init__(
        self, runner: Runner, session: SparkSession, files: ClusterFiles, register: Callable[[DataFrame], Relation]
    ) -> None:
        self._runner = runner
        self._session = session
        self._files = files
        self._as_relation = register

    def scan(self, scans: Mapping[int, Scan]) -> Scanned:
        frames = {source: scan for source, scan in scans.items() if isinstance(scan, FrameScan)}
        return typed_cells.with_typed_cells(self._runner, self._scan_files(scans), frames)

    def _scan_files(self, scans: Mapping[int, Scan]) -> Scanned:
        files = {source: scan for source, scan in scans.items() if not isinstance(scan, FrameScan) and _can_scan(scan)}
        seen = self._files.seen_by_executors([scan.place for scan in files.values()])
        readable = {source: scan for source, scan in files.items() if scan.place in seen}
        if not readable:
            return Scanned()
        try:
            cells, left = _read(self._session, readable)
        except (PySparkException, Py4JError) as error:
            named = re.search(r"while reading file (\S+)\. ", str(error))
            source = printable(unquote(named[1])) if named else "a source"
            raise InputError(f"Spark cannot read {source}: {java_reason(error)}. Check it.") from error
        return Scanned(None if cells is None else self._as_relation(cells), left)

    def parquet_columns(self, place: Place) -> ParquetColumns:
        if isinstance(place, Path):
            return parquet.columns(place)
        with refusals.reading_parquet(place):
            try:
                names, types = zip(*self._session.read.parquet(literal_uri(place)).dtypes, strict=True)
                with_zones = ["timestamptz" if type == "timestamp" else type for type in types]
                return ParquetColumns(names, with_zones, arrow_schema.time_zones(_arrow_schema(self._session, place)))
            except (PySparkException, Py4JError) as error:
                raise OSError(java_reason(error)) from None


def _arrow_schema(session: Any, place: Place) -> str | None:
    """Return the Arrow schema in a Parquet file's metadata. Spark hides that, so its Parquet library is asked."""
    apache, configuration = session._jvm.org.apache, session._jsparkSession.sessionState().newHadoopConf()
    footer = apache.parquet.hadoop.ParquetFileReader.readFooter(configuration, apache.hadoop.fs.Path(str(place)))
    encoded: str | None = footer.getFileMetaData().getKeyValueMetaData().get(arrow_schema.KEY)
    return encoded


def _can_scan(scan: FileScan) -> bool:
    # Spark passes over hidden files even when they are named.
    if scan.place.name.startswith(("_", ".")) or ":" in scan.place.name:
        return False
    return isinstance(scan, ParquetScan) or scan.suits_hadoop()


def _read(session: SparkSession, scans: Mapping[int, FileScan]) -> tuple[DataFrame | None, dict[int, list[str]]]:
    """Return the values of the files that Spark can split, and for each of them the odd lines left for Python."""
    frames = [
        (_read_text(session, scan) if isinstance(scan, TextScan) else _read_parquet(session, scan)).withColumn(
            "source", f.lit(source)
        )
        for source, scan in scans.items()
    ]
    # Executors know no line numbers. A negative one only tells rows apart, in their order.
    line = f.monotonically_increasing_id() - (1 << 62)
    cells = cached(reduce(DataFrame.unionAll, frames).withColumn("line", line))
    odd = cells.where(f.col("odd").isNotNull())
    left: dict[int, list[str]] = {source: [] for source in scans}
    for source, count, example in odd.groupBy("source").agg(f.count("*"), f.min("odd")).collect():
        place = scans[source].place
        if place.stat().st_size <= limits.SPARK_DRIVER_FILE_SIZE:
            del left[source]  # The driver reads it all, and knows the line numbers.
            continue
        lines = [row.odd for row in odd.where(f.col("source") == source).limit(_MAX_ODD_LINES).collect()]
        if count > _MAX_ODD_LINES or any(text.count('"') % 2 or "\ufffd" in text for text in lines):
            raise InputError(
                f"{printable(str(place))} is too large for the driver, and has {count:,} lines that are not plain "
                f"UTF-8, such as {excerpt(example)}. Remove the quotes, or convert it to Parquet."
            )
        left[source] = lines
    if not left:
        return None, left
    return _normalised(cells.where(f.col("odd").isNull() & f.col("source").isin(list(left))).drop("odd")), left


def _trimmed(cell: Column) -> Column:
    return f.nullif(f.btrim(cell, f.lit(PADDING)), f.lit(""))


def _read_text(session: SparkSession, scan: TextScan) -> DataFrame:
    line = f.col("value")
    preamble = [text.rstrip("\r\n") for text in scan.preamble]
    lines = session.read.text(literal_uri(scan.place)).where((f.trim(line) != "") & ~line.isin(preamble))
    if scan.delimiter:
        split = f.split(line, re.escape(scan.delimiter))
    else:
        split = f.split(f.btrim(line, f.lit(PADDING)), r"[\s\p{Z}]+")
    cells = f.col("cells")
    odd = (f.size(cells) != scan.width) | line.rlike(_FOR_THE_PYTHON_READER) | ~f.is_valid_utf8(line)
    if not scan.delimiter:
        odd |= line.rlike("[,;]")
    if titles := list(filter(None, scan.header)):  # perhaps the header again, spelt another way
        has_first_title = f.exists(cells, lambda cell: _trimmed(cell) == titles[0])
        odd |= reduce(Column.__and__, map(line.contains, titles)) & has_first_title
    return lines.withColumn("cells", split).select(
        f.when(odd, f.make_valid_utf8(line)).alias("odd"),
        *(_trimmed(f.get(cells, number)).alias(f"c{number}") for number in scan.used),
    )


def _read_parquet(session: SparkSession, scan: ParquetScan) -> DataFrame:
    file = session.read.parquet(literal_uri(scan.place)).toDF(*(f"c{n}" for n in range(len(scan.columns.names))))
    file = file.withColumns({f"c{n}": _in_local_time(f"c{n}", zone) for n, zone in scan.columns.zones.items()})
    values = [_as_text(f.col(field.name), field.dataType) for field in file.schema]
    cells = (_trimmed(values[number]).alias(f"c{number}") for number in scan.used)
    return file.select(f.lit(None).cast("string").alias("odd"), *cells)


def _in_local_time(column: str, zone: str) -> Column:
    """Return a timestamp in its own zone. In another, a birth on 1 January could fall in the year before."""
    in_utc = f.timestamp_add("MICROSECOND", f.unix_micros(column), f.lit("1970-01-01").cast("timestamp_ntz"))
    return f.convert_timezone(f.lit("UTC"), f.lit(zone), in_utc)


def _as_text(value: Column, kind: t.DataType) -> Column:
    """Convert a column of this type to text, as `famsql.text.cell_text` does in Python."""
    if isinstance(kind, t.ArrayType | t.StructType | t.MapType):
        return f.to_json(value)
    if isinstance(kind, t.FractionalType):
        whole = value.try_cast("decimal(38, 0)")
        exact = {t.FloatType(): EXACT_FLOATS, t.DoubleType(): EXACT_DOUBLES}.get(kind, float("inf"))
        rounded = f.when(f.abs(value).between(exact, 1e308), f.format_string("%.16E", value.cast("double")))
        is_whole = whole.isNotNull() & (value % 1 == 0)
        return rounded.when(is_whole, whole.cast("string")).when(~f.isnan(value), value.cast("string"))
    if isinstance(kind, t.TimestampType | t.TimestampNTZType):
        return f.replace(value.cast("string"), f.lit(" 00:00:00"))
    return value.cast("string")


def _normalised(cells: DataFrame) -> DataFrame:
    """Normalise the text to NFC, if any could need it. Spark has no such function, so Python workers do it."""
    names = [name for name in cells.columns if name.startswith("c")]
    if cells.where(f.concat_ws("", *names).rlike(r"[^\x00-\u02ff]")).isEmpty():
        return cells

    def nfc(cell: str | None) -> str | None:
        import unicodedata

        return cell and unicodedata.normalize("NFC", cell)

    normalise = f.udf(nfc, "string", useArrow=False)
    return cached(cells.withColumns({name: normalise(name) for name in names}))
