"""The questions `grandparents` and `grandchildren`."""

from famsql.questions import answers, persons
from famsql.result import Result
from famsql.sql import catalog
from famsql.sql.query import Query
from famsql.store.session import Session

_PAIR = ("grandchild", "grandparent")


def grandparents(session: Session, person: str | None) -> Result:
    if person is None:
        return answers.result(session, every_pair(session), ids=_PAIR, order=_PAIR)
    return _of(session, "grandparents_of", person)


def every_pair(session: Session) -> Query:
    """The view's rows. With numbers in the place of ids, its own SQL gives what an engine may spell out sooner."""
    numbers = catalog.view_over(
        "grandparents",
        famsql_with_child_ids=Query("SELECT child, parent, child AS id FROM famsql_followed"),
        famsql_with_parent_ids=Query("SELECT child, parent, parent AS id FROM famsql_followed"),
    )
    return session.engine.shortcuts.spelt_out(numbers, catalog.rows_of("famsql_ids")) or catalog.rows_of("grandparents")


def grandchildren(session: Session, person: str) -> Result:
    return _of(session, "grandchildren_of", person)


def _of(session: Session, question: str, person: str) -> Result:
    pairs = catalog.query(f"questions/{question}", person=persons.resolve(session, person))
    return answers.result(session, pairs, ids=_PAIR, order=_PAIR)
