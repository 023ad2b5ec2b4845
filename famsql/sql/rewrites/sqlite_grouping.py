"""Holds a user's query to DuckDB's rules of GROUP BY. For an ungrouped column, SQLite would take any row's value."""

from collections.abc import Iterable

from sqlglot import exp

from famsql.errors import QueryError
from famsql.text import excerpt


def enforce(select: exp.Select) -> None:
    """Raise for a column that is neither grouped nor aggregated, and let a name in HAVING mean its alias."""
    if not _has_groups(select):
        return
    grouped = _grouped_names(select)
    own_tables = {"", *(source.alias_or_name.lower() for source in select.find_all(exp.Table, exp.Subquery))}
    for column in _unaggregated(select.expressions, select):
        if column.name.lower() not in grouped and column.table.lower() in own_tables:
            raise QueryError(f"The column {excerpt(column.name)} must be in GROUP BY, or in a function such as max().")
    key_names = {key.name.lower() for key in _keys(select)}
    aliases = {one.alias.lower(): one.unalias() for one in select.expressions if one.alias.lower() not in key_names}
    for column in _unaggregated(filter(None, [select.args.get("having")]), select):
        if not column.table and column.name.lower() in aliases:
            column.replace(exp.paren(aliases[column.name.lower()]))


def _keys(select: exp.Select) -> list[exp.Expr]:
    return list(group.expressions) if (group := select.args.get("group")) else []


def _has_groups(select: exp.Select) -> bool:
    if group := select.args.get("group"):
        return bool(group.expressions)
    aggregates = (aggregate for column in select.expressions for aggregate in column.find_all(exp.AggFunc))
    return any(aggregate.find_ancestor(exp.Window, exp.Select) is select for aggregate in aggregates)


def _grouped_names(select: exp.Select) -> set[str]:
    """Return the names of the columns in the keys of GROUP BY, where a key may be a position or an alias."""
    keys = _keys(select)
    words = {key.name.lower() for key in keys if key.name}
    keys += [one for place, one in enumerate(select.expressions, 1) if {str(place), one.alias.lower()} & words]
    return {column.name.lower() for key in keys for column in key.find_all(exp.Column)}


def _unaggregated(expressions: Iterable[exp.Expr], select: exp.Select) -> list[exp.Column]:
    columns = (column for expression in expressions for column in expression.find_all(exp.Column) if not column.is_star)
    return [column for column in columns if column.find_ancestor(exp.AggFunc, exp.Filter, exp.Select) is select]
