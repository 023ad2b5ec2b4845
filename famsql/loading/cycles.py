"""Finding the links that lie on a cycle.

A link that starts or ends a line is on none, so rounds of trimming leave nothing of a sound pedigree.
They take a round for each generation, so what shrinks slowly goes to a linear search instead.
"""

from collections import defaultdict, deque
from collections.abc import Iterator, Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from famsql import limits
from famsql.engines.base import Engine
from famsql.errors import InputError
from famsql.sql.catalog import Query, query, relation

Link = tuple[str, str]
Hashes = NDArray[np.uint64]

_FEW_LINKS = 50_000
_CHUNK = 1 << 16
_SCRAMBLE = np.uint64(0x9E3779B97F4A7C15)
_PATH_SHOWN = 8


class Cycle(NamedTuple):
    """People who all descend from each other: their links, and one path that leads round."""

    links: Sequence[Link]
    path: Sequence[str]
    people: int

    def describe(self, link: Link, *, whole: bool) -> str:
        shown = self.path if len(self.path) <= _PATH_SHOWN else [*self.path[: _PATH_SHOWN - 2], "...", self.path[-1]]
        path = " -> ".join(shown)
        tangle = (
            f" among {self.people:,} people who all descend from each other"
            if "..." in shown or self.people >= len(self.path)
            else ""
        )
        cycle = f"cycle {path} (child -> parent){tangle}"
        return f"there is a {cycle}" if whole else f"{link[0]} -> {link[1]} is part of the {cycle}"


def find(engine: Engine) -> list[Cycle]:
    engine.alias("famsql_cycle_candidates", relation("load/cycle_candidates").sql)
    engine.alias("famsql_untrimmed", relation("load/hashed_links").sql)
    if engine.distributed:
        _trim_in_sql(engine)
    suspects = _trim_in_memory(engine)
    parents: dict[str, list[str]] = defaultdict(list)
    for child, parent in sorted(suspects):
        parents[child].append(parent)
    return sorted(
        (_cycle_among(people, parents) for people in _strong_components(dict(parents))), key=lambda cycle: cycle.path[0]
    )


def _trim_in_sql(engine: Engine) -> None:
    """Until what is left is small enough for the driver, or has stopped shrinking."""
    remaining, before = engine.count("famsql_untrimmed"), float("inf")
    while _FEW_LINKS < remaining < before * (0.99 if remaining > limits.SPARK_DRIVER_LINKS else 0.9):
        engine.keep("famsql_untrimmed", query("load/trimmed_links"))
        remaining, before = engine.count("famsql_untrimmed"), remaining
    if remaining > limits.SPARK_DRIVER_LINKS:
        raise InputError(
            f"{remaining:,} links lie on cycles or very long lines, and Spark's driver searches at most "
            f"{limits.SPARK_DRIVER_LINKS:,}. Check that child and parent are the right columns, or use DuckDB."
        )


def _trim_in_memory(engine: Engine) -> list[Link]:
    children, parents = engine.arrays(Query("SELECT child, parent FROM famsql_untrimmed"))
    children, parents = children.view(np.uint64), parents.view(np.uint64)
    scramble = 1
    with ThreadPoolExecutor(2) as pool:
        while count := len(children):
            # Each round scrambles the hashes anew, so links that survived by a collision do not do so twice.
            scramble = scramble * int(_SCRAMBLE) % (1 << 64)
            has_child, has_parent = pool.map(
                _occur_in, (children, parents), (parents, children), [np.uint64(scramble)] * 2
            )
            has_child &= has_parent
            children, parents = pool.map(np.compress, [has_child] * 2, (children, parents))
            if len(children) > 0.99 * count:
                break
    if not len(children):
        return []
    engine.insert("famsql_suspects", {"hash": "BIGINT"}, zip(np.unique(children.view(np.int64)).tolist()))
    return engine.rows(query("load/suspect_links"))


def _occur_in(sought: Hashes, among: Hashes, scramble: np.uint64) -> NDArray[np.bool_]:
    """True for all that do, and for some that do not. Chunks keep the work in the processor's cache."""
    bits = max(20, len(among).bit_length() + 1)
    shift = np.uint64(64 - bits)

    def slots(hashes: Hashes) -> Iterator[NDArray[np.int64]]:
        return (
            (hashes[start : start + _CHUNK] * scramble >> shift).view(np.int64)
            for start in range(0, len(hashes), _CHUNK)
        )

    present = np.zeros(1 << bits, np.bool_)
    for chunk in slots(among):
        present[chunk] = True
    return np.concatenate([present.take(chunk) for chunk in slots(sought)])


def _strong_components(parents: Mapping[str, Sequence[str]]) -> Iterator[set[str]]:
    """Tarjan's algorithm, with a stack of its own: lines are deeper than Python's recursion."""
    finished = len(parents) + 1
    lowest: dict[str, int] = {}
    unfinished: list[str] = []
    for root in parents:
        if root in lowest:
            continue
        lowest[root] = 0
        unfinished.append(root)
        trail = [(root, 0, iter(parents[root]))]
        while trail:
            person, position, remaining = trail[-1]
            for parent in remaining:
                if parent not in parents:
                    continue
                if parent not in lowest:
                    lowest[parent] = len(unfinished)
                    trail.append((parent, len(unfinished), iter(parents[parent])))
                    unfinished.append(parent)
                    break
                lowest[person] = min(lowest[person], lowest[parent])
            else:
                trail.pop()
                if lowest[person] < position:
                    lowest[trail[-1][0]] = min(lowest[trail[-1][0]], lowest[person])
                    continue
                component = unfinished[position:]
                del unfinished[position:]
                lowest.update(dict.fromkeys(component, finished))
                if len(component) > 1:
                    yield set(component)


def _cycle_among(people: set[str], parents: Mapping[str, Sequence[str]]) -> Cycle:
    start = min(people)
    child_of: dict[str, str] = {}
    queue = deque([start])
    while start not in child_of:
        child = queue.popleft()
        for parent in parents[child]:
            if parent in people and parent not in child_of:
                child_of[parent] = child
                queue.append(parent)
    path = [start, child_of[start]]
    while path[-1] != start:
        path.append(child_of[path[-1]])
    links = [(child, parent) for child in sorted(people) for parent in parents[child] if parent in people]
    return Cycle(links, path[::-1], len(people))
