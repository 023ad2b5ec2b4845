"""The command `edit`. It runs the steps of a load with nothing to read, and with one edit added or removed."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from threading import RLock

from famsql.core.shared import fetch
from famsql.engines.base import Engine
from famsql.load.edits import edit_arguments
from famsql.load.edits.edit_arguments import EditRequest
from famsql.load.pipeline import Report, apply_plan, finish_upgrade
from famsql.load.sources import staging
from famsql.load.sources.planning import plan_edit
from famsql.load.summary import LoadSummary
from famsql.model import FACTS, Edit
from famsql.sql.query import Query
from famsql.store import contents, metadata
from famsql.store.session import Session
from famsql.text import counted, first_few, printable

Snapshot = Mapping[str, Mapping[str, str]]  # id -> fact, attribute or parent's role -> its values as text
_ERRORS = Query("SELECT detail FROM famsql_problems WHERE severity = 'error'")
_SELFED = Query("SELECT 1 FROM famsql_links WHERE selfed")


def edit(engine: Engine, request: EditRequest, report: Report) -> LoadSummary:
    """Make or undo one edit in one transaction, and return a summary that says what changed."""
    stored = finish_upgrade(engine, report)
    is_undo, is_merge = request.action == "undo", request.action == "merge"
    with contents.transaction(engine, stored):
        session = Session(engine, stored.metadata, RLock(), {})
        if is_undo:
            number = edit_arguments.to_undo(request, stored.edits).number
            parts = [edit for edit in stored.edits if edit.number == number]
            edits = [edit for edit in stored.edits if edit.number != number]
        else:
            parts = edit_arguments.new_edits(session, request, stored.edits)
            edits = [*stored.edits, *parts]
        edit = parts[-1]  # there are several only for a file of pairs, whose people are too many to describe
        described = edit.people if len(parts) == 1 else []
        plan = plan_edit(stored, edits, undone=edit if is_undo else None, skip_errors=request.skip_errors)
        before, errors_before = _snapshot(session, described), engine.rows(_ERRORS)
        selfed_before = engine.count(_SELFED) if is_merge else 0
        summary, _ = apply_plan(engine, stored, plan, staging.NOTHING, report)
        changes = list(_describe_changes(edit, before, _snapshot(session, described)))
        if is_merge and (more := engine.count(_SELFED) - selfed_before) > 0:
            changes.append(f"They are now both father and mother of {counted(more, 'child', 'children')}.")
        errors = engine.rows(_ERRORS)
        if not is_undo and (settled := sorted(detail for (detail,) in set(errors_before) - set(errors))):
            *earlier, saved = metadata.edits(engine)
            metadata.save_edits(engine, [*earlier, saved._replace(settled=settled)])
        if len(errors) < len(errors_before):
            changes.append(f"That settles {counted(len(errors_before) - len(errors), 'error')}.")
    words = printable(edit.words) if described else f"merge of {len(parts):,} pairs"
    title = f"{'Undid edit' if is_undo else 'Edit'} {edit.number}: {words}."
    unchanged = ["It changes nothing for now."] if described else []
    return replace(summary, changes=[title, *(changes or unchanged)])


def _snapshot(session: Session, ids: Sequence[str]) -> Snapshot:
    """Return the facts, attributes and parents of those ids that are in the store."""
    people = fetch.people(session, ids)
    values: dict[str, dict[str, list[str]]] = {id: defaultdict(list) for id in people}
    for id, person in people.items():
        values[id] |= {fact: [str(value)] for fact in FACTS if (value := getattr(person, fact)) is not None}
        for attribute, value in fetch.attributes(session, id):
            values[id][attribute].append(value)
    for link in fetch.links_to_parents(session, people):
        for role in ("father", "mother") if link.role == "both" else [link.role or "parent"]:
            values[link.child][role if link.kind == "birth" else f"{role} ({link.kind})"].append(link.parent)
    return {id: {field: first_few(sorted(texts)) for field, texts in fields.items()} for id, fields in values.items()}


def _describe_changes(edit: Edit, before: Snapshot, after: Snapshot) -> Iterator[str]:
    for id in dict.fromkeys(edit.people):
        if (id in before) != (id in after):
            yield printable(f"{id} is {'now' if id in after else 'no longer'} in the store.")
        old, new = before.get(id, {}), after.get(id, {})
        if id in after:
            for field in dict.fromkeys([*old, *new]):
                if old.get(field) != new.get(field):
                    was, now = old.get(field, "unknown"), new.get(field, "unknown")
                    yield printable(f"{id}: {field} was {was}, and is {now}.")
        elif edit.action == "merge":
            for field, value in old.items():
                kept = after.get(edit.person, {}).get(field)
                if kept not in (None, value) and kept == before[edit.person].get(field):
                    yield printable(f"{id}: {field} was {value}, which gives way to {kept}.")
