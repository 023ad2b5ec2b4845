"""Choose who is hidden, as living or private, and make their masks: the stand-in `Person` shown instead of each."""

from collections.abc import Iterable, Mapping

from famsql.core.shared import fetch
from famsql.errors import QueryError
from famsql.model import LIVING, PRIVATE, Masks, Person, is_a_code
from famsql.privacy import living
from famsql.sql.query import Query
from famsql.store.session import Session
from famsql.text import printable, spare_names


def private_ids(session: Session) -> set[str]:
    """Return the ids of the people whom the loaded data or an edit marks as private."""
    return {id for id, _ in session.ask("privacy/restrictions", of_events=False)}


def _refuse_lost_marks(session: Session) -> None:
    """Raise if a correction marked someone as private who may now have another id, and so no mark."""
    for (detail,) in session.engine.rows(Query("SELECT detail FROM famsql_problems WHERE rule = 'lost_mark'")):
        raise QueryError(f"Someone who is private might be shown, because {printable(detail)}.")


def private_events(session: Session) -> list[tuple[str, str]]:
    """Return the person's id and the event's type, for each event that is marked as private."""
    rows = session.ask("privacy/restrictions", of_events=True) if "gedcom" in session.metadata.features else []
    return [(id, event) for id, event in rows if event]


def masks_for_export(session: Session) -> Masks:
    """Return the mask, by real id, of everyone whom --hide-living hides."""
    _refuse_lost_marks(session)
    names = dict.fromkeys(private_ids(session), PRIVATE) | dict.fromkeys(living.ids(session, None), LIVING)
    return {id: Person(shown, names[id]) for id, shown in _ids_to_show(session, names, "X").items()}


def masks_for_picture(
    session: Session, people: Mapping[str, Person], *, hide_living: bool, show_private: bool
) -> tuple[Masks, Masks]:
    """Return two sets of masks for these people: one for the screen, and one for a file.

    Private people are masked only in a file, unless --hide-living is given.
    """
    alive = living.ids(session, fetch.table_of_ids(session, people)) if hide_living else []
    masks = {id: Person(shown, LIVING, people[id].sex) for id, shown in _ids_to_show(session, alive, "X").items()}
    if not show_private:
        _refuse_lost_marks(session)
        masks |= _private_masks(session, {id: person for id, person in people.items() if id not in masks})
    screen_masks = masks if hide_living else {}
    return screen_masks, masks


def _private_masks(session: Session, people: Mapping[str, Person]) -> dict[str, Person]:
    """Return masks for those marked as private. If only a birth or death is marked, just its date is hidden."""
    masks: dict[str, Person] = {}
    for id, event in private_events(session):
        if id in people and event in ("birth", "death"):
            person = masks.get(id, people[id])
            masks[id] = person._replace(born=None, birthday=None) if event == "birth" else person._replace(died=None)
    hidden = _ids_to_show(session, private_ids(session) & people.keys(), "Y")
    return masks | {id: Person(shown, PRIVATE, people[id].sex) for id, shown in hidden.items()}


def _ids_to_show(session: Session, ids: Iterable[str], letter: str) -> dict[str, str]:
    """Map each id to the id to show. A code such as I12 stays; one that may be a name becomes `letter` + a number."""
    shown = {id: id for id in sorted(ids)}
    if names := [id for id in shown if not is_a_code(id)]:
        taken = {id for (id,) in session.engine.rows(Query(f"SELECT id FROM famsql_ids WHERE id LIKE '{letter}%'"))}
        shown |= zip(names, spare_names(letter, taken), strict=False)
    return shown
