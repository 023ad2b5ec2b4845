"""Merging the statements of links (each as one source states it) into one row for each child and parent."""

from typing import NamedTuple

from famsql.engines.base import Engine
from famsql.load.edits.apply_edits import Overlay, Rows
from famsql.load.infer.statements import Stated
from famsql.load.merge.ranks import source_ranks
from famsql.load.problems import Problems
from famsql.load.sources.load_plan import Plan
from famsql.sql.catalog import query
from famsql.sql.query import Query, Relation, compose, union_all
from famsql.store.tables import Tables


class Remerged(NamedTuple):
    """The children whose links were merged again, and the links that they had before."""

    children: Query  # a SQL condition on the column `child`
    earlier: Relation | None  # None where there is nothing to compare with


def merge(
    engine: Engine, plan: Plan, removed: Relation | None, stated: Stated | None, overlay: Overlay, problems: Problems
) -> Remerged:
    """Store the agreed links, and report the disputed ones. `removed` are the statements that this change deleted.

    A child's links depend only on that child's statements, so where sources stay, only affected children are merged.
    """
    tables = Tables(engine)
    statements, touched = tables.statements, Query("child IS NOT NULL")
    if removed:
        inputs = {"removed": removed, "statements": statements, "findings": tables.findings}
        by_sources = query("load/merge/links/touched_children", first_new=plan.first_new, **inputs)
        children = engine.materialize(union_all([by_sources, *overlay.touched_children()]))
        touched = compose("child IN (SELECT child FROM $children)", children=children)
        statements = engine.materialize(compose("SELECT * FROM $all WHERE $touched", all=statements, touched=touched))
    earlier = None if plan.is_fresh else engine.materialize(links_of(touched))
    if removed:
        tables.delete(tables.links, touched)
    elif not plan.is_fresh:  # a fresh load has no links left
        tables.clear(tables.links)
    if plan.has_updates:
        ranks = source_ranks(engine, plan)
        current = query("load/merge/links/current_statements", statements=statements, ranks=ranks)
        statements = engine.materialize(current)
    edited = overlay.statements(statements, stated and stated.links)

    _report_own_parents(engine, plan, stated, edited, problems)
    merged = engine.materialize(query("load/merge/links/merged_links", statements=edited))
    contested = engine.materialize(query("load/merge/links/contested_links", merged=merged))
    if engine.has_rows(contested):
        problems.add_contradictions(query("load/merge/links/disputed_parents", contested=contested))
    plain = engine.shortcuts.distinct_links(compose("SELECT child, parent FROM $all WHERE is_plain", all=edited))
    tables.add(tables.links, query("load/merge/links/agreed_links", merged=merged, contested=contested, plain=plain))
    return Remerged(touched, earlier)


def _report_own_parents(engine: Engine, plan: Plan, stated: Stated | None, links: Rows, problems: Problems) -> None:
    """Report each link from a person to themselves, unless that is how a tree marks its top. Neither is stored."""
    loops = engine.materialize(compose("SELECT child, parent FROM $all AS link WHERE child = parent", all=links))
    if not engine.has_rows(loops):
        return
    infos = stated.infos if stated else {}
    trees = [n for n in plan.sources if n not in infos or infos[n].layout.has_one_parent_column]
    rows = ((n, plan.sources[n].is_update) for n in trees)
    sources = engine.insert({"source": "INTEGER", "is_update": "BOOLEAN"}, rows)
    tops = engine.materialize(query("load/merge/links/self_named_tops", sources=sources, listed=Tables.stated_people))
    errors = "SELECT child, parent FROM $loops WHERE child NOT IN (SELECT person FROM $tops)"
    problems.add_errors("own_parent", query("checks/own_parent", statements=compose(errors, loops=loops, tops=tops)))


def links_of(children: Query) -> Query:
    return compose("SELECT child, parent, selfed FROM $links WHERE $children", links=Tables.links, children=children)
