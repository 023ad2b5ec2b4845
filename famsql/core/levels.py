"""The computed table `levels`: a row for each path from a root, with a column for each level, as BI tools want it."""

from famsql import limits
from famsql.engines.base import Engine
from famsql.errors import QueryError
from famsql.sql.catalog import definition, query, with_lists
from famsql.sql.query import Query, Relation, compose
from famsql.store.session import ComputedTable, Session
from famsql.text import excerpt

_USE_BRIDGE = "The view `bridge` has each ancestor and descendant once, at any depth."


def rows(session: Session) -> Query:
    """Return the query of the table. Raise if it would be too large, or if a path could not be split again."""
    engine = session.engine
    nodes = engine.materialize(query("core/nodes"))
    depth = _depth(engine, nodes)
    for id, label in engine.rows(compose("SELECT id, label FROM $nodes WHERE label LIKE '%|%' LIMIT 1", nodes=nodes)):
        raise QueryError(
            f"{excerpt(label)} holds a |, which separates the parts of a path in `levels`. "
            f"Give {excerpt(id)} another name, in its source or with `famsql edit set`. {_USE_BRIDGE}"
        )
    numbers = range(1, depth + 1)
    sql = with_lists(
        definition("core/levels"),
        levels_of_root=["label AS level_1", *(f"cast(NULL AS TEXT) AS level_{n}" for n in numbers[1:])],
        levels_of_child=[f"CASE above.depth + 1 WHEN {n} THEN node.label ELSE above.level_{n} END" for n in numbers],
        levels=[f"level_{n}" for n in numbers],
    )
    return compose(sql, nodes=nodes)._replace(recursive=True, types={"depth": "INT", "is_leaf": "BOOLEAN"})


def _depth(engine: Engine, nodes: Relation) -> int:
    """Return the number of levels. The paths are only counted, a level at a time, so that too many show at once."""
    level = compose("SELECT number, cast(1 AS BIGINT) AS paths FROM $nodes WHERE parent IS NULL", nodes=nodes)
    total = 0
    for depth in range(limits.LEVELS + 1):
        counted = engine.materialize(level)
        if not (paths := engine.value(counted.select("sum(paths)"))):
            return max(depth, 1)
        if (total := total + paths) > limits.LEVELS_ROWS:
            raise QueryError(
                f"`levels` has a row for each path from a root, and takes {limits.LEVELS_ROWS:,}. There are more, "
                f"as in most pedigrees. {_USE_BRIDGE}"
            )
        level = query("core/paths_one_level_down", above=counted)
    raise QueryError(f"`levels` takes {limits.LEVELS} levels, and this hierarchy has more. {_USE_BRIDGE}")


TABLE = ComputedTable(rows, columns=())
