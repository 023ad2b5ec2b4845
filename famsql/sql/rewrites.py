"""Rewrites the parts of a user's query that would mean something else on SQLite or Spark than they do in DuckDB.

The result is still in DuckDB's dialect, for dialects.py to translate. What cannot be rewritten is refused.
"""

from functools import lru_cache

from sqlglot import exp

from famsql.errors import QueryError
from famsql.sql import macros, sqlite_rewrites
from famsql.sql.dialects import Dialect, filled, parse, refusing, untranslatable

# DuckDB counts the boundaries between two dates, so that a year lies between 31 December and 1 January.
_DATE_DIFFERENCES = {
    "DAY": "date_diff('day', cast($start AS DATE), cast($end AS DATE))",
    "MONTH": "(12 * (year($end) - year($start)) + month($end) - month($start))",
    "YEAR": "(year($end) - year($start))",
}
# Spark's cast cuts decimals off. DuckDB's rounds, and takes a float's half to the even number.
_ROUNDED = "CASE WHEN typeof($value) IN ('double', 'float') THEN bround($exact) ELSE round($exact) END"


@lru_cache(maxsize=64)
def for_engine(sql: str, dialect: Dialect) -> str:
    """Return a query that gives, once it is translated, the rows that `sql` gives in DuckDB."""
    with refusing():
        (tree,) = parse(sql)
        holder = exp.paren(tree, copy=False)  # so that the whole query can be replaced like any part of it
        for select in tree.find_all(exp.Select):
            select.meta["titles"] = [column.sql("duckdb") for column in select.expressions]
        for rewrite in (_for_both, _for_spark if dialect == "spark" else sqlite_rewrites.rewritten, _with_titles):
            for node in reversed(list(holder.this.walk())):  # each after all its parts
                if (new := rewrite(node)) is not node:
                    node.replace(new)
        macros.expand(holder.this)
        return str(holder.this.sql("duckdb"))


def _for_both(node: exp.Expr) -> exp.Expr:
    match node:
        case exp.DateDiff():
            if not (difference := _DATE_DIFFERENCES.get(node.text("unit").upper().removesuffix("S"))):
                raise untranslatable("date_diff takes only day, month or year here")
            return filled(difference, start=node.expression, end=node.this)
        case exp.RegexpLike() if flags := node.args.get("flag"):
            pattern = filled("('(?' || $flags || ')' || $pattern)", flags=flags, pattern=node.expression)
            return exp.RegexpLike(this=node.this, expression=pattern)
        case exp.Select() if node.args.get("qualify") or _distinct_on(node):
            return _with_window_filter(node)
    return node


def _distinct_on(select: exp.Select) -> list[exp.Expr]:
    distinct = select.args.get("distinct")
    return list(distinct.args["on"].expressions) if distinct and distinct.args.get("on") else []


def _with_window_filter(select: exp.Select) -> exp.Expr:
    """Prepare a QUALIFY or a DISTINCT ON for sqlglot, which would apply a LIMIT before either of them."""
    if select.is_star or (select.args.get("qualify") and select.args.get("distinct")):
        raise QueryError("On this engine, QUALIFY and DISTINCT ON need a list of columns, without * or DISTINCT.")
    if keys := _distinct_on(select):
        order = select.args["order"].copy() if select.args.get("order") else exp.Order(expressions=[keys[0].copy()])
        window = exp.Window(this=exp.RowNumber(), partition_by=keys, order=order, over="OVER")
        for key in [*keys, *(ordered.this for ordered in order.find_all(exp.Ordered))]:
            if key.is_int and 0 < int(key.name) <= len(select.expressions):  # a window does not count columns
                key.replace(select.expressions[int(key.name) - 1].unalias().copy())
        select.set("distinct", None)
        select.set("qualify", exp.Qualify(this=window.eq(1)))
    unlimited, limits = select.copy(), {clause: select.args.get(clause) for clause in ("limit", "offset", "with_")}
    for clause in limits:
        unlimited.set(clause, None)
    return exp.Select(expressions=[exp.Star()], **limits).from_(unlimited.subquery("famsql_unlimited"))


def _for_spark(node: exp.Expr) -> exp.Expr:
    match node:
        case exp.Cast() if node.to.is_type(*exp.DataType.INTEGER_TYPES):
            exact = type(node)(this=node.this.copy(), to=exp.DataType.build("DECIMAL(38, 18)"))
            node.set("this", filled(_ROUNDED, value=node.this, exact=exact))
        case exp.Log() if not node.expression:
            return filled("log10($value)", value=node.this)
        case exp.Substring() if node.text("start") == "0":
            raise untranslatable("the first character of a text is number 1, and not 0")
        case exp.RegexpReplace() if node.text("modifiers") != "g":
            raise untranslatable("regexp_replace needs the option 'g' here, and replaces every match")
    return node


def _with_titles(node: exp.Expr) -> exp.Expr:
    """Give each rewritten column that has no name the text that the user wrote for it."""
    for column, title in zip(node.expressions, node.meta.get("titles", ()), strict=False):
        if not isinstance(column, exp.Alias) and column.sql("duckdb") != title:
            column.replace(exp.alias_(column, title, quoted=True))
    return node
