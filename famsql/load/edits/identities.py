"""Keeping each edit with its people when a source renumbers them. An edit stores how the sources describe each id."""

import re
from collections.abc import Collection, Iterator, Mapping, Sequence
from difflib import SequenceMatcher
from typing import NamedTuple

from famsql.engines.base import Engine
from famsql.load.edits.identity_lookup import Identity, IdentityLookup
from famsql.load.sources.load_plan import Plan
from famsql.model import Edit
from famsql.readers.table import PARENT_ROLES, Doubt
from famsql.sql.catalog import query
from famsql.sql.query import Relation, compose
from famsql.store.cells import CellTable
from famsql.store.tables import Tables
from famsql.text import first_few, folded

_ALIKE = 0.7  # how similar two spellings of a word must be: Jon and John are, and Tim and Tom are not
_YEARS_OF_A_TYPO = 10  # a namesake who was born further apart is of another generation


class Earlier(NamedTuple):
    """The people before a reload."""

    named: Relation  # as `IdentityLookup.everyone_named` gives them
    shown_names: Mapping[str, str]  # of the edits' people, after updates and edits


class _Evidence(NamedTuple):
    """What is known, after a change to the sources, about the edits' people and their namesakes."""

    lookup: IdentityLookup
    people: Mapping[str, Identity]
    changed_ids: Collection[str] = ()  # those that this change has given to someone who had another id
    shown_names: Mapping[str, str] = {}
    is_fresh: bool = False  # the sources are all new, and so may their prefixes be


def before_reload(engine: Engine, plan: Plan, tables: Sequence[CellTable]) -> Earlier | None:
    """Note who is who, if the plan replaces a source that edits may depend on."""
    if not (plan.edits and plan.arrivals and plan.gone):
        return None
    ids = engine.insert({"id": "TEXT"}, zip({id for edit in plan.edits for id in edit.identities}))
    shown = f"SELECT id, name FROM {Tables.facts} WHERE name IS NOT NULL AND id IN (SELECT id FROM $ids)"
    named = IdentityLookup(engine, [*plan.kept, *plan.gone], tables).everyone_named()
    return Earlier(named, dict(engine.rows(compose(shown, ids=ids))))


def record(lookup: IdentityLookup, edits: Sequence[Edit]) -> list[Edit]:
    """Return the edits, each with today's identities of its people and of the parents whom it replaced."""
    found = lookup.look_up({id for edit in edits for id in _ids(edit)})
    known = {id: identity for id, identity in found.items() if identity.name or identity.uids}

    def identities(edit: Edit) -> Mapping[str, Sequence[object]]:
        described = {id: known.get(id) or edit.identities.get(id) for id in _ids(edit)}
        return {id: list(identity) for id, identity in described.items() if identity}

    return [edit if edit.reassigned_ids else edit._replace(identities=identities(edit)) for edit in edits]


def follow(
    engine: Engine, plan: Plan, lookup: IdentityLookup, earlier: Earlier | None
) -> tuple[list[Edit], list[Doubt]]:
    """Return the plan's edits with the ids that their people have now, and a warning if any has moved."""
    old = [(id, Identity(*identity)) for edit in plan.edits for id, identity in edit.identities.items()]
    people = lookup.look_up({id for id, _ in old}, {identity.name for _, identity in old if identity.name})
    evidence = _Evidence(lookup, people, is_fresh=plan.is_fresh)
    if earlier and old:
        changed = engine.rows(query("load/edits/changed_ids", earlier=earlier.named, now=lookup.everyone_named()))
        evidence = evidence._replace(changed_ids={id for (id,) in changed}, shown_names=earlier.shown_names)
    followed, moves = [], []
    for edit in plan.edits:
        now = {id: _new_id(evidence, edit, id, Identity(*identity)) for id, identity in edit.identities.items()}
        if reassigned := [id for id in edit.people if now.get(id, id) is None]:
            followed.append(edit._replace(reassigned_ids=reassigned))
        else:
            followed.append(_moved(edit, now))
            moves += [f"edit {edit.number} from {id} to {now[id]}" for id in edit.people if now.get(id, id) != id]
    doubt = Doubt("renumbered", None, f"people have new ids, so famsql moved {first_few(moves)}")
    return followed, [doubt] if moves else []


def _new_id(evidence: _Evidence, edit: Edit, id: str, old: Identity) -> str | None:
    """Return the person's current id, or the old id if nobody has it, or None if someone else has it."""
    if (found := _find(evidence, id, old)) or id not in evidence.people:
        return found or id
    new = evidence.people[id]
    # The source may have caught up with the name that an edit or an update gave.
    is_same = _is_corrected(old, new) or old.name != new.name == evidence.shown_names.get(id, "")
    return id if is_same and id not in evidence.changed_ids and id not in edit.reassigned_ids else None


def _ids(edit: Edit) -> Iterator[str]:
    yield from edit.people
    yield from (id for field, ids in edit.replaced.items() if field in PARENT_ROLES for id in ids if id)


def _moved(edit: Edit, now: Mapping[str, str | None]) -> Edit:
    """Return the edit with its ids replaced. A replaced parent who cannot be found is forgotten."""
    person, other, adds = (id and now.get(id, id) for id in (edit.person, edit.other, edit.adds))
    replaced = {
        field: [new for id in values if (new := now.get(id, id)) is not None] if field in PARENT_ROLES else values
        for field, values in edit.replaced.items()
    }
    identities = {new: edit.identities[id] for id, new in now.items() if new}
    return edit._replace(
        person=str(person), other=other, adds=adds, replaced=replaced, identities=identities, reassigned_ids=()
    )


def _find(evidence: _Evidence, id: str, old: Identity) -> str | None:
    """Return the id of the person who has the old UID, or else the old name and birth."""
    lookup, people = evidence.lookup, evidence.people
    namesakes = {other for other, identity in people.items() if old.name and identity.key == old.key}
    if old.uids and not old.is_unique:  # UIDs told the namesakes apart, so one with another UID is someone else
        namesakes = {other for other in namesakes if not people[other].uids}
    # A name alone may be that of a newcomer, unless other ids show that the source was renumbered.
    is_name_enough = old.is_unique and bool(old.birth or id in people or len(evidence.changed_ids) > 1)
    for found, is_enough in ((lookup.holders(old.uids), True), (namesakes, is_name_enough)):
        if old.prefix in lookup.prefixes.values() or not evidence.is_fresh:  # another file may have the same person
            found = {other for other in found if lookup.prefix_of(other) == old.prefix}
        if id in found or (is_enough and len(found) == 1):
            return id if id in found else min(found)
    return None


def _is_corrected(old: Identity, new: Identity) -> bool:
    """Whether two descriptions are of one person, with a name or a birth put right."""
    if old.uids and new.uids:  # they have none in common, or `_find` would have seen it
        return False
    years_apart = abs(old.year - new.year) if old.year and new.year else None
    if not old.name or old.name == new.name:
        return (years_apart or 0) <= _YEARS_OF_A_TYPO
    if not new.name:
        return years_apart == 0
    if years_apart or (old.sex and new.sex and old.sex != new.sex):
        return False
    if old.birth == new.birth and old.is_born_on_known_day:
        return True
    fewer, more = sorted((re.findall(r"\w+", folded(name)) for name in (old.name, new.name)), key=len)
    if not fewer:
        return False
    # With the same year of birth, the given name is enough, since a surname may change.
    is_given_name_enough = years_apart == 0 and _are_alike(fewer[0], more[0])
    return is_given_name_enough or all(any(_are_alike(word, other) for other in more) for word in fewer)


def _are_alike(word: str, other: str) -> bool:
    return SequenceMatcher(None, word, other).ratio() >= _ALIKE
