"""Choosing the people whom a change must merge again. Everyone else's facts and links stay as they are stored."""

from collections.abc import Sequence
from typing import NamedTuple

from famsql.engines.base import Engine
from famsql.load.sources import source_rows
from famsql.load.sources.load_plan import Plan
from famsql.sql.catalog import query
from famsql.sql.query import Query, Relation, compose, union_all
from famsql.store import cells
from famsql.store.tables import Tables

People = Query | Relation  # numbers, in a column `person`
NOBODY = Query("SELECT -1 AS person LIMIT 0")


class Scope(NamedTuple):
    """What the steps of a merge need to know of the change."""

    people: Relation | None  # those to merge again; None is everyone
    ranks: Relation  # the order of the sources
    gone: Query  # the people whom only older updates mention
    replaced: Query | None = None  # the claims that an update, or a newer value, has replaced

    def rows(self, table: Relation, column: str = "person") -> Query:
        return cells.rows_of(table, column, self.people)


def touched(engine: Engine, plan: Plan, given: Sequence[People], hidden: Sequence[People]) -> Relation | None:
    """Return the `given` and `hidden` people, the latter's children, and all whom the new sources mention."""
    if not plan.kept:
        return None
    new = [source_rows.mentions(f"source >= {plan.first_new}", Tables.statements)] if plan.arrivals else []
    # A source that goes may have been the only one to show that an attribute can have several values.
    merged = [Tables.merged_people] if plan.gone else []
    inputs = {"given": _together([*given, *hidden, *new, *merged]), "hidden": _together(hidden)}
    return engine.materialize(query("load/merge/touched_people", **inputs))


def distinct(parts: Sequence[People]) -> Query:
    return compose("SELECT DISTINCT person FROM $all AS one", all=_together(parts))


def without(some: People, others: People) -> Query:
    return compose("SELECT person FROM $some AS a EXCEPT SELECT person FROM $others AS b", some=some, others=others)


def _together(parts: Sequence[People]) -> Query:
    return union_all(compose("SELECT person FROM $part AS one", part=part) for part in parts or [NOBODY])
