"""Spark, for pedigrees past one machine."""

import json
import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from itertools import islice
from pathlib import Path
from typing import Any

from py4j.protocol import Py4JError
from pyspark.errors import AnalysisException, PySparkException
from pyspark.sql import DataFrame, SparkSession
from pyspark.sql import functions as f

from famsql.engines import base, parquet
from famsql.engines.base import Columns, Engine, ParquetScan, Row, Scan
from famsql.engines.spark import scans as spark_scans
from famsql.engines.spark.files import HadoopPath, literal_uri, uri_of
from famsql.engines.spark.session import java_reason
from famsql.engines.spark.store import ParquetStore, StoredTable
from famsql.errors import InputError, QueryError, StoreError
from famsql.files.places import Place, is_uri, remove, scratch
from famsql.sql import catalog, dialects
from famsql.sql.catalog import Query
from famsql.text import first_line, printable

# Up to this many rows are held in the plan itself, where Spark can broadcast them or see that there are none.
_FEW_ROWS = 5_000


class Spark(Engine):
    name = "spark"
    distributed = True

    def __init__(self, session: SparkSession, location: str | None, writable: bool) -> None:
        self.location = location or "the temporary store"
        self._session = session
        self._java: Any = session._jvm
        self._on_one_machine = str(session.sparkContext.master).startswith("local")
        self._registered: set[str] = set()
        session.sql("CREATE OR REPLACE TEMPORARY FUNCTION famsql_hash(id STRING) RETURNS BIGINT RETURN xxhash64(id)")
        self._store: ParquetStore | None = None
        self._unstored: dict[str, StoredTable] = {}
        if location:
            root = self.place(location) if is_uri(location) else Path(location)
            if not self._executors_reach(root):
                raise StoreError(f"A cluster cannot reach {printable(location)}. Give --db a URI such as hdfs://...")
            with self._refusals():
                self._store = ParquetStore(root)

    @property
    def _tables(self) -> dict[str, StoredTable]:
        return self._store.tables if self._store else self._unstored

    def _executors_reach(self, place: Place) -> bool:
        return self._on_one_machine or not isinstance(place, Path)

    def close(self) -> None:
        """The Spark context stays up for the next store, until Python exits."""

    @contextmanager
    def _refusals(self) -> Iterator[None]:
        try:
            yield
        except OSError as error:
            raise StoreError(f"Cannot use {printable(self.location)}: {first_line(error)}. Check --db.") from error
        except (PySparkException, Py4JError) as error:
            reason = java_reason(error)
            if "OutOfMemory" in str(error):
                raise base.out_of_memory() from error
            if isinstance(error, AnalysisException):
                raise base.bad_sql(reason) from error
            raise QueryError(f"Spark failed: {reason}. Check the query, and the files that it reads.") from error

    def _frame(self, query: Query) -> DataFrame:
        for name in dialects.table_names(query.sql) - self._registered:
            self._register_on_demand(name)
        (translated,) = dialects.translate(query.sql, "spark")
        return self._session.sql(translated, base.used_parameters(query) or None)

    def _register_on_demand(self, name: str) -> None:
        """Analysing every view would cost each command seconds."""
        if name in catalog.views():
            self._register(name, self._frame(Query(catalog.views()[name].sql)))
        elif table := self._tables.get(name):
            if self._store and table.folder:
                folder = literal_uri(self._store.root / table.folder)
                self._register(name, self._session.read.schema(table.schema).parquet(folder))
            else:
                self._register(name, self._from_python(table.schema, []))

    def _register(self, name: str, frame: DataFrame) -> None:
        frame.createOrReplaceTempView(name)
        self._registered.add(name)

    def columns(self, query: Query) -> list[str]:
        with self._refusals():
            return list(self._frame(query).columns)

    def rows(self, query: Query) -> list[Row]:
        with self._refusals():
            return [tuple(row) for row in self._frame(query).collect()]

    def batches(self, query: Query) -> Iterator[list[Row]]:
        with self._refusals():
            rows = self._frame(query).toLocalIterator()
            while batch := [tuple(row) for row in islice(rows, base.BATCH_ROWS)]:
                yield batch

    def _held(self, frame: DataFrame) -> DataFrame:
        held = frame.localCheckpoint(eager=False)
        first = held._jdf.takeAsList(_FEW_ROWS + 1)
        if first.size() > _FEW_ROWS:
            return held
        return DataFrame(self._session._jsparkSession.createDataFrame(first, held._jdf.schema()), self._session)

    def keep(self, name: str, query: Query) -> None:
        with self._refusals():
            self._register(name, self._held(self._frame(query)))

    def _from_python(self, schema: str, rows: Iterable[Sequence[object]]) -> DataFrame:
        """Rows reach Java through a file, because createDataFrame would start Python workers at each use."""
        names = [column.split()[0].strip("`") for column in schema.split(", ")]
        with scratch() as folder:
            with (folder / "rows").open("w") as file:
                file.writelines(json.dumps(dict(zip(names, row, strict=True))) + "\n" for row in rows)
            lines = self._java.java.nio.file.Files.readAllLines(self._java.java.io.File(str(folder / "rows")).toPath())
        text = self._session._jsparkSession.createDataset(lines, self._java.org.apache.spark.sql.Encoders.STRING())
        frame = DataFrame(text.toDF(), self._session)
        if lines.size() > _FEW_ROWS:
            frame = frame.localCheckpoint()
        return frame.select(f.from_json("value", schema).alias("row")).select("row.*")

    def insert(self, name: str, columns: Columns, rows: Iterable[Sequence[object]]) -> None:
        with self._refusals():
            self._register(name, self._from_python(base.column_list(columns).replace("TEXT", "STRING"), rows))

    def alias(self, name: str, sql: str) -> None:
        with self._refusals():
            self._register(name, self._frame(Query(sql)))

    def forget(self, name: str) -> None:
        self._session.catalog.dropTempView(name)
        self._registered.discard(name)

    def scan(self, name: str, scans: Mapping[int, Scan]) -> dict[int, list[str]]:
        readable = {source: scan for source, scan in scans.items() if self._can_scan(scan)}
        if not readable:
            return {}
        try:
            cells, left = spark_scans.read(self._session, readable)
        except (PySparkException, Py4JError) as error:
            raise InputError(f"Spark cannot read a source: {java_reason(error)}. Check the files.") from error
        if cells is not None:
            self._register(name, cells)
        return left

    def _can_scan(self, scan: Scan) -> bool:
        # Spark passes over hidden files even when they are named.
        if not self._executors_reach(scan.place) or scan.place.name.startswith(("_", ".")) or ":" in scan.place.name:
            return False
        return isinstance(scan, ParquetScan) or scan.hadoop_decompresses

    def parquet_columns(self, place: Place) -> list[str]:
        if isinstance(place, Path):
            return parquet.columns(place)
        with parquet.reading(place), self._refusals():
            return list(self._session.read.parquet(literal_uri(place)).columns)

    def place(self, uri: str) -> Place:
        try:
            place = HadoopPath(self._session, uri)
        except OSError as error:
            raise InputError(f"Cannot reach {printable(uri)}: {first_line(error)}. Check it, and --conf.") from error
        local = str(place).startswith("file:") and self._on_one_machine
        return Path(str(place).removeprefix("file:")) if local else place

    def write(self, query: Query, place: Place, format: str, header: bool) -> bool:
        with self._refusals():
            frame = self._frame(query)
            if format != "parquet" and not {kind for _, kind in frame.dtypes} <= {"string", "int", "bigint"}:
                return False
            if not self._executors_reach(place):
                if format == "parquet":
                    self._write_parquet_on_driver(query, frame, place)
                return format == "parquet"
            parts = place.parent / "parts"
            if format == "parquet":
                is_ordered = re.search(r"(?i)\border\s+by\b", query.sql)
                whole = spark_scans.in_one_partition(frame) if is_ordered else frame.repartition(1)
                whole.write.parquet(uri_of(parts))
            else:
                lines = spark_scans.delimited_lines(frame, base.DELIMITERS[format], frame.columns if header else [])
                lines.write.text(uri_of(parts))
        (part,) = (file for file in parts.iterdir() if file.name.startswith("part-"))
        part.replace(place)
        remove(parts)
        return True

    def _write_parquet_on_driver(self, query: Query, frame: DataFrame, place: Place) -> None:
        kinds = {"int": "BIGINT", "bigint": "BIGINT", "double": "DOUBLE"}
        types = {name: kinds.get(kind, "TEXT") for name, kind in frame.dtypes}
        parquet.write(Path(str(place)), types, self.batches(query))

    def tables(self) -> set[str]:
        return set(self._tables)

    @contextmanager
    def transaction(self) -> Iterator[None]:
        try:
            yield
            if self._store:
                with self._refusals():
                    self._store.commit()
        except BaseException:
            if self._store:
                self._store.roll_back()
                self._registered.clear()
            raise

    def migrate(self, sql: str) -> None:
        for name, schema in dialects.created_tables(sql, "spark").items():
            self._tables[name] = StoredTable(schema)

    def replace(self, table: str, query: Query) -> None:
        schema = self._tables[table].schema
        with self._refusals():
            shape = self._from_python(schema, []).schema
            frame = self._frame(query).toDF(*shape.names)
            frame = frame.select(*(f.col(field.name).cast(field.dataType) for field in shape))
            if self._store:
                folder = self._store.new_folder(table)
                frame.write.parquet(uri_of(self._store.root / folder))
                self._tables[table] = StoredTable(schema, folder)
                self._registered.discard(table)
            else:
                self._register(table, self._held(frame))
        self._registered -= set(catalog.views())

    def define_views(self, *, stored: bool) -> None:
        """A folder holds no views. Each is made from queries/ when a query first names it."""
