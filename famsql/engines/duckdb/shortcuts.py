"""DuckDB's quicker ways to do steps whose hash tables would outgrow the processor's cache on a large pedigree."""

from collections.abc import Callable, Sequence
from typing import Protocol

from famsql.engines import shortcuts
from famsql.engines.runner import BATCH_ROWS, Runner
from famsql.engines.shortcuts import Piece, Shortcuts, WithIds
from famsql.sql.query import Query, Relation, compose, union_all

_BYTES_OF_A_STRING_VIEW = 16
_BYTES_OF_A_NUMBER = 8  # 4 bytes, but held twice for a moment
_BYTES_OF_A_SORTED_LINK = 16
_MAX_SCANS = 20


class DuckDBExtras(Protocol):
    """What these shortcuts need from the DuckDB engine beyond `Runner`."""

    links: int  # how many the pedigree has
    memory: int  # the limit, in bytes

    def from_memory(self, table: object) -> Relation: ...

    def arrow_stream(self, query: Query) -> object: ...


class DuckDBShortcuts(Shortcuts):
    def __init__(self, runner: Runner, duckdb: DuckDBExtras) -> None:
        super().__init__(runner)
        self._duckdb = duckdb

    def distinct_links(self, links: Query) -> Query:
        """Also sort the links by child, which speeds up queries. NumPy does both in half the time of either in SQL."""
        if not shortcuts.MANY < self._runner.count(links) < self._duckdb.memory // 2 // _BYTES_OF_A_SORTED_LINK:
            return super().distinct_links(links)
        import numpy as np

        (keys,) = self._runner.arrays(compose("SELECT child::BIGINT << 32 | parent FROM $links", links=links))
        keys.sort()
        if len(repeats := np.flatnonzero(keys[1:] == keys[:-1])):
            keys = np.delete(keys, repeats)
        distinct = self._duckdb.from_memory({"key": keys})
        return compose("SELECT (key >> 32)::INT AS child, (key & 4294967295)::INT AS parent FROM $keys", keys=distinct)

    def within_reach(self, links: Query, people: Query | Relation, steps: int, *, down: bool) -> Query:
        """Scan the links once for each step. A recursion first hashes every link, which costs about twenty scans."""
        here, onward = ("parent", "child") if down else ("child", "parent")
        steps_taken: list[Query] = []
        while self._duckdb.links > shortcuts.MANY and len(steps_taken) < _MAX_SCANS:
            next_links = f"SELECT * FROM $links AS link WHERE {here} IN (SELECT number FROM $people AS reached)"
            step = self._runner.materialize(compose(next_links, links=links, people=people))
            if (found := self._runner.count(step)) > max(BATCH_ROWS, self._duckdb.links // _MAX_SCANS):
                break
            steps_taken.append(compose("FROM $step", step=step))
            if not found or len(steps_taken) == steps:
                return compose("SELECT DISTINCT * FROM $taken", taken=union_all(steps_taken))
            people = compose(f"SELECT {onward} AS number FROM $step", step=step)
        return links

    def id_lookup(self, cells: int) -> Callable[[], WithIds] | None:
        memory = self._duckdb.memory
        if self._duckdb.links <= shortcuts.MANY or cells * _BYTES_OF_A_NUMBER > memory // 2:
            return None
        if cells * _BYTES_OF_A_STRING_VIEW <= memory // 2:
            id_bytes = self._runner.value(Query("SELECT sum(strlen(id)) FROM famsql_ids"))
            if id_bytes <= min(memory // 4, 2**31 - 1):
                return self._lookup_in_an_array
        return lambda: self._joined_to_ids

    def _lookup_in_an_array(self) -> WithIds:
        from famsql.engines.duckdb.id_lookup import IdArray

        duckdb = self._duckdb
        ids = IdArray(duckdb.arrow_stream(Query("SELECT list((number::INT, id)) FROM famsql_ids")))
        return lambda names, pieces: compose("FROM $rows", rows=duckdb.from_memory(ids.table_of(names, pieces)))

    def _joined_to_ids(self, names: Sequence[str], pieces: Sequence[Piece]) -> Query:
        """Look up the ids with a join, which is slower than an array of ids but can spill to disk."""
        import numpy as np

        arrays = ([column.astype(np.int32) for column in piece()] for piece in pieces)
        numbers = self._duckdb.from_memory(
            dict(zip(names, map(np.concatenate, zip(*arrays, strict=True)), strict=True))
        )
        joins = " ".join(f"JOIN famsql_ids AS {name} ON numbers.{name} = {name}.number" for name in names)
        ids = ", ".join(f"{name}.id AS {name}" for name in names)
        return compose(f"SELECT {ids} FROM $numbers AS numbers {joins}", numbers=numbers)
