"""Rewrites the parts of a user's query that would mean something else on SQLite or Spark than they do in DuckDB.

The result is still in DuckDB's dialect, for dialects.py to translate. What cannot be rewritten is refused.
"""

from collections.abc import Callable, Mapping

from sqlglot import exp

from famsql.sql.dialects import Dialect, parse, refusing
from famsql.sql.rewrites import both_engines, macros, spark, sqlite


def for_engine(sql: str, parameters: Mapping[str, object], dialect: Dialect) -> str:
    """Return a query that gives, once it is translated, the rows that `sql` gives in DuckDB."""
    with refusing():
        (tree,) = parse(sql)
        holder = exp.paren(tree, copy=False)  # so that the whole query can be replaced like any part of it
        for select in tree.find_all(exp.Select):
            select.meta["titles"] = [column.sql("duckdb") for column in select.expressions]
        for placeholder in tree.find_all(exp.Placeholder):
            placeholder.meta["value"] = parameters.get(placeholder.name)
        _apply(both_engines.rewritten, holder)
        _apply(spark.rewritten if dialect == "spark" else sqlite.rewritten, holder)
        _apply(_with_titles, holder)
        macros.expand(holder.this)
        return str(holder.this.sql("duckdb"))


def _apply(rewrite: Callable[[exp.Expr], exp.Expr], holder: exp.Paren) -> None:
    """Replace each node of the query by its rewritten form, after all the node's own parts."""
    for node in reversed(list(holder.this.walk())):
        if (new := rewrite(node)) is not node:
            node.replace(new)


def _with_titles(node: exp.Expr) -> exp.Expr:
    """Give each rewritten column that has no name the text that the user wrote for it."""
    for column, title in zip(node.expressions, node.meta.get("titles", ()), strict=False):
        if not isinstance(column, exp.Alias) and column.sql("duckdb") != title:
            column.replace(exp.alias_(column, title, quoted=True))
    return node
