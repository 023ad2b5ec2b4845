"""The questions `grandparents` and `grandchildren`."""

from famsql.questions import answers, persons
from famsql.result import Result
from famsql.sql import catalog
from famsql.sql.query import Query
from famsql.store.session import Session
from famsql.store.tables import Tables

_PAIR = ("grandchild", "grandparent")


def grandparents(session: Session, person: str | None) -> Result:
    if person is None:
        return answers.result(session, every_pair(session), ids=_PAIR, order=_PAIR)
    return _of(session, "grandparents_of", person)


def every_pair(session: Session) -> Query:
    """The view's rows. An engine may join the numbers alone, and spell them out afterwards."""

    def pairs(links: str) -> Query:
        younger, older = (Query(links.format(end=end)) for end in ("child", "parent"))
        return catalog.query("questions/every_grandparent", younger=younger, older=older, converging=Tables.converging)

    numbers = pairs("SELECT child, parent, {end} AS id FROM famsql_followed")
    return session.engine.shortcuts.spelt_out(numbers, catalog.rows_of("famsql_ids")) or pairs(
        "SELECT child, parent, id FROM famsql_followed INNER JOIN famsql_ids ON {end} = number"
    )


def grandchildren(session: Session, person: str) -> Result:
    return _of(session, "grandchildren_of", person)


def _of(session: Session, question: str, person: str) -> Result:
    pairs = catalog.query(f"questions/{question}", person=persons.resolve(session, person))
    return answers.result(session, pairs, ids=_PAIR, order=_PAIR)
