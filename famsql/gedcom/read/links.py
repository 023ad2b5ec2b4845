"""Work out the child-parent links that a GEDCOM file states, and the kind of each (birth, adopted and so on)."""

import re
from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

from famsql.gedcom.read.lines import VOID, Line, id_of
from famsql.model import GEDCOM_NO_ROLE
from famsql.readers import values
from famsql.readers.table import Doubt

ROLES = {"HUSB": "father", "WIFE": "mother"}
OWN_TAGS = {"HUSB": "_FREL", "WIFE": "_MREL"}
KIND_TAGS = ("PEDI", "_PEDI", "_FREL", "_MREL", "STAT", "_STAT", "ADOP", "_ADOP", "FOST")  # what `_stated_kind` reads
_FOR_ONE_PARENT = re.compile(r"(.*?)\s*\((father|mother)\)")


class Tie(NamedTuple):
    """A child's link to one parent, through one family."""

    family: str
    parent: str
    spouse: str  # HUSB or WIFE
    role: str
    kind: str
    stated: bool  # whether the file states the kind; otherwise birth is assumed


class Spouse(NamedTuple):
    pointer: str
    tag: str  # HUSB or WIFE
    role: str  # father, mother, or empty if unknown


class Links:
    """The links and couples of one file. People and families are named by their pointers, without the @."""

    def __init__(self, people: Mapping[str, Line], families: Mapping[str, Line], genopro: Sequence[Line]) -> None:
        self.ties: dict[str, Sequence[Tie]] = {}  # by child
        self.doubts: list[Doubt] = []
        self.missing_people: dict[str, None] = {}
        self._people = people
        self.couples: dict[str, list[Spouse]] = {}  # by family
        # child -> family -> the lines that describe the child's membership, such as PEDI
        self._memberships: dict[str, dict[str, list[Line]]] = {}
        self._adopted_only: set[tuple[str, str]] = set()  # children and families that nothing but an adoption joins
        self._families = {VOID, "", *families}
        adopted = [child for child, person in people.items() if self._read_person(child, person)]
        for family, record in families.items():
            self._read_family(family, record)
        for link in genopro:
            self._read_genopro_link(link)
        for child in adopted:
            self._read_adoptions(child, people[child])
        for child, memberships in self._memberships.items():
            self.ties[child] = self._ties_of(child, memberships)

    def spouses(self, family: str) -> list[str]:
        return list(dict.fromkeys(spouse.pointer for spouse in self.couples[family]))

    def members(self) -> dict[str, set[str]]:
        """The spouses and children of each family that has a record."""
        members = {family: set(self.spouses(family)) for family in self.couples}
        for child, families in self._memberships.items():
            for family in members.keys() & families:
                members[family].add(child)
        return members

    def rows(self) -> Iterator[list[str]]:
        """Yield each link as child, parent, the parent again if selfed (both parents at once), role and kind."""
        for child, ties in self.ties.items():
            previous = None
            for tie in ties:
                # Selfing without roles shows only as one parent in two cells of a row.
                selfed = previous is not None and _is_same_link(previous, tie)
                # Among several families, an unmarked one is the birth family, which is as good as stated.
                is_stated = tie.stated or len(self._memberships[child]) > 1 or tie.kind != "birth"
                yield [child, tie.parent, tie.parent if selfed else "", tie.role, tie.kind if is_stated else ""]
                previous = tie

    def _add_membership(self, child: str, family: str, details: list[Line]) -> None:
        if family and family != VOID:
            self._memberships.setdefault(child, {}).setdefault(family, []).extend(details)

    def _read_person(self, child: str, person: Line) -> bool:
        """Note the families in which a person is a child, and return whether the record has an adoption event."""
        is_adopted = False
        for line in person.sub_lines:
            if line.tag == "ADOP":
                is_adopted = True
            elif line.tag == "FAMC":
                self._add_membership(child, id_of(line.payload), line.sub_lines)
            elif line.tag in ("BIRT", "CHR") and (pointer := line.get_sub_line_payload("FAMC")):
                self._add_membership(child, id_of(pointer), [Line(2, "PEDI", "birth")] if line.tag == "BIRT" else [])
            if line.tag in ("FAMC", "FAMS") and (family := id_of(line.payload)) not in self._families:
                detail = f"{child} names family {family}, which has no record"
                self.doubts.append(Doubt("missing_record", child, detail))
        return is_adopted

    def _read_genopro_link(self, link: Line) -> None:
        kind, (child, family) = link.get_sub_line_payload("PEDIGREELINK").strip(), genopro_ends(link)
        if kind.lower() != "parent" and child in self._people:
            self._add_membership(child, family, [Line(2, "PEDI", kind)])

    def _read_adoptions(self, child: str, person: Line) -> None:
        """Note the families that adoption events name. Each moves to the end, behind any birth family."""
        for event in person.get_sub_lines("ADOP"):
            for line in event.get_sub_lines("FAMC"):
                family = id_of(line.payload)
                details = self._memberships.get(child, {}).pop(family, None)
                if details is None:
                    self._adopted_only.add((child, family))
                adoption = Line(3, "ADOP", line.get_sub_line_payload("ADOP"))
                self._add_membership(child, family, [*(details or ()), adoption])

    def _read_family(self, family: str, record: Line) -> None:
        couple = self.couples[family] = []
        for line in record.sub_lines:
            if line.tag not in ("HUSB", "WIFE", "CHIL") or (person := id_of(line.payload)) in ("", VOID):
                continue
            if person not in self._people:
                self.missing_people[person] = None
                detail = f"family {family} names {person}, who has no record"
                self.doubts.append(Doubt("missing_record", person, detail))
            if line.tag == "CHIL":
                self._add_membership(person, family, line.sub_lines)
            else:
                couple.append(Spouse(person, line.tag, "" if line.get_sub_line(GEDCOM_NO_ROLE) else ROLES[line.tag]))

    def _ties_of(self, child: str, memberships: dict[str, list[Line]]) -> Sequence[Tie]:
        ties = []
        for family, details in memberships.items():
            for parent, spouse, role in self.couples.get(family, ()):
                kind = _stated_kind(details, spouse) if details else None
                if kind or (child, family) not in self._adopted_only:
                    ties.append(Tie(family, parent, spouse, role, kind or "birth", kind is not None))
        may_have_surplus = len(ties) > 2 or (len(ties) == 2 and ties[0].spouse == ties[1].spouse)
        return list(self._with_one_birth_couple(child, ties)) if may_have_surplus else ties

    def _with_one_birth_couple(self, child: str, ties: Sequence[Tie]) -> Iterator[Tie]:
        """Give surplus birth parents the kind `other`. A stated birth beats an assumed one, or else the first wins."""
        births = [tie for tie in ties if tie.kind == "birth"]
        first = {tie.spouse: tie for tie in sorted(births, key=lambda tie: not tie.stated)[::-1]}
        # A family that loses its husband's or wife's place to a stated birth parent is not the birth family.
        winners = ((tie, first[tie.spouse]) for tie in births)
        beaten = {tie.family: winner for tie, winner in winners if winner.stated and winner.parent != tie.parent}
        for tie in ties:
            winner = first[tie.spouse] if tie.kind == "birth" else tie
            if winner is tie and not tie.stated:
                winner = beaten.get(tie.family, tie)
            if winner.parent == tie.parent:
                yield tie
            else:
                detail = f"{winner.parent} is already the birth {ROLES[winner.spouse]}, so {tie.parent} is kind other"
                self.doubts.append(Doubt("several_birth_families", child, detail))
                yield tie._replace(kind="other")


def genopro_ends(link: Line) -> tuple[str, str]:
    """Return the person and the family that a `PEDIGREELINK` record, which the program GenoPro writes, joins."""
    return id_of(link.get_sub_line_payload("INDIVIDUAL")), id_of(link.get_sub_line_payload("FAMILY"))


def _is_same_link(a: Tie, b: Tie) -> bool:
    return a.parent == b.parent and a.family == b.family and a.role == b.role and a.kind == b.kind


def _stated_kind(details: Sequence[Line], spouse: str) -> str | None:
    """Return the stated kind of the link to one spouse, or None. A line on that parent outranks one on both."""
    own, shared, adopters = [], [], set()
    for line in details:
        value = line.payload.strip().lower()
        if line.tag == "STAT" and value == "disproven":
            return "other"
        if line.tag == OWN_TAGS[spouse]:
            own.append(value)
        elif line.tag in ("PEDI", "_PEDI"):
            named = _FOR_ONE_PARENT.fullmatch(value)
            if not named:
                shared.append(value)
            elif named[2] == ROLES[spouse]:
                own.append(named[1])
        elif line.tag in ("ADOP", "_ADOP") and value != "n":
            adopters.add(value.upper() if value.upper() in ROLES else "BOTH")
        elif line.tag == "_STAT" and values.kind(value):
            shared.append(value)
        elif line.tag == "FOST" and value != "n":
            shared.append("foster")
    if kind := _most_specific_kind(own):
        return kind
    if adopters & {spouse, "BOTH"}:
        return "adopted"
    kind = _most_specific_kind(shared)
    # The event names the one who adopted, so PEDI adopted does not speak of the other.
    return None if adopters and kind == "adopted" else kind


def _most_specific_kind(words: Sequence[str]) -> str | None:
    """Return the kind that is furthest from birth. Programs write `PEDI birth` or `other` beside a more exact tag."""
    kinds = {values.kind(word) or "other" for word in words if word not in ("", "unknown")}
    return next((kind for kind in ("adopted", "foster", "step", "other", "birth") if kind in kinds), None)
