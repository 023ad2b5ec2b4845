"""Refusing to load a source that has nobody in it, since that is what a failed export looks like."""

from collections.abc import Container

from famsql.engines.base import Engine
from famsql.errors import InputError
from famsql.files.places import identity
from famsql.load.infer import link_columns
from famsql.load.infer.interpretation import Interpreted
from famsql.load.plan import Plan
from famsql.load.sources import staging
from famsql.sql.query import Query, union_all
from famsql.store.tables import Tables


def files_with_people(engine: Engine, plan: Plan) -> set[str]:
    """Return the names of the files that have people in the store, and that this load replaces."""
    if plan.is_fresh or not (plan.gone and plan.arrivals):
        return set()
    filled = Tables(engine).sources_with_people()
    gone = [record for record in plan.gone if record.number in filled]
    # Format 1 merged its files into one source. A folder may have had empty files, but a named file likely had people.
    named = {identity(name) for record in gone if record.is_of_format_1 for name in record.arguments}
    return named | {record.name for record in gone if len(record.files) == 1}


def refuse(engine: Engine, plan: Plan, found: Interpreted, had_people: set[str], filtered: Container[int]) -> None:
    """Raise if the new sources have nobody, if a file that `had_people` is now empty, or if no link was recognised.

    A source that is `filtered` had rows, even if its --filter kept none of them.
    """
    if not plan.needs_people:
        return
    problems = (Tables.remarks, Tables.stated_problems)
    bad = union_all(Query(f"SELECT DISTINCT source FROM {table} WHERE severity = 'error'") for table in problems)
    filled = Tables(engine).sources_with_people() | {source for (source,) in engine.rows(bad)}
    for record, _ in plan.arrivals:
        if record.name in had_people and record.number not in filled and record.number not in filtered:
            is_merged = any(gone.is_of_format_1 for gone in plan.gone)
            remedy = "load the others with --replace" if is_merged else "take it out with `famsql unload`"
            raise InputError(
                f"{record.title} held people, and now has nobody, so nothing was loaded. Restore it, or {remedy}."
            )
    if not any(record.number in filled for record, _ in plan.arrivals):
        raise staging.nobody_found(plan)
    groups = [group for group in found.groups if not set(group.sources) <= set(plan.updates)] or found.groups
    if groups and not engine.has_rows(Tables.statements):
        link_columns.refuse_unread_links(engine, groups, found.infos)
