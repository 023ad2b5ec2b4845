"""Taking out all that a file says of the living, but for their sex and their place in the family."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from famsql import mentions
from famsql.model import GEDCOM_NO_ROLE, LIVING, is_a_code
from famsql.readers.gedcom import facts
from famsql.readers.gedcom.lines import FOLDS, Line, id_of, kind_of
from famsql.readers.gedcom.links import KIND_TAGS
from famsql.readers.gedcom.tree import Tree
from famsql.writers.gedcom.document import (
    MEMBERS,
    Document,
    beneath,
    line,
    pointer_in,
    pointer_of,
    pointers_in,
    repoint,
    take_out,
)

_OF_A_PERSON = ("SEX", "RESN", "_PRIV", "_PRIVATE", "FAMC", "FAMS")
_OF_A_LINK = (*KIND_TAGS, GEDCOM_NO_ROLE, "FAMC", "RELA", "ROLE")
_OF_A_SOURCE = (*FOLDS, "TITL", "ABBR", "AUTH", "PUBL", "REPO", "RESN")  # the rest may transcribe their entry
_PERSONAL_RECORDS = ("NOTE", "SNOTE", "OBJE")  # these go with a living person, even if others share them
_OWN_NAMES = ("NAME", "GIVN", "SURN", "NICK", "_AKA", "_MARNM")
_NO_PROSE = (*FOLDS, *_OF_A_LINK, "SEX", "RESN", "CHAR", "FORM", "VERS", "LANG")
_STATES = {"married": ["MARR"], "divorced": ["MARR", "DIV"]}

Near = Mapping[str, Sequence[set[str]]]  # by the pointer of a person or a family, the real ids in their families


class Living(NamedTuple):
    shown: Mapping[str, str]  # the id to show for each, by their real id
    names: mentions.Names
    couples: Mapping[frozenset[str], str]  # the kind of each, by real ids


def empty_their_records(document: Document, living: Living, pointers: Mapping[str, str]) -> tuple[dict[str, str], Near]:
    """Before anyone is left out of a branch. Returns the pointers by the ids to show, and who is near each record."""
    pointers = _without_names_as_pointers(document, living, pointers)
    ids = {pointer: id for id, pointer in pointers.items()}
    theirs = {pointer for pointer, id in ids.items() if id in living.shown}
    tree = document.tree()
    families = {family: {ids[one] for one in its if one in ids} for family, its in tree.links().members().items()}
    households = mentions.households(families.values())
    near = {pointer: households[id] for pointer, id in ids.items()} | {one: [its] for one, its in families.items()}

    persons = [record for record in tree.by_kind["INDI"] if id_of(record.tag) in theirs]
    couples = [record for record in tree.by_kind["FAM"] if _spouses(record) & theirs]
    _empty_what_they_cite(document, tree, pointers_in([*persons, *couples]))
    for record in persons:
        _leave_bare_person(record)
    for record in couples:
        _leave_bare_couple(record, living.couples.get(frozenset(ids.get(one, "") for one in _spouses(record)), ""))
        for spouse in _spouses(record) & tree.people.keys():  # whose own record may have the wedding too
            own = tree.people[spouse]
            own.sub_lines = [one for one in own.sub_lines if not facts.is_of_a_marriage(one, tree.is_version_7)]
    _hide_submitters(tree, living.names)
    for one in beneath(document.records):
        if pointer_in(one) in theirs:
            _leave_bare_link(one)
    return {living.shown.get(id, id): pointer for id, pointer in pointers.items()}, near


def _hide_submitters(tree: Tree, names: mentions.Names) -> None:
    """Whoever sent the file is likely to be alive, so their name joins those that no note may mention."""
    for record in tree.by_kind["SUBM"]:
        names.add("", [name.payload for name in record.get_sub_lines("NAME")])
        record.sub_lines = [line("NAME", "Unknown")]


def _without_names_as_pointers(document: Document, living: Living, pointers: Mapping[str, str]) -> dict[str, str]:
    theirs = {pointer: living.shown[id] for id, pointer in pointers.items() if id in living.shown}
    new = {pointer: document.claim(shown) for pointer, shown in theirs.items() if not is_a_code(pointer)}
    for record in document.records:
        if (pointer := pointer_of(record)) and kind_of(record) != "INDI" and not is_a_code(pointer):
            new[pointer] = document.spare("R")
    repoint(document.records, new)
    return {id: new.get(pointer, pointer) for id, pointer in pointers.items()}


def _empty_what_they_cite(document: Document, tree: Tree, cited: set[str]) -> None:
    for source in tree.by_kind["SOUR"]:
        if id_of(source.tag) in cited:
            source.sub_lines = [one for one in source.sub_lines if one.tag in _OF_A_SOURCE]
    document.drop({id_of(record.tag) for kind in _PERSONAL_RECORDS for record in tree.by_kind[kind]} & cited)


def _spouses(family: Line) -> set[str]:
    return {pointer for one in family.sub_lines if one.tag in ("HUSB", "WIFE") and (pointer := pointer_in(one))}


def _leave_bare_link(link: Line) -> None:
    take_out([link], lambda detail: detail.tag not in _OF_A_LINK)


def _leave_bare_person(record: Line) -> None:
    kept = [line("NAME", LIVING)]
    for one in record.sub_lines:
        if one.tag in ("BIRT", "CHR", "ADOP") and (families := one.get_sub_lines("FAMC")):
            kept.append(line(one.tag, "", *families))
        elif one.tag in _OF_A_PERSON:
            kept.append(one)
    record.sub_lines = kept
    for one in kept:
        _leave_bare_link(one)


def _leave_bare_couple(record: Line, kind: str) -> None:
    record.sub_lines = [one for one in record.sub_lines if one.tag in (*MEMBERS, "RESN")]
    for one in record.sub_lines:
        _leave_bare_link(one)
    record.sub_lines += (line(tag, "Y") for tag in _STATES.get(kind, ()))


def drop_mentions(document: Document, names: mentions.Names, near: Near) -> int:
    """From everyone else's lines. A record other than a person's or a family's goes whole. Returns how many went."""
    others = {
        pointer: record
        for record in document.records
        if (pointer := pointer_of(record)) and kind_of(record) not in ("INDI", "FAM", "SUBM")
    }
    proses = {pointer: _prose(record) for pointer, record in others.items()}
    mentioning = {pointer for pointer, prose in proses.items() if names.occur_in(prose)}
    dropped = 0
    for record in document.records:
        if pointer_of(record) not in others:
            families = near.get(id_of(record.tag), ())
            dropped += _drop_from(record, names, families)
            cited = pointers_in([record]) & others.keys() - mentioning
            mentioning.update(pointer for pointer in cited if names.occur_in(proses[pointer], families))
    document.drop(mentioning)
    return dropped + len(mentioning)


def _drop_from(record: Line, names: mentions.Names, near: Sequence[set[str]]) -> int:
    is_a_person = kind_of(record) in ("INDI", "SUBM")

    def is_mention(one: Line) -> bool:
        if one.tag in _NO_PROSE or pointer_in(one) or (is_a_person and one.tag in _OWN_NAMES):
            return False
        if one.tag in ("PLAC", "DATE"):  # where Victoria and April are nobody
            return names.occur_in(one.payload_with_cont)
        return names.occur_in(_prose(one) if one.tag == "OBJE" else one.payload_with_cont, near)

    return take_out([record], is_mention)


def _prose(top: Line) -> str:
    """All its text, at any depth."""
    lines = (one for one in (top, *beneath([top])) if one.tag not in (*_NO_PROSE, "DATE") and not pointer_in(one))
    return "\n".join(one.payload_with_cont for one in lines)
