"""A breadth-first search in plain Python, for small graphs that are held as dictionaries."""

from collections import deque
from collections.abc import Iterable, Mapping
from typing import TypeVar

Node = TypeVar("Node")


def fewest_steps(starts: Iterable[Node], neighbours: Mapping[Node, Iterable[Node]]) -> dict[Node, int]:
    """Return every node that can be reached from the `starts`, with its distance from the nearest of them."""
    steps = dict.fromkeys(starts, 0)
    queue = deque(steps)
    while queue:
        node = queue.popleft()
        for other in neighbours.get(node, ()):
            if other not in steps:
                steps[other] = steps[node] + 1
                queue.append(other)
    return steps
