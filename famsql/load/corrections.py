"""Working out, before a merge, which people it concerns, and what remains of the updates and the edits."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from famsql.engines.base import Engine
from famsql.load import scope
from famsql.load.edits import identities, newer_values
from famsql.load.edits.active_edits import ActiveEdits
from famsql.load.edits.apply_edits import Overlay
from famsql.load.edits.directory import Directory
from famsql.load.infer import date_table
from famsql.load.scope import People, Scope
from famsql.load.sources.load_plan import Plan
from famsql.load.sources.numbering import Numbering
from famsql.load.sources.staging import Remark
from famsql.load.updates import claims, departures
from famsql.model import Edit
from famsql.readers.table import Doubt
from famsql.sql.catalog import query
from famsql.sql.query import Relation, compose
from famsql.store.cells import CellTable, rows_of
from famsql.store.tables import Tables


class Before(NamedTuple):
    """What must be noted before a change deletes any source."""

    listed: Relation | None  # those who may be about to leave their source
    people: identities.Earlier | None


class Corrections(NamedTuple):
    scope: Scope
    overlay: Overlay
    edits: Sequence[Edit]  # as they are to be stored
    stale_edits: Sequence[Remark]
    doubts: Sequence[Doubt]  # about this change alone, so they are not stored
    left_standing: int  # how many empty cells of the new updates left a value as it was


def note_before(engine: Engine, plan: Plan, tables: Sequence[CellTable]) -> Before:
    return Before(departures.candidates(engine, plan), identities.before_reload(engine, plan, tables))


def prepare(
    engine: Engine, plan: Plan, before: Before, tables: Sequence[CellTable], numbering: Numbering, changed: list[People]
) -> Corrections:
    """Return the corrections. All statements must be stored by now, and `changed` are the people of those that went."""
    directory = Directory(engine, plan.sources.values(), tables) if plan.edits else None
    edits, moves = plan.edits, list[Doubt]()
    if directory and plan.changes_sources:
        edits, moves = identities.follow(directory, edits, before.people)
    ranks = claims.source_ranks(engine, plan)
    departed = departures.store(engine, plan, before.listed, ranks)

    every_edit = [*edits, *plan.earlier_edits]
    named = _people_of(engine, every_edit)
    hidden = _people_of(engine, (edit for edit in every_edit if edit.action in ("merge", "remove")))
    touched = scope.touched(engine, plan, [*changed, named], [hidden, *departed.changed])
    ranked = claims.rank(engine, plan, tables, Scope(touched, ranks, departed.gone), named)

    present = rows_of(Tables.ids, "number", scope.without(named, departed.gone))
    mentioned = numbering.mentioned_among(engine.materialize(present)) if every_edit else set()
    if directory:
        edits = newer_values.judge(plan, ActiveEdits(edits, mentioned), ranked.standing_for(engine, named))
        edits = identities.record(directory, edits)
    active = ActiveEdits(newer_values.in_force(edits), mentioned)
    overlay = Overlay(engine, numbering, active, tables, is_ranked=bool(plan.updates))
    if touched and any(edit.adds for edit in edits):  # those people have only now been numbered
        touched = engine.materialize(scope.distinct([touched, overlay.people]))
    stale = [*active.stale, *newer_values.warnings(edits), *date_table.unreadable_in(edits)]
    return Corrections(
        Scope(touched, ranks, departed.gone, ranked.replaced),
        overlay,
        edits,
        [Remark(None, None, "warning", "stale_edit", *warning) for warning in stale],
        [*moves, *ranked.doubts, *departed.doubts],
        ranked.left_standing,
    )


def _people_of(engine: Engine, edits: Iterable[Edit]) -> People:
    if not (ids := {id for edit in edits for id in edit.people}):
        return scope.NOBODY
    known = engine.materialize(query("core/numbers_of", ids=engine.insert({"id": "TEXT"}, zip(ids))))
    return compose("SELECT number AS person FROM $known", known=known)


def hide(engine: Engine, corrections: Corrections) -> None:
    """Hide the people whom edits remove or merge, and those whom only older updates mention."""
    corrections.overlay.hide()
    if corrections.scope.gone is not scope.NOBODY:
        gone = rows_of(Tables.ids, "number", scope.without(corrections.scope.gone, corrections.overlay.people))
        hidden = compose("SELECT *, cast(NULL AS INTEGER) AS merged_into FROM $gone AS one", gone=gone)
        Tables(engine).hide(engine.materialize(hidden))
