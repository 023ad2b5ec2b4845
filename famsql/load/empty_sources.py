"""Refusing a load that found nobody, which is what a failed export looks like."""

from famsql.engines.base import Engine
from famsql.errors import InputError
from famsql.files.places import identity
from famsql.load.infer import link_columns
from famsql.load.infer.statements import Stated
from famsql.load.sources import staging
from famsql.load.sources.load_plan import Plan
from famsql.sql.query import Query, compose
from famsql.store.tables import Tables


def files_with_people(engine: Engine, plan: Plan) -> set[str]:
    """The names of those that are about to be read again."""
    if plan.is_fresh or not (plan.gone and plan.arrivals):
        return set()
    filled = Tables(engine).sources_with_people()
    gone = [record for record in plan.gone if record.number in filled]
    # Of what format 1 merged, a folder may always have had empty parts, but hardly a file that was named.
    named = {identity(name) for record in gone if record.is_of_format_1 for name in record.arguments}
    return named | {record.name for record in gone if len(record.files) == 1}


def refuse(engine: Engine, plan: Plan, stated: Stated | None, held_people: set[str]) -> None:
    if not plan.request.needs_people:
        return
    unreadable = f"SELECT source FROM {Tables.remarks} WHERE severity = 'error'"
    bad = (
        compose(f"{unreadable} UNION SELECT source FROM $rows", rows=stated.unreadable) if stated else Query(unreadable)
    )
    filled = Tables(engine).sources_with_people() | {source for (source,) in engine.rows(bad)}
    for record, _ in plan.arrivals:
        if record.name in held_people and record.number not in filled:
            is_merged = any(one.is_of_format_1 for one in plan.gone)
            remedy = "load the others with --replace" if is_merged else "take it out with `famsql unload`"
            raise InputError(
                f"{record.title} held people, and now has nobody, so nothing was loaded. Restore it, or {remedy}."
            )
    if not any(record.number in filled for record, _ in plan.arrivals):
        raise staging.nobody(plan)
    if stated and not engine.has_rows(Tables.statements):
        link_columns.refuse_unread_links(engine, stated.groups, stated.origins)
