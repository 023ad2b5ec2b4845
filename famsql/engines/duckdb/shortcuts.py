"""Where DuckDB's hash tables are slow, because they outgrow the processor's cache."""

from collections.abc import Callable, Sequence
from typing import Protocol

from famsql.engines import shortcuts
from famsql.engines.runner import BATCH_ROWS, Runner
from famsql.engines.shortcuts import Piece, Shortcuts, WithIds
from famsql.sql.query import Query, Relation, compose, stacked

_BYTES_OF_A_STRING_VIEW = 16
_BYTES_OF_A_NUMBER = 8  # it is held twice for a moment
_BYTES_OF_A_SORTED_LINK = 16
_MOST_SCANS = 20


class Exchange(Protocol):
    """What only DuckDB's engine offers."""

    links: int
    memory: int

    def from_memory(self, table: object) -> Relation: ...

    def arrow_stream(self, query: Query) -> object: ...


class DuckDBShortcuts(Shortcuts):
    def __init__(self, runner: Runner, exchange: Exchange) -> None:
        super().__init__(runner)
        self._exchange = exchange

    def distinct_links(self, links: Query) -> Query:
        """Sorted by child too, which speeds up questions. NumPy does both in half the time of either in SQL."""
        if not shortcuts.MANY < self._runner.count(links) < self._exchange.memory // 2 // _BYTES_OF_A_SORTED_LINK:
            return super().distinct_links(links)
        import numpy as np

        (keys,) = self._runner.arrays(compose("SELECT child::BIGINT << 32 | parent FROM $links", links=links))
        keys.sort()
        if len(repeats := np.flatnonzero(keys[1:] == keys[:-1])):
            keys = np.delete(keys, repeats)
        distinct = self._exchange.from_memory({"key": keys})
        return compose("SELECT (key >> 32)::INT AS child, (key & 4294967295)::INT AS parent FROM $keys", keys=distinct)

    def within_reach(self, links: Query, people: Query | Relation, steps: int, *, down: bool) -> Query:
        """A recursion first hashes every link, which costs as much as twenty scans for a few people's."""
        here, onward = ("parent", "child") if down else ("child", "parent")
        taken: list[Query] = []
        while self._exchange.links > shortcuts.MANY and len(taken) < _MOST_SCANS:
            from_them = f"SELECT * FROM $links AS link WHERE {here} IN (SELECT number FROM $people AS reached)"
            step = self._runner.keep(compose(from_them, links=links, people=people))
            if (found := self._runner.count(step)) > max(BATCH_ROWS, self._exchange.links // _MOST_SCANS):
                break
            taken.append(compose("FROM $step", step=step))
            if not found or len(taken) == steps:
                return compose("SELECT DISTINCT * FROM $taken", taken=stacked(taken))
            people = compose(f"SELECT {onward} AS number FROM $step", step=step)
        return links

    def id_lookup(self, cells: int) -> Callable[[], WithIds] | None:
        memory = self._exchange.memory
        if self._exchange.links <= shortcuts.MANY or cells * _BYTES_OF_A_NUMBER > memory // 2:
            return None
        if cells * _BYTES_OF_A_STRING_VIEW <= memory // 2:
            text = self._runner.value(Query("SELECT sum(strlen(id)) FROM famsql_ids"))
            if text <= min(memory // 4, 2**31 - 1):
                return self._lookup_in_an_array
        return lambda: self._joined_to_ids

    def _lookup_in_an_array(self) -> WithIds:
        from famsql.engines.duckdb.id_lookup import IdArray

        exchange = self._exchange
        ids = IdArray(exchange.arrow_stream(Query("SELECT list((number::INT, id)) FROM famsql_ids")))
        return lambda names, pieces: compose("FROM $rows", rows=exchange.from_memory(ids.of(names, pieces)))

    def _joined_to_ids(self, names: Sequence[str], pieces: Sequence[Piece]) -> Query:
        """Slower than an array of ids, but a join can spill to disk."""
        import numpy as np

        arrays = ([column.astype(np.int32) for column in piece()] for piece in pieces)
        numbers = self._exchange.from_memory(
            dict(zip(names, map(np.concatenate, zip(*arrays, strict=True)), strict=True))
        )
        joins = " ".join(f"JOIN famsql_ids AS {name} ON numbers.{name} = {name}.number" for name in names)
        ids = ", ".join(f"{name}.id AS {name}" for name in names)
        return compose(f"SELECT {ids} FROM $numbers AS numbers {joins}", numbers=numbers)
