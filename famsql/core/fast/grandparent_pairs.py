"""The rows of the view `grandparents`, found by two look-ups in an array that holds each person's two parents."""

from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from functools import partial

import numpy as np

from famsql.engines.shortcuts import WithIds
from famsql.graph import chunks
from famsql.graph.graph import Numbers
from famsql.sql.query import Query
from famsql.store.session import Session

_BATCH_PEOPLE = 30_720


def of_everyone(session: Session, make_id_lookup: Callable[[], WithIds], columns: Sequence[str]) -> Query | None:
    """Return a query for every grandchild and grandparent, or None if someone has more than two parents."""
    links = session.engine.arrays(Query("SELECT child, parent FROM famsql_followed"))
    with ThreadPoolExecutor(1) as pool:
        parents_future = pool.submit(_two_parents, *links)
        with_ids = make_id_lookup()
    if (parents := parents_future.result()) is None:
        return None
    return with_ids(columns, [partial(_pairs, parents, start) for start in range(0, len(parents), _BATCH_PEOPLE)])


def _two_parents(child: Numbers, parent: Numbers) -> Numbers | None:
    """Return an array with a row of two parents for each person, -1 where unknown. None if someone has more."""
    size = int(max(child.max(initial=0), parent.max(initial=0))) + 1
    table = np.full((size + 1, 2), -1, np.int32)  # the extra last row makes the parents of -1 be -1 too
    rest = chunks.of_links(child, parent)
    for column in table.T:  # each column takes one of each child's remaining links
        for children, parents in rest:
            column[children.astype(np.intp)] = parents
        rest = [chunks.where(column[child.astype(np.intp)] != parent, child, parent) for child, parent in rest]
    return None if any(len(children) for children, _ in rest) else table


def _pairs(parents: Numbers, start: int) -> tuple[Numbers, Numbers]:
    """Return the distinct pairs of grandchild and grandparent for one batch of people, from the number `start` on."""
    grandparents = parents.take(parents[start : start + _BATCH_PEOPLE], axis=0).reshape(-1, 4)
    is_listed = grandparents >= 0
    for later in (2, 3):  # the second parent's parents may be the first parent's too
        candidate = grandparents[:, later]
        is_listed[:, later] &= (candidate != grandparents[:, 0]) & (candidate != grandparents[:, 1])
    cells = np.flatnonzero(is_listed)
    return start + (cells >> 2), grandparents.take(cells)  # each person has four cells
