"""The questions `grandparents` and `grandchildren`."""

from famsql.questions import answers, persons
from famsql.result import Result
from famsql.sql import catalog
from famsql.store.session import Session

_PAIR = ("grandchild", "grandparent")


def grandparents(session: Session, person: str | None) -> Result:
    if person is None:
        return answers.result(session, catalog.rows_of("grandparents"), ids=_PAIR, order=_PAIR)
    return _of(session, "grandparents_of", person)


def grandchildren(session: Session, person: str) -> Result:
    return _of(session, "grandchildren_of", person)


def _of(session: Session, question: str, person: str) -> Result:
    pairs = catalog.query(f"questions/{question}", person=persons.resolve(session, person))
    return answers.result(session, pairs, ids=_PAIR, order=_PAIR)
