"""Setting aside the links that lie on a cycle, and noting whose lines converge on a grandparent."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor

from famsql.engines.base import Engine
from famsql.errors import InputError
from famsql.graph import cycles
from famsql.loading.findings import Findings
from famsql.loading.staging import Remark
from famsql.sql.catalog import query
from famsql.sql.query import Query, compose
from famsql.store.tables import Tables

_PATH_SHOWN = 8
_FOLLOWED = Query("SELECT child, parent FROM famsql_followed")


def survey(engine: Engine, findings: Findings) -> None:
    tables = Tables(engine)
    if (links := engine.count(_FOLLOWED)) > engine.shortcuts.cheap_rows:
        people, labels = cycles.tangles(*engine.arrays(_trimmed(engine, links)))
        tables.replace(tables.converging, query("load/7_cycles/with_several_parents"))
    else:
        child, parent = engine.arrays(_FOLLOWED)
        with ThreadPoolExecutor(1) as pool:
            converging = pool.submit(cycles.converging, child, parent)
            people, labels = cycles.tangles(child, parent)
        tables.replace(tables.converging, engine.insert({"child": "INTEGER"}, zip(converging.result().tolist())))
    if len(people):
        tangles = engine.insert(
            {"number": "INTEGER", "tangle": "INTEGER"}, zip(people.tolist(), labels.tolist(), strict=True)
        )
        links_by_tangle: dict[int, list[tuple[str, str]]] = defaultdict(list)
        for tangle, *link in engine.rows(query("load/7_cycles/links_in_tangles", tangles=tangles)):
            links_by_tangle[tangle].append((link[0], link[1]))
        each_link = findings.may_set_aside or engine.has_rows(
            Query(f"SELECT 1 FROM {tables.findings} WHERE rule = 'cycle'")
        )
        findings.add_remarks(remark for its in links_by_tangle.values() for remark in _remarks(its, each_link))
        tangled = engine.keep(query("load/7_cycles/tangled_links", tangles=tangles))
        tables.delete(tables.links, compose("(child, parent) IN (SELECT child, parent FROM $links)", links=tangled))


def _trimmed(engine: Engine, links: int) -> Query:
    """In SQL, until what is left is small enough for Python, or has stopped shrinking."""
    remaining, before = _FOLLOWED, float("inf")
    while engine.shortcuts.cheap_rows < links < before * (0.99 if links > engine.shortcuts.most_rows else 0.9):
        kept = engine.keep(query("load/7_cycles/trimmed_links", links=engine.view(remaining)))
        remaining, links, before = compose("SELECT child, parent FROM $kept", kept=kept), engine.count(kept), links
    if links > engine.shortcuts.most_rows:
        raise InputError(
            f"{links:,} links lie on cycles or very long lines, and Spark's driver searches at most "
            f"{engine.shortcuts.most_rows:,}. Check that child and parent are the right columns, or use DuckDB."
        )
    return remaining


def _remarks(links: Sequence[tuple[str, str]], each_link: bool) -> Iterator[Remark]:
    """For a refusal, one finding names the whole cycle."""
    path, people = cycles.shortest_round(links), len({child for child, _ in links})
    shown = path if len(path) <= _PATH_SHOWN else [*path[: _PATH_SHOWN - 2], "...", path[-1]]
    among = f" among {people:,} people who all descend from each other" * (shown is not path or people >= len(path))
    cycle = f"cycle {' -> '.join(shown)} (child -> parent){among}"
    if not each_link:
        yield Remark(None, None, "error", "cycle", path[0], f"there is a {cycle}")
    for child, parent in links if each_link else ():
        yield Remark(None, None, "error", "cycle", child, f"{child} -> {parent} is part of the {cycle}")
