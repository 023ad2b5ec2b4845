"""The command `siblings`: the pairs of people who share a parent. queries/siblings.sql defines them."""

from famsql.core.shared import id_lookup, results
from famsql.result import Result
from famsql.sql import catalog
from famsql.sql.query import compose
from famsql.store.session import Session

_PAIR = ("person", "sibling")


def siblings(session: Session, person: str | None) -> Result:
    pairs = catalog.rows_of("siblings")
    if person is not None:
        number, id = id_lookup.identify(session, person)
        # Run the view's SQL on just the links of this person and their siblings.
        links = session.engine.materialize(catalog.query("core/links_of_siblings", number=number))
        in_family = catalog.view_with_inputs("siblings", famsql_followed=links)
        pairs = compose("SELECT * FROM $pairs AS pairs WHERE person = $person", pairs=in_family, person=id)
    return results.result(session, pairs, ids=_PAIR, order=_PAIR)
