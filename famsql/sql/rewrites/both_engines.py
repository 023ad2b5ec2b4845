"""Rewrites the parts of a user's query that sqlglot would translate wrongly for SQLite and for Spark alike."""

from sqlglot import exp

from famsql.sql.dialects import filled, untranslatable

# DuckDB counts the boundaries between two dates, so that a year lies between 31 December and 1 January.
_DATE_DIFFERENCES = {
    "DAY": "date_diff('day', cast($start AS DATE), cast($end AS DATE))",
    "MONTH": "(12 * (year($end) - year($start)) + month($end) - month($start))",
    "YEAR": "(year($end) - year($start))",
}


def rewritten(node: exp.Expr) -> exp.Expr:
    match node:
        case exp.DateDiff():
            if not (difference := _DATE_DIFFERENCES.get(node.text("unit").upper().removesuffix("S"))):
                raise untranslatable("date_diff takes only day, month or year here")
            return filled(difference, start=node.expression, end=node.this)
        case exp.RegexpLike() if node.args.get("flag"):
            if node.text("flag") != "i":
                raise untranslatable("regexp_matches takes only the option 'i' here")
            return filled("regexp_matches($text, ('(?i)' || $pattern))", text=node.this, pattern=node.expression)
        case exp.Select() if node.args.get("qualify") or _has_distinct_on(node):
            return _filtered_in_outer_query(node)
    return node


def _has_distinct_on(select: exp.Select) -> bool:
    return bool((distinct := select.args.get("distinct")) and distinct.args.get("on"))


def _filtered_in_outer_query(select: exp.Select) -> exp.Select:
    """Replace a QUALIFY or a DISTINCT ON by an outer query, which filters, sorts and limits the rows in that order."""
    qualify, distinct = select.args.get("qualify"), select.args.get("distinct")
    if select.is_star or (qualify and distinct):
        raise untranslatable("QUALIFY and DISTINCT ON need a list of columns here, without * or DISTINCT")
    order = list(select.args["order"].expressions) if select.args.get("order") else []
    for ordered in order:
        ordered.set("this", _written_out(ordered.this, select))
    if distinct:
        keys = [_written_out(key, select) for key in distinct.args["on"].expressions]
        in_order = exp.Order(expressions=[one.copy() for one in order or keys])
        condition: exp.Expr = exp.Window(this=exp.RowNumber(), partition_by=keys, order=in_order, over="OVER").eq(1)
    else:
        condition = _without_aliases(select.args["qualify"].this, select)

    # The inner query keeps its own columns, to which GROUP BY may refer, and gains copies under unique names.
    inner = select.copy()
    for clause in ("qualify", "distinct", "order", "limit", "offset"):
        inner.set(clause, None)

    def added(value: exp.Expr) -> exp.Column:
        name = f"famsql_column_{len(inner.expressions)}"
        inner.append("expressions", exp.alias_(value.unalias(), name))
        return exp.column(name)

    outer = exp.Select(limit=select.args.get("limit"), offset=select.args.get("offset"))
    for column, text in zip(select.expressions, select.meta["titles"], strict=True):
        title = column.alias_or_name if isinstance(column, exp.Alias | exp.Column) else text
        outer.append("expressions", exp.alias_(added(column), title, quoted=True))
    for ordered in order:
        ordered.set("this", added(ordered.this))
    outer.set("order", exp.Order(expressions=order) if order else None)
    return outer.where(added(condition)).from_(inner.subquery("famsql_unfiltered"))


def _written_out(key: exp.Expr, select: exp.Select) -> exp.Expr:
    """Return the expression that a sort key means, which may be the position or the alias of a selected column."""
    for position, column in enumerate(select.expressions, 1):
        is_its_alias = isinstance(key, exp.Column) and not key.table and key.name.lower() == column.alias.lower()
        if is_its_alias or (key.is_int and key.name == str(position)):
            return exp.paren(column.unalias())
    return _without_aliases(key, select)


def _without_aliases(expression: exp.Expr, select: exp.Select) -> exp.Expr:
    """Replace each alias by what it stands for. In `pay / 12 AS pay` the name is a column's too, and stays that."""
    read = {column.name.lower() for one in select.expressions for column in one.find_all(exp.Column)}
    aliases = {one.alias.lower(): one.this for one in select.expressions if one.alias and one.alias.lower() not in read}
    copy = exp.paren(expression)
    for column in list(copy.find_all(exp.Column)):
        if not (column.table or column.parent_select) and column.name.lower() in aliases:
            column.replace(exp.paren(aliases[column.name.lower()]))
    return copy
