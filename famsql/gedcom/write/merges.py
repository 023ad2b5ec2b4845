"""Carry out the merges of people in a GEDCOM document, and merge the families that have so become one."""

from collections import defaultdict
from collections.abc import Mapping
from itertools import permutations
from typing import NamedTuple

from famsql.gedcom.read import facts
from famsql.gedcom.read.lines import Line
from famsql.gedcom.write.document import Document, pointer_in, pointer_of, repoint
from famsql.gedcom.write.merged_lines import absorb, are_alike
from famsql.readers import dates

Pointers = frozenset[str]


class _Family(NamedTuple):
    """A family, with the pointers that its members have after the merges."""

    record: Line
    spouses: Pointers
    children: set[str]
    origins: list[Pointers]  # the members before the merges, of this family and of each that was merged into it


def merge(document: Document, ids: Mapping[str, str], merged: Mapping[str, str]) -> dict[str, str]:
    """Move each duplicate's lines into the record of the person who was kept. Return each remaining id's pointer.

    `ids` has the id of each pointer, and `merged` the id that was kept for each duplicate's.
    """
    index = document.index()
    pointers: dict[str, str] = {}
    kept_for = {}
    for pointer, id in sorted(ids.items(), key=lambda pair: (pair[0] not in index.people, pair[1] in merged)):
        if (kept := pointers.setdefault(merged.get(id, id), pointer)) != pointer:
            kept_for[pointer] = kept
    if not kept_for:
        return pointers
    families = _families_of_merged_people(document, kept_for)
    kept_for |= _repeated_families(families)
    records = index.people | index.families
    absorbed = {pointer: records[pointer] for pointer in kept_for if pointer in records}
    document.records = [record for record in document.records if pointer_of(record) not in absorbed]
    repoint([*document.records, *absorbed.values()], kept_for)
    for pointer, record in absorbed.items():
        absorb(records[kept_for[pointer]], record)
    remaining = {pointer: family for pointer, family in families.items() if pointer not in kept_for}
    _leave_partial_families(remaining, records)
    for pointer in {*kept_for.values(), *remaining}.union(*(one.spouses | one.children for one in remaining.values())):
        if pointer in records:
            _join_repeated_links(records[pointer])
    return pointers


def _leave_partial_families(families: Mapping[str, _Family], records: Mapping[str, Line]) -> None:
    """Move each child from a family that lacks a spouse to the one that has both, if the merges put them in both."""
    families_of = defaultdict(list)
    for pointer, family in families.items():
        for child in family.children:
            families_of[child].append(pointer)
    for child, own in families_of.items():
        for partial, full in permutations(own, 2):
            if families[partial].spouses < families[full].spouses and child in records:
                lines = families[partial].record.sub_lines
                moved = [line for line in lines if line.tag == "CHIL" and pointer_in(line) == child]
                families[partial].record.sub_lines = [line for line in lines if line not in moved]
                families[full].record.sub_lines += moved
                repoint([records[child]], {partial: full})


def _join_repeated_links(record: Line) -> None:
    """Make one line of those that now point to the same child or family, as when two siblings were merged."""
    first: dict[tuple[str, str | None], Line] = {}
    lines, record.sub_lines = record.sub_lines, []
    for line in lines:
        is_link = line.tag in ("CHIL", "FAMC", "FAMS") and pointer_in(line)
        earlier = first.setdefault((line.tag, pointer_in(line)), line) if is_link else line
        if earlier is not line and are_alike(earlier, line):
            absorb(earlier, line)
        else:
            record.sub_lines.append(line)


def _families_of_merged_people(document: Document, kept_for: Mapping[str, str]) -> dict[str, _Family]:
    index = document.index()
    links, merged_people = index.links(), {*kept_for, *kept_for.values()}
    families = {}
    for pointer, members in links.members().items():
        if not merged_people.isdisjoint(members):
            spouses = frozenset(kept_for.get(one, one) for one in links.spouses(pointer))
            children = {kept_for.get(one, one) for one in members} - spouses
            families[pointer] = _Family(index.families[pointer], spouses, children, [frozenset(members)])
    return families


def _repeated_families(families: Mapping[str, _Family]) -> dict[str, str]:
    """Return the family to keep for each that has become a repeat of it. The kept one gains its children."""
    repeats, kept_of_member = {}, defaultdict[str, list[str]](list)
    for pointer in sorted(families, key=lambda pointer: -len(families[pointer].spouses)):
        family = families[pointer]
        everyone = sorted(family.spouses | family.children)
        fitting = [one for member in everyone for one in kept_of_member[member] if _repeats(family, families[one])]
        if fitting:
            repeats[pointer] = max(fitting, key=lambda one: _likeness(family, families[one]))
            families[repeats[pointer]].children.update(family.children)
            families[repeats[pointer]].origins.extend(family.origins)
        for member in everyone:
            kept_of_member[member].append(repeats.get(pointer, pointer))
    return repeats


def _repeats(family: _Family, kept: _Family) -> bool:
    """Whether two records are of one family. Where a spouse is unknown, only the children or a wedding show that."""
    (origin,) = family.origins
    if origin in kept.origins or not family.spouses <= kept.spouses:  # a file's own second marriage stays apart
        return False
    if family.spouses != kept.spouses:
        return bool(family.children) and family.children <= kept.children
    if len(family.spouses) > 1 or family.children & kept.children:
        return True
    return not (family.children or kept.children) and _may_have_one_wedding(family, kept)


def _likeness(family: _Family, kept: _Family) -> tuple[int, bool]:
    return len(family.children & kept.children), _may_have_one_wedding(family, kept)


def _may_have_one_wedding(*families: _Family) -> bool:
    weddings = [family.record.get_sub_lines("MARR") for family in families]
    one, other = (own and dates.read_as_gedcom(facts.date_of(own[0])) for own in weddings)
    return not (one and other) or one.overlaps(other)
