"""Who is hidden, because they may be alive or are marked as private, and what is shown in their place."""

from collections.abc import Iterable, Mapping

from famsql.core.shared import fetch
from famsql.model import LIVING, PRIVATE, Masks, Person, is_a_code
from famsql.privacy import living
from famsql.sql.query import Query
from famsql.store.session import Session
from famsql.text import spare_names


def marked(session: Session) -> set[str]:
    """The ids of those whom their source or an edit marks as private."""
    return {id for id, _ in session.ask("privacy/restrictions", of_events=False)}


def private_events(session: Session) -> list[tuple[str, str]]:
    """The id of the person and the type of the event, for each event that is marked as private."""
    rows = session.ask("privacy/restrictions", of_events=True) if "gedcom" in session.metadata.features else []
    return [(id, event) for id, event in rows if event]


def masks_for_export(session: Session) -> Masks:
    """The id and name to show for everyone whom --hide-living hides."""
    names = dict.fromkeys(marked(session), PRIVATE) | dict.fromkeys(living.ids(session, None), LIVING)
    return {id: Person(shown, names[id]) for id, shown in _ids_to_show(session, names, "X").items()}


def masks_for_picture(
    session: Session, people: Mapping[str, Person], *, hide_living: bool, show_private: bool
) -> tuple[Masks, Masks]:
    """The masks of these people for the screen, and those for a file.

    Private people are masked only in a file, unless --hide-living is given.
    """
    alive = living.ids(session, fetch.by_ids(session, people)) if hide_living else []
    masks = {id: Person(shown, LIVING, people[id].sex) for id, shown in _ids_to_show(session, alive, "X").items()}
    if not show_private:
        masks |= _masks_of_the_private(session, {id: one for id, one in people.items() if id not in masks})
    return masks if hide_living else {}, masks


def _masks_of_the_private(session: Session, people: Mapping[str, Person]) -> dict[str, Person]:
    """A birth or death that is marked as private costs only its year."""
    masks: dict[str, Person] = {}
    for id, event in private_events(session):
        if id in people and event in ("birth", "death"):
            person = masks.get(id, people[id])
            masks[id] = person._replace(born=None, birthday=None) if event == "birth" else person._replace(died=None)
    hidden = _ids_to_show(session, marked(session) & people.keys(), "Y")
    return masks | {id: Person(shown, PRIVATE, people[id].sex) for id, shown in hidden.items()}


def _ids_to_show(session: Session, ids: Iterable[str], letter: str) -> dict[str, str]:
    """An id that may be a name gives way to the letter and a number."""
    shown = {id: id for id in sorted(ids)}
    if names := [id for id in shown if not is_a_code(id)]:
        taken = {id for (id,) in session.engine.rows(Query(f"SELECT id FROM famsql_ids WHERE id LIKE '{letter}%'"))}
        shown |= zip(names, spare_names(letter, taken), strict=False)
    return shown
