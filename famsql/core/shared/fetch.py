"""Fetch people and their links into Python. A `number` is a person's integer key, and an `id` is the user's text."""

from collections.abc import Iterable, Mapping
from typing import TYPE_CHECKING, Any

from famsql.engines.runner import Row
from famsql.model import KINDS, Couple, Link, Person
from famsql.sql.catalog import query, rows_of
from famsql.sql.query import Query, Relation, compose
from famsql.store.session import Session

if TYPE_CHECKING:
    from numpy.typing import NDArray

_ROLES: Mapping[Row, str] = {(1, 0): "father", (0, 1): "mother", (1, 1): "both"}  # by is_father and is_mother


def table_of_ids(session: Session, ids: Iterable[str]) -> Relation:
    """Return a table of number and id for these ids. Unknown ids are left out."""
    given = session.engine.insert("id TEXT", zip(sorted(set(ids))))
    return session.engine.materialize(query("core/numbers_of", ids=given))


def by_numbers(session: Session, numbers: Iterable[int]) -> Relation:
    return session.engine.insert("number INTEGER", zip(map(int, numbers)))


def array_of(session: Session, chosen: Relation) -> "NDArray[Any]":
    """Return the numbers of the chosen people, sorted."""
    return session.engine.arrays(compose("SELECT number FROM $chosen ORDER BY number", chosen=chosen))[0]


def numbered_people(session: Session, chosen: Relation) -> dict[int, Person]:
    return {number: Person(*details) for number, *details in session.ask("core/details_of", chosen=chosen)}


def people(session: Session, ids: Iterable[str]) -> Mapping[str, Person]:
    """Return the people with these ids, keyed and sorted by id."""
    return dict(sorted((person.id, person) for person in numbered_people(session, table_of_ids(session, ids)).values()))


def attributes(session: Session, id: str) -> list[Row]:
    """Return the title and value of each of a person's attributes."""
    numbers = session.ask("core/number_of", person=id)
    return [row for (number,) in numbers for row in session.ask("core/attributes_of", number=number)]


def links(session: Session, link_query: Query) -> list[Link]:
    """Run a query that has the columns of queries/core/parents_of.sql, and return its rows as sorted links."""
    rows = session.engine.rows(link_query)
    ids = _ids_by_number(session, rows)
    return sorted(
        Link(ids[child], ids[parent], KINDS[kind], bool(followed), bool(selfed), _ROLES.get(tuple(roles)))
        for child, parent, kind, followed, selfed, *roles in rows
    )


def _ids_by_number(session: Session, links: Iterable[Row]) -> dict[int, str]:
    chosen = by_numbers(session, {number for link in links for number in link[:2]})
    sql = "SELECT number, id FROM famsql_ids WHERE number IN (SELECT one.number FROM $chosen AS one)"
    return dict(session.engine.rows(compose(sql, chosen=chosen)))


def links_to_parents(session: Session, ids: Iterable[str]) -> list[Link]:
    """Return the links from these people to their parents."""
    return links(session, query("core/parents_of", chosen=table_of_ids(session, ids)))


def couples(session: Session, ids: Iterable[str]) -> list[Couple]:
    """Return the recorded couples of these people, each with that person first."""
    if not {"gedcom", "couples"}.intersection(session.metadata.features):
        return []
    return [Couple(*row) for row in session.ask("core/unions_of", chosen=table_of_ids(session, ids))]


def whole_pedigree(session: Session) -> tuple[dict[str, Person], list[Link]]:
    """Return everyone, keyed by id, and every link."""
    session.refuse_if_too_large_to_fetch(suggest_group=True)
    people = {row[0]: Person(*row) for row in session.ask("core/everyone_with_family")}
    rows = session.engine.rows(rows_of("parents").order_by("child, parent, role, kind"))
    return people, [Link(child, parent, kind, role=role) for child, parent, role, kind in rows]
