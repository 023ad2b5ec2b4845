"""The `Engine` for Spark, for pedigrees too large for one machine. Its tables are folders of Parquet (see store.py)."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import AbstractContextManager, contextmanager, suppress
from functools import reduce
from pathlib import Path
from typing import TYPE_CHECKING, Any

from py4j.protocol import Py4JError
from pyspark.errors import AnalysisException, PySparkException
from pyspark.sql import DataFrame, SparkSession
from pyspark.sql import functions as f

from famsql import limits
from famsql.engines import refusals, runner
from famsql.engines.base import Engine, Settings
from famsql.engines.runner import Row
from famsql.engines.spark import cache, output_files, scans
from famsql.engines.spark.files import ClusterFiles, literal_uri
from famsql.engines.spark.session import is_on_one_machine, java_reason
from famsql.engines.spark.shortcuts import SparkShortcuts
from famsql.engines.spark.store import ParquetStore, StoredTable
from famsql.errors import FamsqlError, QueryError, StoreError
from famsql.files.places import Place, is_uri
from famsql.sql import dialects
from famsql.sql.catalog import Definition
from famsql.sql.query import Query, Relation
from famsql.text import first_line, printable

if TYPE_CHECKING:
    from numpy.typing import NDArray


class Spark(Engine):
    name = "spark"
    is_local = False

    def __init__(self, session: SparkSession, location: str | None, settings: Settings) -> None:
        super().__init__(location, settings)
        self.stores_views = False
        self._session = session
        self._registered: set[str] = set()
        self._views: dict[str, str] = {}
        self._cluster = self.files = ClusterFiles(session)
        self.scanner = scans.SparkScanner(self, session, self._cluster, self._as_relation)
        self.shortcuts = SparkShortcuts(self, self._derived)
        self._store: ParquetStore | None = None
        self._memory_tables: dict[str, StoredTable] = {}  # the tables of a temporary store
        self._memory_rows: dict[str, DataFrame] = {}
        self._size = 0  # the pedigree's count of people or of links, whichever is higher
        if location:
            with self._translating_errors():
                self._store = self._open_store(self.files.place(location) if is_uri(location) else Path(location))

    def _open_store(self, root: Place) -> ParquetStore:
        if not self._cluster.may_be_shared(root):
            raise self._out_of_reach()
        store = ParquetStore(root)
        if store.pointer and not self._cluster.seen_by_executors([store.pointer]):
            raise self._out_of_reach()
        return store

    def _out_of_reach(self) -> StoreError:
        return StoreError(
            f"The cluster's executors cannot see {printable(self.location)}, which is on the driver's disk. "
            "Give --db a URI that they all reach, such as hdfs://..."
        )

    @property
    def _tables(self) -> dict[str, StoredTable]:
        return self._store.tables if self._store else self._memory_tables

    def close(self) -> None:
        """Do nothing: the Spark context stays up for the next store, until Python exits."""

    @contextmanager
    def _translating_errors(self) -> Iterator[None]:
        try:
            with self._translating_spark_errors():
                yield
        except OSError as error:
            raise StoreError(f"Cannot use {printable(self.location)}: {first_line(error)}. Check --db.") from error

    @contextmanager
    def _translating_spark_errors(self) -> Iterator[None]:
        """Turn Spark's errors into famsql's. An OSError passes through, so that the caller can name the file."""
        try:
            yield
        except (PySparkException, Py4JError) as error:
            reason = java_reason(error)
            if "OutOfMemory" in str(error):
                if "Lost task" in str(error) and not is_on_one_machine(self._session):
                    remedy = "With --conf, raise spark.executor.memory or spark.sql.shuffle.partitions."
                    raise refusals.out_of_memory(remedy) from error
                raise refusals.out_of_memory() from error
            if isinstance(error, AnalysisException):
                raise refusals.BadSqlError(reason) from error
            raise QueryError(f"Spark failed: {reason}. Check the query, and the files that it reads.") from error

    def _frame(self, query: Query) -> DataFrame:
        for name in dialects.table_names(query.sql) - self._registered:
            self._register_on_demand(name)
        return self._session.sql(dialects.translate(query.sql, "spark"), dict(query.parameters) or None)

    def _register_on_demand(self, name: str) -> None:
        """Register a table or view when a query first names it. Analysing every view would cost a command seconds."""
        if table := self._tables.get(name):  # first, because an older format's table may have a view's name
            if self._store and table.folder:
                folder = literal_uri(self._store.root / table.folder)
                self._register(name, self._session.read.schema(table.schema).parquet(folder))
            elif table.folder is not None:
                self._register(name, self._memory_rows[name])
            else:
                self._register(name, cache.from_python(self._session, table.schema, []))
        elif name in self._views:
            self._register(name, self._frame(Query(self._views[name])))

    def _register(self, name: str, frame: DataFrame) -> None:
        frame.createOrReplaceTempView(name)
        self._registered.add(name)

    def columns(self, query: Query) -> list[str]:
        with self._translating_errors():
            return list(self._frame(query).columns)

    def expect_size(self, people: int, links: int) -> None:
        self._size = max(people, links)

    def _for_the_driver(self, query: Query) -> DataFrame:
        """Return a frame whose rows Python will hold all at once. In a large store, raise if there are too many."""
        if self._size <= limits.SPARK_DRIVER_LINKS:
            return self._frame(query)
        frame = cache.cached(self._frame(query))
        if (rows := frame.count()) > limits.SPARK_DRIVER_LINKS:
            raise refusals.too_much_for_the_driver(f"{rows:,} people or links", suggest_group=True)
        return frame

    def rows(self, query: Query) -> list[Row]:
        with self._translating_errors():
            return [tuple(row) for row in self._for_the_driver(query).collect()]

    def arrays(self, query: Query) -> "list[NDArray[Any]]":
        with self._translating_errors():
            frame = self._for_the_driver(query)
            return runner.as_arrays(frame.toLocalIterator(), len(frame.columns))

    def batches(self, query: Query) -> Iterator[list[Row]]:
        with self._translating_errors():
            yield from runner.batched(map(tuple, self._frame(query).toLocalIterator()), runner.BATCH_ROWS)

    def _as_relation(self, frame: DataFrame, definition: Query | None = None) -> Relation:
        relation = self._temporary("VIEW", definition)
        self._register(relation.name, frame)
        return relation

    def materialize(self, query: Query) -> Relation:
        with self._translating_errors():
            return self._as_relation(cache.as_table(self._frame(query)))

    def insert(self, columns: str, rows: Iterable[Sequence[object]]) -> Relation:
        with self._translating_errors():
            return self._as_relation(cache.from_python(self._session, columns.replace("TEXT", "STRING"), rows))

    def view(self, query: Query) -> Relation:
        if len(query.inputs) > 1:  # planning its joins or unions anew at each use would cost more than its rows
            return self.materialize(query)
        with self._translating_errors():
            return self._as_relation(self._frame(query), query)

    def _drop(self, kind: str, name: str) -> None:
        self._session.catalog.dropTempView(name)
        self._registered.discard(name)

    def _derived(self, table: Relation, change: Callable[[DataFrame], DataFrame]) -> Relation:
        with self._translating_errors():
            return self._as_relation(change(self._session.table(table.name)))

    def write(self, query: Query, place: Place, format: str, header: bool) -> bool:
        with self._translating_spark_errors():
            frame = self._frame(query)
            if self._executors_write(frame, place, format):
                output_files.write_one_file(frame, place, format, header=header, ordered=query.ordered)
                return True
            if format == "parquet":
                output_files.write_parquet_on_driver(frame, Path(str(place)))
            return format == "parquet"

    def write_parts(self, query: Query, place: Place, format: str, header: bool) -> bool:
        with self._translating_spark_errors():
            if not self._executors_write(frame := self._frame(query), place, format):
                return False
            if format == "parquet":
                output_files.write_parquet_parts(frame, place)
            else:
                output_files.write_hadoop_parts(frame, place, header)
            return True

    def _executors_write(self, frame: DataFrame, place: Place, format: str) -> bool:
        return output_files.can_write(frame, format) and self._cluster.executors_write_in(place.parent)

    def tables(self) -> set[str]:
        return set(self._tables)

    def transaction(self) -> AbstractContextManager[None]:
        return self._transaction_on(self._store) if self._store else self._transaction_in_memory()

    @contextmanager
    def _transaction_in_memory(self) -> Iterator[None]:
        before = dict(self._memory_tables), dict(self._memory_rows)
        try:
            yield
        except BaseException:
            self._memory_tables, self._memory_rows = before
            self._registered.clear()
            raise

    @contextmanager
    def _transaction_on(self, store: ParquetStore) -> Iterator[None]:
        try:
            with self._translating_errors():
                if isinstance(draft := store.draft(), Path):
                    draft.mkdir(parents=True)
                if not self._cluster.executors_write_in(draft):
                    raise self._out_of_reach()
            yield
            with self._translating_errors():
                store.commit()
        except BaseException as failure:
            self._registered.clear()
            with suppress(OSError):
                store.roll_back()
                if isinstance(failure, FamsqlError):  # the other load may have cleared this one's draft
                    store.refuse_if_overtaken()
            raise

    def execute(self, statement: Query) -> None:
        change = dialects.change_in(statement.sql, "spark")
        name = change.table
        with self._translating_errors():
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
            elif self._tables[name].folder is not None:  # a DELETE from a table that has rows
                self._rewrite(name, self._tables[name].schema, rows)
        self._registered -= self._views.keys()

    def from_text(self, text: str, type: str) -> str:
        return text if type in ("TIME", "INTERVAL", "UUID") else super().from_text(text, type)

    def _cast(self, frame: DataFrame, schema: str) -> DataFrame:
        shape = cache.from_python(self._session, schema, []).schema
        return frame.toDF(*shape.names).select(*(f.col(field.name).cast(field.dataType) for field in shape))

    def _rewrite(self, name: str, schema: str, rows: DataFrame | None) -> None:
        """Replace a table's whole content with `rows`. None makes it empty."""
        self._registered.discard(name)
        if rows is None:
            self._tables[name] = StoredTable(schema)
        elif self._store:
            folder = self._store.new_folder(name)
            output_files.save_parts(rows, self._store.root / folder, "parquet")
            self._tables[name] = StoredTable(schema, folder)
        else:
            self._tables[name] = StoredTable(schema, "")
            self._memory_rows[name] = cache.as_table(rows)

    def define_views(self, views: Sequence[Definition], *, stored: bool) -> None:
        """Only remember the views, since a folder cannot store them. Each is made when a query first names it."""
        self._views |= {view.name: view.sql for view in views}
        self._registered -= self._views.keys()
