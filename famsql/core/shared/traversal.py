"""Recursive queries that follow the links from some people, up to their ancestors or down to their descendants."""

from famsql.sql import catalog
from famsql.sql.catalog import NO_LIMIT, query
from famsql.sql.query import Query, Relation
from famsql.store.session import Session

# Counting steps keeps a row for each distance. Past this many steps, it is cheaper to go all the way uncounted.
_FEW_STEPS = 100


def reachable(
    session: Session,
    people: Relation,
    steps: int,
    *,
    down: bool,
    exactly: bool = False,
    onward: bool = False,
    birth_only: bool = False,
) -> Relation:
    """Return a table of number and steps for these people, and for at least everyone within `steps` links of them.

    If `steps` is over `_FEW_STEPS`, the table has everyone who can be reached and no steps are counted, unless
    `exactly` is set. With `onward`, `people` already has a column `steps`, and counting goes on from there.
    """
    links = directed(session, people, steps, down=down, birth_only=birth_only)
    people = people if onward else session.engine.view(people.select("number, 0 AS steps"))
    counts_steps = steps <= _FEW_STEPS or (exactly and steps < NO_LIMIT)
    walk = query("core/reached", chosen=people, links=links, step=int(counts_steps), last=steps)
    return session.engine.materialize(walk)


def directed(session: Session, people: Relation, steps: int, *, down: bool, birth_only: bool = False) -> Query:
    """Return at least the links within `steps` of these people, each as a step from `here` to `onward`."""
    every_link = catalog.rows_of("famsql_followed")
    every_link = every_link.then("WHERE kind_code = 0") if birth_only else every_link
    links = session.engine.shortcuts.within_reach(every_link, people, steps, down=down)
    here, there = ("parent", "child") if down else ("child", "parent")
    return links.select(f"{here} AS here, {there} AS onward")


def ancestry(session: Session, people: Relation, *, birth_only: bool) -> Query:
    """Return a query for the links of these people and of all their ancestors."""
    walk = query("core/ancestry_of", chosen=people, birth_only=birth_only)
    every_link = catalog.rows_of("famsql_followed")
    links = session.engine.shortcuts.within_reach(every_link, people, NO_LIMIT, down=False)
    return walk if links is every_link else catalog.with_views_replaced(walk, famsql_followed=links)
