"""The seeded recursion: one person's ancestors or descendants.

DuckDB begins a recursion by hashing every link, which pays off over thousands of generations but not over a
dozen. So in a large store a scan for each generation first gathers the links concerned, and the same
recursion then runs on those alone.
"""

from famsql.catalog import Query, query
from famsql.pedigree import Pedigree

LARGE_STORE_LINKS = 2_000_000
_MOST_SCANS = 30
_WIDEST_GENERATION = 200_000


def walk(pedigree: Pedigree, person: str, *, down: bool, first: int = 1, last: int) -> Query:
    """Rows of descendant, ancestor and generation."""
    recursion = query("macros/descendants_of" if down else "macros/ancestors_of", person=person, first=first, last=last)
    if not pedigree.engine.columnar or pedigree.memory.links < LARGE_STORE_LINKS:
        return recursion
    engine, gathered = pedigree.engine, pedigree.temporary_name()
    engine.keep("famsql_frontier", query("questions/first_generation", person=person, down=down))
    engine.keep(gathered, Query("SELECT near, far FROM famsql_frontier"))
    for generation in range(1, _MOST_SCANS + 1):
        width = engine.count("famsql_frontier")
        if width == 0 or generation == last:
            links = f"SELECT {'far' if down else 'near'} AS child, {'near' if down else 'far'} AS parent FROM {gathered}"
            narrowed = f"WITH famsql_followed AS ({links}) SELECT * FROM ({recursion.sql}) AS walked"
            return Query(narrowed, recursion.parameters)
        if width > _WIDEST_GENERATION:
            break
        engine.keep("famsql_frontier", query("questions/next_generation", down=down))
        engine.keep(gathered, Query(f"SELECT * FROM {gathered} UNION SELECT near, far FROM famsql_frontier"))
    engine.forget(gathered)
    return recursion
