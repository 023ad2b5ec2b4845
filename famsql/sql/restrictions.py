"""Finds the conditions by which a user's query restricts the descendants or ancestors of a recursive view."""

from collections.abc import Collection, Iterator, Sequence
from contextlib import suppress
from itertools import islice, product
from typing import NamedTuple

from sqlglot import exp

from famsql.errors import QueryError
from famsql.sql.dialects import parse, refusing

_MOST_CHOICES = 8
# These may give other rows when a condition runs a second time.
_UNREPEATABLE = (exp.Rand, exp.Uuid, exp.Anonymous, exp.Limit, exp.Fetch, exp.TableSample, exp.Window)


class Condition(NamedTuple):
    column: str  # descendant or ancestor, the only column of the view that it names
    sql: str  # in which that column is `famsql_id`


Choice = Sequence[Condition]  # every row that the query uses meets at least one of these


class Mention(NamedTuple):
    """One place where a query names a view."""

    view: str
    span: slice  # of the name, in the query's text
    alias: str  # the text that must follow another name in that place, for the query to mean the same
    choices: Sequence[Choice]


def mentions(sql: str, views: Collection[str]) -> list[Mention]:
    """Return the restricted mentions of these views, last in the text first, if sqlglot can parse the query."""
    found = []
    with suppress(QueryError), refusing():
        (tree,) = parse(sql)
        own_names = {cte.alias.lower() for cte in tree.find_all(exp.CTE)}
        for table in tree.find_all(exp.Table):
            if (view := table.name.lower()) in set(views) - own_names and _is_plain(table):
                choices = [choice for test in _tests_on(table) for choice in _choices(test, table, own_names)]
                span = slice(table.this.meta["start"], table.this.meta["end"] + 1)
                found.append(Mention(view, span, "" if table.alias else f" AS {view}", choices[:_MOST_CHOICES]))
    return sorted((mention for mention in found if mention.choices), key=lambda mention: -mention.span.start)


def _is_plain(table: exp.Table) -> bool:
    """Whether the table is read as it is: from no other database, with no sample, pivot or renamed columns."""
    extras = {key for key, value in table.args.items() if value} - {"this", "alias"}
    return not extras and not table.alias_column_names and "start" in table.this.meta


def _tests_on(table: exp.Table) -> Iterator[exp.Expr]:
    """Yield the WHERE and ON conditions that a row of the table must pass to have any effect."""
    if not (table.parent and isinstance(select := table.parent.parent, exp.Select)):
        return
    joins: list[exp.Join] = select.args.get("joins") or []
    if (
        select.args.get("sample")
        or select.args.get("pivots")
        or any(join.method not in ("", "NATURAL") for join in joins)
    ):
        return
    own = next((place for place, join in enumerate(joins) if join is table.parent), -1)
    if own >= 0 and joins[own].kind in ("SEMI", "ANTI"):  # the rest of the query cannot see its columns
        return
    if where := select.args.get("where"):
        yield where.this
    for place, join in enumerate(joins):
        is_inner = not join.side and join.kind in ("", "INNER")
        if (on := join.args.get("on")) and ((place >= own and is_inner) or (place == own and join.side == "LEFT")):
            yield on


def _choices(test: exp.Expr, table: exp.Table, own_names: Collection[str]) -> list[Choice]:
    """Return the ways to bound the rows that pass a test: by the test itself, or by parts of its ANDs and ORs."""
    test = test.unnest()
    if condition := _on_one_column(test, table, own_names):
        return [[condition]]
    if not isinstance(test, exp.And | exp.Or):
        return []
    parts = [_choices(part, table, own_names) for part in test.flatten()]
    if isinstance(test, exp.And):
        return [choice for choices in parts for choice in choices]
    return [[one for choice in each for one in choice] for each in islice(product(*parts), _MOST_CHOICES)]


def _on_one_column(test: exp.Expr, table: exp.Table, own_names: Collection[str]) -> Condition | None:
    """Return the test as a condition, if it can be run apart and names only the table's descendant or its ancestor."""
    if test.find(*_UNREPEATABLE) or any(inner.name.lower() in own_names for inner in test.find_all(exp.Table)):
        return None
    test = exp.paren(test)  # a copy, in which only the columns of subqueries have a SELECT above them
    columns = [column for column in test.find_all(exp.Column) if not column.parent_select]
    names = {column.name.lower() for column in columns}
    is_own = all(column.table.lower() in ("", table.alias_or_name.lower()) for column in columns)
    if not is_own or names not in ({"descendant"}, {"ancestor"}):
        return None
    for column in columns:
        column.replace(exp.column("famsql_id"))
    return Condition(names.pop(), test.sql("duckdb"))
