"""Translates SQL from DuckDB's dialect to SQLite's and Spark's, with sqlglot."""

import logging
import re
from collections.abc import Iterator
from contextlib import contextmanager
from functools import lru_cache
from typing import Literal, NamedTuple, cast

import sqlglot
from sqlglot import exp
from sqlglot.errors import ParseError, SqlglotError

from famsql.errors import QueryError
from famsql.sql.query import TEMPORARY_PREFIX
from famsql.text import first_line, printable

Dialect = Literal["sqlite", "spark"]
_TEMPORARY_NUMBER = re.compile(rf"(?<={TEMPORARY_PREFIX})\d+")

# sqlglot would print its own warning beside famsql's error.
logging.getLogger("sqlglot").addHandler(logging.NullHandler())


@contextmanager
def refusing() -> Iterator[None]:
    """Turn a sqlglot error inside the block into a QueryError."""
    try:
        yield
    except ParseError as error:
        where = error.errors[0] if error.errors else {}
        near = printable(str(where.get("highlight", ""))[:60])
        raise QueryError(f'The SQL has a syntax error at or near "{near}". Correct the query.') from error
    except (SqlglotError, RecursionError) as error:
        raise untranslatable(first_line(error)) from error


def untranslatable(reason: str) -> QueryError:
    return QueryError(f"The SQL cannot be translated for this engine: {reason}. Rewrite it, or use DuckDB.")


def parse(sql: str) -> list[exp.Expression]:
    parsed = sqlglot.parse(sql, read="duckdb")
    return [cast(exp.Expression, tree) for tree in parsed if tree and not isinstance(tree, exp.Semicolon)]


def filled(template: str, **parts: exp.Expr) -> exp.Expr:
    """Parse some SQL, and put a copy of the part with that name in the place of each `$name`."""
    (tree,) = parse(template)
    for placeholder in list(tree.find_all(exp.Placeholder)):
        placeholder.replace(parts[placeholder.name].copy())
    return tree


def translate(sql: str, dialect: Dialect) -> str:
    """Translate one statement into the dialect. A parameter `$name` becomes `:name`."""
    # Loads repeat the same statements on other temporary tables. Numbering those from 0 lets the cache find them.
    numbers = list(dict.fromkeys(_TEMPORARY_NUMBER.findall(sql)))
    translated = _translated(_TEMPORARY_NUMBER.sub(lambda found: str(numbers.index(found[0])), sql), dialect)
    return _TEMPORARY_NUMBER.sub(lambda found: numbers[int(found[0])], translated)


@lru_cache(maxsize=2048)
def _translated(sql: str, dialect: Dialect) -> str:
    adapt = _for_spark if dialect == "spark" else _for_sqlite
    with refusing():
        (tree,) = parse(sql)
        return adapt(tree).sql(dialect, unsupported_level=sqlglot.ErrorLevel.RAISE, comments=False)


def type_from_spark(name: str) -> str:
    """Return DuckDB's name for a Spark type."""
    with refusing():
        return exp.DataType.build("STRING" if name == "VOID" else name, dialect="spark").sql("duckdb")


def _for_sqlite(tree: exp.Expression) -> exp.Expression:
    # SQLite reads a misspelt "column" as a string, but never a misspelt `column`.
    for name in list(tree.find_all(exp.Identifier)):
        if name.quoted:
            name.replace(exp.Var(this="`" + name.name.replace("`", "``") + "`"))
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
    """Make every reader of a recursive CTE use DISTINCT, since UNION would drop rows that an earlier step found."""
    assert cte.parent and cte.parent.parent
    inside = {id(table) for table in cte.find_all(exp.Table)}
    for table in list(cte.parent.parent.find_all(exp.Table)):
        if table.name == cte.alias and id(table) not in inside:
            table.replace(exp.select("*").distinct().from_(cte.alias).subquery(table.alias_or_name))


@lru_cache(maxsize=1024)
def table_names(sql: str) -> frozenset[str]:
    with refusing():
        return frozenset(table.name.lower() for tree in parse(sql) for table in tree.find_all(exp.Table))


class TableChange(NamedTuple):
    """A statement that changes a table, taken apart for an engine that can only write a table anew."""

    action: Literal["create", "drop", "insert", "delete"]
    table: str
    rows: str | None = None  # a query for the rows that are created or inserted, or that a deletion leaves
    columns: str | None = None  # the column definitions of a table that is created empty


def change_in(statement: str, dialect: Dialect) -> TableChange:
    """Parse a CREATE TABLE, DROP TABLE, INSERT or DELETE statement into a `TableChange`."""
    (tree,) = parse(statement)
    target = tree.find(exp.Table) if isinstance(tree, exp.Drop) else tree.this
    assert target is not None
    if isinstance(tree, exp.Drop):
        return TableChange("drop", target.name)
    if isinstance(tree, exp.Create) and isinstance(target, exp.Schema):
        columns = ", ".join(f"`{column.name}` {column.kind.sql(dialect)}" for column in target.expressions)
        return TableChange("create", target.this.name, columns=columns)
    if isinstance(tree, exp.Create | exp.Insert) and isinstance(target, exp.Table):
        return TableChange(
            "create" if isinstance(tree, exp.Create) else "insert", target.name, tree.expression.sql("duckdb")
        )
    if not isinstance(tree, exp.Delete):
        raise QueryError(f"A {dialect} store changes only by CREATE TABLE, DROP TABLE, INSERT and DELETE.")
    if not (where := tree.args.get("where")):
        return TableChange("delete", target.name)
    keep_condition = f"CASE WHEN {where.this.sql('duckdb')} THEN FALSE ELSE TRUE END"
    return TableChange("delete", target.name, f"SELECT * FROM {target.name} WHERE {keep_condition}")
