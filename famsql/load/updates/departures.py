"""Finding the people to whom older updates no longer apply, because they left their source or it was renumbered."""

from collections.abc import Iterable
from typing import NamedTuple

from famsql.engines.base import Engine
from famsql.load.plan import Plan, is_from
from famsql.load.sources import source_rows
from famsql.readers.table import Doubt
from famsql.sql.catalog import query
from famsql.sql.query import Query, Relation, Rows, compose, union_all
from famsql.store.people_sets import NOBODY, for_people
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
    return _listed(engine, plan, reloaded, source_rows.mentions(is_from(updates), Tables.statements))


def _listed(engine: Engine, plan: Plan, sources: Iterable[int], people: Rows) -> Relation:
    """Return those of the people whom the sources list, each with their name and year of birth."""
    mentions = engine.materialize(for_people(source_rows.mentions(is_from(sources), Tables.statements), people))
    return engine.materialize(query("load/updates/listed_people", mentions=mentions, position=plan.position))


def update(
    engine: Engine,
    plan: Plan,
    new: Relation | None,
    changed_ids: Relation | None,
    ranks: Relation,
    spouses: Iterable[tuple[str, str]],
) -> Departures:
    """Record and return the departures: of those who had left, of the `new` candidates, and at the `changed_ids`.

    `spouses` has each id to which an update gives a spouse, with that spouse's id.
    """
    tables = Tables(engine)
    if not (new or engine.has_rows(tables.departures)):
        return Departures([], NOBODY, [])
    parts = [part.select() for part in (tables.departures, new) if part]
    if changed_ids:
        inputs = {"changed": changed_ids, "updates": Query(is_from(plan.updates)), "position": plan.position}
        parts.append(query("load/updates/renumbered", spouses=engine.insert("id TEXT, spouse TEXT", spouses), **inputs))
    everyone, earlier = engine.materialize(union_all(parts)), engine.materialize(parts[0])
    has_listings = len(plan.updates) < len(plan.sources)  # else they were unloaded, which is no departure
    mentions = source_rows.mentions(is_from(plan.sources if has_listings else ()), tables.statements)
    listed = _listed(engine, plan, plan.sources.keys() - plan.updates, everyone)
    inputs = {"candidates": everyone, "listed": listed, "mentions": mentions, "ranks": ranks, "position": plan.position}
    found = engine.materialize(query("load/updates/departures", **inputs))
    stored = found.select("person, position, is_renumbered, name, year")
    tables.replace(tables.departures, stored)
    latest = compose(f"SELECT person FROM $found WHERE position = {plan.position}", found=found)
    ids = first_few(sorted(id for _, id in engine.rows(for_people(tables.ids, latest, "number")))) if new else ""
    why = "who left their source, or whose id or relative's id is now someone else's"
    doubts = [Doubt("stale_update", None, f"earlier updates no longer apply to {ids}, {why}")] if ids else []
    return Departures([earlier, found], compose("SELECT person FROM $found WHERE is_gone", found=found), doubts)
