"""The seeded recursion: one person's ancestors or descendants.

DuckDB begins a recursion by hashing every link, which pays off over thousands of generations but not over a
dozen. So in a large store a scan of numeric keys for each generation first finds the links concerned,
and the same recursion then runs on those alone.
"""

from famsql.engines.base import Engine
from famsql.sql.catalog import Query, query
from famsql.store.session import Pedigree

_MOST_SCANS = 30
_WIDEST_GENERATION = 200_000


def walk(pedigree: Pedigree, person: str, *, down: bool, first: int = 1, last: int) -> Query:
    """Rows of descendant, ancestor and generation."""
    recursion = query("macros/descendants_of" if down else "macros/ancestors_of", person=person, first=first, last=last)
    if not pedigree.scans_by_keys or not _reach_by_keys(pedigree.engine, person, down, last):
        return recursion
    links = pedigree.temporary_name()
    pedigree.engine.keep(links, query("questions/reached_links", down=down))
    narrowed = f"WITH famsql_followed AS (SELECT * FROM {links}) SELECT * FROM ({recursion.sql}) AS walked"
    return Query(narrowed, recursion.parameters)


def _reach_by_keys(engine: Engine, person: str, down: bool, last: int) -> bool:
    """Fill famsql_reached, unless the walk proves deep or wide. Colliding keys only add links that go unused."""
    engine.keep("famsql_frontier", Query("SELECT famsql_hash($person) AS key", {"person": person}))
    engine.keep("famsql_reached", Query("SELECT key FROM famsql_frontier"))
    for generation in range(1, _MOST_SCANS + 1):
        width = engine.count("famsql_frontier")
        if width == 0 or generation == last:
            return True
        if width > _WIDEST_GENERATION:
            break
        engine.keep("famsql_frontier", query("questions/next_generation", down=down))
        engine.keep("famsql_reached", Query("SELECT key FROM famsql_reached UNION SELECT key FROM famsql_frontier"))
    return False
