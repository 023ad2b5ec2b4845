"""Deciding which of the sources' claims stand, for the people whom an update or an edit corrects.

A claim is one value that one source gives for one field of a person. claims.sql lists the fields.
"""

from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

from famsql.engines.base import Engine
from famsql.load.plan import Plan, is_from
from famsql.load.scope import Scope
from famsql.load.sources import source_rows
from famsql.model import FACTS
from famsql.readers import markers
from famsql.readers.table import PARENT_ROLES, Doubt
from famsql.sql.catalog import query
from famsql.sql.query import Query, Relation, Rows, compose, union_all
from famsql.store import cells
from famsql.store.cells import CellTable
from famsql.store.people_sets import distinct, for_people, is_among
from famsql.store.tables import Tables
from famsql.text import excerpt

ATTRIBUTE = "attribute:"  # what starts the field of an attribute


class Claim(NamedTuple):
    """A value that stands among the sources. An erased one is empty."""

    id: str
    source: int
    field: str
    kind_code: int
    value: str


class Claims(NamedTuple):
    of_edited: Sequence[Claim] = ()  # those that stand, about the people whom edits name
    replaced: Query | None = None  # None if the store has no update
    erased_deaths: Query | None = None
    doubts: Sequence[Doubt] = ()
    left_standing: int = 0  # how many empty cells of the new updates left a value as it was


def source_ranks(engine: Engine, plan: Plan) -> Relation:
    """Return a row for each source, with its position. The files of one folder or glob share their `argument`."""
    arguments: dict[object, int] = {}
    rows = []
    for number, record in plan.sources.items():
        argument = arguments.setdefault((*record.arguments, record.position, record.options.get("sheet")), number)
        rows.append((number, record.position, record.is_update, argument))
    return engine.insert("source INTEGER, position INTEGER, is_update BOOLEAN, argument INTEGER", rows)


def rank(engine: Engine, plan: Plan, tables: Sequence[CellTable], scope: Scope, edited: Rows) -> Claims:
    """Rank the claims about the `edited` people, and about those in the scope who have a row or link in an update.

    For the fields that an update corrects, this also stores what the other sources now say.
    """
    mentions = source_rows.mentions(is_from(plan.updates), Tables.statements)
    updated = compose("SELECT person FROM $mentions AS mention WHERE is_subject", mentions=mentions)
    if plan.gone:
        Tables(engine).delete(Tables.seen_values, compose("NOT $kept", kept=is_among("person", updated)))
    if not (plan.updates or plan.edits):
        return Claims()
    people = engine.materialize(distinct([edited, for_people(updated, scope.people)]))
    if plan.finishes_upgrade:  # a word such as NA will be a value once a typed source is read again, but no new one
        tables = [table if table.is_update else table._replace(not_missing=list(markers.WORDS)) for table in tables]
    values = cells.values_of(tables, people)
    claims = engine.materialize(query("load/updates/claims", people=people, values=values, gone=scope.departed))
    if not plan.updates:
        return Claims(_fetch(engine, claims))
    columns = engine.insert("source INTEGER, field TEXT, erases BOOLEAN", _update_columns(plan, tables))
    empty = engine.materialize(query("load/updates/empty_cells", columns=columns, claims=claims, people=people))
    inputs: dict[str, Any] = {
        "claims": engine.materialize(query("load/updates/with_ranks", claims=claims, empty=empty, ranks=scope.ranks)),
        "seen": engine.materialize(for_people(Tables.seen_values, people)),
        "position": plan.position,
    }
    unloads = not plan.arrivals and any(not record.is_update for record in plan.gone)
    watched: list[Rows] = [inputs["claims"]]
    if cells.link_attributes(tables):
        watched.append(query("load/updates/link_claims", values=values, ranks=scope.ranks))
    if parts := [for_people(part, people) for table in tables for part in table.parent_cells()]:
        is_filled = markers.sql_for_known("word", also=["0"], but=())
        filled = compose(f"SELECT * FROM $cells AS cell WHERE {is_filled}", cells=union_all(parts))
        watched.append(query("load/updates/cell_claims", cells=filled, ranks=scope.ranks))
    all_inputs = inputs | {"claims": union_all(watched), "first_new": plan.first_new, "unloads": unloads}
    seen = engine.materialize(query("load/updates/seen_values", **all_inputs))
    Tables(engine).delete_people(Tables.seen_values, "person", people)
    Tables(engine).add(Tables.seen_values, seen)
    ranked = engine.materialize(query("load/updates/ranked_claims", claims=inputs["claims"], seen=seen))
    has_news = any(not record.is_update for record, _ in plan.arrivals)
    overtaken = engine.rows(query("load/updates/overtaken", ranked=ranked, **inputs)) if has_news else []
    return Claims(
        _fetch(engine, for_people(ranked, edited).then("AND NOT is_replaced")) if plan.edits else (),
        compose("SELECT * FROM $ranked WHERE is_replaced", ranked=ranked),
        compose("SELECT person FROM $ranked WHERE field = 'died' AND value = '' AND NOT is_replaced", ranked=ranked),
        [_overtaken(overtaken)] if overtaken else [],
        engine.count(query("load/updates/left_standing", empty=empty, ranked=ranked)),
    )


def _fetch(engine: Engine, claims: Rows) -> list[Claim]:
    with_ids = "SELECT id, source, field, kind_code, value FROM famsql_ids JOIN $claims AS claim ON number = person"
    return list(map(Claim._make, engine.rows(compose(with_ids, claims=claims))))


def _update_columns(plan: Plan, tables: Sequence[CellTable]) -> Iterator[tuple[int, str, bool]]:
    """Yield the fields of the updates that arrive, and of all those whose empty cells erase."""
    records = plan.sources
    for table in (table for table in tables if table.is_update and not table.layout.has_literal_cells):
        roles = table.meaning.roles if table.meaning else ()
        # Beside a column of roles, an empty parent does not say whether it is the father or the mother.
        fields = {*FACTS, *(() if "role" in roles else PARENT_ROLES)}.intersection(roles)
        fields |= {ATTRIBUTE + title for title in table.attributes.values()}
        sources = [source for source in table.sources if source >= plan.first_new or records[source].erases]
        yield from ((source, field, records[source].erases) for source in sources for field in fields)


def _overtaken(rows: Sequence[tuple[str, str, str, str, int]]) -> Doubt:
    changes = [
        f"{field.removeprefix(ATTRIBUTE)} of {id} is now {excerpt(new)} and not {excerpt(old)}"
        for id, field, old, new, _ in rows
    ]
    more = f"; and {rows[0][-1] - len(rows):,} more" if rows[0][-1] > len(rows) else ""
    return Doubt(
        "stale_update", rows[0][0], f"newer values replace those of earlier updates: {'; '.join(changes)}{more}"
    )
