"""Finding cycles, in which someone is their own ancestor, and setting aside (leaving out) the links on them."""

from collections import defaultdict
from collections.abc import Iterator, Sequence

from famsql import gc_pause
from famsql.engines.base import Engine
from famsql.graph import cycles
from famsql.load.problems import Problems
from famsql.load.sources.staging import Remark
from famsql.sql.catalog import query
from famsql.sql.query import Query, compose
from famsql.store.tables import Tables

_PATH_SHOWN = 8
_FOLLOWED_LINKS = Query("SELECT child, parent FROM famsql_followed")


@gc_pause.paused()
def set_aside(engine: Engine, problems: Problems) -> None:
    """Report each cycle as an error, and delete the links that lie on cycles unless the change will be refused."""
    tables = Tables(engine)
    tables.index(tables.ids, tables.links)
    suspects = engine.shortcuts.near_cycles(_FOLLOWED_LINKS) or _FOLLOWED_LINKS
    people, labels = cycles.people_on_cycles(*engine.arrays(suspects))
    if not len(people):
        return
    members = zip(people.tolist(), labels.tolist(), strict=True)
    components = engine.insert("number INTEGER, component INTEGER", members)
    links_by_component: dict[int, list[tuple[str, str]]] = defaultdict(list)
    for component, child, parent in engine.rows(query("load/merge/cycles/cycle_links_with_ids", components=components)):
        links_by_component[component].append((child, parent))
    stored_cycles = Query("SELECT 1 FROM famsql_problems WHERE rule = 'cycle'")
    reports_each_link = problems.may_set_aside or engine.has_rows(stored_cycles)
    shortest = [(links, cycles.shortest_cycle(links)) for links in links_by_component.values()]
    problems.add_remarks(remark for links, path in shortest for remark in _remarks(links, path, reports_each_link))
    problems.cycles = {path[0]: path for _, path in shortest}
    if not reports_each_link:  # the change is about to be refused
        return
    problems.cycles = {child: path for links, path in shortest for child, _ in links}
    on_cycles = engine.materialize(query("load/merge/cycles/cycle_links", components=components))
    tables.delete(tables.links, compose("(child, parent) IN (SELECT child, parent FROM $links)", links=on_cycles))


def _remarks(links: Sequence[tuple[str, str]], path: Sequence[str], reports_each_link: bool) -> Iterator[Remark]:
    """Yield an error for each link, or else a single one that names the whole cycle, for a load that will stop."""
    people = len({child for child, _ in links})
    shown = path if len(path) <= _PATH_SHOWN else [*path[: _PATH_SHOWN - 2], "...", path[-1]]
    cycle = f"cycle {' -> '.join(shown)} (child -> parent)"
    if shown is not path or people >= len(path):
        cycle += f" among {people:,} people who all descend from each other"
    if not reports_each_link:
        yield Remark(None, None, "error", "cycle", path[0], f"there is a {cycle}")
        return
    for child, parent in links:
        yield Remark(None, None, "error", "cycle", child, f"{child} -> {parent} is part of the {cycle}")
