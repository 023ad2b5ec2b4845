"""Choosing the people whom a change must merge again. Everyone else's facts and links stay as they are stored."""

from collections.abc import Sequence
from typing import NamedTuple

from famsql.engines.base import Engine
from famsql.load.plan import Plan
from famsql.load.sources import source_rows
from famsql.sql.catalog import query
from famsql.sql.query import Query, Relation, Rows, compose
from famsql.store.people_sets import for_people, together
from famsql.store.tables import Tables


class Scope(NamedTuple):
    """What the steps of a merge need to know of the change."""

    people: Relation | None  # those to merge again; None is everyone
    ranks: Relation  # the order of the sources
    departed: Query  # the people whom only older updates mention
    replaced: Query | None = None  # the claims that an update, or a newer value, has replaced
    erased_deaths: Query | None = None  # the people whose death an update erases

    def rows(self, table: Relation, column: str = "person") -> Query:
        return for_people(table, self.people, column)


class Changes(NamedTuple):
    people: Sequence[Rows]  # those of the statements that went
    links_were_compared: bool  # if so, `people` has both ends of each plain link that was added or deleted


def touched(
    engine: Engine, plan: Plan, changes: Changes, with_children: Sequence[Rows], has_tables: bool
) -> Relation | None:
    """Return the people of the `changes`, some others `with_children`, and all whom the new sources mention."""
    if not (plan.kept or changes.links_were_compared) or plan.changes_rules:
        return None
    links = Tables.stated_links if changes.links_were_compared else Tables.statements
    new = [source_rows.mentions(f"source >= {plan.first_new}", links)] if plan.arrivals else []
    if not has_tables:  # a plain link says nothing about its parent
        new = [compose("SELECT person FROM $all AS mention WHERE is_subject", all=mentions) for mentions in new]
    # A source that goes may have been the only one to show that an attribute can have several values.
    merged = [Tables.merged_people] if plan.gone else []
    people = together([*changes.people, *with_children, *new, *merged])
    return engine.materialize(query("load/merge/touched_people", given=people, hidden=together(with_children)))
