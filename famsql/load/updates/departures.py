"""Finding the people who have left the source that listed them, and whom older updates must therefore not keep."""

from typing import NamedTuple

from famsql.engines.base import Engine
from famsql.load.sources import source_rows
from famsql.load.sources.load_plan import Plan, is_from
from famsql.readers.table import Doubt
from famsql.sql.catalog import query
from famsql.sql.query import Query, Relation, compose, union_all
from famsql.store.people_sets import NOBODY, for_people, without
from famsql.store.tables import Tables
from famsql.text import first_few


class Departures(NamedTuple):
    changed: list[Relation]  # in a column `person`, all who have departed or had done so before
    departed: Query  # those of them whom only older updates mention, and who are hidden
    doubts: list[Doubt]


def candidates(engine: Engine, plan: Plan) -> Relation | None:
    """Before any source is deleted, return the people whom an update mentions and a reloaded source lists."""
    reloaded = [record.number for record in plan.gone if not record.is_update]
    updates = [record.number for record in (*plan.kept, *plan.gone) if record.is_update]
    if plan.is_fresh or not (reloaded and updates and plan.arrivals):
        return None
    listed, updated = (source_rows.mentions(is_from(some), Tables.statements) for some in (reloaded, updates))
    found = f"SELECT DISTINCT person, {plan.position} AS position FROM $mentions AS mention WHERE is_subject"
    return engine.materialize(compose(found, mentions=for_people(listed, updated)))


def update(engine: Engine, plan: Plan, new: Relation | None, ranks: Relation) -> Departures:
    """Record and return who is listed by no source but an update, among those who had left and the `new` candidates."""
    tables = Tables(engine)
    if not (new or engine.has_rows(tables.departures)):
        return Departures([], NOBODY, [])
    parts = (compose("SELECT person, position FROM $part", part=part) for part in (tables.departures, new) if part)
    everyone = engine.materialize(union_all(parts))
    has_listings = len(plan.updates) < len(plan.sources)  # else they were unloaded, which is no departure
    mentions = source_rows.mentions(is_from(plan.sources if has_listings else ()), tables.statements)
    found = engine.materialize(query("load/updates/departures", candidates=everyone, mentions=mentions, ranks=ranks))
    earlier = engine.materialize(Query(f"SELECT person FROM {tables.departures}"))
    tables.replace(tables.departures, compose("SELECT person, position FROM $found", found=found))
    ids = first_few(sorted(id for _, id in engine.rows(for_people(tables.ids, without(found, earlier), "number"))))
    doubt = Doubt("stale_update", None, f"earlier updates no longer apply to {ids}, whom no source lists now")
    gone = compose("SELECT person FROM $found WHERE is_gone", found=found)
    return Departures([earlier, found], gone, [doubt] if ids else [])
