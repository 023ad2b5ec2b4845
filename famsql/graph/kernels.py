"""The loops that NumPy cannot do, over numbered people. Numba compiles them, and caches them on disk.

They take nothing but arrays, call nothing, and write their results into their arguments, so that a small
pedigree can run the very same functions uncompiled and never wait for Numba's import.
"""

from collections.abc import Callable
from functools import cache
from typing import Any

Array = Any  # a NumPy array when compiled, a memoryview of one when not
Kernel = Callable[..., None]

UNVISITED = -1.0


@cache
def prepared(kernel: Kernel, compiled: bool) -> Kernel:
    if not compiled:
        return lambda *arrays: kernel(*(memoryview(array) for array in arrays))
    import numba

    try:
        return numba.njit(nogil=True, cache=True)(kernel)
    except RuntimeError:  # no folder for the cache is writable
        return numba.njit(nogil=True)(kernel)


def kinships(
    parents: Array, variance: Array, left: Array, right: Array, result: Array, share: Array, seen: Array, stack: Array
) -> None:
    """The kinship of each pair, by the indirect method (Colleau 2002; Sargolzaei, Iwaisaki and Colleau 2005).

    Pairs with the same `left` are adjacent, and share one sweep up and one down that person's ancestors.
    The last person stands for every unknown parent. `share` is UNVISITED but for that one, before and after.
    """
    nobody = len(share) - 1
    count = 0
    for pair in range(len(left)):
        starts_group = pair == 0 or left[pair] != left[pair - 1]
        for side in range(0 if starts_group else 1, 2):
            # Depth first, so that `seen` lists parents before their children.
            stack[0] = right[pair] if side else left[pair]
            height = 1 if share[stack[0]] == UNVISITED else 0
            while height:
                person = stack[height - 1]
                father, mother = parents[person, 0], parents[person, 1]
                if share[father] == UNVISITED or share[mother] == UNVISITED:
                    stack[height] = father if share[father] == UNVISITED else mother
                    height += 1
                else:
                    share[person] = (share[father] + share[mother]) / 2
                    seen[count] = person
                    count += 1
                    height -= 1
            if side == 0:
                share[left[pair]] = 1.0
                for index in range(count - 1, -1, -1):
                    person = seen[index]
                    share[parents[person, 0]] += share[person] / 2
                    share[parents[person, 1]] += share[person] / 2
                share[nobody] = 0.0
                for index in range(count):
                    person = seen[index]
                    inherited = (share[parents[person, 0]] + share[parents[person, 1]]) / 2
                    share[person] = share[person] * variance[person] + inherited
        result[pair] = share[right[pair]] / 2
        if pair + 1 == len(left) or left[pair + 1] != left[pair]:
            for index in range(count):
                share[seen[index]] = UNVISITED
            count = 0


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
    """Union-find. Each person starts as their own leader; afterwards one in each connected family still is."""
    for link in range(len(child)):
        one, other = child[link], parent[link]
        while leader[one] != one or leader[other] != other:
            leader[one] = leader[leader[one]]
            leader[other] = leader[leader[other]]
            one, other = leader[one], leader[other]
        leader[max(one, other)] = min(one, other)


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
