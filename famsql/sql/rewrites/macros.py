"""Turns calls of the macros `ancestors_of` and `descendants_of` into subqueries, for engines that have no macros."""

import re

from sqlglot import exp

from famsql.errors import QueryError
from famsql.sql import catalog
from famsql.sql.dialects import filled, parse

_STARTS_FROM = {"ancestors_of": "descendant", "descendants_of": "ancestor"}
_MACRO_COLUMNS = ("descendant", "ancestor", "generation")


def expand(tree: exp.Expression) -> None:
    """Replace each call of a macro in the query."""
    macros = {macro.name: macro for macro in catalog.macros()}
    calls = [
        source
        for source in tree.find_all(exp.Table, exp.Lateral)
        if isinstance(call := source.this, exp.Anonymous) and call.name.lower() in macros and len(call.expressions) == 1
    ]
    for source in calls:
        source.set("alias", source.args.get("alias") or exp.TableAlias(this=exp.to_identifier(source.this.name)))
    # Innermost first, since an argument may hold another call.
    for number, source in enumerate(reversed(calls)):
        name, person, alias = source.this.name.lower(), source.this.expressions[0], source.args["alias"]
        if any(column.parent_select is source.parent_select for column in person.find_all(exp.Column)):
            ancestors = _with_unique_ctes(catalog.views()["ancestors"].sql, number)
            _join_all_ancestors(ancestors, source, alias, _STARTS_FROM[name], person)
        else:
            walk = filled(_with_unique_ctes(macros[name].sql, number), person=person)
            source.replace(exp.Subquery(this=walk, alias=alias))


def _with_unique_ctes(sql: str, number: int) -> str:
    """Add `number` to the names of a macro's CTEs, because Spark gets all of a query's CTEs in one list."""
    return re.sub(r"\b(walk|nearest|famsql_start)\b", rf"famsql_\1_{number}", sql)


def _join_all_ancestors(
    ancestors_sql: str, source: exp.Expression, alias: exp.TableAlias, start: str, person: exp.Expression
) -> None:
    """Replace a macro call on a column with a join to all ancestors. Only DuckDB can recurse from each row."""
    join = source.parent
    if not isinstance(join, exp.Join):  # the person comes from an outer query, so rename columns that could shadow it
        hidden = ", ".join(f"{column} AS famsql_{column}" for column in _MACRO_COLUMNS)
        shown = ", ".join(f"famsql_{column} AS {column}" for column in _MACRO_COLUMNS)
        filtered = (
            f"SELECT * FROM (SELECT {hidden} FROM ({ancestors_sql})) WHERE famsql_{start} = cast($person AS TEXT)"
        )
        source.replace(exp.Subquery(this=filled(f"SELECT {shown} FROM ({filtered})", person=person), alias=alias))
        return
    if isinstance(person, exp.Column) and not person.table and person.name.lower() in _MACRO_COLUMNS:
        _qualify(person, join)
    names = [*alias.columns, *map(exp.to_identifier, _MACRO_COLUMNS[len(alias.columns) :])]
    starts_there = exp.column(names[_MACRO_COLUMNS.index(start)], alias.this).eq(exp.cast(person, "TEXT"))
    source.replace(exp.Subquery(this=parse(ancestors_sql)[0], alias=alias))
    if join.kind == "CROSS":
        join.set("kind", None)
    join.on(starts_there, copy=False)


def _qualify(column: exp.Column, join: exp.Join) -> None:
    """Qualify a column that the macro's own would make ambiguous. Raise unless exactly one table precedes the call."""
    first = join.parent.args.get("from_") if join.parent and join.index == 0 else None
    if not (first and first.alias_or_name):
        raise QueryError(f"On this engine, a macro needs to know whose {column.name} it is. Write TABLE.{column.name}.")
    column.set("table", exp.to_identifier(first.alias_or_name))
