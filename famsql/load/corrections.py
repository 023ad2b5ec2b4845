"""Working out, before a merge, which people it concerns, and what remains of the updates and the edits."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from famsql.engines.base import Engine
from famsql.load import lost_marks, scope
from famsql.load.edits import identities, newer_values
from famsql.load.edits.active_edits import ActiveEdits
from famsql.load.edits.apply_edits import Overlay
from famsql.load.edits.identity_lookup import IdentityLookup
from famsql.load.infer import date_table
from famsql.load.plan import Plan
from famsql.load.scope import Scope
from famsql.load.sources.numbering import Numbering
from famsql.load.sources.staging import Remark
from famsql.load.spouses.spouse_cells import Spouses
from famsql.load.updates import claims, departures
from famsql.model import Edit
from famsql.readers.table import Doubt
from famsql.sql.query import Query, Relation, compose
from famsql.store.cells import CellTable
from famsql.store.people_sets import NOBODY, distinct, for_people, without
from famsql.store.tables import Tables


class Corrections(NamedTuple):
    scope: Scope
    overlay: Overlay
    active: ActiveEdits
    edits: Sequence[Edit]  # as they are to be stored
    remarks: Sequence[Remark]
    doubts: Sequence[Doubt]  # about this change alone, so they are not stored
    left_standing: int  # how many empty cells of the new updates left a value as it was


def prepare(
    engine: Engine,
    plan: Plan,
    tables: Sequence[CellTable],
    numbering: Numbering,
    changes: scope.Changes,
    may_depart: Relation | None,
    earlier: identities.Earlier | None,
    spouses: Spouses,
) -> Corrections:
    """Return the corrections. All statements must be stored by now."""

    def people_of(some: Iterable[Edit]) -> Query:
        ids = {id for edit in some for id in edit.people}
        return numbering.recheck(engine.insert("id TEXT", zip(ids))) if ids else NOBODY

    needs_lookup = plan.edits or earlier
    lookup = IdentityLookup(engine, list(plan.sources.values()), tables, spouses.uids) if needs_lookup else None
    changed_ids = identities.changed_ids(engine, lookup, earlier) if lookup and earlier else None
    edits, moves = plan.edits, list[Doubt]()
    if lookup and edits and plan.changes_sources:
        ids = {id for (id,) in engine.rows(changed_ids.select())} if changed_ids else set()
        edits, moves = identities.follow(plan, lookup, earlier, ids)
    ranks = claims.source_ranks(engine, plan)
    married = ((cell.id, id) for cell in spouses.cells if cell.source in plan.updates for id in cell.spouses if id)
    left = departures.update(engine, plan, may_depart, changed_ids, ranks, married)

    every_edit = [*edits, *plan.earlier_edits]
    named, hidden = people_of(every_edit), people_of(edit for edit in every_edit if edit.action in ("merge", "remove"))
    changes = changes._replace(people=[*changes.people, named])
    touched = scope.touched(engine, plan, changes, [hidden, *left.changed], bool(tables))
    ranked = claims.rank(engine, plan, tables, Scope(touched, ranks, left.departed), named)

    mentioned = numbering.mentioned_among(without(named, left.departed)) if edits else set()
    if lookup and edits:
        edits = newer_values.mark_overruled(plan, ActiveEdits(edits, mentioned), ranked.of_edited)
        edits = identities.record(lookup, edits)
    active = ActiveEdits(newer_values.in_force(edits), mentioned)
    overlay = Overlay(engine, numbering, active, tables, is_ranked=bool(plan.updates))
    if touched and any(edit.adds for edit in edits):  # those people have only now been numbered
        touched = engine.materialize(distinct([touched, overlay.people]))
    stale = [*active.stale, *newer_values.warnings(edits), *date_table.unreadable_in(edits)]
    remarks = [Remark(None, None, "warning", "stale_edit", *warning) for warning in stale]
    merging = Scope(touched, ranks, left.departed, ranked.replaced, ranked.erased_deaths)
    remarks += lost_marks.find(engine, plan, edits, merging) if edits or left.changed else ()
    doubts = [*moves, *ranked.doubts, *left.doubts]
    return Corrections(merging, overlay, active, edits, remarks, doubts, ranked.left_standing)


def hide(engine: Engine, corrections: Corrections) -> None:
    """Hide the people whom edits remove or merge, and those whom only older updates mention."""
    departed, overlay = corrections.scope.departed, corrections.overlay
    if corrections.edits or departed is not NOBODY:
        gone = for_people(Tables.ids, without(departed, overlay.people), "number")
        both = "SELECT * FROM $edited UNION ALL SELECT *, NULL AS merged_into FROM $gone AS one"
        if engine.has_rows(people := engine.materialize(compose(both, edited=overlay.hidden, gone=gone))):
            Tables(engine).hide(people)
