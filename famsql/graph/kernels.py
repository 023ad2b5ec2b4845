"""The graph loops that NumPy cannot vectorize, called kernels. Numba compiles them, and caches them on disk.

Kernels take only arrays, call nothing, and write their results into their arguments. So a small pedigree can run the
same functions uncompiled, and never wait for Numba's import.
"""

import time
from collections import defaultdict
from collections.abc import Callable
from functools import cache
from typing import Any

Array = Any  # a NumPy array when compiled, a memoryview of one when not
Kernel = Callable[..., None]

COMPILE_FROM = 50_000  # below this many people, plain Python walks every link before Numba has been imported
PATIENCE_SECONDS = 0.4  # about what that import takes
WORK_LIMIT = 3  # an index into the `plan` of `walk`

_seconds_in_python: dict[Kernel, float] = defaultdict(float)


def prepared(kernel: Kernel, is_large: bool) -> Kernel:
    """Return the kernel compiled if the work is large, or if its uncompiled runs have used up PATIENCE_SECONDS."""

    def interpreted(*arrays: Array) -> None:
        started = time.monotonic()
        kernel(*(memoryview(array) for array in arrays))
        _seconds_in_python[kernel] += time.monotonic() - started

    return _compiled(kernel) if is_large or _seconds_in_python[kernel] > PATIENCE_SECONDS else interpreted


@cache
def _compiled(kernel: Kernel) -> Kernel:
    import numba

    try:
        return numba.njit(nogil=True, cache=True)(kernel)
    except RuntimeError:  # no folder for the cache is writable
        return numba.njit(nogil=True)(kernel)


def for_size(kernel: Kernel, people: int) -> Kernel:
    return prepared(kernel, people > COMPILE_FROM)


def generations(first: Array, parent: Array, children: Array, order: Array, depth: Array, complete: Array) -> None:
    """Fill `depth` with each person's longest line to a founder, and add to `complete` their complete generations.

    A person's parents are `parent[first[person] : first[person + 1]]`. `order` receives a topological order, youngest
    first, and the counts in `children` are used up to find it.
    """
    count = 0
    for person in range(len(order)):
        if children[person] == 0:
            order[count] = person
            count += 1
    for index in range(len(order)):
        person = order[index]
        for link in range(first[person], first[person + 1]):
            children[parent[link]] -= 1
            if children[parent[link]] == 0:
                order[count] = parent[link]
                count += 1
    for index in range(len(order) - 1, -1, -1):
        person = order[index]
        start, end, deepest, known = first[person], first[person + 1], 0, complete[person]
        for link in range(start, end):
            deepest = max(deepest, depth[parent[link]] + 1)
            known += (1 + complete[parent[link]]) / max(2, end - start)
        depth[person], complete[person] = deepest, known


def reach(first: Array, targets: Array, reached: Array, stack: Array) -> None:
    """Flag all who are reachable from those `reached`. Links lead to `targets[first[person] : first[person + 1]]`."""
    height = 0
    for person in range(len(reached)):
        if reached[person]:
            stack[height] = person
            height += 1
    while height:
        height -= 1
        person = stack[height]
        for link in range(first[person], first[person + 1]):
            if not reached[targets[link]]:
                reached[targets[link]] = True
                stack[height] = targets[link]
                height += 1


def families(child: Array, parent: Array, leader: Array) -> None:
    """Find connected components by union-find. Everyone starts as their own `leader`; each family ends with one."""
    for link in range(len(child)):
        one, other = child[link], parent[link]
        while leader[one] != one or leader[other] != other:
            leader[one] = leader[leader[one]]
            leader[other] = leader[leader[other]]
            one, other = leader[one], leader[other]
        leader[max(one, other)] = min(one, other)
    for person in range(len(leader)):
        leader[person] = leader[leader[person]]


def walk(
    first: Array,
    targets: Array,
    depth: Array,
    starts: Array,
    plan: Array,
    seen: Array,
    levels: Array,
    rows: Array,
    done: Array,
) -> None:
    """Search breadth first from each of `starts`, and fill `rows` with start, person reached and generation.

    `plan` holds the first and the last generation, 1 to list every distance or 0 for only the nearest, and how many
    people may be visited. Another thread may lower that limit to stop the search. `depth` is the most steps that can
    follow each person, which lets it skip lines that end too soon. `seen` holds the mark of each person's last visit,
    and its last entry is the newest mark. `levels` holds the current and the next generation. `done` receives how many
    starts were finished, and how many rows they have.
    """
    nearest, furthest, every_distance = plan[0], plan[1], plan[2]
    newest, count, visited = len(seen) - 1, 0, 0
    for index in range(len(starts)):
        levels[0, 0], width, generation = starts[index], 1, 0
        if nearest == 0:  # generation 0 is the person themselves
            if count == rows.shape[1]:
                return
            rows[0, count], rows[1, count], rows[2, count] = starts[index], starts[index], 0
            count += 1
        while width and generation < furthest:
            if every_distance or generation == 0:
                seen[newest] += 1
            side, mark, found = generation % 2, seen[newest], 0
            generation += 1
            for slot in range(width):
                person = levels[side, slot]
                for link in range(first[person], first[person + 1]):
                    other = targets[link]
                    if seen[other] != mark and (generation >= nearest or depth[other] >= nearest - generation):
                        seen[other] = mark
                        levels[1 - side, found] = other
                        found += 1
            visited += width
            width = found
            if visited > plan[WORK_LIMIT] or (generation >= nearest and count + width > rows.shape[1]):
                return
            for slot in range(width if generation >= nearest else 0):
                rows[0, count], rows[1, count], rows[2, count] = starts[index], levels[1 - side, slot], generation
                count += 1
        done[0], done[1] = index + 1, count
