"""Find pairs of lines of descent that first meet at a common ancestor, shortest first, without trying every path."""

import heapq
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping
from functools import partial
from graphlib import TopologicalSorter
from itertools import count, pairwise
from typing import NamedTuple, Optional

from famsql.graph.steps import fewest_steps
from famsql.model import Link, Parents, parents_by_child

Line = tuple[str, ...]  # the ids from a person up to an ancestor, both included
# A line as a linked list that starts with the person added last, so that extending it copies nothing.
Trail = tuple[str, Optional["Trail"]]

# Keeping more ways to reach one point of the search would change no name: past four, cousins are just "multiple".
_WAYS_KEPT = 12


class Route(NamedTuple):
    """A summary of a line that is enough to name a relationship, and whose size does not grow with the line."""

    top: str  # the ancestor
    below: str | None = None  # the top's child on the line
    steps: int = 0
    kinds: frozenset[str] = frozenset()
    way: object = ()  # equal for lines that differ only in their top

    @classmethod
    def of(cls, line: Line, parents: Parents) -> "Route":
        kinds = frozenset(parents[child][parent].kind for child, parent in pairwise(line))
        return cls(line[-1], line[-2] if len(line) > 1 else None, len(line) - 1, kinds, line[:-1])


def _children_by_parent(parents: Parents) -> Mapping[str, Mapping[str, Link]]:
    children: dict[str, dict[str, Link]] = defaultdict(dict)
    for child in sorted(parents):
        for parent, link in parents[child].items():
            children[parent][child] = link
    return children


def _trail_to_line(trail: Trail | None) -> Line:
    people = []
    while trail:
        person, trail = trail
        people.append(person)
    return tuple(people)


def _steps_to_everyone(person: str, parents: Parents, oldest_first: Iterable[str]) -> dict[str, int]:
    """Return the fewest steps from the person to each relative, going up to an ancestor and then down."""
    steps = fewest_steps([person], parents)
    for child in oldest_first:
        if routes := [steps[parent] + 1 for parent in parents[child] if parent in steps]:
            steps[child] = min(*routes, steps.get(child, routes[0]))
    return steps


def _simplified(parents: Parents, ends: set[str], most: int) -> Parents:
    """Drop ancestors at or above whom no lines can meet, and keep only `most` of any who are interchangeable."""
    children = _children_by_parent(parents)
    kept: dict[str, dict[str, Link]] = {}
    for person in TopologicalSorter(parents).static_order():
        above = {parent: link for parent, link in parents.get(person, {}).items() if parent in kept}
        if above or len(children[person]) > 1 or person in ends:
            kept[person] = above
    signatures: Counter[object] = Counter()
    spare = set()
    for person in sorted(kept.keys() - ends):
        upward = tuple((parent, link.kind, link.selfed) for parent, link in kept[person].items())
        downward = tuple((child, link.kind, link.selfed) for child, link in children[person].items())
        signatures[signature := (downward, upward, len(parents.get(person, ())) > 1)] += 1
        if signatures[signature] > most:
            spare.add(person)
    links = (link for person in sorted(kept.keys() - spare) for link in kept[person].values())
    return parents_by_child(link for link in links if link.parent not in spare)


def _parents_to_try(person: str, other: str, parents: Parents, children: Mapping[str, Iterable[str]]) -> Iterable[str]:
    """Return the person's parents who are related to the other. If there are few parents, it is cheaper to try all."""
    if len(parents[person]) <= _WAYS_KEPT:
        return parents[person]
    kin = fewest_steps(fewest_steps([other], parents), children)
    return sorted(relative for relative in kin if relative in parents[person])


def between(a: str, b: str, parents: Parents, wanted: int) -> Iterator[tuple[Line, Line]]:
    """Yield the lines from A and B of at least the `wanted` shortest relationships, and of all that tie with the last.

    Both lines grow upwards, and the younger end always moves, so they cannot pass through one person without meeting
    there. The search is A*: the steps still needed are at least those to the other's nearest common ancestor.
    """
    parents = _simplified(parents, {a, b}, max(wanted, _WAYS_KEPT) + 1)
    oldest_first = list(TopologicalSorter({person: parents[person] for person in (a, b, *parents)}).static_order())
    youth = {person: rank for rank, person in enumerate(oldest_first)}
    from_a, from_b = (_steps_to_everyone(person, parents, oldest_first) for person in (a, b))
    next_parents = partial(_parents_to_try, parents=parents, children=_children_by_parent(parents))
    tie_break = count()
    queue: list[tuple[int, int, int, int, Trail, Trail]] = [(0, 0, 0, 0, (a, None), (b, None))]
    ways: Counter[tuple[str, str, int, int]] = Counter()
    found: set[tuple[Line, Line]] = set()
    longest = 0
    while queue:
        bound, _, steps_a, steps_b, trail_a, trail_b = heapq.heappop(queue)
        if len(found) >= wanted and bound > longest:
            return
        end_a, end_b = trail_a[0], trail_b[0]
        if end_a == end_b:
            line_a, line_b = _trail_to_line(trail_a)[::-1], _trail_to_line(trail_b)[::-1]
            found.add((line_a[:-1], line_b[:-1]))  # a couple counts once
            longest = bound
            yield line_a, line_b
            continue
        state = (end_a, end_b, steps_a, steps_b)
        ways[state] += 1
        if ways[state] > max(wanted, _WAYS_KEPT):
            continue
        moves: list[tuple[int, int, Trail, Trail]]
        if youth[end_a] > youth[end_b]:
            moves = [(steps_a + 1, steps_b, (parent, trail_a), trail_b) for parent in next_parents(end_a, end_b)]
        else:
            moves = [(steps_a, steps_b + 1, trail_a, (parent, trail_b)) for parent in next_parents(end_b, end_a)]
        for move in moves:
            up_a, up_b, (at_a, _), (at_b, _) = move
            if at_a in from_b and at_b in from_a:
                least = max(bound, up_a + up_b, up_a + from_b[at_a], up_b + from_a[at_b])
                heapq.heappush(queue, (least, next(tie_break), *move))


def shortest_to_each(person: str, parents: Parents, most_steps: int) -> Iterator[tuple[str, list[tuple[Route, Route]]]]:
    """Yield each relative within `most_steps`, with the shortest pairs of lines up from them and from the person.

    A shortest pair cannot meet twice, or there would be a shorter one. So a breadth-first search is enough.
    """
    children = _children_by_parent(parents)
    ways: dict[tuple[object, str], int] = {}

    def extend(route: Route, top: str, below: str, link: Link) -> Route:
        way = ways.setdefault((route.way, link.child), len(ways))
        return Route(top, below, route.steps + 1, route.kinds | {link.kind}, way)

    climbing = {person: [Route(person)]}
    climbed, reached = {person}, {person}
    level = {person: [(Route(person), Route(person))]}
    while (level or climbing) and (most_steps := most_steps - 1) >= 0:
        higher: dict[str, list[Route]] = defaultdict(list)
        for child, routes in climbing.items():
            for parent, link in parents[child].items():
                if parent not in climbed:
                    higher[parent] += [extend(route, parent, child, link) for route in routes[:_WAYS_KEPT]]
        further: dict[str, list[tuple[Route, Route]]] = defaultdict(list)
        for ancestor in higher.keys() - reached:
            further[ancestor] += [(Route(ancestor), route) for route in higher[ancestor]]
        for parent, pairs in sorted(level.items()):
            for child in children[parent]:
                if child not in reached:
                    link = parents[child][parent]
                    further[child] += [
                        (extend(down, down.top, down.below or child, link), up) for down, up in pairs[: 2 * _WAYS_KEPT]
                    ]
        yield from further.items()
        climbing, level = higher, further
        climbed.update(higher)
        reached.update(further)
