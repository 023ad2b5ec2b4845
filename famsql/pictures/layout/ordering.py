"""Order each row of a chart by the barycentre method: siblings by birth, father before mother, and few crossings."""

import heapq
from bisect import bisect_right, insort
from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from itertools import chain, permutations
from random import Random
from statistics import fmean

from famsql.graph.steps import fewest_steps
from famsql.pictures.layout.rows import Rows

_SWEEPS = 12
_MOST_SHUFFLES, _NODES_TO_SHUFFLE = 20, 2_000  # so that the shuffled starts take about a tenth of a second
Key = tuple[float, ...]
Spouses = Mapping[int, tuple[int, int | None]]


def order_rows(rows: Rows) -> list[list[int]]:
    """Return the order with the fewest crossings. For a small chart, shuffled starts are tried too."""
    first, spouses = _depth_first(rows), _married_in(rows)
    after, random = _order_constraints(rows, spouses), Random(0)
    shuffles = min(_MOST_SHUFFLES, _NODES_TO_SHUFFLE // max(len(rows.row), 1))
    starts = [first, *([random.sample(row, len(row)) for row in first] for _ in range(shuffles))]
    best, fewest = first, float("inf")
    for crossings, order in chain.from_iterable(_sweeps(rows, start, after, spouses) for start in starts):
        if crossings < fewest:
            best, fewest = order, crossings
        if not crossings:
            break
    return best


def _sweeps(
    rows: Rows, order: list[list[int]], after: Mapping[int, Sequence[int]], spouses: Spouses
) -> Iterator[tuple[int, list[list[int]]]]:
    """Yield the number of crossings and the order after each sweep, which sorts every row by the row before it."""
    for sweep in range(_SWEEPS):
        is_down = sweep % 2 == 0
        order = list(order)
        positions = {node: position for row in order for position, node in enumerate(row)}
        for number in range(len(order)) if is_down else reversed(range(len(order))):
            keys = _sort_keys(order[number], rows.above if is_down else rows.below, positions)
            order[number] = _with_spouses(_constrained_sort(keys, after), spouses, keys)
            positions |= {node: position for position, node in enumerate(order[number])}
        yield _count_crossings(rows, order, positions), order


def _depth_first(rows: Rows) -> list[list[int]]:
    """Order the rows depth first, so that unrelated families do not interleave."""
    order: list[list[int]] = [[] for _ in range(max(rows.row, default=-1) + 1)]
    seen: set[int] = set()
    stack = sorted(range(len(rows.row)), key=lambda node: (rows.row[node], node), reverse=True)
    while stack:
        if (node := stack.pop()) not in seen:
            seen.add(node)
            order[rows.row[node]].append(node)
            stack += reversed(rows.above[node] + rows.below[node])
    return order


def _order_constraints(rows: Rows, spouses: Spouses) -> dict[int, list[int]]:
    """Map each node to those that must come after it. Father before mother is dropped if earlier rules forbid it."""
    after: dict[int, list[int]] = defaultdict(list)
    for elder, younger in rows.siblings:
        after[elder].append(younger)
    for father, mother in dict.fromkeys(pair for pair in rows.couples if spouses.keys().isdisjoint(pair)):
        if father not in fewest_steps([mother], after):
            after[father].append(mother)
    return after


def _married_in(rows: Rows) -> Spouses:
    """Map each person who is in the chart only by one marriage to (partner, side): -1 before, 1 after, or None."""
    spouses: dict[int, tuple[int, int | None]] = {}
    sides = {
        pair: side for father, mother in rows.couples for pair, side in (((father, mother), -1), ((mother, father), 1))
    }
    for join in rows.join_nodes:
        for node, partner in permutations(rows.above[join]) if len(rows.above[join]) == 2 else ():
            if not rows.above[node] and len(rows.below[node]) == 1 and partner not in spouses:
                spouses[node] = partner, sides.get((node, partner))
    return spouses


def _with_spouses(row: Sequence[int], spouses: Spouses, keys: Mapping[int, Key]) -> list[int]:
    """Return the row with each of the `spouses` moved next to their partner."""
    positions = {node: position for position, node in enumerate(row)}

    def key(node: int) -> Key:
        if node not in spouses:
            return positions[node], 0, 0
        partner, side = spouses[node]
        return positions[partner], side or (1 if keys[node] > keys[partner] else -1), positions[node]

    return sorted(row, key=key)


def _sort_keys(row: Sequence[int], neighbours: Sequence[Sequence[int]], positions: Mapping[int, int]) -> dict[int, Key]:
    """Return each node's sort key, by its neighbours' mean position. A node with none stays after the one before."""
    keys: dict[int, Key] = {}
    mean = -1.0
    for node in row:
        if adjacent := neighbours[node]:
            mean = fmean(positions[other] for other in adjacent)
        keys[node] = mean, positions[node]
    return keys


def _constrained_sort(keys: Mapping[int, Key], after: Mapping[int, Sequence[int]]) -> list[int]:
    """Sort the nodes by their keys, subject to the constraints in `after` (a topological sort)."""
    blockers = Counter(later for node in keys for later in after.get(node, ()))
    ready = sorted((key, node) for node, key in keys.items() if not blockers[node])
    row = []
    while ready:
        row.append(node := heapq.heappop(ready)[1])
        for later in after.get(node, ()):
            blockers[later] -= 1
            if not blockers[later]:
                heapq.heappush(ready, (keys[later], later))
    return row


def _count_crossings(rows: Rows, order: Sequence[Sequence[int]], positions: Mapping[int, int]) -> int:
    total = 0
    for row in order:
        ends: list[int] = []
        for node in row:
            for end in sorted(positions[lower] for lower in rows.below[node]):
                total += len(ends) - bisect_right(ends, end)
                insort(ends, end)
    return total
