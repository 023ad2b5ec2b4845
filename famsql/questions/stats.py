"""The question `stats`."""

from collections.abc import Iterator

import numpy as np

from famsql.engines.base import Row
from famsql.graph import numbered
from famsql.result import Result
from famsql.store.session import Pedigree

GENERATION = "people in generation "
_MOST_PROLIFIC = 5


def stats(pedigree: Pedigree) -> Result:
    graph = numbered.everyone(pedigree, birth_only=False)
    depth, complete = graph.generations()
    with_parents = np.bincount(np.minimum(graph.parent_counts, 3), minlength=4)
    measures: list[tuple[str, float]] = [
        ("people", graph.size),
        ("links", pedigree.memory.links),
        ("founders", with_parents[0]),
        ("people with one parent", with_parents[1]),
        ("people with two parents", with_parents[2]),
        *[("people with more parents", with_parents[3])] * bool(with_parents[3]),
        ("separate families", graph.count_families()),
        ("deepest line", depth.max()),
        ("mean equivalent complete generations", complete.mean()),
    ]
    measures += [(f"{GENERATION}{number}", people) for number, people in enumerate(np.bincount(depth))]

    selfed_again = (np.diff(graph.child, prepend=-1) == 0) & (np.diff(graph.parent, prepend=-1) == 0)
    children = np.bincount(graph.parent[~selfed_again], minlength=graph.size)
    prolific = [number for number in np.argsort(-children, kind="stable")[:_MOST_PROLIFIC] if children[number]]
    known = numbered.identify(pedigree, prolific)
    for number in prolific:
        person, name = known[number]
        measures.append((f"children of {person}" + (f" ({name})" if name else ""), children[number]))
    rows = [(measure, float(value)) for measure, value in measures]
    return pedigree.computed(Stats, {"measure": "TEXT", "value": "DOUBLE"}, rows)


class Stats(Result):
    """A column has one type, so counts are doubles beside the one mean. Text shows them as whole numbers."""

    def _batches(self) -> Iterator[list[Row]]:
        for batch in super()._batches():
            yield [(measure, int(value) if value.is_integer() else value) for measure, value in batch]
