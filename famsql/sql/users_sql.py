"""Inspects a user's own SQL: checks that it only reads, finds the names in it, and breaks ties in its order."""

from contextlib import suppress
from itertools import pairwise

import sqlglot
from sqlglot import Token, TokenType, exp
from sqlglot.errors import TokenError

from famsql.errors import QueryError
from famsql.sql import catalog
from famsql.sql.dialects import parse, refusing
from famsql.text import is_valid

_AFTER_ORDER_BY = (TokenType.LIMIT, TokenType.OFFSET, TokenType.FETCH, TokenType.SEMICOLON)


def valid(sql: str) -> str:
    if not is_valid(sql):
        raise QueryError("The query is not valid text. Save it as UTF-8.")
    return sql


def read_only_query(sql: str) -> str | None:
    """Return the text as one query that can be nested in another, or None if it is anything else."""
    with refusing():
        trees = parse(sql)
        is_one_query = len(trees) == 1 and isinstance(trees[0], exp.Query | exp.Values)
        writes = any(tree.find(exp.DML, exp.DDL, exp.Into, exp.Command) for tree in trees)
        return trees[0].sql("duckdb") if is_one_query and not writes else None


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
    pairs = pairwise(_tokens(sql))
    return {name.text for sign, name in pairs if sign.token_type == TokenType.PARAMETER and sign.text == "$"}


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
