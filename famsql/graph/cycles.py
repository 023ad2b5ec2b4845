"""Who descends from themselves."""

from collections import defaultdict, deque
from collections.abc import Iterable
from itertools import chain

import numpy as np

from famsql.graph import chunks
from famsql.graph.chunks import Numbers

# Each round of trimming takes off two generations. Past this many, the lines are long enough for a linear search.
_MOST_ROUNDS = 25


def tangles(child: Numbers, parent: Numbers) -> tuple[Numbers, Numbers]:
    """The people who lie on cycles, and for each a label that all on the same cycles share.

    A link that starts or ends a line is on none, so trimming leaves nothing of a sound pedigree.
    """
    size = int(max(child.max(initial=0), parent.max(initial=0))) + 1
    left = chunks.of_links(child, parent)
    for _ in range(_MOST_ROUNDS):
        before = sum(len(children) for children, _ in left)
        is_parent = chunks.marked((parents for _, parents in left), size)
        left = [chunks.where(is_parent.take(children), children, parents) for children, parents in left]
        is_child = chunks.marked((children for children, _ in left), size)
        left = [chunks.where(is_child.take(parents), children, parents) for children, parents in left]
        if before == sum(len(children) for children, _ in left):
            break
    child, parent = map(np.concatenate, zip(*left, strict=True))
    if not len(child):
        return child, child
    import rustworkx

    people, places = np.unique(np.concatenate([child, parent]), return_inverse=True)
    links = rustworkx.PyDiGraph[None, None]()
    links.extend_from_edge_list(list(zip(*places.reshape(2, -1).tolist(), strict=True)))
    components = [its for its in rustworkx.strongly_connected_components(links) if len(its) > 1]
    members = np.fromiter(chain.from_iterable(components), np.intp)
    return people[members], np.repeat(np.arange(len(components)), list(map(len, components)))


def shortest_round(links: Iterable[tuple[str, str]]) -> list[str]:
    """A path from the first person of a tangle, through parents, back to that person."""
    parents: dict[str, list[str]] = defaultdict(list)
    for child, parent in links:
        parents[child].append(parent)
    start = min(parents)
    child_of: dict[str, str] = {}
    queue = deque([start])
    while start not in child_of:
        child = queue.popleft()
        for parent in sorted(parents[child]):
            if parent not in child_of:
                child_of[parent] = child
                queue.append(parent)
    path = [start, child_of[start]]
    while path[-1] != start:
        path.append(child_of[path[-1]])
    return path[::-1]
