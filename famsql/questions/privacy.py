"""Who may be alive, who is marked as private, and what is left to show of them."""

import datetime
from collections import defaultdict
from collections.abc import Collection, Iterable, Mapping
from itertools import count

from famsql import days, mentions
from famsql.engines.running import Row
from famsql.model import LIVING, PRIVATE, RESTRICTION, Person, is_a_code
from famsql.pictures.chart import Masks
from famsql.questions import fetching, reaching
from famsql.sql.catalog import query, rows_of
from famsql.sql.query import Query, Relation
from famsql.store.session import Session

LONGEST_LIFE = 110  # years


def living(session: Session, among: Relation | None = None) -> dict[str, Person]:
    """Those of some numbers, or of everyone, who may be alive. Each has the id that may be shown, and their name."""
    today = datetime.date.today()
    long_ago = days.number(today.year - LONGEST_LIFE, today.month, 1) + today.day - 1
    signs = session.engine.keep(query("questions/signs_of_life", long_ago=long_ago))
    ancient = session.engine.keep(query("questions/born_long_ago", signs=signs))
    above = reaching.ancestry(session, ancient, birth_only=True)
    names: dict[str, str | None] = dict(
        session.ask("living", among=among or Query("FROM famsql_ids"), signs=signs, above=above)
    )
    shown = _ids_to_show(session, names, "X")
    return {id: Person(shown[id], name or (None if is_a_code(id) else id)) for id, name in names.items()}


def mentioning_cells(session: Session, hidden: Mapping[str, Person]) -> list[Row]:
    """The id, attribute and value of each that may name one of those people, as a column of notes or spouses may."""
    cells = [row for row in session.engine.rows(rows_of("attributes")) if row[0] not in hidden]
    if not cells:
        return []
    names = mentions.Names()
    for id, person in hidden.items():
        names.add(id, person.name or "")
    families: dict[str, set[str]] = defaultdict(set)
    for head, member in session.ask("heads_and_members"):
        families[head] |= {head, member}
    near = mentions.households(families.values())
    renamed = {id for id, person in hidden.items() if person.id != id}
    return [row for row in cells if row[2] in renamed or names.occur_in(row[2], near.get(row[0], []))]


def marked(session: Session) -> set[str]:
    """Those whom their source or an edit restricts."""
    rows = session.ask("restrictions", restriction=RESTRICTION)
    return {id for (id,) in rows}


def _ids_to_show(session: Session, ids: Iterable[str], letter: str) -> dict[str, str]:
    """An id that may be a name gives way to a number."""
    shown = {id: id for id in sorted(ids)}
    if names := [id for id in shown if not is_a_code(id)]:
        taken = {id for (id,) in session.engine.rows(Query(f"SELECT id FROM famsql_ids WHERE id LIKE '{letter}%'"))}
        shown |= zip(names, (id for number in count(1) if (id := f"{letter}{number}") not in taken), strict=False)
    return shown


def masks_of_the_living(session: Session, people: Mapping[str, Person]) -> Masks:
    hidden = living(session, fetching.by_ids(session, people))
    return {id: Person(person.id, LIVING, people[id].sex) for id, person in hidden.items()}


def masks_of_the_private(session: Session, people: Mapping[str, Person], but: Collection[str]) -> Masks:
    """A restricted birth or death costs only its year."""
    masks: dict[str, Person] = {}
    for id, event in session.ask("private_events") if session.metadata.has_gedcom else ():
        if id in people and id not in but:
            person = masks.get(id, people[id])
            masks[id] = person._replace(born=None) if event == "birth" else person._replace(died=None)
    hidden = _ids_to_show(session, (marked(session) & people.keys()).difference(but), "Y")
    return masks | {id: Person(shown, PRIVATE, people[id].sex) for id, shown in hidden.items()}
