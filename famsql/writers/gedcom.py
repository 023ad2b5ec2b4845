"""The pedigree as GEDCOM 5.5.1."""

import re
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from itertools import count

from famsql.model import GEDCOM_NO_ROLE, GEDCOM_ORIGINAL_ID, Link, Person
from famsql.text import first_few, printable
from famsql.writers.pedigree import Losses, couples

_SPOUSES = {"father": "HUSB", "mother": "WIFE"}
# A line holds 255 characters. Parsers trim lines, so text is cut between two that are not spaces.
_PIECE = re.compile(r".{1,100}(?:$|(?<=\S)(?=\S))|.+")


def lines(people: Mapping[str, Person], links: Sequence[Link], losses: Losses) -> Iterator[str]:
    found, arbitrary = couples(links, people)
    crowded = [child for (child, kind), all in found.items() if kind == "birth" and len(all) > 1]
    losses.add(crowded, "a third birth parent", "the others in a second family, which loads as kind other")
    losses.add(
        [person.id for person in people.values() if "/" in (person.name or "")], "a / in a name", "a space there"
    )
    if arbitrary:
        losses.notes.append(
            f"GEDCOM makes each parent a husband or a wife, and the roles of {first_few(arbitrary)} are unknown. "
            "Other programs will show them in arbitrary places; famsql reads them back as unknown."
        )
    references = _references(people)
    families: dict[tuple[tuple[str, str, bool], ...], list[tuple[str, str]]] = defaultdict(list)
    for (child, kind), all in found.items():
        for couple in all:
            spouses = sorted((_SPOUSES[place], link.parent, link.role is None) for place, link in couple.items())
            families[tuple(spouses)].append((child, kind))

    taken = set(references.values())
    family_references = (name for number in count(1) if (name := f"F{number}") not in taken)
    memberships: dict[str, list[str]] = defaultdict(list)
    records = []
    for (couple_lines, children), family in zip(families.items(), family_references, strict=False):
        records.append(f"0 @{family}@ FAM\n")
        for tag, parent, roleless in couple_lines:
            records.append(f"1 {tag} @{references[parent]}@\n" + f"2 {GEDCOM_NO_ROLE} Y\n" * roleless)
            memberships[parent].append(f"1 FAMS @{family}@\n")
        for child, kind in children:
            # 5.5.1's PEDI has no step or other, so those use the tags that most programs read.
            vendor = f"2 _FREL {kind.title()}\n2 _MREL {kind.title()}\n" * (kind in ("step", "other"))
            records.append(f"1 CHIL @{references[child]}@\n{vendor}")
            memberships[child].append(f"1 FAMC @{family}@\n" + f"2 PEDI {kind}\n" * (kind in ("adopted", "foster")))

    submitter = next(name for number in count(1) if (name := f"U{number}") not in taken)
    yield f"0 HEAD\n1 SOUR famsql\n1 SUBM @{submitter}@\n1 GEDC\n2 VERS 5.5.1\n2 FORM LINEAGE-LINKED\n1 CHAR UTF-8\n"
    yield f"0 @{submitter}@ SUBM\n1 NAME Unknown\n"
    for person in people.values():
        yield from _person(person, references[person.id])
        yield from dict.fromkeys(memberships[person.id])
    yield from records
    yield "0 TRLR\n"


def _references(people: Mapping[str, Person]) -> dict[str, str]:
    spare = (name for number in count(1) if (name := f"X{number}") not in people)
    allowed = re.compile(r"(?!VOID$)[A-Za-z0-9][A-Za-z0-9_]{0,19}")
    return {person: person if allowed.fullmatch(person) else next(spare) for person in people}


def _person(person: Person, reference: str) -> Iterator[str]:
    yield f"0 @{reference}@ INDI\n"
    if person.name:
        yield from _text("NAME", printable(" ".join(person.name.replace("/", " ").split())))
    if person.sex:
        yield f"1 SEX {person.sex}\n"
    for tag, year in (("BIRT", person.born), ("DEAT", person.died)):
        if year is not None:
            yield f"1 {tag}\n2 DATE {abs(year):03}{' B.C.' * (year < 0)}\n"
    if reference != person.id:
        yield from _text("REFN", person.id)
        yield f"2 TYPE {GEDCOM_ORIGINAL_ID}\n"


def _text(tag: str, text: str) -> Iterator[str]:
    for number, piece in enumerate(_PIECE.findall(text)):
        yield f"{'2 CONC' if number else f'1 {tag}'} {piece.replace('@', '@@')}\n"
