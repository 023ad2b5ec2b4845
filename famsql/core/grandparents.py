"""The commands `grandparents` and `grandchildren`. Both read the self-join in queries/grandparents.sql."""

from famsql.core.shared import id_lookup, results
from famsql.result import Result
from famsql.sql import catalog
from famsql.sql.query import Query
from famsql.store.session import Session

_PAIR = ("grandchild", "grandparent")


def grandparents(session: Session, person: str | None) -> Result:
    if person is None:
        return results.result(session, every_pair(session), ids=_PAIR, order=_PAIR)
    return _pairs_of(session, "grandparents_of", person)


def every_pair(session: Session) -> Query:
    """Return the rows of the view `grandparents`. On a large DuckDB store, arrays give the same rows sooner."""
    if make_id_lookup := session.engine.shortcuts.id_lookup(cells=4 * session.metadata.links):
        from famsql.core.fast import grandparent_pairs

        if pairs := grandparent_pairs.of_everyone(session, make_id_lookup, _PAIR):
            return pairs
    return catalog.rows_of("grandparents")


def grandchildren(session: Session, person: str) -> Result:
    return _pairs_of(session, "grandchildren_of", person)


def _pairs_of(session: Session, query_name: str, person: str) -> Result:
    pairs = catalog.query(f"core/{query_name}", person=id_lookup.resolve(session, person))
    return results.result(session, pairs, ids=_PAIR, order=_PAIR)
