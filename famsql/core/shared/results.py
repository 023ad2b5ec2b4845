"""From a query, or from rows worked out in Python, to a `Result`."""

from collections.abc import Iterable, Iterator, Sequence
from typing import TypeVar

from famsql.engines.runner import Columns, Row
from famsql.errors import QueryError
from famsql.result import Result
from famsql.sql.catalog import NO_LIMIT
from famsql.sql.query import Query, Relation, compose
from famsql.store.session import Session
from famsql.writers.answer import Answer, QueryAnswer

R = TypeVar("R", bound=Result)


def result(
    session: Session, rows: Query, *, ids: Sequence[str] = (), order: Sequence[str], columns: Sequence[str] = ("*",)
) -> Result:
    return Result(session, shaped(session, rows, ids, order, columns))


def shaped(
    session: Session, rows: Query | Relation, ids: Sequence[str], order: Sequence[str], columns: Sequence[str] = ("*",)
) -> Answer:
    """The rows with a name beside each of their id columns, if there are names."""
    named = ids if session.metadata.has_names else ()
    selected = [f"answer.{column}" for column in columns] + [f"named_{id}.name AS {id}_name" for id in named]
    joins = [f"LEFT JOIN famsql_people AS named_{id} ON answer.{id} = named_{id}.id" for id in named]
    answer = compose(f"SELECT {', '.join(selected)} FROM $rows AS answer {' '.join(joins)}", rows=rows)
    return session.answer(answer, ", ".join(f"answer.{column}" for column in order))


def computed(
    session: Session, kind: type[R], columns: Columns, rows: Iterable[Sequence[object]], ids: Sequence[str] = ()
) -> R:
    """A result that keeps the order of the rows, and writes like any other."""
    table = session.engine.insert({"position": "BIGINT", **columns}, ((place, *row) for place, row in enumerate(rows)))
    return kind(session, shaped(session, table, ids, ["position"], list(columns)))


def measures(session: Session, rows: Query, order: str) -> Answer:
    """Its last column has one type, so counts are doubles beside means. Text shows them as whole numbers."""
    return _WholeCounts(lambda: session.engine, rows, order)


class _WholeCounts(QueryAnswer):
    def batches(self) -> Iterator[list[Row]]:
        for batch in super().batches():
            yield [(*row, int(value) if value is not None and value.is_integer() else value) for *row, value in batch]


def every_column(session: Session, rows: Query) -> str:
    """For ORDER BY."""
    return ", ".join(str(number) for number, _ in enumerate(session.engine.columns(rows), 1))


def at_least_one(option: str, number: int | None) -> int:
    if number is not None and number < 1:
        raise QueryError(f"{option} must be 1 or more.")
    return min(number or NO_LIMIT, NO_LIMIT)
