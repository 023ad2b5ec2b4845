"""Translation from DuckDB's dialect to the other engines'."""

import logging
from collections.abc import Iterator
from contextlib import contextmanager
from functools import lru_cache
from typing import Literal, cast

import sqlglot
from sqlglot import exp
from sqlglot.errors import ParseError, SqlglotError

from famsql.errors import QueryError
from famsql.text import first_line, printable

Dialect = Literal["sqlite", "spark"]

# sqlglot would print its own warning beside our refusal.
logging.getLogger("sqlglot").addHandler(logging.NullHandler())


@contextmanager
def refusing() -> Iterator[None]:
    try:
        yield
    except ParseError as error:
        where = error.errors[0] if error.errors else {}
        near = printable(str(where.get("highlight", ""))[:60])
        raise QueryError(f'The SQL has a syntax error at or near "{near}". Correct the query.') from error
    except (SqlglotError, RecursionError) as error:
        raise QueryError(
            f"The SQL cannot be translated for this engine: {first_line(error)}. Rewrite it, or use DuckDB."
        ) from error


def parse(sql: str) -> list[exp.Expression]:
    parsed = sqlglot.parse(sql, read="duckdb")
    return [cast(exp.Expression, tree) for tree in parsed if tree and not isinstance(tree, exp.Semicolon)]


@lru_cache(maxsize=256)
def translate(sql: str, dialect: Dialect) -> list[str]:
    """Each statement of `sql` in the dialect. `$name` becomes `:name`."""
    adapt = _for_spark if dialect == "spark" else _for_sqlite
    with refusing():
        return [
            adapt(tree).sql(dialect, unsupported_level=sqlglot.ErrorLevel.RAISE, comments=False) for tree in parse(sql)
        ]


def _for_sqlite(tree: exp.Expression) -> exp.Expression:
    # SQLite reads a misspelt "column" as a string, but never a misspelt `column`.
    for name in list(tree.find_all(exp.Identifier)):
        if name.quoted:
            name.set("this", "`" + name.name.replace("`", "``") + "`")
            name.set("quoted", False)
    return tree


def _for_spark(tree: exp.Expression) -> exp.Expression:
    # Spark refuses UNION in a recursion. A DISTINCT step also keeps it from walking every path.
    for cte in list(tree.find_all(exp.CTE)):
        body = cte.this
        if isinstance(body, exp.Union) and body.args.get("distinct") and _recurses(cte):
            body.set("distinct", False)
            for part in (body.left.unnest(), body.right.unnest()):
                if isinstance(part, exp.Select):
                    part.set("distinct", exp.Distinct())
            _drop_repeats(cte)
    return tree


def _recurses(cte: exp.CTE) -> bool:
    recursive = cte.parent is not None and cte.parent.args.get("recursive")
    return bool(recursive) and any(table.name == cte.alias for table in cte.this.find_all(exp.Table))


def _drop_repeats(cte: exp.CTE) -> None:
    """UNION also drops a row that an earlier step found, so readers of the recursion get it DISTINCT."""
    assert cte.parent and cte.parent.parent
    inside = {id(table) for table in cte.find_all(exp.Table)}
    for table in list(cte.parent.parent.find_all(exp.Table)):
        if table.name == cte.alias and id(table) not in inside:
            table.replace(exp.select("*").distinct().from_(cte.alias).subquery(table.alias_or_name))


def table_names(sql: str) -> set[str]:
    with refusing():
        return {table.name.lower() for tree in parse(sql) for table in tree.find_all(exp.Table)}


def created_tables(sql: str, dialect: Dialect) -> dict[str, str]:
    """The column definitions of each CREATE TABLE in a migration, for an engine that runs no DDL."""
    tables = {}
    for tree in parse(sql):
        if not isinstance(tree, exp.Create) or not isinstance(tree.this, exp.Schema):
            raise QueryError(f"Only CREATE TABLE can migrate a {dialect} store.")
        columns = [f"`{column.name}` {column.kind.sql(dialect)}" for column in tree.this.expressions]
        tables[tree.this.this.name] = ", ".join(columns)
    return tables
