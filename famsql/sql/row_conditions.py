"""Parses the condition of --filter, and says how it uses each column."""

import re
from collections.abc import Mapping, Sequence
from enum import Enum, auto
from typing import NamedTuple

from sqlglot import exp

from famsql.errors import QueryError
from famsql.sql import users_sql
from famsql.sql.conditions import EQUALITIES
from famsql.sql.dialects import parse, refusing

_ORDERINGS = (exp.GT, exp.GTE, exp.LT, exp.LTE, exp.Between, exp.Ordered, exp.Min, exp.Max, exp.Least, exp.Greatest)
_PASSING_ON = (exp.Paren, exp.Coalesce, exp.Nullif)  # whose value is an operand's, as that of a CASE is a branch's
_CONNECTIVES = (exp.And, exp.Or, exp.Not)
_CLOCK = (exp.CurrentDate, exp.CurrentTimestamp, exp.Interval)


class Use(Enum):
    """What the condition needs a column to be."""

    ANY = auto()
    TEXT = auto()  # it is matched with LIKE, or partitions a window, in which 1.1 and 1.10 are two ids
    DATE = auto()  # it is compared with a date
    ORDERED = auto()  # it is sorted, or compared with another column, so that any dates in it must not be text
    TRUTH = auto()  # it stands alone, or is compared with true or false


class Mention(NamedTuple):
    """One place where the condition names a column."""

    name: str
    use: Use
    words: frozenset[str]  # the texts that it is said to equal, or not to


def mentions(condition: str) -> list[Mention]:
    """Return the condition's columns. Raise unless it is one condition on a row."""
    return list(map(_mention, _parsed(condition).find_all(exp.Column)))


def with_columns(condition: str, columns: Mapping[Mention, str]) -> str:
    """Return the condition with each column replaced by its SQL."""
    test = _parsed(condition)
    for column, mention in [(column, _mention(column)) for column in test.find_all(exp.Column)]:
        column.replace(exp.maybe_parse(columns[mention], dialect="duckdb"))
    with refusing():
        return test.sql("duckdb", comments=False)


def _parsed(condition: str) -> exp.Expression:
    with refusing():
        select, *more = parse(f"SELECT (\n{users_sql.valid(condition)}\n)")
    is_alone = not more and [key for key, value in select.args.items() if value] == ["expressions"]
    if not is_alone or len(select.expressions) > 1 or not isinstance(test := select.expressions[0], exp.Paren):
        raise QueryError("It is not one condition.")
    if test.find(exp.Query, exp.Table, exp.DML, exp.DDL, exp.Command, exp.Placeholder, exp.NextValueFor):
        raise QueryError("It may use only the columns of the row, and no query or parameter.")
    return test


def _mention(column: exp.Column) -> Mention:
    operand: exp.Expr = column
    while operand.parent and (isinstance(operand.parent, _PASSING_ON) or operand.arg_key in ("true", "ifs", "default")):
        operand = operand.parent
    operation = operand.parent
    assert operation
    others = [other for other in operation.iter_expressions() if other is not operand]
    words = frozenset(other.name for other in others if other.is_string and isinstance(operation, EQUALITIES))
    return Mention(".".join(part.name for part in column.parts), _use(operation, others), words)


def _use(operation: exp.Expr, others: Sequence[exp.Expr]) -> Use:
    """Return what an operation needs a column to be, given its other operands."""
    if isinstance(operation, exp.Like | exp.ILike | exp.Window):
        return Use.TEXT
    has_truth_value = any(isinstance(other, exp.Boolean) for other in others)
    is_flag_test = has_truth_value and isinstance(operation, exp.EQ | exp.NEQ | exp.Is)
    if is_flag_test or isinstance(operation, (*_CONNECTIVES, exp.Select)):
        return Use.TRUTH
    if isinstance(operation, _ORDERINGS):
        return Use.DATE if _has_a_date(others) else Use.ORDERED
    is_with_column = isinstance(operation, EQUALITIES) and any(other.find(exp.Column) for other in others)
    return Use.ORDERED if is_with_column else Use.ANY


def _has_a_date(expressions: Sequence[exp.Expr]) -> bool:
    return any(_is_a_date(node) for expression in expressions for node in expression.walk())


def _is_a_date(node: exp.Expr) -> bool:
    if isinstance(node, exp.Cast):
        return node.to.is_type(*exp.DataType.TEMPORAL_TYPES)
    if isinstance(node, exp.Anonymous):
        return node.name.lower() in ("now", "today")
    return isinstance(node, _CLOCK) or (node.is_string and re.match(r"\d{4}-\d\d?-\d", node.name) is not None)
