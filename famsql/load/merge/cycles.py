"""Setting aside the links that lie on a cycle."""

from collections import defaultdict
from collections.abc import Iterator, Sequence

from famsql.engines.base import Engine
from famsql.graph import cycles
from famsql.load.problems import Problems
from famsql.load.sources.staging import Remark
from famsql.sql.catalog import query
from famsql.sql.query import Query, compose
from famsql.store.tables import Tables

Tangles = Sequence[tuple[int, int]]  # a person's number, and a label that all on the same cycles share
_PATH_SHOWN = 8
_FOLLOWED = Query("SELECT child, parent FROM famsql_followed")


def survey(engine: Engine) -> Tangles:
    """Return everyone who is on a cycle, each with the label of their strongly connected component."""
    tables = Tables(engine)
    tables.index(tables.ids, tables.links)
    people, labels = cycles.tangles(*engine.arrays(engine.shortcuts.near_cycles(_FOLLOWED) or _FOLLOWED))
    return list(zip(people.tolist(), labels.tolist(), strict=True))


def set_aside(engine: Engine, people: Tangles, findings: Problems) -> None:
    if not people:
        return
    tables, tangles = Tables(engine), engine.insert({"number": "INTEGER", "tangle": "INTEGER"}, people)
    links_by_tangle: dict[int, list[tuple[str, str]]] = defaultdict(list)
    for tangle, child, parent in engine.rows(query("load/merge/cycles/links_in_tangles", tangles=tangles)):
        links_by_tangle[tangle].append((child, parent))
    each_link = findings.may_set_aside or engine.has_rows(Query("SELECT 1 FROM famsql_problems WHERE rule = 'cycle'"))
    rounds = [(its, cycles.shortest_round(its)) for its in links_by_tangle.values()]
    findings.add_cycles(
        (remark for its, path in rounds for remark in _remarks(its, path, each_link)),
        [*(link for its, _ in rounds for link in its), *((path[0], path[1]) for _, path in rounds)],
    )
    tangled = engine.keep(query("load/merge/cycles/tangled_links", tangles=tangles))
    tables.delete(tables.links, compose("(child, parent) IN (SELECT child, parent FROM $links)", links=tangled))


def _remarks(links: Sequence[tuple[str, str]], path: Sequence[str], each_link: bool) -> Iterator[Remark]:
    """For a refusal, one finding names the whole cycle."""
    people = len({child for child, _ in links})
    shown = path if len(path) <= _PATH_SHOWN else [*path[: _PATH_SHOWN - 2], "...", path[-1]]
    among = f" among {people:,} people who all descend from each other" * (shown is not path or people >= len(path))
    cycle = f"cycle {' -> '.join(shown)} (child -> parent){among}"
    if not each_link:
        yield Remark(None, None, "error", "cycle", path[0], f"there is a {cycle}")
    for child, parent in links if each_link else ():
        yield Remark(None, None, "error", "cycle", child, f"{child} -> {parent} is part of the {cycle}")
