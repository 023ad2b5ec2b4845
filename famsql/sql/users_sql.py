"""Inspects and rewrites a user's own SQL: checks that it only reads, breaks ties in its order, and expands macros.

The macros `ancestors_of` and `descendants_of` become subqueries, for the engines that have no macros.
"""

import re
from contextlib import suppress
from itertools import pairwise

import sqlglot
from sqlglot import Token, TokenType, exp
from sqlglot.errors import TokenError

from famsql.errors import QueryError
from famsql.sql import catalog
from famsql.sql.dialects import parse, refusing
from famsql.text import is_valid

_STARTS_FROM = {"ancestors_of": "descendant", "descendants_of": "ancestor"}
_MACRO_COLUMNS = ("descendant", "ancestor", "generation")
_AFTER_ORDER_BY = (TokenType.LIMIT, TokenType.OFFSET, TokenType.FETCH, TokenType.SEMICOLON)


def valid(sql: str) -> str:
    if not is_valid(sql):
        raise QueryError("The query is not valid text. Save it as UTF-8.")
    return sql


def read_only_query(sql: str) -> str | None:
    """Return the text as one query that can be nested in another, or None if it is anything else."""
    with refusing():
        trees = parse(sql)
        if len(trees) != 1 or not isinstance(trees[0], exp.Query | exp.Values):
            return None
        if trees[0].find(exp.DML, exp.DDL, exp.Into, exp.Command):
            return None
        return _expand_macros(trees[0]).sql("duckdb")


def recurses(sql: str) -> bool:
    """Return whether the query is recursive, or names one of famsql's recursive views or macros."""
    definitions = (*catalog.views().values(), *catalog.macros(), catalog.definition("core/levels"))
    recursive = {definition.name for definition in definitions if definition.is_recursive}
    return any(token.text.lower() in recursive or token.token_type == TokenType.RECURSIVE for token in _tokens(sql))


def may_read(sql: str) -> set[str]:
    """Return lower-case names that include those of all the tables that the query reads."""
    with suppress(QueryError), refusing():
        tables = [table for tree in parse(sql) for table in tree.find_all(exp.Table)]
        return {name.lower() for table in tables for name in (table.name, getattr(table.this, "name", ""))}
    return words_in(sql)


def words_in(sql: str) -> set[str]:
    return {token.text.lower() for token in _tokens(sql) if token.token_type != TokenType.STRING}


def parameter_names(sql: str) -> set[str]:
    """Return the name of each `$name` outside the query's strings and comments."""
    return {
        name.text
        for sign, name in pairwise(_tokens(sql))
        if sign.token_type == TokenType.PARAMETER and sign.text == "$"
    }


def _tokens(sql: str) -> list[Token]:
    """Return the query's tokens, or none on failure. sqlglot can tokenize nearly any query, even if it cannot parse."""
    with suppress(TokenError):
        return sqlglot.tokenize(sql, read="duckdb")
    return []


def with_tie_break(sql: str, tie_break: str) -> str | None:
    """Return the query with `tie_break` added to its ORDER BY where needed, or None if it has no order of its own."""
    tokens = _outermost(_tokens(sql))
    kinds = [token.token_type for token in tokens]
    if TokenType.ORDER_BY not in kinds:
        is_listing = bool(tokens) and tokens[0].text.upper() in ("DESCRIBE", "SHOW", "SUMMARIZE")
        is_stacked = (TokenType.UNION, TokenType.ALL) in pairwise(kinds)
        return sql if is_listing or is_stacked else None
    start = kinds.index(TokenType.ORDER_BY)
    if kinds[start + 1] in (TokenType.ALL, TokenType.STAR) or TokenType.PIVOT in kinds[:1]:
        return sql
    end = next((index for index in range(start, len(kinds)) if kinds[index] in _AFTER_ORDER_BY), len(kinds))
    cut = tokens[end - 1].end + 1
    return f"{sql[:cut]}{'' if kinds[end - 1] == TokenType.COMMA else ','} {tie_break}{sql[cut:]}"


def _outermost(tokens: list[Token]) -> list[Token]:
    """Return the tokens outside brackets, ignoring any around the whole query. Of a group, only its `)` is kept."""
    found, depth = [], 0
    for token in tokens:
        if token.token_type == TokenType.L_PAREN:
            depth += 1
        elif token.token_type == TokenType.R_PAREN:
            depth -= 1
        if depth == 0:
            found.append(token)
    return _outermost(tokens[1:-1]) if len(found) == 1 and len(tokens) > 1 else found


def _expand_macros(tree: exp.Expression) -> exp.Expression:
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
            _join_all_ancestors(
                _with_unique_ctes(catalog.views()["ancestors"].sql, number), source, alias, _STARTS_FROM[name], person
            )
        else:
            source.replace(
                exp.Subquery(this=_with_person(_with_unique_ctes(macros[name].sql, number), person), alias=alias)
            )
    return tree


def _with_unique_ctes(sql: str, number: int) -> str:
    """Add `number` to the names of a macro's CTEs, because Spark gets all of a query's CTEs in one list."""
    return re.sub(r"\b(walk|nearest|famsql_start)\b", rf"famsql_\1_{number}", sql)


def _with_person(sql: str, person: exp.Expression) -> exp.Expression:
    (body,) = parse(sql)
    for placeholder in list(body.find_all(exp.Placeholder)):
        placeholder.replace(person.copy())
    return body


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
        source.replace(exp.Subquery(this=_with_person(f"SELECT {shown} FROM ({filtered})", person), alias=alias))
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
