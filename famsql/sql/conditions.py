"""Converts the literals in a `--where` condition to their columns' types, so that all engines compare them alike."""

import re
from collections.abc import Iterator, Mapping
from contextlib import suppress
from datetime import date

from sqlglot import exp

from famsql.errors import QueryError
from famsql.sql.dialects import parse, refusing
from famsql.text import excerpt

EQUALITIES = (exp.EQ, exp.NEQ, exp.In, exp.NullSafeEQ, exp.NullSafeNEQ)
COMPARISONS = (*EQUALITIES, exp.GT, exp.GTE, exp.LT, exp.LTE, exp.Between)


def coerce_literals(sql: str, types: Mapping[str, str]) -> str:
    """Return the query with each literal converted to its column's type. `types` is keyed by lower-case name."""
    changed = False
    for column in (columns := list(own_columns(sql))):
        type, comparison = types.get(column.name.lower()), column.parent
        if type and isinstance(comparison, COMPARISONS):
            for literal in [one for one in comparison.iter_expressions() if one.is_string or one.is_number]:
                if converted := _converted(literal, column, type, is_equality=isinstance(comparison, EQUALITIES)):
                    literal.replace(converted)
                    changed = True
    return columns[0].root().sql("duckdb") if changed else sql


def own_columns(sql: str) -> Iterator[exp.Column]:
    """Yield the query's columns outside any subquery. Yield none if sqlglot cannot parse it, though DuckDB may."""
    with suppress(QueryError), refusing():
        (tree,) = parse(sql)
        yield from (column for column in tree.find_all(exp.Column) if column.parent_select is tree)


def _converted(literal: exp.Expr, column: exp.Column, type: str, *, is_equality: bool) -> exp.Expression | None:
    """Return the literal in the column's type, or None if it has that already. Raise if they cannot be compared."""
    text, name = literal.name if literal.is_string else literal.sql(), column.sql("duckdb")
    if type == "TEXT":
        if not (literal.is_string or is_equality):
            raise QueryError(f"{name} is text, where 10 comes before 9. Write CAST({name} AS DOUBLE) for a number.")
        return None if literal.is_string else exp.Literal.string(text)
    if type == "DATE":
        with suppress(TypeError, ValueError):
            year, month, day = map(int, text.split("-"))
            if year > 31:
                written = date(year, month, day).isoformat()
                return None if written == text else exp.Literal.string(written)
        raise QueryError(f"{name} is a date, and {excerpt(text)} is not. Write one as '2020-12-31'.")
    if type == "BOOLEAN":
        if text.lower() not in ("true", "false", "1", "0"):
            raise QueryError(f"{name} is true or false, and {excerpt(text)} is not.")
        return exp.Boolean(this=text.lower() in ("true", "1"))
    if type.startswith(("TIME", "INTERVAL", "UUID")):
        return None
    if literal.is_string and not re.fullmatch(r"-?\d+(\.\d+)?", text):
        raise QueryError(f"{name} is a number, and {excerpt(text)} is not. An unknown one is `{name} IS NULL`.")
    return exp.Literal.number(text) if literal.is_string else None
