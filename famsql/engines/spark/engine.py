"""Spark, for pedigrees past one machine."""

import json
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from functools import reduce
from itertools import islice
from pathlib import Path
from typing import Any

from py4j.protocol import Py4JError
from pyspark.errors import AnalysisException, PySparkException
from pyspark.sql import DataFrame, SparkSession
from pyspark.sql import functions as f

from famsql.engines import parquet, refusals, running
from famsql.engines.base import Engine
from famsql.engines.running import Columns, Row
from famsql.engines.spark import scans
from famsql.engines.spark.files import ClusterFiles, literal_uri, uri_of
from famsql.engines.spark.session import java_reason
from famsql.engines.spark.shortcuts import SparkShortcuts
from famsql.engines.spark.store import ParquetStore, StoredTable
from famsql.errors import QueryError, StoreError
from famsql.files.places import Place, is_uri, remove
from famsql.files.temporary import scratch
from famsql.sql import dialects
from famsql.sql.catalog import Definition
from famsql.sql.query import Query, Relation
from famsql.text import first_line, printable

# Up to this many rows are held in the plan itself, where Spark can broadcast them or see that there are none.
_FEW_ROWS = 5_000


class Spark(Engine):
    name = "spark"
    stores_views = is_local = False

    def __init__(self, session: SparkSession, location: str | None, writable: bool) -> None:
        super().__init__(location)
        self._session = session
        self._java: Any = session._jvm
        self._registered: set[str] = set()
        self._views: dict[str, str] = {}
        self._cluster = self.files = ClusterFiles(session)
        self.scanner = scans.SparkScanner(self, session, self._cluster, self._named)
        self.shortcuts = SparkShortcuts(self, self._derived)
        self._store: ParquetStore | None = None
        self._unstored: dict[str, StoredTable] = {}
        if location:
            root = self.files.place(location) if is_uri(location) else Path(location)
            if not self._cluster.executors_reach(root):
                raise StoreError(f"A cluster cannot reach {printable(location)}. Give --db a URI such as hdfs://...")
            with self._refusals():
                self._store = ParquetStore(root)

    @property
    def _tables(self) -> dict[str, StoredTable]:
        return self._store.tables if self._store else self._unstored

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
                raise refusals.out_of_memory() from error
            if isinstance(error, AnalysisException):
                raise refusals.bad_sql(reason) from error
            raise QueryError(f"Spark failed: {reason}. Check the query, and the files that it reads.") from error

    def _frame(self, query: Query) -> DataFrame:
        for name in dialects.table_names(query.sql) - self._registered:
            self._register_on_demand(name)
        return self._session.sql(dialects.translate(query.sql, "spark"), dict(query.parameters) or None)

    def _register_on_demand(self, name: str) -> None:
        """Analysing every view would cost each command seconds."""
        if table := self._tables.get(name):  # first, because an older format's table may have a view's name
            if self._store and table.folder:
                folder = literal_uri(self._store.root / table.folder)
                self._register(name, self._session.read.schema(table.schema).parquet(folder))
            else:
                self._register(name, self._from_python(table.schema, []))
        elif name in self._views:
            self._register(name, self._frame(Query(self._views[name])))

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
            while batch := [tuple(row) for row in islice(rows, running.BATCH_ROWS)]:
                yield batch

    def _held(self, frame: DataFrame) -> DataFrame:
        held = frame.localCheckpoint(eager=False)
        first = held._jdf.takeAsList(_FEW_ROWS + 1)
        if first.size() > _FEW_ROWS:
            return held
        return DataFrame(self._session._jsparkSession.createDataFrame(first, held._jdf.schema()), self._session)

    def _named(self, frame: DataFrame, definition: Query | None = None) -> Relation:
        relation = self._temporary("VIEW", definition)
        self._register(relation.name, frame)
        return relation

    def keep(self, query: Query) -> Relation:
        with self._refusals():
            return self._named(self._held(self._frame(query)))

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

    def insert(self, columns: Columns, rows: Iterable[Sequence[object]]) -> Relation:
        with self._refusals():
            return self._named(self._from_python(running.column_list(columns).replace("TEXT", "STRING"), rows))

    def view(self, query: Query) -> Relation:
        if len(query.inputs) > 1:  # planning its joins or unions anew at each use would cost more than its rows
            return self.keep(query)
        with self._refusals():
            return self._named(self._frame(query), query)

    def _drop(self, kind: str, name: str) -> None:
        self._session.catalog.dropTempView(name)
        self._registered.discard(name)

    def _derived(self, table: Relation, change: Callable[[DataFrame], DataFrame]) -> Relation:
        with self._refusals():
            return self._named(change(self._session.table(table.name)))

    def write(self, query: Query, place: Place, format: str, header: bool) -> bool:
        with self._refusals():
            frame = self._frame(query)
            if format != "parquet" and not {kind for _, kind in frame.dtypes} <= {"string", "int", "bigint"}:
                return False
            if not self._cluster.executors_reach(place):
                if format == "parquet":
                    self._write_parquet_on_driver(query, frame, place)
                return format == "parquet"
            parts = place.parent / "parts"
            if format == "parquet":
                whole = scans.in_one_partition(frame) if query.ordered else frame.repartition(1)
                whole.write.parquet(uri_of(parts))
            else:
                lines = scans.delimited_lines(frame, running.DELIMITERS[format], frame.columns if header else [])
                lines.write.text(uri_of(parts))
        (part,) = (file for file in parts.iterdir() if file.name.startswith("part-"))
        part.replace(place)
        remove(parts)
        return True

    def _write_parquet_on_driver(self, query: Query, frame: DataFrame, place: Place) -> None:
        kinds = {"int": "BIGINT", "bigint": "BIGINT", "double": "DOUBLE", "date": "DATE"}
        types = {name: kinds.get(kind, "TEXT") for name, kind in frame.dtypes}
        parquet.write(Path(str(place)), types, self.batches(query))

    def tables(self) -> set[str]:
        return set(self._tables)

    @contextmanager
    def _transaction(self) -> Iterator[None]:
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

    def execute(self, statement: Query) -> None:
        change = dialects.change_in(statement.sql, "spark")
        name = change.table
        with self._refusals():
            rows = self._frame(statement._replace(sql=change.rows)) if change.rows else None
            if change.action == "drop":
                del self._tables[name]
                self._drop("VIEW", name)
            elif change.action == "create":
                types = [] if rows is None else rows.dtypes
                self._rewrite(name, change.columns or ", ".join(f"`{column}` {kind}" for column, kind in types), rows)
            elif change.action == "insert" and rows is not None:
                table = self._tables[name]
                old = [self._frame(Query(f"SELECT * FROM {name}"))] if table.folder is not None else []
                self._rewrite(name, table.schema, reduce(DataFrame.unionAll, [*old, self._cast(rows, table.schema)]))
            elif self._tables[name].folder is not None:
                self._rewrite(name, self._tables[name].schema, rows)
        self._registered -= self._views.keys()

    def _cast(self, frame: DataFrame, schema: str) -> DataFrame:
        shape = self._from_python(schema, []).schema
        return frame.toDF(*shape.names).select(*(f.col(field.name).cast(field.dataType) for field in shape))

    def _rewrite(self, name: str, schema: str, rows: DataFrame | None) -> None:
        self._registered.discard(name)
        if rows is None:
            self._tables[name] = StoredTable(schema)
        elif self._store:
            folder = self._store.new_folder(name)
            rows.write.parquet(uri_of(self._store.root / folder))
            self._tables[name] = StoredTable(schema, folder)
        else:
            self._tables[name] = StoredTable(schema, "")
            self._register(name, self._held(rows))

    def define_views(self, views: Sequence[Definition], *, stored: bool) -> None:
        """A folder holds no views. Each is made when a query first names it."""
        self._views |= {view.name: view.sql for view in views}
        self._registered -= self._views.keys()
