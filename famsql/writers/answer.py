"""`Answer`, the rows that the writers write. They may come from a query, or be computed as they are needed."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import cache

from famsql.engines.base import Engine
from famsql.engines.refusals import TooBigError
from famsql.engines.runner import Row
from famsql.files.places import Place
from famsql.sql.query import Query


class Answer(ABC):
    holds_connection = False  # whether reading its batches keeps the database connection busy

    @abstractmethod
    def columns(self) -> list[str]: ...

    @abstractmethod
    def batches(self) -> Iterator[list[Row]]:
        """Yield the rows in order, a batch at a time."""

    def delimited(self, format: str) -> Iterator[bytes] | None:
        """Return the rows as csv or tsv if that is quicker than formatting `batches`, or else None."""
        return None

    @abstractmethod
    def first(self, most: int) -> list[Row]: ...

    @abstractmethod
    def count(self, enough: int | None = None) -> tuple[int, bool]:
        """Return the number of rows, and whether it is exact: counting may stop once it has passed `enough`."""

    @abstractmethod
    def write(self, place: Place, format: str, *, header: bool, ordered: bool) -> bool:
        """Write parquet, csv or tsv directly, as `Runner.write` does. Return False to leave it to the caller."""

    def write_parts(self, place: Place, format: str, *, header: bool) -> bool:
        """Write part files in parallel (sorted only for hadoop). Return False if the caller must write one file."""
        return False


class QueryAnswer(Answer):
    """The rows of an SQL query. `if_too_big` is advice to add to the message of a TooBigError.

    A query that is expensive to build may be given as a function, which is called once, when it is first needed.
    `retype` changes the types of the columns, after the rows are sorted.
    """

    holds_connection = True

    def __init__(
        self,
        engine: Callable[[], Engine],
        query: Query | Callable[[], Query],
        order: str,
        if_too_big: str = "",
        retype: Callable[[Query], Query] = lambda rows: rows,
    ) -> None:
        self._get_engine = engine
        self._get_query: Callable[[], Query] = cache(query) if callable(query) else lambda: query
        self._order = order
        self._if_too_big = if_too_big
        self._retype = retype

    def _query(self, *, ordered: bool) -> Query:
        return self._retype(self._get_query().order_by(self._order if ordered else ""))

    @contextmanager
    def _engine(self) -> Iterator[Engine]:
        try:
            yield self._get_engine()
        except TooBigError as error:
            raise TooBigError(f"{error.message} {self._if_too_big}".strip()) from error

    def columns(self) -> list[str]:
        return self._get_engine().columns(self._query(ordered=False))

    def batches(self) -> Iterator[list[Row]]:
        with self._engine() as engine:
            yield from engine.batches(self._query(ordered=True))

    def first(self, most: int) -> list[Row]:
        with self._engine() as engine:
            return engine.rows(self._retype(self._get_query().order_by(self._order).then(f"LIMIT {most}")))

    def count(self, enough: int | None = None) -> tuple[int, bool]:
        with self._engine() as engine:
            return engine.count(self._query(ordered=False)), True

    def write(self, place: Place, format: str, *, header: bool, ordered: bool) -> bool:
        with self._engine() as engine:
            return engine.write(self._query(ordered=ordered), place, format, header)

    def write_parts(self, place: Place, format: str, *, header: bool) -> bool:
        with self._engine() as engine:
            return engine.write_parts(self._query(ordered=format == "hadoop"), place, format, header)
