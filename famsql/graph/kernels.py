"""The loops that NumPy cannot do, over numbered people. Numba compiles them, and caches them on disk.

They take nothing but arrays, call nothing, and write their results into their arguments, so that a small
pedigree can run the very same functions uncompiled and never wait for Numba's import.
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


_seconds_in_python: dict[Kernel, float] = defaultdict(float)


def prepared(kernel: Kernel, is_large: bool) -> Kernel:
    """Small work is done in plain Python, until it has added up to as long as importing Numba takes."""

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
    """Each person's longest line to a founder, and their equivalent complete generations.

    A person's parents are `parent[first[person] : first[person + 1]]`. The counts in `children` are used up.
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
        start, end, deepest, known = first[person], first[person + 1], 0, 0.0
        for link in range(start, end):
            deepest = max(deepest, depth[parent[link]] + 1)
            known += (1 + complete[parent[link]]) / max(2, end - start)
        depth[person], complete[person] = deepest, known


def reach(first: Array, onward: Array, reached: Array, stack: Array) -> None:
    """Adds everyone to whom links lead from those `reached`: to `onward[first[person] : first[person + 1]]`."""
    height = 0
    for person in range(len(reached)):
        if reached[person]:
            stack[height] = person
            height += 1
    while height:
        height -= 1
        person = stack[height]
        for link in range(first[person], first[person + 1]):
            if not reached[onward[link]]:
                reached[onward[link]] = True
                stack[height] = onward[link]
                height += 1


def families(child: Array, parent: Array, leader: Array) -> None:
    """Union-find. Each person starts as their own leader; afterwards each connected family has one."""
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
    onward: Array,
    room: Array,
    starts: Array,
    plan: Array,
    seen: Array,
    levels: Array,
    rows: Array,
    done: Array,
) -> None:
    """Breadth first from each of `starts`, into `rows` of start, person reached and generation.

    `plan` is the first and the last generation, 1 to list every distance or 0 for the nearest, and how many people it
    may pass, which another thread may take away. `room` is the most steps that can follow each person, which spares
    walking lines that end too soon. The last of `seen` is its newest mark. `done` gets how many starts were finished,
    and their rows.
    """
    nearest, furthest, repeats = plan[0], plan[1], plan[2]
    newest, count, passed = len(seen) - 1, 0, 0
    for index in range(len(starts)):
        levels[0, 0], width, generation = starts[index], 1, 0
        while width and generation < furthest:
            if repeats or generation == 0:
                seen[newest] += 1
            side, mark, found = generation % 2, seen[newest], 0
            generation += 1
            for place in range(width):
                person = levels[side, place]
                for link in range(first[person], first[person + 1]):
                    other = onward[link]
                    if seen[other] != mark and (generation >= nearest or room[other] >= nearest - generation):
                        seen[other] = mark
                        levels[1 - side, found] = other
                        found += 1
            passed += width
            width = found
            if passed > plan[3] or (generation >= nearest and count + width > rows.shape[1]):
                return
            for place in range(width if generation >= nearest else 0):
                rows[0, count], rows[1, count], rows[2, count] = starts[index], levels[1 - side, place], generation
                count += 1
        done[0], done[1] = index + 1, count
