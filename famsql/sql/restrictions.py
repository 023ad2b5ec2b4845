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


class _Test(NamedTuple):
    condition: exp.Expr
    bare: Collection[str]  # the names that surely mean the view's columns, even without its name before them


def mentions(sql: str, views: Collection[str]) -> list[Mention]:
    """Return the restricted mentions of these views, last in the text first, if sqlglot can parse the query."""
    found = []
    with suppress(QueryError), refusing():
        (tree,) = parse(sql)
        cte_names = {cte.alias.lower() for cte in tree.find_all(exp.CTE)}
        for table in tree.find_all(exp.Table):
            if (view := table.name.lower()) in set(views) - cte_names and _is_plain(table):
                choices = [choice for test in _tests_on(table) for choice in _choices(test, table, cte_names)]
                span = slice(table.this.meta["start"], table.this.meta["end"] + 1)
                found.append(Mention(view, span, "" if table.alias else f" AS {view}", choices[:_MOST_CHOICES]))
    return sorted((mention for mention in found if mention.choices), key=lambda mention: -mention.span.start)


def _is_plain(table: exp.Table) -> bool:
    """Whether the table is read as it is: from no other database, with no sample, pivot or renamed columns."""
    extras = {key for key, value in table.args.items() if value} - {"this", "alias"}
    return not extras and not table.alias_column_names and "start" in table.this.meta


def _tests_on(table: exp.Table) -> Iterator[_Test]:
    """Yield the WHERE and ON conditions that a row of the table must pass to have any effect."""
    if not (table.parent and isinstance(select := table.parent.parent, exp.Select)):
        return
    joins: list[exp.Join] = select.args.get("joins") or []
    has_odd_join = any(join.method not in ("", "NATURAL") for join in joins)
    if has_odd_join or select.args.get("sample") or select.args.get("pivots"):
        return
    position = next((place for place, join in enumerate(joins) if join is table.parent), -1)
    if position >= 0 and joins[position].kind in ("SEMI", "ANTI"):  # the rest of the query cannot see its columns
        return
    # USING may give a bare column's name to another table, whose values need not compare as ids do.
    merged = {name.name.lower() for join in joins for name in join.args.get("using") or ()}
    bare = set() if any(join.method for join in joins) else {"descendant", "ancestor"} - merged
    if where := select.args.get("where"):
        yield _Test(where.this, bare)
    for place, join in enumerate(joins):
        is_inner = not join.side and join.kind in ("", "INNER")
        if not (on := join.args.get("on")):
            bare = set() if place > position else bare  # after a comma, an ON may be unable to see the table
        elif (place >= position and is_inner) or (place == position and join.side == "LEFT"):
            yield _Test(on, bare)


def _choices(test: _Test, table: exp.Table, cte_names: Collection[str]) -> list[Choice]:
    """Return the ways to bound the rows that pass a test: by the test itself, or by parts of its ANDs and ORs."""
    whole = test.condition.unnest()
    if condition := _on_one_column(_Test(whole, test.bare), table, cte_names):
        return [[condition]]
    if not isinstance(whole, exp.And | exp.Or):
        return []
    parts = [_choices(_Test(part, test.bare), table, cte_names) for part in whole.flatten()]
    if isinstance(whole, exp.And):
        return [choice for choices in parts for choice in choices]
    return [[one for choice in each for one in choice] for each in islice(product(*parts), _MOST_CHOICES)]


def _on_one_column(test: _Test, table: exp.Table, cte_names: Collection[str]) -> Condition | None:
    """Return the test as a condition, if it can be run apart and names only the table's descendant or its ancestor."""
    copy = exp.paren(test.condition)  # in which only the columns of subqueries have a SELECT above them
    if copy.find(*_UNREPEATABLE) or any(inner.name.lower() in cte_names for inner in copy.find_all(exp.Table)):
        return None
    columns = [column for column in copy.find_all(exp.Column) if not column.parent_select]
    names = {column.name.lower() for column in columns}
    qualifiers = {table.alias_or_name.lower(), *([""] if names <= set(test.bare) else [])}
    if names not in ({"descendant"}, {"ancestor"}) or any(it.table.lower() not in qualifiers for it in columns):
        return None
    for column in columns:
        column.replace(exp.column("famsql_id"))
    return Condition(names.pop(), copy.sql("duckdb"))
