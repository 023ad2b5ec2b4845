"""The store's links as a `Graph`: everyone's, or those that the coefficients of some people need."""

from collections.abc import Iterable

import numpy as np

from famsql.errors import QueryError
from famsql.graph.coefficients import Coefficients
from famsql.graph.graph import Graph
from famsql.questions import fetching, reaching
from famsql.sql.query import Query, compose
from famsql.store.session import Session
from famsql.text import first_few


def everyone(session: Session, *, birth_only: bool) -> Graph:
    engine, people = session.engine, session.metadata.people
    if engine.value(Query("SELECT max(number) FROM famsql_ids")) == people - 1:
        numbers = np.arange(people)
    else:
        numbers = np.sort(engine.arrays(Query("SELECT number FROM famsql_ids"))[0])
    links = Query("SELECT child, parent, selfed FROM famsql_followed" + " WHERE kind_code = 0" * birth_only)
    return Graph.of(numbers, *engine.arrays(links))


def ancestry(session: Session, numbers: Iterable[int]) -> Graph:
    """These people and their ancestors by birth."""
    given = np.fromiter(numbers, np.int64)
    links = reaching.ancestry(session, fetching.by_numbers(session, np.unique(given)), birth_only=True)
    child, parent, selfed = session.engine.arrays(
        compose("SELECT child, parent, selfed FROM $links AS link", links=links)
    )
    return Graph.of(np.unique(np.concatenate([given, parent])), child, parent, selfed)


def refuse_third_parents(session: Session, graph: Graph) -> None:
    if len(crowded := graph.numbers[graph.parent_counts > 2]):
        people = fetching.numbered_people(session, fetching.by_numbers(session, crowded)).values()
        raise QueryError(
            f"Kinship allows two birth parents, and these have more: {first_few(sorted(one.id for one in people))}. "
            "Correct their links, or give the others another kind."
        )


def coefficients(session: Session, graph: Graph, pairs: int = 0) -> Coefficients:
    return Coefficients(graph, session.threads, pairs)


def of_ancestry(session: Session, numbers: Iterable[int], pairs: int = 0) -> tuple[Graph, Coefficients]:
    """What gives the inbreeding of these people, and the kinship between any of them."""
    given = np.fromiter(numbers, np.int64)
    graph = ancestry(session, given)
    refuse_third_parents(session, graph)
    graph = graph.pruned(graph.flags(given))
    return graph, coefficients(session, graph, pairs)
