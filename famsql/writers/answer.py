"""What the writers write: rows, which may come from a query or be worked out as they are needed."""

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
    holds_the_connection = False  # while its batches are being read

    @abstractmethod
    def columns(self) -> list[str]: ...

    @abstractmethod
    def batches(self) -> Iterator[list[Row]]:
        """In order."""

    def delimited(self, delimiter: str) -> Iterator[str] | None:
        """The rows as lines of text, if there is a quicker way than from `batches`."""
        return None

    @abstractmethod
    def first(self, most: int) -> list[Row]: ...

    @abstractmethod
    def count(self, enough: int | None = None) -> tuple[int, bool]:
        """How many rows there are, and whether that is all: counting may stop once it has passed `enough`."""

    @abstractmethod
    def write(self, place: Place, format: str, *, header: bool, ordered: bool) -> bool:
        """As `Runner.write`."""

    def write_parts(self, place: Place, format: str, *, header: bool) -> bool:
        """As `Runner.write_parts`. Only those of hadoop are sorted."""
        return False


class QueryAnswer(Answer):
    holds_the_connection = True

    def __init__(self, engine: Callable[[], Engine], query: Query, order: str, if_too_big: str = "") -> None:
        self._open, self._unordered, self._query, self._if_too_big = engine, query, query.order_by(order), if_too_big

    @contextmanager
    def _engine(self) -> Iterator[Engine]:
        try:
            yield self._open()
        except TooBigError as error:
            raise TooBigError(f"{error} {self._if_too_big}".strip()) from error

    def columns(self) -> list[str]:
        return self._open().columns(self._unordered)

    def batches(self) -> Iterator[list[Row]]:
        with self._engine() as engine:
            yield from engine.batches(self._query)

    def first(self, most: int) -> list[Row]:
        with self._engine() as engine:
            return engine.rows(self._query.then(f"LIMIT {most}"))

    def count(self, enough: int | None = None) -> tuple[int, bool]:
        with self._engine() as engine:
            return engine.count(self._unordered), True

    def write(self, place: Place, format: str, *, header: bool, ordered: bool) -> bool:
        with self._engine() as engine:
            return engine.write(self._query if ordered else self._unordered, place, format, header)

    def write_parts(self, place: Place, format: str, *, header: bool) -> bool:
        with self._engine() as engine:
            return engine.write_parts(self._query if format == "hadoop" else self._unordered, place, format, header)


class LateAnswer(Answer):
    """One that is dear to make, and may never be asked for."""

    holds_the_connection = True

    def __init__(self, make: Callable[[], Answer]) -> None:
        self._made = cache(make)

    def columns(self) -> list[str]:
        return self._made().columns()

    def batches(self) -> Iterator[list[Row]]:
        return self._made().batches()

    def first(self, most: int) -> list[Row]:
        return self._made().first(most)

    def count(self, enough: int | None = None) -> tuple[int, bool]:
        return self._made().count(enough)

    def write(self, place: Place, format: str, *, header: bool, ordered: bool) -> bool:
        return self._made().write(place, format, header=header, ordered=ordered)

    def write_parts(self, place: Place, format: str, *, header: bool) -> bool:
        return self._made().write_parts(place, format, header=header)
