"""Recursions that start from a few people."""

from famsql.sql import catalog
from famsql.sql.catalog import NO_LIMIT, query
from famsql.sql.query import Query, Relation
from famsql.store.session import Session


def _narrowed(session: Session, walk: Query, people: Query | Relation, steps: int, *, down: bool) -> Query:
    every_link = catalog.rows_of("famsql_followed")
    links = session.engine.shortcuts.within_reach(every_link, people, steps, down=down)
    return walk if links is every_link else catalog.over(walk, famsql_followed=links)


def lines(session: Session, person: str, *, down: bool, first: int = 1, last: int) -> Query:
    """One person's rows of descendant, ancestor and generation."""
    walk = query(f"macros/{'descendants' if down else 'ancestors'}_of", person=person, first=first, last=last)
    return _narrowed(session, walk, query("questions/number_of", person=person), last, down=down)


def ancestry(session: Session, people: Relation, *, birth_only: bool) -> Query:
    """The links of these people and of all their ancestors."""
    walk = query("questions/ancestry_of", chosen=people, birth_only=birth_only)
    return _narrowed(session, walk, people, NO_LIMIT, down=False)


def up_and_down(session: Session, person: Relation, steps: int) -> Relation:
    """The numbers of everyone within so many steps: up to an ancestor, and down from there."""
    up = _narrowed(session, query("questions/steps_up", chosen=person, last=steps), person, steps, down=False)
    above = session.engine.keep(up)
    down = query("questions/steps_down", above=above, last=steps)
    return session.engine.keep(_narrowed(session, down, above, steps, down=True))
