"""Finding pairs of lines that first meet at an ancestor, shortest first, without walking every path."""

import heapq
from collections import Counter, defaultdict, deque
from collections.abc import Iterable, Iterator, Mapping
from graphlib import TopologicalSorter
from itertools import count, pairwise
from typing import NamedTuple, Optional

from famsql.model import Link, Parents, parents_by_child

Line = tuple[str, ...]  # from a person up to an ancestor, with both
# A line from its newest end. Extending it copies nothing.
Trail = tuple[str, Optional["Trail"]]

# More ways than this to reach one spot change no name: past four, cousins are just "multiple".
_WAYS_KEPT = 12


class Route(NamedTuple):
    """All that naming a relationship needs to know of a line, in a size that does not grow with it."""

    top: str
    below: str | None = None  # the top's child on the line
    steps: int = 0
    kinds: frozenset[str] = frozenset()
    way: object = ()  # alike for lines that differ only in their top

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


def _newest_first(trail: Trail | None) -> Line:
    people = []
    while trail:
        person, trail = trail
        people.append(person)
    return tuple(people)


def _steps_to_everyone(person: str, parents: Parents, oldest_first: Iterable[str]) -> dict[str, int]:
    """The fewest steps up from the person and then down, to each who can be reached so."""
    steps, queue = {person: 0}, deque([person])
    while queue:
        child = queue.popleft()
        for parent in parents[child]:
            if parent not in steps:
                steps[parent] = steps[child] + 1
                queue.append(parent)
    for child in oldest_first:
        if routes := [steps[parent] + 1 for parent in parents[child] if parent in steps]:
            steps[child] = min(*routes, steps.get(child, routes[0]))
    return steps


def _thinned(parents: Parents, ends: set[str], most: int) -> Parents:
    """Without ancestors where no lines meet or pass to a meeting, and with only so many who are interchangeable."""
    children = _children_by_parent(parents)
    kept: dict[str, dict[str, Link]] = {}
    for person in TopologicalSorter(parents).static_order():
        above = {parent: link for parent, link in parents.get(person, {}).items() if parent in kept}
        if above or len(children[person]) > 1 or person in ends:
            kept[person] = above
    alike: Counter[object] = Counter()
    spare = set()
    for person in sorted(kept.keys() - ends):
        upward = tuple((parent, link.kind, link.selfed) for parent, link in kept[person].items())
        downward = tuple((child, link.kind, link.selfed) for child, link in children[person].items())
        alike[place := (downward, upward, len(parents.get(person, ())) > 1)] += 1
        if alike[place] > most:
            spare.add(person)
    return parents_by_child(
        link for person in sorted(kept.keys() - spare) for link in kept[person].values() if link.parent not in spare
    )


class _Towards:
    """The parents through whom a person may still meet another. Of a few, it is cheaper to try all."""

    def __init__(self, parents: Parents) -> None:
        self._parents = parents
        self._children = _children_by_parent(parents)

    def __call__(self, person: str, other: str) -> Iterable[str]:
        if len(self._parents[person]) <= _WAYS_KEPT:
            return self._parents[person]
        kin = _closure(_closure({other}, self._parents), self._children)
        return sorted(one for one in kin if one in self._parents[person])


def _closure(people: set[str], onward: Mapping[str, Iterable[str]]) -> set[str]:
    reached, newest = set(people), people
    while newest := {other for person in newest for other in onward.get(person, ())} - reached:
        reached |= newest
    return reached


def between(a: str, b: str, parents: Parents, wanted: int) -> Iterator[tuple[Line, Line]]:
    """At least the `wanted` shortest relationships, and all that are as short as the last of those.

    Two walkers go up, and the younger always moves, so they cannot pass through one person without meeting
    there. The search is A*: the steps still needed are at least those to the other's nearest common ancestor.
    """
    parents = _thinned(parents, {a, b}, max(wanted, _WAYS_KEPT) + 1)
    oldest_first = list(TopologicalSorter({person: parents[person] for person in (a, b, *parents)}).static_order())
    youth = {person: rank for rank, person in enumerate(oldest_first)}
    from_a, from_b = (_steps_to_everyone(person, parents, oldest_first) for person in (a, b))
    towards = _Towards(parents)
    tie_break = count()
    queue: list[tuple[int, int, int, int, Trail, Trail]] = [(0, 0, 0, 0, (a, None), (b, None))]
    ways: Counter[tuple[str, str, int, int]] = Counter()
    found: set[tuple[Line, Line]] = set()
    longest = 0
    while queue:
        bound, _, steps_a, steps_b, trail_a, trail_b = heapq.heappop(queue)
        if len(found) >= wanted and bound > longest:
            return
        if trail_a[0] == trail_b[0]:
            line_a, line_b = _newest_first(trail_a)[::-1], _newest_first(trail_b)[::-1]
            found.add((line_a[:-1], line_b[:-1]))  # a couple counts once
            longest = bound
            yield line_a, line_b
            continue
        spot = (trail_a[0], trail_b[0], steps_a, steps_b)
        ways[spot] += 1
        if ways[spot] > max(wanted, _WAYS_KEPT):
            continue
        moves: list[tuple[int, int, Trail, Trail]]
        if youth[trail_a[0]] > youth[trail_b[0]]:
            moves = [(steps_a + 1, steps_b, (parent, trail_a), trail_b) for parent in towards(trail_a[0], trail_b[0])]
        else:
            moves = [(steps_a, steps_b + 1, trail_a, (parent, trail_b)) for parent in towards(trail_b[0], trail_a[0])]
        for move in moves:
            up_a, up_b, (at_a, _), (at_b, _) = move
            if at_a in from_b and at_b in from_a:
                least = max(bound, up_a + up_b, up_a + from_b[at_a], up_b + from_a[at_b])
                heapq.heappush(queue, (least, next(tie_break), *move))


def shortest_to_each(person: str, parents: Parents, most_steps: int) -> Iterator[tuple[str, list[tuple[Route, Route]]]]:
    """Each relative within so many steps, with the shortest pairs of lines from them and from the person.

    The shortest cannot meet twice, or there would be a shorter.
    """
    children = _children_by_parent(parents)
    ways: dict[tuple[object, str], int] = {}

    def longer(route: Route, top: str, below: str, link: Link) -> Route:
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
                    higher[parent] += [longer(route, parent, child, link) for route in routes[:_WAYS_KEPT]]
        further: dict[str, list[tuple[Route, Route]]] = defaultdict(list)
        for ancestor in higher.keys() - reached:
            further[ancestor] += [(Route(ancestor), route) for route in higher[ancestor]]
        for parent, pairs in sorted(level.items()):
            for child in children[parent]:
                if child not in reached:
                    link = parents[child][parent]
                    further[child] += [
                        (longer(down, down.top, down.below or child, link), up) for down, up in pairs[: 2 * _WAYS_KEPT]
                    ]
        yield from further.items()
        climbing, level = higher, further
        climbed.update(higher)
        reached.update(further)
