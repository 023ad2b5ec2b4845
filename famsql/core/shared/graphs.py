"""Fetch the store's links as a `Graph` of arrays: everyone's links, or only those of some people's ancestry."""

import numpy as np

from famsql.core.shared import fetch, traversal
from famsql.graph.graph import Graph, Numbers
from famsql.sql.query import Query
from famsql.store.session import Session

_LARGE_SHARE = 100  # for more than 1 in 100 people, fetching every link is quicker than a recursion in SQL


def whole_graph(session: Session, *, birth_only: bool, suggest_group: bool = False) -> Graph:
    """Return the whole pedigree. If it is too large to fetch, `suggest_group` makes the error suggest a group."""
    engine, people = session.engine, session.metadata.people
    session.refuse_if_too_large_to_fetch(suggest_group=suggest_group)
    if engine.value(Query("SELECT max(number) FROM famsql_ids")) == people - 1:
        numbers = np.arange(people)
    else:
        numbers = np.sort(engine.arrays(Query("SELECT number FROM famsql_ids"))[0])
    links = Query("SELECT child, parent, selfed FROM famsql_followed")
    return Graph.of(numbers, *engine.arrays(links.then("WHERE kind_code = 0") if birth_only else links))


def ancestry(session: Session, numbers: Numbers) -> Graph:
    """Return the graph of these people and their ancestors by birth."""
    if len(numbers) * _LARGE_SHARE > session.metadata.people and session.engine.is_local:
        whole = whole_graph(session, birth_only=True)
        return whole.among(whole.with_ancestors(whole.flags(numbers)))
    links = traversal.ancestry(session, fetch.by_numbers(session, np.unique(numbers)), birth_only=True)
    columns = links.select("child, parent, selfed")
    child, parent, selfed = session.engine.arrays(columns)
    return Graph.of(np.unique(np.concatenate([numbers, parent])), child, parent, selfed)
