"""An edit, from first to last: a load that reads nothing, with one edit more or less."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import replace
from threading import RLock

from famsql.core.shared import fetch
from famsql.engines.base import Engine
from famsql.load.edits import edit_arguments
from famsql.load.edits.edit_arguments import Asked
from famsql.load.pipeline import load
from famsql.load.sources.load_plan import Request
from famsql.load.summary import LoadSummary
from famsql.model import FACTS, Edit
from famsql.progress import Step
from famsql.sql.query import Query
from famsql.store import contents, metadata
from famsql.store.session import Session
from famsql.text import counted, first_few, printable

Cards = Mapping[str, Mapping[str, str]]  # for each person who is there, what the store says of them
_ERRORS = Query("SELECT detail FROM famsql_problems WHERE severity = 'error'")
_SELFED = Query("SELECT 1 FROM famsql_links WHERE selfed")


def edit(engine: Engine, asked: Asked, report: Callable[[Step], None]) -> LoadSummary:
    """All of it, or nothing."""
    held = contents.of(engine)
    with contents.changing(engine, held):
        session, earlier = Session(engine, held.metadata, RLock(), {}), held.edits
        if asked.action == "undo":
            one = edit_arguments.to_undo(asked, earlier)
            others = [other for other in earlier if other is not one]
            request = Request((), edits=others, skip_errors=asked.skip_errors, undone=one)
        else:
            one = edit_arguments.new_edit(session, asked, earlier)
            request = Request((), edits=[*earlier, one])
        before, errors, selfed = _cards(session, one.people), engine.rows(_ERRORS), engine.count(_SELFED)
        told, _ = load(engine, request, report)
        changes = list(_changes(one, before, _cards(session, one.people)))
        if asked.action == "merge" and (more := engine.count(_SELFED) - selfed) > 0:
            changes.append(f"They are now both father and mother of {counted(more, 'child', 'children')}.")
        left = engine.rows(_ERRORS)
        if asked.action != "undo" and (settled := sorted(detail for (detail,) in set(errors) - set(left))):
            metadata.remember_edits(engine, [*earlier, one._replace(settled=settled)])
        if len(left) < len(errors):
            changes.append(f"That settles {counted(len(errors) - len(left), 'error')}.")
    title = f"Undid edit {one.number}" if asked.action == "undo" else f"Edit {one.number}"
    return replace(told, changes=[f"{title}: {printable(one.words)}.", *(changes or ["It changes nothing for now."])])


def _cards(session: Session, ids: Sequence[str]) -> Cards:
    people = fetch.people(session, ids)
    cards: dict[str, dict[str, list[str]]] = {id: defaultdict(list) for id in people}
    for id, person in people.items():
        cards[id] |= {fact: [str(value)] for fact in FACTS if (value := getattr(person, fact)) is not None}
        for attribute, value in session.ask("core/attributes_of", person=id):
            cards[id][attribute].append(value)
    for link in fetch.own_links(session, people):
        for role in ("father", "mother") if link.role == "both" else [link.role or "parent"]:
            cards[link.child][role if link.kind == "birth" else f"{role} ({link.kind})"].append(link.parent)
    return {id: {field: first_few(sorted(its)) for field, its in card.items()} for id, card in cards.items()}


def _changes(edit: Edit, before: Cards, after: Cards) -> Iterator[str]:
    for id in dict.fromkeys(edit.people):
        if (id in before) != (id in after):
            yield printable(f"{id} is {'now' if id in after else 'no longer'} in the store.")
        old, new = before.get(id, {}), after.get(id, {})
        if id in after:
            for field in dict.fromkeys([*old, *new]):
                if old.get(field) != new.get(field):
                    yield printable(
                        f"{id}: {field} was {old.get(field, 'unknown')}, and is {new.get(field, 'unknown')}."
                    )
        elif edit.action == "merge":
            for field, value in old.items():
                kept = after.get(edit.person, {}).get(field)
                if kept not in (None, value) and kept == before[edit.person].get(field):
                    yield printable(f"{id}: {field} was {value}, which gives way to {kept}.")
