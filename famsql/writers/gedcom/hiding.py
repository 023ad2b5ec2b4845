"""Taking out all that a file says of the living, but for their sex and their place in the family."""

from collections.abc import Iterable, Mapping, Sequence

from famsql import mentions
from famsql.model import GEDCOM_NO_ROLE, LIVING, Person, is_a_code
from famsql.readers.gedcom import facts
from famsql.readers.gedcom.lines import FOLDS, Line, id_of, kind_of
from famsql.readers.gedcom.links import KIND_TAGS
from famsql.writers.gedcom.document import MEMBERS, Document, beneath, line, pointer_in, pointers_in, repoint, take_out

_OF_A_PERSON = ("SEX", "RESN", "_PRIV", "_PRIVATE", "FAMC", "FAMS")
_OF_A_LINK = (*KIND_TAGS, GEDCOM_NO_ROLE, "FAMC", "RELA", "ROLE")
_PERSONAL_RECORDS = ("NOTE", "SNOTE", "OBJE")  # these go with a living person, even if others share them
_GIVEN, _SURNAMES = ("GIVN", "NICK", "_AKA"), ("SURN", "_MARNM")
_NO_PROSE = (*FOLDS, *_GIVEN, *_SURNAMES, *_OF_A_LINK, "DATE", "PLAC", "SEX", "RESN", "CHAR", "FORM", "VERS", "LANG")


class Hiding:
    """`living` has each one's real name and the id to show, by their real id."""

    def __init__(self, document: Document, living: Mapping[str, Person]) -> None:
        self._document, self._living = document, living
        self._names = mentions.Names()
        self._near: Mapping[str, list[set[str]]] = {}

    def empty_their_records(self, pointers: Mapping[str, str]) -> dict[str, str]:
        """Before anyone is left out, since a note may name them too. Returns the pointers, by the ids to show."""
        document, living = self._document, self._living
        pointers = self._without_names_as_pointers(pointers)
        theirs = {pointers[person.id] for person in living.values() if person.id in pointers}
        tree = document.tree()
        persons = [record for record in tree.by_kind["INDI"] if id_of(record.tag) in theirs]
        couples = [record for record in tree.by_kind["FAM"] if _spouses(record) & theirs]
        self._remember_names([*persons, *tree.by_kind["SUBM"]], pointers)
        members = tree.links().members()
        self._near = mentions.households({*its, family} for family, its in members.items())

        personal = {id_of(record.tag) for kind in _PERSONAL_RECORDS for record in tree.by_kind[kind]}
        document.drop(pointers_in([*persons, *couples]) & personal)
        for record in persons:
            _leave_bare_person(record)
        for record in couples:
            _leave_bare_couple(record)
        for record in tree.by_kind["SUBM"]:  # who sent the file is likely to be alive
            record.sub_lines = [line("NAME", "Unknown")]
        for one in beneath(document.records):
            if pointer_in(one) in theirs:
                _leave_bare_link(one)
        return pointers

    def _without_names_as_pointers(self, pointers: Mapping[str, str]) -> dict[str, str]:
        document, living = self._document, self._living
        theirs = {pointer: living[id].id for id, pointer in pointers.items() if id in living}
        new = {pointer: document.claim(shown) for pointer, shown in theirs.items() if not is_a_code(pointer)}
        for family, members in document.tree().links().members().items():
            if not (members.isdisjoint(theirs) or is_a_code(family)):
                new[family] = document.spare("F")
        repoint(document.records, new)
        return {theirs.get(pointer, id): new.get(pointer, pointer) for id, pointer in pointers.items()}

    def _remember_names(self, records: Iterable[Line], pointers: Mapping[str, str]) -> None:
        for record in records:
            for name in record.get_sub_lines("NAME"):
                given, surnames = (
                    " ".join(part.payload for part in name.sub_lines if part.tag in tags)
                    for tags in (_GIVEN, _SURNAMES)
                )
                self._names.add(id_of(record.tag), name.payload_with_cont, given, surnames)
        for person in self._living.values():  # an edit or a table may know another
            self._names.add(pointers.get(person.id, ""), person.name or "")

    def drop_mentions(self) -> int:
        """From everyone else's lines. Returns how many there were."""
        tree = self._document.tree()
        personal = {id_of(record.tag): record for kind in _PERSONAL_RECORDS for record in tree.by_kind[kind]}
        mentioning: set[str] = set()
        dropped = 0
        for record in self._document.records:
            if id_of(record.tag) not in personal:
                near = self._near.get(id_of(record.tag), [])
                dropped += self._drop_from(record, near)
                for pointer in pointers_in([record]) & personal.keys():
                    mentioning |= {pointer} if self._names.occur_in(_prose(personal[pointer]), near) else set()
            elif self._names.occur_in(_prose(record), []):
                mentioning.add(id_of(record.tag))
        self._document.drop(mentioning)
        return dropped + len(mentioning)

    def _drop_from(self, record: Line, near: Sequence[set[str]]) -> int:
        own_names = record.get_sub_lines("NAME") if kind_of(record) in ("INDI", "SUBM") else []

        def is_mention(one: Line) -> bool:
            is_prose = not (one.tag in _NO_PROSE or pointer_in(one) or any(one is name for name in own_names))
            return is_prose and self._names.occur_in(_prose(one) if one.tag == "OBJE" else one.payload_with_cont, near)

        return take_out([record], is_mention)


def _prose(top: Line) -> str:
    """All its text, at any depth."""
    lines = (one for one in (top, *beneath([top])) if one.tag not in _NO_PROSE and not pointer_in(one))
    return "\n".join(one.payload_with_cont for one in lines)


def _spouses(family: Line) -> set[str | None]:
    return {pointer_in(one) for one in family.sub_lines if one.tag in ("HUSB", "WIFE")}


def _leave_bare_link(link: Line) -> None:
    for one in (link, *beneath([link])):
        one.sub_lines = [detail for detail in one.sub_lines if detail.tag in _OF_A_LINK]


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


def _leave_bare_couple(record: Line) -> None:
    """Whether they are married shows, as it does in the view `couples`."""
    events = {one.tag for one in record.sub_lines if facts.event_of(one) in ("marriage", "divorce", "annulment")}
    record.sub_lines = [one for one in record.sub_lines if one.tag in (*MEMBERS, "RESN")]
    for one in record.sub_lines:
        _leave_bare_link(one)
    record.sub_lines += (line(tag, "Y") for tag in sorted(events, reverse=True))
