"""Build a `Result` from a query, or from rows that were computed in Python."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import TypeVar

from famsql.engines.runner import Row, column_names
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
    session: Session,
    rows: Query | Relation,
    ids: Sequence[str],
    order: Sequence[str],
    columns: Sequence[str] = ("*",),
    after_names: Sequence[str] = (),
) -> Answer:
    """Return the rows sorted by `order`. If the store has names, each of the `ids` columns gets a column of names."""
    named = ids if session.metadata.has_names else ()
    selected = [f"answer.{column}" for column in columns] + [f"named_{id}.name AS {id}_name" for id in named]
    selected += [f"answer.{column}" for column in after_names]
    joins = [f"LEFT JOIN famsql_people AS named_{id} ON answer.{id} = named_{id}.named_id" for id in named]
    answer = compose(f"SELECT {', '.join(selected)} FROM $rows AS answer {' '.join(joins)}", rows=rows)
    return session.answer(answer, ", ".join(f"answer.{column}" for column in order))


def insert_in_order(session: Session, columns: str, rows: Iterable[Sequence[object]]) -> Relation:
    """Put the rows in a temporary table, with a column `position` that records their order."""
    return session.engine.insert(f"position BIGINT, {columns}", ((index, *row) for index, row in enumerate(rows)))


def computed(
    session: Session, kind: type[R], columns: str, rows: Iterable[Sequence[object]], ids: Sequence[str] = ()
) -> R:
    """Return a result of the class `kind` for rows that were computed in Python, in their order."""
    table = insert_in_order(session, columns, rows)
    return kind(session, shaped(session, table, ids, ["position"], column_names(columns)))


def measures(session: Session, rows: Query | Callable[[], Query], order: str) -> Answer:
    """Return rows whose last column mixes counts and means as doubles. Whole values are fetched as integers."""
    return _WholeCounts(lambda: session.engine, rows, order)


class _WholeCounts(QueryAnswer):
    def batches(self) -> Iterator[list[Row]]:
        for batch in super().batches():
            yield [(*row, int(value) if value is not None and value.is_integer() else value) for *row, value in batch]


def every_column(session: Session, rows: Query) -> str:
    """Return "1, 2, ..." with a number for each column of the query, to sort by all of them."""
    return ", ".join(str(number) for number, _ in enumerate(session.engine.columns(rows), 1))


def at_least_one(option: str, number: int | None) -> int:
    """Return the value of an option that is a limit, or NO_LIMIT for None. Raise if it is below 1."""
    if number is not None and number < 1:
        raise QueryError(f"{option} must be 1 or more.")
    return min(number or NO_LIMIT, NO_LIMIT)
