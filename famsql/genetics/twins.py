"""Look up identical twins, and make them siblings even where their parents are not recorded."""

from itertools import groupby

from famsql.engines.runner import Row
from famsql.model import Link
from famsql.sql.catalog import query
from famsql.sql.query import Relation
from famsql.store.session import Session


def _rows(session: Session) -> list[Row]:
    return session.ask("genetics/twins_together") if "twins" in session.metadata.features else []


def identical_twin_ids(session: Session) -> list[str]:
    """Return the ids of all identical twins."""
    return [id for _, id, _ in _rows(session)]


def links_to_unknown_parents(session: Session) -> list[Link]:
    """Link each set of parentless twins to one stand-in for both parents. Its id names no twin: they may be hidden."""
    founders = [(original, id) for original, id, is_founder in _rows(session) if is_founder]
    links = []
    for number, (_, twins) in enumerate(groupby(founders, key=lambda twin: twin[0]), 1):
        stand_in = "unknown parents" if number == 1 else f"unknown parents ({number})"
        links += [Link(id, stand_in, "birth", selfed=True) for _, id in twins]
    return links


def add_twins(session: Session, people: Relation) -> Relation:
    """Return a table of number and steps with each person's identical twins added, two steps further like siblings."""
    if "twins" not in session.metadata.features:
        return people
    return session.engine.materialize(query("genetics/with_twins", chosen=people))
