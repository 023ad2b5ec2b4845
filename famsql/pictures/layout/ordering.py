"""The order within each row: siblings by birth, a father before a mother, and few lines that cross."""

import heapq
from bisect import bisect_right, insort
from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from itertools import chain, permutations
from random import Random
from statistics import fmean

from famsql.pictures.layout.rows import Rows

_SWEEPS = 12
_MOST_SHUFFLES, _NODES_TO_SHUFFLE = 20, 2_000  # which take a tenth of a second
Key = tuple[float, ...]
Spouses = Mapping[int, tuple[int, int | None]]


def ordered(rows: Rows) -> list[list[int]]:
    """The best of all the sweeps. A small chart, where each crossing shows, also starts from shuffled rows."""
    first, spouses = _depth_first(rows), _spouses(rows)
    after, dice = _rules(rows, spouses), Random(0)
    shuffles = min(_MOST_SHUFFLES, _NODES_TO_SHUFFLE // max(len(rows.row), 1))
    starts = [first, *([dice.sample(row, len(row)) for row in first] for _ in range(shuffles))]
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
    """Each sorts every row by its neighbours in the one before, and gives the crossings that are left."""
    for sweep in range(_SWEEPS):
        is_down = sweep % 2 == 0
        order = list(order)
        places = {node: place for row in order for place, node in enumerate(row)}
        for number in range(len(order)) if is_down else reversed(range(len(order))):
            keys = _keys(order[number], rows.above if is_down else rows.below, places)
            order[number] = _with_spouses(_sorted(keys, after), spouses, keys)
            places |= {node: place for place, node in enumerate(order[number])}
        yield _crossings(rows, order, places), order


def _depth_first(rows: Rows) -> list[list[int]]:
    """Which keeps separate families apart."""
    order: list[list[int]] = [[] for _ in range(max(rows.row, default=-1) + 1)]
    seen: set[int] = set()
    waiting = sorted(range(len(rows.row)), key=lambda node: (rows.row[node], node), reverse=True)
    while waiting:
        if (node := waiting.pop()) not in seen:
            seen.add(node)
            order[rows.row[node]].append(node)
            waiting += reversed(rows.above[node] + rows.below[node])
    return order


def _rules(rows: Rows, spouses: Spouses) -> dict[int, list[int]]:
    """Who must come after each. A couple's rule is dropped where it contradicts the earlier ones, as among siblings."""
    after: dict[int, list[int]] = defaultdict(list)
    for elder, younger in rows.siblings:
        after[elder].append(younger)
    for father, mother in dict.fromkeys(pair for pair in rows.couples if spouses.keys().isdisjoint(pair)):
        reached, waiting = {mother}, [mother]
        while waiting and father not in reached:
            new = set(after[waiting.pop()]) - reached
            reached |= new
            waiting += new
        if father not in reached:
            after[father].append(mother)
    return after


def _spouses(rows: Rows) -> Spouses:
    """For each who is in the chart only by one marriage, their partner, and -1 or 1 if they must be before or after."""
    spouses: dict[int, tuple[int, int | None]] = {}
    sides = {pair: side for one, other in rows.couples for pair, side in (((one, other), -1), ((other, one), 1))}
    for join in rows.join_nodes:
        for node, partner in permutations(rows.above[join]) if len(rows.above[join]) == 2 else ():
            if not rows.above[node] and len(rows.below[node]) == 1 and partner not in spouses:
                spouses[node] = partner, sides.get((node, partner))
    return spouses


def _with_spouses(row: Sequence[int], spouses: Spouses, keys: Mapping[int, Key]) -> list[int]:
    """Each moves beside their partner."""
    places = {node: place for place, node in enumerate(row)}

    def key(node: int) -> Key:
        if node not in spouses:
            return places[node], 0, 0
        partner, side = spouses[node]
        return places[partner], side or (1 if keys[node] > keys[partner] else -1), places[node]

    return sorted(row, key=key)


def _keys(row: Sequence[int], neighbours: Sequence[Sequence[int]], places: Mapping[int, int]) -> dict[int, Key]:
    """A node without neighbours stays behind the node before it."""
    keys: dict[int, Key] = {}
    mean = -1.0
    for node in row:
        if its := neighbours[node]:
            mean = fmean(places[other] for other in its)
        keys[node] = mean, places[node]
    return keys


def _sorted(keys: Mapping[int, Key], after: Mapping[int, Sequence[int]]) -> list[int]:
    """By the keys, but each waits for those who must come before."""
    waits = Counter(later for node in keys for later in after.get(node, ()))
    ready = sorted((key, node) for node, key in keys.items() if not waits[node])
    row = []
    while ready:
        row.append(node := heapq.heappop(ready)[1])
        for later in after.get(node, ()):
            waits[later] -= 1
            if not waits[later]:
                heapq.heappush(ready, (keys[later], later))
    return row


def _crossings(rows: Rows, order: Sequence[Sequence[int]], places: Mapping[int, int]) -> int:
    total = 0
    for row in order:
        ends: list[int] = []
        for node in row:
            for end in sorted(places[lower] for lower in rows.below[node]):
                total += len(ends) - bisect_right(ends, end)
                insort(ends, end)
    return total
