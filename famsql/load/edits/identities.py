"""Keeping each edit with its people when a source renumbers them. An edit stores how the sources describe each id."""

import re
from collections import defaultdict
from collections.abc import Collection, Iterator, Mapping, Sequence
from difflib import SequenceMatcher
from typing import NamedTuple

from famsql.engines.base import Engine
from famsql.load.edits.identity_lookup import Identity, IdentityLookup
from famsql.load.plan import Plan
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
    shown: Mapping[str, Identity]  # the name and year of the edits' people, after updates and edits


class _Evidence(NamedTuple):
    """What is known, after a change to the sources, about the edits' people and their namesakes."""

    lookup: IdentityLookup
    people: Mapping[str, Identity]
    by_key: Mapping[object, Collection[str]]  # the ids of those people, by their name and birth
    changed_ids: Collection[str]  # those that this change has given to someone who had another id
    shown: Mapping[str, Identity]
    is_fresh: bool  # the sources are all new, and so may their prefixes be


def before_reload(engine: Engine, plan: Plan, tables: Sequence[CellTable]) -> Earlier | None:
    """Note who is who, if the plan replaces a source that a correction may depend on."""
    updates_need_it = plan.updates and any(not record.is_update for record in plan.gone)
    if not ((plan.edits or updates_need_it) and plan.arrivals and plan.gone):
        return None
    ids = engine.insert("id TEXT", zip({id for edit in plan.edits for id in edit.identities}))
    shown = f"SELECT id, name, sex, born FROM {Tables.facts} WHERE name IS NOT NULL AND id IN (SELECT id FROM $ids)"
    named = IdentityLookup(engine, [*plan.kept, *plan.gone], tables).everyone_named()
    return Earlier(named, {id: Identity(*facts) for id, *facts in engine.rows(compose(shown, ids=ids))})


def record(lookup: IdentityLookup, edits: Sequence[Edit]) -> list[Edit]:
    """Return the edits, each with today's identities of its people and of the parents whom it replaced."""
    found = lookup.look_up({id for edit in edits for id in _ids(edit)})
    named = {edit.person: name for edit in edits if (name := edit.fields.get("name")) and not edit.reassigned_ids}
    known = {id: identity for id, identity in found.items() if identity.name or identity.uids}

    def identities(edit: Edit) -> Mapping[str, Sequence[object]]:
        by_edits = {id: Identity(named[id], is_from_edit=True) for id in edit.people if id in named}
        described = {id: known.get(id) or edit.identities.get(id) or by_edits.get(id) for id in _ids(edit)}
        return {id: list(identity) for id, identity in described.items() if identity}

    return [edit if edit.reassigned_ids else edit._replace(identities=identities(edit)) for edit in edits]


def changed_ids(engine: Engine, lookup: IdentityLookup, earlier: Earlier) -> Relation:
    """Return a table of the ids that a reload has given to someone who had another id."""
    return engine.materialize(query("load/edits/changed_ids", earlier=earlier.named, now=lookup.everyone_named()))


def follow(
    plan: Plan, lookup: IdentityLookup, earlier: Earlier | None, changed: Collection[str]
) -> tuple[list[Edit], list[Doubt]]:
    """Return the plan's edits with the ids that their people have now, and a warning if any has moved."""
    names = {Identity(*identity).name for edit in plan.edits for identity in edit.identities.values()}
    people = lookup.look_up({id for edit in plan.edits for id in _ids(edit)}, filter(None, names))
    by_key: dict[object, list[str]] = defaultdict(list)
    for id, identity in people.items():
        by_key[identity.key].append(id)
    evidence = _Evidence(lookup, people, by_key, changed, earlier.shown if earlier else {}, plan.is_fresh)
    followed, moves = [], []
    for edit in plan.edits:
        known = {id: edit.identities.get(id, ()) for id in _ids(edit)}
        now = {id: _new_id(evidence, edit, id, Identity(*identity)) for id, identity in known.items()}
        if reassigned := [id for id in (*edit.people, *edit.spouse_ids) if now.get(id, id) is None]:
            followed.append(edit._replace(reassigned_ids=reassigned))
        else:
            followed.append(_moved(edit, now))
            moves += [f"edit {edit.number} from {id} to {now[id]}" for id in edit.people if now.get(id, id) != id]
    doubt = Doubt("renumbered", None, f"people have new ids, so famsql moved {first_few(moves)}")
    return followed, [doubt] if moves else []


def _new_id(evidence: _Evidence, edit: Edit, id: str, old: Identity) -> str | None:
    """Return the person's current id, or the old id if they have left, or None if they cannot be found."""
    if found := _find(evidence, id, old):
        return found if _may_stay(evidence, edit, old) else None
    if id not in evidence.people:
        return None if evidence.changed_ids and old.name and not old.is_from_edit else id
    new = evidence.people[id]
    if id in evidence.changed_ids or id in edit.reassigned_ids or not _may_stay(evidence, edit, old):
        return None
    if old.namesakes > 1 and old.key == new.key and (evidence.changed_ids or new.namesakes < old.namesakes):
        return None  # this is a namesake with other parents
    # The source may have caught up with the name or the birth that an edit or an update gave.
    shown = evidence.shown.get(id)
    return id if _is_corrected(old, new) or (shown and _is_corrected(shown._replace(uids=old.uids), new)) else None


def _may_stay(evidence: _Evidence, edit: Edit, old: Identity) -> bool:
    """Whether the edit is safe though it may have been one of several alike people's. Removing the wrong one is not."""
    if old.twins == 1 or edit.action not in ("remove", "merge") or evidence.lookup.holders(old.uids):
        return True
    return sum(evidence.people[id].parents == old.parents for id in evidence.by_key.get(old.key, ())) >= old.twins


def _ids(edit: Edit) -> Iterator[str]:
    yield from edit.people
    yield from edit.spouse_ids
    yield from (id for field, ids in edit.replaced.items() if field in PARENT_ROLES for id in ids if id)


def _moved(edit: Edit, now: Mapping[str, str | None]) -> Edit:
    """Return the edit with its ids replaced. A replaced parent who cannot be found is forgotten."""
    person, other, adds = (id and now.get(id, id) for id in (edit.person, edit.other, edit.adds))
    replaced = {
        field: [new for id in values if (new := now.get(id, id)) is not None] if field in PARENT_ROLES else values
        for field, values in edit.replaced.items()
    }
    identities = {new: edit.identities[id] for id, new in now.items() if new and id in edit.identities}
    spouses = {title: [str(now.get(id, id)) for id in ids] for title, ids in edit.spouses.items()}
    moved = edit.with_spouses(spouses)._replace(person=str(person), other=other, adds=adds)
    return moved._replace(replaced=replaced, identities=identities, reassigned_ids=())


def _find(evidence: _Evidence, id: str, old: Identity) -> str | None:
    """Return the id of the person who has the old UID, or else the old name and birth."""
    lookup, people = evidence.lookup, evidence.people
    namesakes = set(evidence.by_key.get(old.key, ()) if old.name and not old.is_from_edit else ())
    if max(old.namesakes, len(namesakes)) > 1:  # only one who has the same parents, and no other UID, can be this one
        namesakes = {other for other in namesakes if people[other].parents == old.parents}
        namesakes = {other for other in namesakes if not (old.uids and people[other].uids)}
    is_someone_elses = id in people and people[id].key != old.key
    if not (evidence.changed_ids or is_someone_elses):  # with the ids as they were, a namesake may be a newcomer
        likely = {other for other in namesakes if old.birth and _may_be_equal(old.parents, people[other].parents)}
        namesakes = likely | (namesakes & {id})
    holders = lookup.holders(old.uids)
    if evidence.changed_ids and not old.name and len(holders) > 1:  # there is no name to tell which of them this is
        return None
    for found, is_enough in ((holders, True), (namesakes, old.twins == 1)):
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
    if not old.name or old.name == new.name or (old.is_from_edit and not new.name):
        return (years_apart or 0) <= _YEARS_OF_A_TYPO
    if not new.name:
        return years_apart == 0
    if years_apart or not _may_be_equal(old.sex, new.sex):
        return False
    has_same_parents = old.parents is not None and old.parents == new.parents
    if old.birth and old.birth == new.birth and (old.is_born_on_known_day or has_same_parents):
        return True
    fewer, more = sorted((re.findall(r"\w+", folded(name)) for name in (old.name, new.name)), key=len)
    if not fewer:
        return False
    # With the same year of birth or the same parents, the given name is enough, since a surname may change.
    is_given_name_enough = (years_apart == 0 or has_same_parents) and _are_alike(fewer[0], more[0])
    return is_given_name_enough or all(any(_are_alike(word, other) for other in more) for word in fewer)


def _may_be_equal(one: str | None, other: str | None) -> bool:
    return one == other or not (one and other)


def _are_alike(word: str, other: str) -> bool:
    return SequenceMatcher(None, word, other).ratio() >= _ALIKE
