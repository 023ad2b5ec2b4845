"""Deciding when a source overrules an edit, which is then said to give way.

A source does so when it brings a value that is neither the edit's own nor one that the edit replaced.
"""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence

from famsql import days
from famsql.load.edits.active_edits import ActiveEdits
from famsql.load.plan import Plan
from famsql.load.updates.claims import ATTRIBUTE, Claim
from famsql.model import FACTS, KINDS, Edit, marks_private
from famsql.readers import dates
from famsql.readers.table import PARENT_ROLES

_LINK_FIELD = "link"  # the field of an `unlink`, whose value is "stated", or empty if no source has that link


def mark_overruled(plan: Plan, active: ActiveEdits, claims: Iterable[Claim]) -> list[Edit]:
    """Return all the edits, with their fields `replaced` and `gave_way` brought up to date."""
    by_person = defaultdict(list)
    for claim in sorted(claims, key=lambda claim: claim.source):
        by_person[active.kept_id(claim.id)].append(claim)
    applied, unchanged = {edit.number for edit, _ in active.applied}, _not_withdrawn(plan)
    edited: dict[tuple[str, str], set[str]] = defaultdict(set)  # the values that earlier edits gave each field
    marked = []
    for edit in active.edits:
        person, replaced = active.kept_id(edit.person), dict(edit.replaced)
        gave_way = {field: unchanged.intersection(edit.gave_way.get(field, ())) for field in own_values(edit)}
        for field, own in own_values(edit).items() if edit.number in applied else ():
            values = _values(plan, edit, field, by_person[person], active)
            old = set(replaced.get(field, values or [""]))
            arrived = {value for value, source in values.items() if source >= plan.first_new}
            new_values = arrived - old - edited[person, field]
            if overruling := {value for value in new_values if active.kept_id(value) != active.kept_id(own)}:
                gave_way[field] |= {plan.sources[values[value]].name for value in overruling}
            elif not gave_way[field]:
                # Once a source agrees with the edit, forget the old value, so that its return overrules the edit.
                replaced[field] = sorted(values if new_values else old.union(values))
            if not (own or values or gave_way[field]) and plan.arrivals:  # the source has cleared it too
                replaced[field] = [""]
            if edit.action == "set":
                edited[person, field].add(own)
        gave_way_to = {field: sorted(sources) for field, sources in gave_way.items() if sources}
        marked.append(edit._replace(replaced=replaced, gave_way=gave_way_to))
    return marked


def _not_withdrawn(plan: Plan) -> set[str]:
    """Return the names of the sources that remain, except any update whose content has just changed."""
    earlier = {record.name: record.digest for record in plan.gone if record.is_update}
    return {record.name for record in plan.sources.values() if earlier.get(record.name, record.digest) == record.digest}


def own_values(edit: Edit) -> Mapping[str, str]:
    """Return the fields that an edit corrects, each with the edit's value as claims.sql would spell it.

    A mark of privacy is left out, so that it never gives way.
    """
    if edit.action == "set":
        fields = ((title, text or "") for title, text in edit.fields.items() if not marks_private(title, text))
        return {field_of(title): _spelling(title, text) for title, text in fields}
    if edit.action == "link":
        return dict.fromkeys(("father", "mother") if edit.role == "both" else [edit.role or "parent"], str(edit.other))
    return {_LINK_FIELD: ""} if edit.action == "unlink" else {}


def field_of(title: str) -> str:
    return title if title in FACTS else ATTRIBUTE + title.lower()


def _spelling(title: str, text: str) -> str:
    if title in ("born", "died") and (date := text and dates.read(text, dates.Style())):
        return f"{days.iso(date.first) or ''}/{days.iso(date.last) or ''}"
    if title not in FACTS and re.fullmatch(r"[-0-9]*[.][0-9]*", text):  # as in comparable.sql
        return text.rstrip("0").removesuffix(".")
    return text.lower() if title not in FACTS and text.lower() in ("true", "false") else text


def _values(plan: Plan, edit: Edit, field: str, claims: Sequence[Claim], active: ActiveEdits) -> dict[str, int]:
    """Return the sources' values of one of the edit's fields, each with the last source that gives it."""
    if field != _LINK_FIELD:
        wanted = (field, KINDS.index(edit.kind))
        return {claim.value: claim.source for claim in claims if (claim.field.lower(), claim.kind_code) == wanted}
    parent = active.kept_id(str(edit.other))
    links = [claim for claim in claims if claim.field in PARENT_ROLES and active.kept_id(claim.value) == parent]
    return {"stated": links[-1].source} if links else {"": max(plan.sources, default=0)}


def warnings(edits: Sequence[Edit]) -> Iterator[tuple[str, str]]:
    """Yield the person and a warning for each edit that gave way, unless a later edit corrects the same field."""
    latest = {(edit.person, field): edit for edit in edits for field in own_values(edit)}
    for (person, field), edit in latest.items():
        if sources := edit.gave_way.get(field):
            newer = "that link" if field == _LINK_FIELD else f"a newer {field.removeprefix(ATTRIBUTE)}"
            yield person, f"edit {edit.number} ({edit.words}) gave way, because {sources[0]} has {newer}"


def in_force(edits: Iterable[Edit]) -> Iterator[Edit]:
    """Yield the edits without what has given way."""
    for edit in edits:
        fields = {title: text for title, text in edit.fields.items() if field_of(title) not in edit.gave_way}
        if fields or not edit.gave_way:
            spouses = {title: ids for title, ids in edit.spouses.items() if title in fields}
            yield edit._replace(fields=fields, spouses=spouses)
