"""The command `find`: search for people by id, name, title or year."""

from famsql.core.shared import id_lookup, results
from famsql.result import Result
from famsql.store.session import Session


def find(session: Session, text: str) -> Result:
    """Return the people who have every word of the text in their id, name, title or years."""
    return results.result(session, id_lookup.containing(id_lookup.clean_input(text)), order=["id"])
