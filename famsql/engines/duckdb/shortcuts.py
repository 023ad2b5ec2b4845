"""Where DuckDB's hash tables are slow, because they outgrow the processor's cache."""

from collections.abc import Callable
from typing import Protocol

from famsql.engines import shortcuts
from famsql.engines.runner import BATCH_ROWS, Runner
from famsql.engines.shortcuts import Shortcuts, Speller
from famsql.sql.query import Query, Relation, compose, stacked

_BYTES_OF_A_SPELT_CELL = 16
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

    def spelling(self, cells: int) -> Callable[[Query], Speller] | None:
        memory = self._exchange.memory
        if self._exchange.links <= shortcuts.MANY or cells * _BYTES_OF_A_SPELT_CELL > memory // 2:
            return None
        text = self._runner.value(Query("SELECT sum(strlen(id)) FROM famsql_ids"))
        return self._speller if text <= min(memory // 4, 2**31 - 1) else None

    def _speller(self, ids: Query) -> Speller:
        from famsql.engines.duckdb.id_lookup import Spellings

        exchange = self._exchange
        spellings = Spellings(exchange.arrow_stream(compose("SELECT list((number::INT, id)) FROM $ids", ids=ids)))
        return lambda names, pieces: compose("FROM $spelt", spelt=exchange.from_memory(spellings.of(names, pieces)))
