"""Identical twins whose parents are not recorded are siblings all the same."""

from itertools import groupby

from famsql.model import Link
from famsql.sql.catalog import query
from famsql.sql.query import Relation
from famsql.store.session import Session


def everyone(session: Session) -> list[str]:
    return [id for _, id, _ in session.ask("genetics/twins_together")] if "twins" in session.metadata.features else []


def links_to_unknown_parents(session: Session) -> list[Link]:
    """One stands for both parents of a set. Its name tells of nobody, since the twins may be hidden."""
    rows = session.ask("genetics/twins_together") if "twins" in session.metadata.features else []
    sets = groupby((row for row in rows if row[2]), key=lambda row: row[0])
    return [
        Link(id, "unknown parents" + f" ({number})" * (number > 1), "birth", selfed=True)
        for number, (_, its) in enumerate(sets, 1)
        for _, id, _ in its
    ]


def with_theirs(session: Session, people: Relation) -> Relation:
    """Rows of number and steps, with each one's twins two steps further."""
    return (
        session.engine.keep(query("genetics/with_twins", chosen=people))
        if "twins" in session.metadata.features
        else people
    )
