"""Who may be alive, who is marked as private, and what is left to show of them."""

import datetime
from collections import defaultdict
from collections.abc import Collection, Iterable, Mapping

from famsql import days, mentions
from famsql.model import LIVING, PRIVATE, Person, is_a_code
from famsql.pictures.chart import Masks
from famsql.questions import fetching, reaching
from famsql.sql.catalog import query
from famsql.sql.query import Query, Relation
from famsql.store.session import Session
from famsql.text import spare_names

LONGEST_LIFE = 110  # years
_FIRST_SURE_YEAR = 1000  # an earlier one may lack some of its digits


def living(session: Session, among: Relation | None = None) -> dict[str, str]:
    """Those of some numbers, or of everyone, who may be alive, each with the id that may be shown for them."""
    today = datetime.date.today()
    long_ago = days.number(today.year - LONGEST_LIFE, today.month, 1) + today.day - 1
    bounds = {"long_ago": long_ago, "first_sure": days.number(_FIRST_SURE_YEAR, 1, 1)}
    signs = session.engine.keep(query("questions/signs_of_life", **bounds))
    ancient = session.engine.keep(query("questions/born_long_ago", signs=signs))
    above = reaching.ancestry(session, ancient, birth_only=True)
    rows = session.ask("living", among=among or Query("FROM famsql_ids"), signs=signs, above=above)
    return _ids_to_show(session, (id for (id,) in rows), "X")


def names_of(session: Session, hidden: Mapping[str, str]) -> mentions.Names:
    """All that they are known by, which includes an id that is a name."""
    known: dict[str, list[str]] = defaultdict(list)
    for id, name in session.ask("every_name"):
        known[id].append(name)
    partners: dict[str, list[str]] = defaultdict(list)
    for id, partner in session.engine.rows(Query("SELECT person, partner FROM couples")):
        partners[id] += known[partner] if id in hidden else ()
    names = mentions.Names()
    for id, shown in hidden.items():
        names.add(id, known[id] or [id] * (id != shown), partners[id])
    return names


def mentioning_texts(session: Session, hidden: Mapping[str, str], names: mentions.Names) -> set[tuple[str, str]]:
    """Others' attributes, places and dates that may name one of those people, as a column of notes or spouses may."""
    families: dict[str, set[str]] = defaultdict(set)
    for head, member in session.ask("heads_and_members"):
        families[head] |= {head, member}
    near = mentions.households(families.values())
    return {
        (id, text)
        for id, text, is_attribute in session.ask("every_text")
        if id not in hidden
        and (hidden.get(text, text) != text or names.occur_in(text, near[id] if is_attribute else ()))
    }


def marked(session: Session) -> set[str]:
    """Those whom their source or an edit restricts."""
    return {id for id, what in session.ask("restrictions", of_events=False) if what == "person"}


def _ids_to_show(session: Session, ids: Iterable[str], letter: str) -> dict[str, str]:
    """An id that may be a name gives way to a number."""
    shown = {id: id for id in sorted(ids)}
    if names := [id for id in shown if not is_a_code(id)]:
        taken = {id for (id,) in session.engine.rows(Query(f"SELECT id FROM famsql_ids WHERE id LIKE '{letter}%'"))}
        shown |= zip(names, spare_names(letter, taken), strict=False)
    return shown


def masks_of_the_living(session: Session, people: Mapping[str, Person]) -> Masks:
    hidden = living(session, fetching.by_ids(session, people))
    return {id: Person(shown, LIVING, people[id].sex) for id, shown in hidden.items()}


def masks_of_the_private(session: Session, people: Mapping[str, Person], but: Collection[str]) -> Masks:
    """A restricted birth or death costs only its year."""
    restricted = [
        (id, what)
        for id, what in session.ask("restrictions", of_events=session.metadata.has_gedcom)
        if id in people and id not in but
    ]
    masks: dict[str, Person] = {}
    for id, what in restricted:
        person = masks.get(id, people[id])
        masks[id] = person._replace(born=None, birthday=None) if what == "birth" else person._replace(died=None)
    hidden = _ids_to_show(session, (id for id, what in restricted if what == "person"), "Y")
    return masks | {id: Person(shown, PRIVATE, people[id].sex) for id, shown in hidden.items()}
