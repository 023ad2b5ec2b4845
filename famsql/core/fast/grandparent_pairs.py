"""The rows of the view `grandparents`, by indexing an array of each person's two parents twice."""

from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from functools import partial

import numpy as np

from famsql.engines.shortcuts import WithIds
from famsql.graph import chunks
from famsql.graph.chunks import Numbers
from famsql.sql.query import Query
from famsql.store.session import Session

_PEOPLE_OF_A_PIECE = 30_720


def of_everyone(session: Session, make_id_lookup: Callable[[], WithIds], columns: Sequence[str]) -> Query | None:
    """Each grandchild with each grandparent, or None if someone has more than two parents."""
    links = session.engine.arrays(Query("SELECT child, parent FROM famsql_followed"))
    with ThreadPoolExecutor(1) as pool:
        finding = pool.submit(_two_parents, *links)
        with_ids = make_id_lookup()
    if (parents := finding.result()) is None:
        return None
    return with_ids(columns, [partial(_pairs, parents, start) for start in range(0, len(parents), _PEOPLE_OF_A_PIECE)])


def _two_parents(child: Numbers, parent: Numbers) -> Numbers | None:
    """A row of two parents for each person's number, with -1 for a missing one. None if someone has more."""
    size = int(max(child.max(initial=0), parent.max(initial=0))) + 1
    table = np.full((size + 1, 2), -1, np.int32)  # the extra last row makes the parents of -1 be -1 too
    left = chunks.of_links(child, parent)
    for column in table.T:  # each column takes one of each child's remaining links
        for children, parents in left:
            column[children.astype(np.intp)] = parents
        left = [
            chunks.where(column[children.astype(np.intp)] != parents, children, parents) for children, parents in left
        ]
    return None if any(len(children) for children, _ in left) else table


def _pairs(parents: Numbers, start: int) -> tuple[Numbers, Numbers]:
    """The distinct pairs of grandchild and grandparent, for one piece of the people from the number `start` on."""
    grandparents = parents.take(parents[start : start + _PEOPLE_OF_A_PIECE], axis=0).reshape(-1, 4)
    is_listed = grandparents >= 0
    for later in (2, 3):  # the second parent's parents may be the first parent's too
        is_listed[:, later] &= (grandparents[:, later] != grandparents[:, 0]) & (
            grandparents[:, later] != grandparents[:, 1]
        )
    places = np.flatnonzero(is_listed)
    return start + (places >> 2), grandparents.take(places)
