"""DuckDB's quicker ways to do steps whose hash tables would outgrow the processor's cache on a large pedigree."""

import weakref
from collections.abc import Iterator, Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from typing import Any, Protocol

from famsql.engines import shortcuts
from famsql.engines.runner import BATCH_ROWS, Runner
from famsql.engines.shortcuts import Arrays, Shortcuts
from famsql.sql.query import Query, Relation, compose, union_all

_BYTES_OF_A_SORTED_LINK = 16
_KEYS_AT_ONCE = 4096
_MAX_SCANS = 20


class DuckDBExtras(Protocol):
    """What these shortcuts need from the DuckDB engine beyond `Runner`."""

    links: int  # how many the pedigree has
    memory: int  # the limit, in bytes

    def leave_room(self, size: int) -> None: ...

    def from_memory(self, table: object) -> Relation: ...

    def arrow_batches(self, query: Query) -> Iterator[Any]: ...


class DuckDBShortcuts(Shortcuts):
    def __init__(self, runner: Runner, duckdb: DuckDBExtras) -> None:
        super().__init__(runner)
        self._duckdb = duckdb

    def distinct_links(self, links: Query) -> Query:
        """Also sort the links by child, which speeds up queries. NumPy does both in half the time of either in SQL."""
        count = self._runner.count(links)
        if count <= shortcuts.MANY or not self.make_room(count * _BYTES_OF_A_SORTED_LINK):
            return super().distinct_links(links)
        import numpy as np

        keys = self._sorted_keys(links)
        if len(repeats := np.flatnonzero(keys[1:] == keys[:-1])):
            keys = np.delete(keys, repeats)
        return self._links_of(keys)

    def changed_links(self, before: Query, after: Query) -> Query | None:
        count = self._runner.count(before) + self._runner.count(after)
        if count <= shortcuts.MANY or not self.make_room(count * _BYTES_OF_A_SORTED_LINK):
            return None
        import numpy as np

        old, new = self._sorted_keys(before), self._sorted_keys(after)
        if not (len(old) and len(new)):
            return None
        # Compare the two a range of keys at a time, so that only the few ranges that differ are searched.
        bounds = old[_KEYS_AT_ONCE::_KEYS_AT_ONCE]
        ranges = zip(*(np.split(keys, keys.searchsorted(bounds)) for keys in (old, new)), strict=True)
        changed = [np.setxor1d(*keys) for keys in ranges if not np.array_equal(*keys)]
        return self._links_of(np.concatenate([old[:0], *changed]))

    def _sorted_keys(self, links: Query) -> Any:
        """Return an array with one number for each link, which sorts by child and then by parent."""
        (keys,) = self._runner.arrays(links.select("child::BIGINT << 32 | parent"))
        if middle := len(keys) // 2:
            keys.partition(middle)
            with ThreadPoolExecutor(1) as pool:
                lower = pool.submit(keys[:middle].sort)
                keys[middle:].sort()
                lower.result()
        return keys

    def _links_of(self, keys: Any) -> Query:
        table = self.table({"key": keys})
        return table.select("(key >> 32)::INT AS child, (key & 4294967295)::INT AS parent")

    def within_reach(self, links: Query, people: Query | Relation, steps: int, *, down: bool) -> Query:
        """Scan the links once for each step. A recursion first hashes every link, which costs about twenty scans."""
        here, onward = ("parent", "child") if down else ("child", "parent")
        steps_taken: list[Relation] = []
        while self._duckdb.links > shortcuts.MANY and len(steps_taken) < _MAX_SCANS:
            next_links = f"SELECT * FROM $links AS link WHERE {here} IN (SELECT number FROM $people AS reached)"
            step = self._runner.materialize(compose(next_links, links=links, people=people))
            if (found := self._runner.count(step)) > max(BATCH_ROWS, self._duckdb.links // _MAX_SCANS):
                break
            steps_taken.append(step)
            if not found or len(steps_taken) == steps:
                return union_all(steps_taken).select("DISTINCT *")
            people = step.select(f"{onward} AS number")
        return links

    def arrays(self) -> Arrays:
        return self

    def make_room(self, size: int) -> bool:
        """Return whether arrays of this many bytes fit in half of the memory limit, and leave room for them.

        If they do not fit, SQL does the work. DuckDB then spills and exceeds its own limit, so that is lowered too.
        """
        fits = size <= self._duckdb.memory // 2
        self._duckdb.leave_room(size if fits else self._duckdb.memory // 8)
        return fits

    def batches(self, query: Query) -> Iterator[Sequence[Any]]:
        from famsql.engines.duckdb import arrow

        return map(arrow.arrays_of, self._duckdb.arrow_batches(query))

    def table(self, columns: Mapping[str, Any]) -> Relation:
        from famsql.engines.duckdb import arrow

        # Until a transaction ends, DuckDB keeps a view that was dropped, and would keep its arrays too.
        relation = self._duckdb.from_memory(table := arrow.Table(columns))
        weakref.finalize(relation, table.release)
        return relation
