"""Rewrites a user's arithmetic, casts and comparisons as calls of the functions in engines/sqlite/functions.py.

SQLite holds a date as text, and reads any text as the number that it starts with, so `hired + 1` would be a year.
"""

import re

from sqlglot import exp

from famsql.errors import QueryError
from famsql.sql.conditions import COMPARISONS, literals_in
from famsql.sql.dialects import filled, untranslatable
from famsql.text import excerpt

_OPERATORS = {"add": "add", "dateadd": "add", "sub": "subtract", "mod": "remainder", "intdiv": "quotient"}  # by node
_OF_NUMBERS = (exp.Mul, exp.Div, exp.Neg, exp.Sum, exp.Avg, exp.Round, exp.Abs)
_CASTS = {
    **dict.fromkeys(exp.DataType.INTEGER_TYPES, "INTEGER"),
    **dict.fromkeys(exp.DataType.REAL_TYPES, "DOUBLE"),
    **{exp.DType.BOOLEAN: "BOOLEAN", exp.DType.DATE: "DATE", exp.DType.TIMESTAMPNTZ: "TIMESTAMP"},
}
_CASTS_OF_SQLITE = (*exp.DataType.TEXT_TYPES, exp.DType.TIME, exp.DType.TIMESTAMPTZ, exp.DType.VARBINARY)
# A literal that DuckDB would convert, if it were compared with a number, a truth value or a date.
_MAY_BE_TYPED = re.compile(r"(?i)-?[\d.]+|true|false|\d{4}-\d\d?-\d\d?([ T][\d:.]+)?")
# Of a subquery's several values, SQLite would take the first.
_ONE_VALUE = "(WITH famsql_rows (one) AS (SELECT * FROM $rows) SELECT famsql_only(count(*), max(one)) FROM famsql_rows)"
_WHOLE_NUMBER = re.compile(r"0|[1-9]\d{0,17}")


def rewritten(node: exp.Expr) -> exp.Expr:
    """Return one node of a query as SQLite must get it. Its parts have been rewritten already."""
    if name := _OPERATORS.get(node.key):
        return _call(name, node.this, node.expression)
    if isinstance(node, _OF_NUMBERS):
        for operand in list((node.this if isinstance(node.this, exp.Distinct) else node).iter_expressions()):
            _make_a_number(operand)
    elif isinstance(node, COMPARISONS) and not node.args.get("query"):
        return _comparison(node)
    elif isinstance(node, exp.Cast) and not node.to.is_type(*_CASTS_OF_SQLITE):
        return _cast(node)
    elif isinstance(node, exp.Interval):
        return _call("interval", node.this, exp.Literal.string(node.text("unit")))
    elif isinstance(node, exp.CurrentDate):  # SQLite's is the date in UTC
        return _call("today")
    elif isinstance(node, exp.TimeToStr):
        return _call("strftime", node.this, node.args["format"])
    elif isinstance(node, exp.DPipe):  # in SQLite, || binds more tightly than * and /
        return exp.DPipe(this=exp.paren(node.this), expression=exp.paren(node.expression))
    elif isinstance(node, exp.Subquery) and _is_a_value(node):
        return filled(_ONE_VALUE, rows=node)
    elif isinstance(node, exp.Select):
        _refuse_ungrouped_columns(node)
    return node


def _call(name: str, *arguments: exp.Expr) -> exp.Expr:
    return exp.Anonymous(this=f"famsql_{name}", expressions=[argument.copy() for argument in arguments])


def _make_a_number(operand: exp.Expr) -> None:
    if not operand.is_number:
        operand.replace(_call("number", operand))


def _cast(node: exp.Cast) -> exp.Expr:
    if not (type := _CASTS.get(node.to.this)):
        raise untranslatable(f"SQLite has no type {node.to.sql('duckdb')}")
    value = _call("try_cast" if isinstance(node, exp.TryCast) else "cast", node.this, exp.Literal.string(type))
    if not node.to.is_type("DECIMAL"):
        return value
    _, scale, *_ = [*(size.name for size in node.to.expressions), "0"]
    return exp.Round(this=value, decimals=exp.Literal.number(scale))


def _comparison(node: exp.Expr) -> exp.Expr:
    """Make a comparison convert its literals as DuckDB's does. SQLite finds every number less than every text."""
    literals = literals_in(node)
    if not literals or not (others := [operand for operand in node.iter_expressions() if operand not in literals]):
        return node
    are_whole_numbers = all(_WHOLE_NUMBER.fullmatch(literal.name) for literal in literals)
    if any(literal.is_number for literal in literals):
        for other in others:
            _make_a_number(other)
    elif isinstance(node, exp.EQ | exp.In) and others == [node.this] and are_whole_numbers:
        # Unlike a function, a list of both types lets SQLite look an id up in its index.
        return others[0].isin(*literals, *(int(literal.name) for literal in literals))
    else:
        for literal in (literal for literal in literals if _MAY_BE_TYPED.fullmatch(literal.name)):
            literal.replace(_call("typed_like", literal, others[0]))
    return node


def _is_a_value(subquery: exp.Subquery) -> bool:
    is_an_operand = isinstance(subquery.parent, exp.Binary | exp.Alias | exp.Func | exp.Between | exp.Select)
    return is_an_operand and not isinstance(subquery.parent, exp.Exists) and len(subquery.selects) == 1


def _refuse_ungrouped_columns(select: exp.Select) -> None:
    """Raise for a column that is neither grouped nor aggregated, for which SQLite would take any row's value."""
    aggregates = (one for column in select.expressions for one in column.find_all(exp.AggFunc))
    keys = list(group.expressions) if (group := select.args.get("group")) else []
    if not (keys or any(not group and one.find_ancestor(exp.Window, exp.Select) is select for one in aggregates)):
        return
    names = {key.name.lower() for key in keys}
    keys += (it for n, it in enumerate(select.expressions, 1) if names & {str(n), it.alias.lower()} - {""})
    grouped = {column.name.lower() for key in keys for column in key.find_all(exp.Column)}
    for column in (column for one in select.expressions for column in one.find_all(exp.Column, exp.Star)):
        if column.find_ancestor(exp.AggFunc, exp.Filter, exp.Select) is select and column.name.lower() not in grouped:
            raise QueryError(f"The column {excerpt(column.name)} must be in GROUP BY, or in a function such as max().")
