"""Merging what all sources state about people into facts and dates. A disputed value is left out."""

from collections.abc import Sequence

from famsql.engines.base import Engine
from famsql.load.edits.apply_edits import Overlay
from famsql.load.infer import date_table, full_names
from famsql.load.merge import attributes
from famsql.load.plan import Plan
from famsql.load.problems import Problems
from famsql.load.scope import Scope
from famsql.sql.catalog import query
from famsql.sql.query import Query, Relation, Rows
from famsql.store.cells import CellTable
from famsql.store.people_sets import NOBODY, for_people, together
from famsql.store.tables import Tables


def merge(
    engine: Engine, plan: Plan, cell_tables: Sequence[CellTable], scope: Scope, overlay: Overlay, problems: Problems
) -> None:
    """Replace the facts, dates and attributes of the people in the scope, and report each disagreement."""
    tables = Tables(engine)
    tables.delete_people(tables.facts, "number", scope.people)
    for table in (tables.vital_dates, tables.merged_people, tables.merged_values):
        tables.delete_people(table, "person", scope.people)
    tables.delete_people(tables.link_values, "child", scope.people)
    if plan.earlier_edits:
        tables.delete(tables.dates, Query("source IS NULL"))
    tables.add_rows(tables.dates, list(date_table.of_edits(plan.edits)))
    if not (cell_tables or plan.edits):
        return
    listed = scope.rows(tables.stated_people)
    stated: Rows = listed
    several = _with_several_rows(engine, listed)
    attributes.merge(engine, plan, cell_tables, scope, several, overlay, problems)

    if scope.replaced:
        current = query("load/merge/people/current_facts", people=listed, replaced=scope.replaced, ranks=scope.ranks)
        stated = engine.materialize(current)
    people = overlay.facts(stated)
    if full_names.are_made(cell_tables):  # from the merged attributes, so that they follow updates and edits
        people = full_names.added_to(engine, people, scope.rows(Tables.values))
    if has_families := engine.has_rows(Query(f"SELECT 1 FROM {tables.stated_people} WHERE family IS NOT NULL")):
        links = scope.rows(tables.stated_links, "parent")
        people = engine.materialize(query("load/merge/people/with_parents_families", people=people, links=links))
    with_years = query("load/merge/people/with_years", people=people)
    to_merge = for_people(with_years, several if people is listed else _with_several_rows(engine, people))
    merged = engine.materialize(query("load/merge/people/merged_facts", people=to_merge))
    problems.add_contradictions(query("load/merge/people/disputed_facts", facts=merged))
    tables.add(tables.facts, query("load/merge/people/agreed_facts", people=with_years, merged=merged))
    tables.add(tables.vital_dates, query("load/merge/people/agreed_dates", people=people, facts=merged))
    tables.add_rows(tables.vital_dates, overlay.vaguer_dates)
    if plan.edits or scope.erased_deaths:
        cleared = together([overlay.cleared_deaths(), scope.erased_deaths or NOBODY])
        tables.add(tables.vital_dates, cleared.select("person, 'death', NULL"))
    if has_families:
        families = query("load/merge/people/family_attributes", facts=scope.rows(tables.facts, "number"))
        tables.add(tables.merged_values, engine.materialize(families))


def _with_several_rows(engine: Engine, rows: Rows) -> Relation:
    return engine.materialize(rows.select("person").then("GROUP BY person HAVING count(*) > 1"))
