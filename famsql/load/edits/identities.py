"""Keeping each edit with its people when a source renumbers them. An edit stores how the sources describe each id."""

import re
from collections.abc import Iterator, Mapping, Sequence
from difflib import SequenceMatcher
from typing import NamedTuple

from famsql.engines.base import Engine
from famsql.load.edits.directory import Directory, Identity
from famsql.load.sources.load_plan import Plan
from famsql.model import Edit
from famsql.readers.table import PARENT_ROLES, Doubt
from famsql.sql.query import Relation, compose
from famsql.store.cells import CellTable
from famsql.store.tables import Tables
from famsql.text import first_few, folded

_ALIKE = 0.7  # how similar two spellings of a word must be: Jon and John are, and Tim and Tom are not
_YEARS_OF_A_TYPO = 10  # a namesake who was born further apart is of another generation


class Earlier(NamedTuple):
    """The people before a reload."""

    everyone: Relation  # as `Directory.everyone` gives them
    shown_names: Mapping[str, str]  # of the edits' people, after updates and edits


def before_reload(engine: Engine, plan: Plan, tables: Sequence[CellTable]) -> Earlier | None:
    """Note who is who, if the plan replaces a source that edits may depend on."""
    if not (plan.edits and plan.arrivals and any(not record.is_update for record in plan.gone)):
        return None
    ids = engine.insert({"id": "TEXT"}, zip({id for edit in plan.edits for id in edit.identities}))
    shown = f"SELECT id, name FROM {Tables.facts} WHERE name IS NOT NULL AND id IN (SELECT id FROM $ids)"
    everyone = Directory(engine, [*plan.kept, *plan.gone], tables).everyone()
    return Earlier(everyone, dict(engine.rows(compose(shown, ids=ids))))


def record(directory: Directory, edits: Sequence[Edit]) -> list[Edit]:
    """Return the edits, each with today's identities of its people and of the parents whom it replaced."""
    known = directory.look_up(id for edit in edits for id in _ids(edit))

    def identities(edit: Edit) -> Mapping[str, Sequence[object]]:
        found = {id: known.get(id) or edit.identities.get(id) for id in _ids(edit)}
        return edit.identities if edit.strangers else {id: list(one) for id, one in found.items() if one}

    return [edit._replace(identities=identities(edit)) for edit in edits]


def follow(directory: Directory, edits: Sequence[Edit], earlier: Earlier | None) -> tuple[list[Edit], list[Doubt]]:
    """Return the edits with the ids that their people have now, and a warning if any has moved."""
    old = [(id, Identity(*identity)) for edit in edits for id, identity in edit.identities.items()]
    people = directory.look_up((id for id, _ in old), {identity.name for _, identity in old if identity.name})
    were_others = directory.had_other_ids(people, earlier.everyone) if earlier else set()
    shown_names = earlier.shown_names if earlier else {}

    def new_id(edit: Edit, id: str, identity: Identity) -> str | None:
        """Return the id that a person has now, which stays theirs if it has only gone. None means someone else."""
        if (found := _find(directory, people, id, identity)) or id not in people:
            return found or id
        is_renamed = identity.name != people[id].name == shown_names.get(id, "")  # as a correction had already done
        is_same = is_renamed or _is_corrected(identity, people[id])
        return id if is_same and id not in were_others and id not in edit.strangers else None

    followed, moves = [], []
    for edit in edits:
        now = {id: new_id(edit, id, Identity(*identity)) for id, identity in edit.identities.items()}
        if strangers := [id for id in edit.people if now.get(id, id) is None]:
            followed.append(edit._replace(strangers=strangers))
        else:
            followed.append(_moved(edit, now))
            moves += [f"edit {edit.number} from {id} to {now[id]}" for id in edit.people if now.get(id, id) != id]
    doubt = Doubt("renumbered", None, f"people have new ids, so famsql moved {first_few(moves)}")
    return followed, [doubt] if moves else []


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
        person=str(person), other=other, adds=adds, replaced=replaced, identities=identities, strangers=()
    )


def _find(directory: Directory, people: Mapping[str, Identity], id: str, old: Identity) -> str | None:
    """Return the id of the person who has the old UID, or else the old name and birth."""
    namesakes = {other for other, identity in people.items() if old.name and identity.key == old.key}
    for found, is_telling in ((directory.holders(old.uids), True), (namesakes, old.is_unique)):
        if old.prefix in directory.prefixes:  # another file may well have the same person
            found = {other for other in found if directory.prefix_of(other) == old.prefix}
        if id in found or (is_telling and len(found) == 1):
            return id if id in found else min(found)
    return None


def _is_corrected(old: Identity, new: Identity) -> bool:
    """Whether two descriptions are of one person, with a name or a birth put right."""
    if old.uids and new.uids:  # they have none in common, or `_find` would have seen it
        return False
    years_apart = abs(old.year - new.year) if old.year and new.year else None
    if not (old.name and new.name) or old.name == new.name:
        return (years_apart or 0) <= _YEARS_OF_A_TYPO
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
