"""Which links a GEDCOM file states, and of what kind."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from fastgedcom.base import TrueLine

from famsql.model import GEDCOM_NO_ROLE
from famsql.readers import values
from famsql.readers.table import Doubt
from famsql.text import clean

_VOID = "VOID"
_ROLES = {"HUSB": "father", "WIFE": "mother"}
_OWN_TAGS = {"HUSB": "_FREL", "WIFE": "_MREL"}
_FOR_ONE_PARENT = re.compile(r"(.*?)\s*\((father|mother)\)")


def id_of(pointer: str) -> str:
    return clean(pointer.strip().strip("@"))


class _Tie(NamedTuple):
    family: str
    parent: str
    spouse: str  # HUSB or WIFE
    role: str
    kind: str
    stated: bool  # the file says what kind it is


class Links:
    """`rows` are child, parent, the parent again if selfed, role and kind."""

    def __init__(self, people: Sequence[TrueLine], families: Sequence[TrueLine], genopro: Sequence[TrueLine]) -> None:
        self.rows: list[list[str]] = []
        self.doubts: list[Doubt] = []
        self.missing_people: dict[str, None] = {}
        self._people = {id_of(person.tag) for person in people}
        self._couples: dict[str, list[tuple[str, str, str]]] = {}  # family -> parent, HUSB or WIFE, role
        # child -> family -> the lines that say more of that membership
        self._memberships: dict[str, dict[str, list[TrueLine]]] = {}
        self._adopted_only: set[tuple[str, str]] = set()  # children and families that nothing but an adoption joins
        self._families = {_VOID, "", *(id_of(family.tag) for family in families)}
        for person in people:
            self._read_person(person)
        for family in families:
            self._read_family(family)
        for link in genopro:
            self._read_genopro_link(link)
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
            elif line.tag in ("BIRT", "CHR") and (pointer := line.get_sub_line_payload("FAMC")):
                self._belongs(child, id_of(pointer), [TrueLine(2, "PEDI", "birth")] * (line.tag == "BIRT"))
            if line.tag in ("FAMC", "FAMS") and (family := id_of(line.payload)) not in self._families:
                self.doubts.append(
                    Doubt("missing_record", child, f"{child} names family {family}, which has no record")
                )

    def _read_genopro_link(self, link: TrueLine) -> None:
        kind, child = link.get_sub_line_payload("PEDIGREELINK").strip(), id_of(link.get_sub_line_payload("INDIVIDUAL"))
        if kind.lower() != "parent" and child in self._people:
            self._belongs(child, id_of(link.get_sub_line_payload("FAMILY")), [TrueLine(2, "PEDI", kind)])

    def _read_adoptions(self, person: TrueLine) -> None:
        """The adopting family comes last, behind any birth family."""
        child = id_of(person.tag)
        for event in person.get_sub_lines("ADOP"):
            for line in event.get_sub_lines("FAMC"):
                family = id_of(line.payload)
                details = self._memberships.get(child, {}).pop(family, None)
                if details is None:
                    self._adopted_only.add((child, family))
                self._belongs(child, family, [*(details or ()), TrueLine(3, "ADOP", line.get_sub_line_payload("ADOP"))])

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
                couple.append((person, line.tag, "" if line.get_sub_line(GEDCOM_NO_ROLE) else _ROLES[line.tag]))

    def _add_links(self, child: str, memberships: dict[str, list[TrueLine]]) -> None:
        ties = []
        for family, details in memberships.items():
            for parent, spouse, role in self._couples.get(family, ()):
                kind = _stated_kind(details, spouse) if details else None
                if kind or (child, family) not in self._adopted_only:
                    ties.append(_Tie(family, parent, spouse, role, kind or "birth", kind is not None))
        previous = None
        for tie in self._with_one_birth_couple(child, ties) if len(ties) > 2 or _is_no_couple(ties) else ties:
            # Selfing without roles shows only as one parent in two cells of a row.
            selfed = previous is not None and previous[:2] == tie[:2] and previous[3:5] == tie[3:5]
            # Among several families, an unmarked one is the birth family, which is as good as stated.
            kind = tie.kind if tie.stated or len(memberships) > 1 or tie.kind != "birth" else ""
            self.rows.append([child, tie.parent, tie.parent * selfed, tie.role, kind])
            previous = tie

    def _with_one_birth_couple(self, child: str, ties: Sequence[_Tie]) -> Iterator[_Tie]:
        """A birth that is stated beats one that is assumed. Otherwise the first wins."""
        births = [tie for tie in ties if tie.kind == "birth"]
        first = {tie.spouse: tie for tie in sorted(births, key=lambda tie: not tie.stated)[::-1]}
        # A family that loses one place to a stated birth parent is not the birth family.
        beaten = {
            tie.family: winner for tie in births if (winner := first[tie.spouse]).stated and winner.parent != tie.parent
        }
        for tie in ties:
            winner = first[tie.spouse] if tie.kind == "birth" else tie
            if winner is tie and not tie.stated:
                winner = beaten.get(tie.family, tie)
            if winner.parent == tie.parent:
                yield tie
            else:
                detail = f"{winner.parent} is already the birth {_ROLES[winner.spouse]}, so {tie.parent} is kind other"
                self.doubts.append(Doubt("several_birth_families", child, detail))
                yield tie._replace(kind="other")


def _is_no_couple(ties: Sequence[_Tie]) -> bool:
    return len(ties) == 2 and ties[0].spouse == ties[1].spouse


def _stated_kind(details: Sequence[TrueLine], spouse: str) -> str | None:
    """What is said of this one parent outranks what is said of the family."""
    own, shared, adopters = [], [], set()
    for line in details:
        said = line.payload.strip().lower()
        if line.tag == "STAT" and said == "disproven":
            return "other"
        if line.tag == _OWN_TAGS[spouse]:
            own.append(said)
        elif line.tag in ("PEDI", "_PEDI"):
            named = _FOR_ONE_PARENT.fullmatch(said)
            if not named:
                shared.append(said)
            elif named[2] == _ROLES[spouse]:
                own.append(named[1])
        elif line.tag in ("ADOP", "_ADOP") and said != "n":
            adopters.add(said.upper() if said.upper() in _ROLES else "BOTH")
        elif line.tag == "_STAT" and values.kind(said):
            shared.append(said)
        elif line.tag == "FOST" and said != "n":
            shared.append("foster")
    if kind := _least_natural(own):
        return kind
    if adopters & {spouse, "BOTH"}:
        return "adopted"
    kind = _least_natural(shared)
    # The event names the one who adopted, so PEDI adopted does not speak of the other.
    return None if adopters and kind == "adopted" else kind


def _least_natural(words: Sequence[str]) -> str | None:
    """Programs write `PEDI birth` or `PEDI other` beside a tag of their own that knows better."""
    kinds = {values.kind(word) or "other" for word in words if word not in ("", "unknown")}
    return next((kind for kind in ("adopted", "foster", "step", "other", "birth") if kind in kinds), None)
