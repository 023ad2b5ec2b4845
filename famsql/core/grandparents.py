"""The commands `grandparents` and `grandchildren`. Both read the self-join in queries/grandparents.sql."""

from famsql.core.shared import id_lookup, results
from famsql.engines import shortcuts
from famsql.result import Result
from famsql.sql import catalog
from famsql.store.session import Session

_PAIR = ("grandchild", "grandparent")


def grandparents(session: Session, person: str | None) -> Result:
    if person is None:
        return every_pair(session, named=session.metadata.has_names)
    return _pairs_of(session, "grandparents_of", person)


def every_pair(session: Session, *, named: bool) -> Result:
    """Return the rows of the view `grandparents`. On a large DuckDB store, arrays give the same rows sooner."""
    if session.metadata.links > shortcuts.MANY and (arrays := session.engine.shortcuts.arrays()):
        from famsql.core.fast import grandparent_pairs

        if pairs := grandparent_pairs.of_everyone(session, arrays, named=named):
            return Result(session, pairs)
    return results.result(session, catalog.rows_of("grandparents"), ids=_PAIR if named else (), order=_PAIR)


def grandchildren(session: Session, person: str) -> Result:
    return _pairs_of(session, "grandchildren_of", person)


def _pairs_of(session: Session, query_name: str, person: str) -> Result:
    pairs = catalog.query(f"core/{query_name}", person=id_lookup.resolve(session, person))
    return results.result(session, pairs, ids=_PAIR, order=_PAIR)
