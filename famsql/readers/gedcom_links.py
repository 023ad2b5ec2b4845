"""Which links a GEDCOM file states, and of what kind."""

from collections.abc import Sequence

from fastgedcom.base import TrueLine

from famsql.readers.table import Doubt
from famsql.text import clean
from famsql.writers.gedcom import NO_ROLE

_VOID = "VOID"
_ROLES = {"HUSB": "father", "WIFE": "mother"}
_KINDS = {
    **dict.fromkeys(("", "birth", "natural", "unknown", "biological"), "birth"),
    **dict.fromkeys(("adopted", "adoptive", "adoption"), "adopted"),
    "foster": "foster",
    **dict.fromkeys(("step", "stepchild"), "step"),
}


def id_of(pointer: str) -> str:
    return clean(pointer.strip().strip("@"))


class Links:
    """`rows` are child, parent, the parent again if selfed, role and kind."""

    def __init__(self, people: Sequence[TrueLine], families: Sequence[TrueLine]) -> None:
        self.rows: list[list[str]] = []
        self.doubts: list[Doubt] = []
        self.missing_people: dict[str, None] = {}
        self._people = {id_of(person.tag) for person in people}
        self._couples: dict[str, list[tuple[str, str, str]]] = {}  # family -> parent, HUSB or WIFE, role
        # child -> family -> the lines that say more of that membership
        self._memberships: dict[str, dict[str, list[TrueLine]]] = {}
        self._families = {_VOID, "", *(id_of(family.tag) for family in families)}
        for person in people:
            self._read_person(person)
        for family in families:
            self._read_family(family)
        for person in people:
            self._read_adoptions(person)
        for child, memberships in self._memberships.items():
            self._add_links(child, memberships)

    def _belongs(self, child: str, family: str, details: list[TrueLine]) -> None:
        if family and family != _VOID:
            self._memberships.setdefault(child, {}).setdefault(family, []).extend(details)

    def _read_person(self, person: TrueLine) -> None:
        child = id_of(person.tag)
        for line in person.sub_lines:
            if line.tag == "FAMC":
                self._belongs(child, id_of(line.payload), line.sub_lines)
            if line.tag in ("FAMC", "FAMS") and (family := id_of(line.payload)) not in self._families:
                self.doubts.append(
                    Doubt("missing_record", child, f"{child} names family {family}, which has no record")
                )

    def _read_adoptions(self, person: TrueLine) -> None:
        """An event only says of what kind a link is. Its family then comes last, behind any birth family."""
        for event in person.get_sub_lines("ADOP"):
            memberships = self._memberships.get(id_of(person.tag), {})
            for line in event.get_sub_lines("FAMC"):
                if (family := id_of(line.payload)) in memberships:
                    adopter = line.get_sub_line_payload("ADOP").strip().upper() or "BOTH"
                    memberships[family] = [*memberships.pop(family), TrueLine(3, "ADOP", adopter)]

    def _read_family(self, record: TrueLine) -> None:
        family = id_of(record.tag)
        couple = self._couples[family] = []
        for line in record.sub_lines:
            if line.tag not in ("HUSB", "WIFE", "CHIL") or (person := id_of(line.payload)) in ("", _VOID):
                continue
            if person not in self._people:
                self.missing_people[person] = None
                self.doubts.append(
                    Doubt("missing_record", person, f"family {family} names {person}, who has no record")
                )
            if line.tag == "CHIL":
                self._belongs(person, family, line.sub_lines)
            else:
                couple.append((person, line.tag, "" if line.get_sub_line(NO_ROLE) else _ROLES[line.tag]))

    def _add_links(self, child: str, memberships: dict[str, list[TrueLine]]) -> None:
        birth_parents: dict[str, str] = {}
        for family, details in memberships.items():
            couple = self._couples.get(family, [])
            for parent, spouse, role in couple:
                kind = _kind(details, spouse) if details else "birth"
                if kind == "birth" and birth_parents.setdefault(spouse, parent) != parent:
                    kind = "other"
                    detail = f"{birth_parents[spouse]} is already the birth {_ROLES[spouse]}, so {parent} is kind other"
                    self.doubts.append(Doubt("several_birth_families", child, detail))
                self.rows.append([child, parent, "", role, kind])
            # Selfing without roles shows only as one parent in two cells of a row.
            if len(couple) == 2 and couple[0][::2] == couple[1][::2] and self.rows[-1] == self.rows[-2]:
                self.rows[-1][2] = couple[0][0]


def _kind(details: Sequence[TrueLine], spouse: str) -> str:
    """What is said of this one parent outranks what is said of the family."""
    said = {line.tag: line.payload.strip().lower() for line in reversed(details)}
    adopters = {line.payload for line in details if line.tag == "ADOP"}
    if said.get("STAT") == "disproven":
        return "other"
    own = said.get("_FREL" if spouse == "HUSB" else "_MREL", "unknown")
    if own not in ("", "unknown"):
        return _KINDS.get(own, "other")
    if adopters & {spouse, "BOTH"}:
        return "adopted"
    pedigree = _KINDS.get(said.get("PEDI", ""), "other")
    # The event names the one who adopted, so PEDI adopted does not speak of the other.
    return "birth" if adopters and pedigree == "adopted" else pedigree
