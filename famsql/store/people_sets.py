"""SQL for sets of people. Such a set is any rows that have their numbers in a column `person`. None is everyone."""

from collections.abc import Sequence

from famsql.sql.query import Query, Rows, compose, union_all

NOBODY = Query("SELECT -1 AS person LIMIT 0")


def is_among(column: str, people: Rows | None) -> Query:
    """Return a SQL condition that a column holds one of the people."""
    if people is None:
        return Query(f"{column} IS NOT NULL")
    return compose(f"{column} IN (SELECT person FROM $people AS chosen)", people=people)


def for_people(table: Rows, people: Rows | None, column: str = "person") -> Query:
    return compose("SELECT * FROM $table AS own WHERE $chosen", table=table, chosen=is_among(column, people))


def together(parts: Sequence[Rows]) -> Query:
    return union_all(part.select("person") for part in parts or [NOBODY])


def distinct(parts: Sequence[Rows]) -> Query:
    return together(parts).select("DISTINCT person")


def without(some: Rows, others: Rows) -> Query:
    return compose("SELECT person FROM $some AS a EXCEPT SELECT person FROM $others AS b", some=some, others=others)
