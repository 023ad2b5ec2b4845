"""The questions `grandparents` and `grandchildren`."""

from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from functools import partial

from famsql.core.shared import id_lookup, results
from famsql.engines.shortcuts import Speller
from famsql.result import Result
from famsql.sql import catalog
from famsql.sql.query import Query
from famsql.store.session import Session
from famsql.store.tables import Tables

_PAIR = ("grandchild", "grandparent")


def grandparents(session: Session, person: str | None) -> Result:
    if person is None:
        return results.result(session, every_pair(session), ids=_PAIR, order=_PAIR)
    return _of(session, "grandparents_of", person)


def every_pair(session: Session) -> Query:
    """The view's rows, by one of two quicker ways."""
    spelling = session.engine.shortcuts.spelling(cells=4 * session.metadata.links)
    if spelling and (spelt := _by_arrays(session, spelling)):
        return spelt
    links = "SELECT child, parent, id FROM famsql_followed INNER JOIN famsql_ids ON {} = number"
    younger, older = (Query(links.format(end)) for end in ("child", "parent"))
    return catalog.query("core/every_grandparent", younger=younger, older=older, converging=Tables.converging)


def _by_arrays(session: Session, spelling: Callable[[Query], Speller]) -> Query | None:
    from famsql.core.fast import grandparent_pairs

    links = session.engine.arrays(Query("SELECT child, parent FROM famsql_followed"))
    with ThreadPoolExecutor(1) as pool:
        coupling = pool.submit(grandparent_pairs.couples_of, *links)
        spell = spelling(catalog.rows_of("famsql_ids"))
    couples, crowded = coupling.result()
    starts = range(0, len(couples), grandparent_pairs.PEOPLE_OF_A_PIECE)
    return (
        None if len(crowded) else spell(_PAIR, [partial(grandparent_pairs.pairs, couples, start) for start in starts])
    )


def grandchildren(session: Session, person: str) -> Result:
    return _of(session, "grandchildren_of", person)


def _of(session: Session, question: str, person: str) -> Result:
    pairs = catalog.query(f"core/{question}", person=id_lookup.resolve(session, person))
    return results.result(session, pairs, ids=_PAIR, order=_PAIR)
