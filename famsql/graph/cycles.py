"""Find the cycles in a pedigree: people who are recorded as their own ancestors."""

from collections import defaultdict, deque
from collections.abc import Iterable
from itertools import chain

import numpy as np

from famsql.graph import chunks
from famsql.graph.graph import Numbers

# Each round of trimming takes off two generations. After this many rounds, a linear-time search takes the rest.
_MOST_ROUNDS = 25


def people_on_cycles(child: Numbers, parent: Numbers) -> tuple[Numbers, Numbers]:
    """Return the people who lie on cycles, and for each the label of their strongly connected component.

    A link at the start or end of a line of descent is on no cycle. Such links are trimmed first, round after round,
    which leaves nothing of most pedigrees.
    """
    size = int(max(child.max(initial=0), parent.max(initial=0))) + 1
    remaining = chunks.of_links(child, parent)
    for _ in range(_MOST_ROUNDS):
        before = sum(len(children) for children, _ in remaining)
        is_parent = chunks.marked((parents for _, parents in remaining), size)
        remaining = [chunks.where(is_parent.take(children), children, parents) for children, parents in remaining]
        is_child = chunks.marked((children for children, _ in remaining), size)
        remaining = [chunks.where(is_child.take(parents), children, parents) for children, parents in remaining]
        if before == sum(len(children) for children, _ in remaining):
            break
    child, parent = map(np.concatenate, zip(*remaining, strict=True))
    if not len(child):
        return child, child
    import rustworkx

    people, indexes = np.unique(np.concatenate([child, parent]), return_inverse=True)
    links = rustworkx.PyDiGraph[None, None]()
    links.extend_from_edge_list(list(zip(*indexes.reshape(2, -1).tolist(), strict=True)))
    components = [members for members in rustworkx.strongly_connected_components(links) if len(members) > 1]
    on_cycles = np.fromiter(chain.from_iterable(components), np.intp)
    return people[on_cycles], np.repeat(np.arange(len(components)), list(map(len, components)))


def shortest_cycle(links: Iterable[tuple[str, str]]) -> list[str]:
    """Given one component's links, return the shortest path from its lowest id, through parents, back to that id."""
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
