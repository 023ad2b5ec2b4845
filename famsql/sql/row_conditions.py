"""Parses the condition of --filter, and says how it uses each column."""

import re
from collections.abc import Callable
from enum import Enum, auto

from sqlglot import exp

from famsql.errors import QueryError
from famsql.sql import users_sql
from famsql.sql.dialects import parse, refusing

_ORDERINGS = (exp.GT, exp.GTE, exp.LT, exp.LTE, exp.Between)
_CONNECTIVES = (exp.And, exp.Or, exp.Not)
_CLOCK = (exp.CurrentDate, exp.CurrentTimestamp, exp.Interval)


class Use(Enum):
    """What the condition needs a column to be."""

    ANY = auto()
    TEXT = auto()  # it is matched with LIKE
    DATE = auto()  # it is put in order with a date
    TRUTH = auto()  # it stands alone, or is compared with true or false


def with_columns(condition: str, replacement: Callable[[str, Use], str]) -> str:
    """Return the condition with each column replaced by some SQL. Raise unless it is one condition on a row."""
    with refusing():
        trees = parse(f"SELECT (\n{users_sql.valid(condition)}\n)")
        select = trees[0]
        is_alone = len(trees) == 1 and [key for key, value in select.args.items() if value] == ["expressions"]
        if not is_alone or len(select.expressions) > 1 or not isinstance(test := select.expressions[0], exp.Paren):
            raise QueryError("It is not one condition.")
        if test.find(exp.Query, exp.Table, exp.DML, exp.DDL, exp.Command, exp.Placeholder, exp.NextValueFor):
            raise QueryError("It may use only the columns of the row, and no query or parameter.")
        for column, use in [(column, _use(column)) for column in test.find_all(exp.Column)]:
            name = ".".join(part.name for part in column.parts)
            column.replace(exp.maybe_parse(replacement(name, use), dialect="duckdb"))
        return test.sql("duckdb", comments=False)


def _use(column: exp.Column) -> Use:
    operand: exp.Expression = column
    while isinstance(operand.parent, exp.Paren | exp.Coalesce | exp.Nullif):
        operand = operand.parent
    user = operand.parent
    assert user
    if isinstance(user, exp.Like | exp.ILike):
        return Use.TEXT
    others = [other for other in user.iter_expressions() if other is not operand]
    is_flag_test = isinstance(user, exp.EQ | exp.NEQ | exp.Is) and any(isinstance(it, exp.Boolean) for it in others)
    if is_flag_test or isinstance(user, (*_CONNECTIVES, exp.Select)):
        return Use.TRUTH
    if isinstance(user, _ORDERINGS) and any(_is_a_date(node) for other in others for node in other.walk()):
        return Use.DATE
    return Use.ANY


def _is_a_date(node: exp.Expr) -> bool:
    if isinstance(node, exp.Cast):
        return node.to.is_type(*exp.DataType.TEMPORAL_TYPES)
    if isinstance(node, exp.Anonymous):
        return node.name.lower() in ("now", "today")
    return isinstance(node, _CLOCK) or (node.is_string and re.match(r"\d{4}-\d\d?-\d", node.name) is not None)
