"""The question `stats`."""

from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor

import numpy as np

from famsql.engines.running import Row
from famsql.graph.graph import Graph
from famsql.questions import graphs
from famsql.result import Result
from famsql.sql.query import compose
from famsql.store.session import Session
from famsql.writers.answer import QueryAnswer

GENERATION = "people in generation "
_MOST_PROLIFIC = 5


def stats(session: Session) -> Result:
    graph = graphs.everyone(session, birth_only=False)
    with ThreadPoolExecutor(1) as pool:
        families, prolific = pool.submit(graph.count_families), pool.submit(_most_prolific, graph)
        depth, complete = graph.generations()
    with_parents = np.bincount(np.minimum(graph.parent_counts, 3), minlength=4)
    measures: list[tuple[str, float]] = [
        ("people", graph.size),
        ("links", session.metadata.links),
        ("founders", with_parents[0]),
        ("people with one parent", with_parents[1]),
        ("people with two parents", with_parents[2]),
        *[("people with more parents", with_parents[3])] * bool(with_parents[3]),
        ("separate families", families.result()),
        ("deepest line", depth.max(initial=0)),
        ("mean equivalent complete generations", complete.sum() / max(1, graph.size)),
    ]
    measures += [(f"{GENERATION}{number}", people) for number, people in enumerate(np.bincount(depth, minlength=1))]
    tied = session.engine.insert({"number": "INTEGER", "children": "BIGINT"}, prolific.result())
    for person, name, children in session.ask("most_prolific", prolific=tied, most=_MOST_PROLIFIC):
        measures.append((f"children of {person}" + (f" ({name})" if name else ""), children))
    rows = ((place, measure, float(value)) for place, (measure, value) in enumerate(measures))
    table = session.engine.insert({"position": "INTEGER", "measure": "TEXT", "value": "DOUBLE"}, rows)
    listed = compose("SELECT measure, value FROM $table", table=table)
    return Result(session, _WholeCounts(lambda: session.engine, listed, "position"))


def _most_prolific(graph: Graph) -> Iterator[tuple[int, int]]:
    """Their numbers, and how many children each has. It includes all who tie for the last place."""
    selfed_again = (np.diff(graph.child, prepend=-1) == 0) & (np.diff(graph.parent, prepend=-1) == 0)
    children = np.bincount(graph.parent[~selfed_again], minlength=_MOST_PROLIFIC)
    most = np.flatnonzero(children >= max(1, np.partition(children, -_MOST_PROLIFIC)[-_MOST_PROLIFIC]))
    return zip(graph.numbers[most].tolist(), children[most].tolist(), strict=True)


class _WholeCounts(QueryAnswer):
    """A column has one type, so counts are doubles beside the one mean. Text shows them as whole numbers."""

    def batches(self) -> Iterator[list[Row]]:
        for batch in super().batches():
            yield [(measure, int(value) if value.is_integer() else value) for measure, value in batch]
