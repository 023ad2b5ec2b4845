"""Rewrites a user's arithmetic, casts and conditions as calls of the functions in engines/sqlite/functions.py.

SQLite holds a date as text, and reads any text as the number that it starts with, so `hired + 1` would be a year.
"""

import re

from sqlglot import exp

from famsql.sql.conditions import COMPARISONS
from famsql.sql.dialects import filled, untranslatable
from famsql.sql.rewrites import sqlite_grouping

_OPERATORS: dict[type[exp.Expr], str] = {
    exp.Add: "add",
    exp.DateAdd: "add",
    exp.Sub: "subtract",
    exp.Mod: "remainder",
    exp.IntDiv: "quotient",
}
_OF_CONDITIONS = (exp.Where, exp.Having, exp.Connector, exp.Not, exp.CountIf, exp.LogicalOr, exp.LogicalAnd)
_CASTS = {
    **dict.fromkeys(exp.DataType.INTEGER_TYPES, "INTEGER"),
    **dict.fromkeys(exp.DataType.REAL_TYPES, "DOUBLE"),
    **{exp.DType.BOOLEAN: "BOOLEAN", exp.DType.DATE: "DATE", exp.DType.TIMESTAMPNTZ: "TIMESTAMP"},
}
_CASTS_OF_SQLITE = (*exp.DataType.TEXT_TYPES, exp.DType.TIME, exp.DType.TIMESTAMPTZ, exp.DType.VARBINARY)
# A text that DuckDB would convert, if it were compared with a number, a truth value or a date.
_MAY_BE_TYPED = re.compile(r"(?i)-?[\d.]+|true|false|yes|no|\d+[-/.]\d+[-/.]\d+([ T].+)?")
_WHOLE_NUMBER = re.compile(r"0|[1-9]\d{0,17}")
# Of a subquery's several values, SQLite would take the first.
_ONE_VALUE = "(WITH famsql_rows (one) AS (SELECT * FROM $rows) SELECT famsql_only(count(*), max(one)) FROM famsql_rows)"


def rewritten(node: exp.Expr) -> exp.Expr:
    """Return one node of a query as SQLite must get it. Its parts have been rewritten already."""
    is_a_truth_value = isinstance(node, exp.Predicate | exp.Connector | exp.Not) or isinstance(_constant(node), bool)
    if _is_a_condition(node) and not (is_a_truth_value or isinstance(node, exp.Paren)):
        return _call("cast", _as_value(node), exp.Literal.string("BOOLEAN"))
    return _as_value(node)


def _as_value(node: exp.Expr) -> exp.Expr:
    match node:
        case _ if type(node) in _OPERATORS and _constant(node) is None:
            return _call(_OPERATORS[type(node)], node.this, node.expression)
        case exp.Mul() | exp.Div() | exp.Neg() | exp.Sum() | exp.Avg() | exp.Abs():
            for operand in list((node.this if isinstance(node.this, exp.Distinct) else node).iter_expressions()):
                _make_a_number(operand)
        case exp.Round():
            return _call("round", *node.iter_expressions())
        case _ if isinstance(node, COMPARISONS) and not (node.args.get("query") or node.args.get("field")):
            return _comparison(node)
        case exp.Cast() if not node.to.is_type(*_CASTS_OF_SQLITE):
            return _cast(node)
        case exp.Interval():
            return _call("interval", node.this, exp.Literal.string(node.text("unit")))
        case exp.CurrentDate():  # SQLite's is the date in UTC
            return _call("today")
        case exp.TimeToStr():
            return _call("strftime", node.this, node.args["format"])
        case exp.DPipe():  # in SQLite, || binds more tightly than * and /
            return exp.DPipe(this=exp.paren(node.this), expression=exp.paren(node.expression))
        case exp.Subquery() if _stands_for_a_value(node):
            return filled(_ONE_VALUE, rows=node)
        case exp.Window() if (frame := node.args.get("spec")) and frame.text("kind").upper() == "RANGE":
            for ordered in node.find_all(exp.Ordered) if frame.find(exp.Literal) else ():
                _make_a_number(ordered.this)
        case exp.Select():
            sqlite_grouping.enforce(node)
        case exp.Bracket():
            raise untranslatable("SQLite has no indexes in brackets")
        case exp.Intersect() if isinstance(node.this, exp.Union | exp.Except):
            raise untranslatable("an INTERSECT after a UNION or an EXCEPT needs a subquery here")
    return node


def _call(name: str, *arguments: exp.Expr) -> exp.Expr:
    return exp.Anonymous(this=f"famsql_{name}", expressions=[argument.copy() for argument in arguments])


def _is_a_condition(node: exp.Expr) -> bool:
    """Whether the node is used as a truth value. SQLite would find the text `true` false."""
    match parent := node.parent:
        case exp.Paren():
            return _is_a_condition(parent)
        case exp.If():
            is_a_case_of_a_value = isinstance(parent.parent, exp.Case) and parent.parent.this is not None
            return node.arg_key == "this" and not is_a_case_of_a_value
        case exp.EQ() | exp.NEQ() | exp.Is() | exp.NullSafeEQ() | exp.NullSafeNEQ():
            return any(isinstance(_constant(operand), bool) for operand in parent.iter_expressions())
    return isinstance(parent, _OF_CONDITIONS)


def _constant(node: exp.Expr) -> object:
    """Return the value of a literal or a parameter, 0 for any sum of whole numbers such as 2020-01-01, or else None."""
    if isinstance(node, exp.Literal | exp.Boolean) or node.is_number:
        return node.to_py()
    if isinstance(node, exp.Add | exp.Sub):
        return 0 if all(isinstance(_constant(operand), int) for operand in node.iter_expressions()) else None
    return node.meta.get("value")


def _make_a_number(operand: exp.Expr) -> None:
    if not operand.is_number:
        operand.replace(_call("number", operand))


def _cast(node: exp.Cast) -> exp.Expr:
    if not (type := _CASTS.get(node.to.this)):
        raise untranslatable(f"SQLite has no type {node.to.sql('duckdb')}")
    # A literal such as 2.5 is a decimal, which rounds as a text does, and not as a float.
    source = exp.Literal.string(node.this.sql()) if node.this.is_number else node.this
    value = _call("try_cast" if isinstance(node, exp.TryCast) else "cast", source, exp.Literal.string(type))
    sizes = [exp.Literal.number(size.name) for size in node.to.expressions]
    return _call("round", value, *sizes[1:]) if node.to.is_type("DECIMAL") else value


def _comparison(node: exp.Expr) -> exp.Expr:
    """Make a comparison convert its constants as DuckDB's does. SQLite finds every number less than every text."""
    operands = list(node.iter_expressions())
    others = [operand for operand in operands if _constant(operand) is None]
    texts = [(operand, text) for operand in operands if isinstance(text := _constant(operand), str)]
    has_a_number = len(others) + len(texts) < len(operands)
    is_a_lookup = isinstance(node, exp.EQ | exp.In) and others == [node.this]
    if has_a_number:
        for operand in operands:
            _make_a_number(operand)
    elif is_a_lookup and texts and all(_WHOLE_NUMBER.fullmatch(text) for _, text in texts):
        # Unlike a function, a list of both types lets SQLite look an id up in its index.
        return others[0].isin(*(operand for operand, _ in texts), *(int(text) for _, text in texts))
    elif others:
        for operand in (operand for operand, text in texts if _MAY_BE_TYPED.fullmatch(text)):
            operand.replace(_call("typed_like", operand, others[0]))
    return node


def _stands_for_a_value(subquery: exp.Subquery) -> bool:
    is_an_operand = isinstance(subquery.parent, exp.Binary | exp.Alias | exp.Func | exp.Between | exp.Select)
    return is_an_operand and not isinstance(subquery.parent, exp.Exists) and len(subquery.selects) == 1
