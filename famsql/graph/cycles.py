"""Find the cycles in a pedigree: people who are recorded as their own ancestors."""

from collections import defaultdict, deque
from collections.abc import Iterable
from concurrent.futures import ThreadPoolExecutor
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
    child, parent = _trimmed(child, parent)
    if not len(child):
        return child, child
    import rustworkx

    people, indexes = np.unique(np.concatenate([child, parent]), return_inverse=True)
    links = rustworkx.PyDiGraph[None, None]()
    links.extend_from_edge_list(list(zip(*indexes.reshape(2, -1).tolist(), strict=True)))
    components = [members for members in rustworkx.strongly_connected_components(links) if len(members) > 1]
    on_cycles = np.fromiter(chain.from_iterable(components), np.intp)
    return people[on_cycles], np.repeat(np.arange(len(components)), list(map(len, components)))


def _trimmed(child: Numbers, parent: Numbers) -> tuple[Numbers, Numbers]:
    size = int(max(child.max(initial=0), parent.max(initial=0))) + 1
    remaining = chunks.of_links(child, parent)

    def continued(links: list[tuple[Numbers, Numbers]], end: int) -> list[tuple[Numbers, Numbers]]:
        """Keep the links whose child (`end` 0) is also a parent, or whose parent (`end` 1) is also a child."""
        is_at_other_end = np.zeros(size, np.bool_)

        def mark(chunk: tuple[Numbers, Numbers]) -> None:
            is_at_other_end[chunk[1 - end].astype(np.intp)] = True

        list(pool.map(mark, links))
        return list(pool.map(lambda chunk: chunks.where(is_at_other_end.take(chunk[end]), *chunk), links))

    with ThreadPoolExecutor(2) as pool:
        for _ in range(_MOST_ROUNDS):
            before = sum(len(children) for children, _ in remaining)
            remaining = continued(continued(remaining, 0), 1)
            if before == sum(len(children) for children, _ in remaining):
                break
    child, parent = map(np.concatenate, zip(*remaining, strict=True))
    return child, parent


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
