"""Merging the statements of links (each as one source states it) into one row for each child and parent."""

from collections.abc import Sequence

from famsql.engines.base import Engine
from famsql.load.edits.apply_edits import Overlay
from famsql.load.plan import Plan
from famsql.load.problems import Problems
from famsql.load.scope import Scope
from famsql.sql.catalog import query
from famsql.sql.query import Query, Relation, Rows, compose
from famsql.store.cells import CellTable
from famsql.store.people_sets import for_people, is_among
from famsql.store.tables import Tables


def merge(
    engine: Engine, plan: Plan, cell_tables: Sequence[CellTable], scope: Scope, overlay: Overlay, problems: Problems
) -> Relation | None:
    """Replace the links of the children in the scope, and report the disputed ones. Return the links that they had.

    A child's links depend only on that child's statements, so nobody else's change.
    """
    tables = Tables(engine)
    statements = engine.materialize(scope.rows(tables.statements, "child")) if scope.people else tables.statements
    earlier = None if plan.is_fresh else engine.materialize(links_in(scope))
    if not plan.is_fresh:  # a fresh load has no links left
        tables.delete_people(tables.links, "child", scope.people)
    if scope.replaced:
        inputs = {"statements": statements, "replaced": scope.replaced, "gone": scope.departed}
        standing = query("load/updates/standing_statements", **inputs)
        current = query("load/updates/current_statements", statements=standing, ranks=scope.ranks)
        statements = engine.materialize(current)
    edited = overlay.statements(statements)

    _report_own_parents(engine, plan, cell_tables, edited, problems)
    children = engine.materialize(query("load/merge/links/children_to_merge", statements=edited))
    to_merge = for_people(edited, children, "child")
    merged = engine.materialize(query("load/merge/links/merged_links", statements=to_merge))
    contested = engine.materialize(query("load/merge/links/contested_links", merged=merged))
    if engine.has_rows(contested):
        problems.add_contradictions(query("load/merge/links/disputed_parents", contested=contested))
    inputs = {"statements": edited, "children": children, "merged": merged, "contested": contested}
    tables.add(tables.links, query("load/merge/links/agreed_links", **inputs))
    if engine.has_rows(plain := compose("SELECT child, parent FROM $all AS link WHERE is_plain", all=edited)):
        distinct = engine.shortcuts.distinct_links(plain)
        tables.add(tables.links, query("load/merge/links/plain_links", plain=distinct, statements=edited))
    if plan.max_parents:
        _set_aside_past_limit(engine, plan.max_parents, scope, problems)
    return earlier


def _set_aside_past_limit(engine: Engine, most: int, scope: Scope, problems: Problems) -> None:
    """Report each child who has too many followed links, and delete those links, since any may be the wrong one."""
    followed = scope.rows(Tables.links, "child").then("AND followed")
    counted = f"SELECT child AS person FROM $links AS link GROUP BY child HAVING count(*) > {most}"
    if engine.has_rows(children := engine.materialize(compose(counted, links=followed))):
        links = for_people(followed, children, "child")
        problems.add_errors("max_parents", query("checks/max_parents", links=links, most=most))
        Tables(engine).delete(Tables.links, compose("followed AND $theirs", theirs=is_among("child", children)))


def _report_own_parents(
    engine: Engine, plan: Plan, cell_tables: Sequence[CellTable], links: Rows, problems: Problems
) -> None:
    """Report each link from a person to themselves, unless that is how a tree marks its top. Neither is stored."""
    loops = engine.materialize(compose("SELECT child, parent FROM $all AS link WHERE child = parent", all=links))
    if not engine.has_rows(loops):
        return
    meanings = {source: table.meaning for table in reversed(cell_tables) for source in table.sources}
    trees = [source for source in plan.sources if not (layout := meanings.get(source)) or layout.has_one_parent_column]
    rows = ((n, plan.sources[n].is_update) for n in trees)
    sources = engine.insert("source INTEGER, is_update BOOLEAN", rows)
    tops = engine.materialize(query("load/merge/links/self_named_tops", sources=sources, listed=Tables.stated_people))
    errors = "SELECT child, parent FROM $loops WHERE child NOT IN (SELECT person FROM $tops)"
    problems.add_errors("own_parent", query("checks/own_parent", statements=compose(errors, loops=loops, tops=tops)))


def links_in(scope: Scope) -> Query:
    return scope.rows(Tables.links, "child").select("child, parent, selfed")
