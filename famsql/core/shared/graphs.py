"""The store's links as a `Graph`: everyone's, or those that the coefficients of some people need."""

import numpy as np

from famsql.core.shared import fetch, traversal
from famsql.graph.graph import Graph, Numbers
from famsql.sql.query import Query, compose
from famsql.store.session import Session

_LARGE_SHARE = 100  # for over one in so many people, fetching every link is quicker than a recursion


def everyone(session: Session, *, birth_only: bool, or_a_group: bool = False) -> Graph:
    engine, people = session.engine, session.metadata.people
    session.refuse_if_too_large_to_fetch(or_a_group=or_a_group)
    if engine.value(Query("SELECT max(number) FROM famsql_ids")) == people - 1:
        numbers = np.arange(people)
    else:
        numbers = np.sort(engine.arrays(Query("SELECT number FROM famsql_ids"))[0])
    links = Query("SELECT child, parent, selfed FROM famsql_followed" + " WHERE kind_code = 0" * birth_only)
    return Graph.of(numbers, *engine.arrays(links))


def ancestry(session: Session, numbers: Numbers) -> Graph:
    """These people and their ancestors by birth."""
    if len(numbers) * _LARGE_SHARE > session.metadata.people and session.engine.is_local:
        whole = everyone(session, birth_only=True)
        return whole.among(whole.with_ancestors(whole.flags(numbers)))
    links = traversal.ancestry(session, fetch.by_numbers(session, np.unique(numbers)), birth_only=True)
    child, parent, selfed = session.engine.arrays(
        compose("SELECT child, parent, selfed FROM $links AS link", links=links)
    )
    return Graph.of(np.unique(np.concatenate([numbers, parent])), child, parent, selfed)
