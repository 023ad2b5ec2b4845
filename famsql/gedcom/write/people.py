"""Making each person's record say what the store does."""

import re
from collections.abc import Collection, Mapping, Sequence
from typing import NamedTuple

from famsql.gedcom.read import facts
from famsql.gedcom.read.lines import FOLDS, Line, text_of
from famsql.gedcom.read.record_index import is_original_id
from famsql.gedcom.write import values
from famsql.gedcom.write.document import Document, line, pointer_in, pointer_of, repoint
from famsql.model import GEDCOM_ORIGINAL_ID, RESTRICTION, Person, is_a_code
from famsql.readers import dates
from famsql.readers.headers.titles import part_of_a_name
from famsql.text import printable
from famsql.writers.pedigree import Losses

_PARTS_OF_A_NAME = ("NPFX", "GIVN", "SPFX", "SURN", "NSFX")
_TAGS = {title: tag for tag, title in facts.ATTRIBUTES.items()}
_RESTRICTIONS = re.compile(r"(?i)((confidential|locked|privacy)(, *|$))+")
_LAST_NAME = 2


class Entry(NamedTuple):
    person: Person
    dates: dict[str, dict[str, dates.Date]]  # for birth and death, by their spellings; the most exact first
    attributes: list[tuple[str, str]]
    unread_dates: set[str]  # those of their events that the load could not read, which stay as the file had them
    mask: str | None = None  # what a hidden person is called


def merge(document: Document, ids: Mapping[str, str], merged: Mapping[str, str]) -> dict[str, str]:
    """A duplicate's lines pass to the one who was kept. Returns the pointer of each id that is left."""
    tree = document.tree()
    pointers: dict[str, str] = {}
    duplicates = {}
    for pointer, id in sorted(ids.items(), key=lambda pair: (pair[0] not in tree.people, pair[1] in merged)):
        if (kept := pointers.setdefault(merged.get(id, id), pointer)) != pointer:
            duplicates[pointer] = kept
    absorbed = {pointer: tree.people[pointer] for pointer in duplicates if pointer in tree.people}
    document.records = [record for record in document.records if pointer_of(record) not in absorbed]
    repoint([*document.records, *absorbed.values()], duplicates)
    for duplicate, record in absorbed.items():
        for one in record.sub_lines:
            _add_if_new(tree.people[duplicates[duplicate]], one)
    doubled = set(duplicates.values())
    for family in tree.families.values() if doubled else ():
        sub_lines, family.sub_lines = family.sub_lines, []
        for one in sub_lines:
            if not (one.tag == "CHIL" and pointer_in(one) in doubled and one in family.sub_lines):
                family.sub_lines.append(one)
    return pointers


def _add_if_new(record: Line, one: Line) -> None:
    is_single = one.tag in ("SEX", "CHAN", "CREA", "RIN", "RFN", "AFN")
    if not (one in record.sub_lines or (is_single and record.get_sub_lines(one.tag))):
        record.sub_lines.append(one)


def describe(
    document: Document,
    known: Mapping[str, str],
    entries: Mapping[str, Entry],
    unsettled: Collection[str],
    losses: Losses,
    *,
    complete: bool,
) -> dict[str, str]:
    """Returns everyone's pointers. Unless the file is to be `complete`, one that had no record may stay without."""
    records, with_slashes = document.tree().people, []
    pointers = {id: known[id] if id in known else document.claim(id) for id in entries}
    for id, entry in entries.items():
        pointer = pointers[id]
        record = records.get(pointer) or line(f"@{pointer}@", "INDI")
        said, sex = facts.facts_of(record, document.is_version_7), entry.person.sex
        name = _name_to_write(entry, is_in_a_file=id in known, has_record=pointer in records)
        may_clear = id not in unsettled
        if (name or "") != said.name and (name or may_clear):
            with_slashes += [id] * ("/" in (name or ""))
            _name(document, record, name, entry)
        if (sex or "") != said.sex and (sex or may_clear):
            _replace(record, "SEX", line("SEX", sex or "U"))
        for tag, event in facts.VITAL.items():
            if event in entry.dates or may_clear:
                _date(document, record, tag, entry.dates.get(event, {}), entry.unread_dates)
        _attributes(document, record, entry.attributes, may_clear)
        _mark_id(document, record, pointer, id)
        if pointer not in records and (record.sub_lines or complete or id not in known):
            document.records.append(record)
    losses.add(with_slashes, "a / in a name", "a space there")
    return pointers


def _mark_id(document: Document, record: Line, pointer: str, id: str) -> None:
    marks = [one for one in record.sub_lines if is_original_id(one)]
    if [text_of(one, document.is_version_7) for one in marks] != [id] * (id != pointer):
        record.sub_lines = [one for one in record.sub_lines if one not in marks]
        record.sub_lines += [document.text("REFN", id, line("TYPE", GEDCOM_ORIGINAL_ID))] * (id != pointer)


def _replace(above: Line, tag: str, new: Line | None) -> None:
    """The first of those lines, or else at the end."""
    place = next((place for place, one in enumerate(above.sub_lines) if one.tag == tag), len(above.sub_lines))
    above.sub_lines[place : place + 1] = [new] if new else []


def _name_to_write(entry: Entry, *, is_in_a_file: bool, has_record: bool) -> str | None:
    """A pointer to nobody gets no mask. Someone from a table who has no name goes by their id, unless it is a code."""
    id, name = entry.person.id, entry.person.name
    if entry.mask:
        return entry.mask if has_record or not is_in_a_file else None
    if name or is_in_a_file or is_a_code(id) or not any(map(str.isalpha, id)):
        return name
    return id.replace("/", " ")


def _name(document: Document, record: Line, name: str | None, entry: Entry) -> None:
    """The first name changes, and keeps its notes and sources."""
    if not name:
        record.sub_lines = [one for one in record.sub_lines if one.tag != "NAME"]
        return
    name = printable(" ".join(name.replace("/", " ").split()))
    old = record.get_sub_line("NAME") or line("NAME")
    surnames = [value for title, value in entry.attributes if part_of_a_name(title) == _LAST_NAME]
    marked = values.with_slashes(name, surnames, text_of(old, document.is_version_7))
    still_true = [
        one
        for one in old.sub_lines
        if one.tag not in FOLDS and not (one.tag in _PARTS_OF_A_NAME and f" {one.payload.strip()} " not in f" {name} ")
    ]
    _replace(record, "NAME", document.text("NAME", marked, *still_true))


def _date(document: Document, record: Line, tag: str, wanted: Mapping[str, dates.Date], unread: set[str]) -> None:
    event = facts.vital_line(record, tag)
    said = facts.date_of(event) if event else ""
    if event and said and not wanted and said not in unread:
        _replace(event, "DATE", None)
        for other in filter(facts.date_of, record.get_sub_lines(tag)):  # or its date would stand in
            other.tag, other.payload = "EVEN", ""
            _replace(other, "TYPE", line("TYPE", f"Alternate {facts.VITAL[tag]}"))
        record.sub_lines = [one for one in record.sub_lines if one.tag != tag or one.sub_lines]
    present = set(map(facts.date_of, record.get_sub_lines(tag)))
    for text, date in wanted.items():
        new = line("DATE", text) if text in present else _date_line(document, text, date)
        if event and said not in wanted:
            _replace(event, "DATE", new)
            said = text
        elif new.payload not in present:
            record.sub_lines.append(line(tag, "", new))
        present.add(new.payload)


def _date_line(document: Document, text: str, date: dates.Date) -> Line:
    """A date that was read only in part, such as `31 FEB 1900` or `Mar Q 1925`, keeps its own words as a phrase."""
    spelt = values.date(text, date, document.is_version_7)
    is_cut_to_its_year = spelt.isdigit() and any(map(str.isalpha, text))
    if not (is_cut_to_its_year or values.has_impossible_day(text)):
        return line("DATE", spelt)
    if document.is_version_7:
        return line("DATE", spelt, document.text("PHRASE", text))
    is_one_point = not spelt.startswith(("ABT", "BEF", "AFT", "BET"))  # no other date may have a phrase before 7
    return document.text("DATE", f"INT {spelt} ({text})") if is_one_point else line("DATE", spelt)


def _attributes(document: Document, record: Line, wanted: Sequence[tuple[str, str]], may_clear: bool) -> None:
    """A value that takes the place of just one keeps its dates and sources."""
    said = list(facts.attributes_of(record, document.is_version_7))
    stale = [(title, one) for title, value, one in said if (title, value) not in wanted and may_clear]
    for title, value in wanted:
        if any(other[:2] == (title, value) for other in said):
            continue
        new = _attribute(document, title, value)
        if len(replaced := [one for its, one in stale if its == title]) == 1 and replaced[0].tag == new.tag:
            stale.remove((title, old := replaced[0]))
            details = [one for one in old.sub_lines if one.tag not in FOLDS]
            old.payload, old.sub_lines = new.payload, [one for one in new.sub_lines if one.tag in FOLDS] + details
        else:
            record.sub_lines.append(new)
    if stale:
        record.sub_lines = [one for one in record.sub_lines if not any(one is old for _, old in stale)]


def _attribute(document: Document, title: str, value: str) -> Line:
    if title.lower() == RESTRICTION and _RESTRICTIONS.fullmatch(value):
        return line("RESN", value.upper() if document.is_version_7 else value.lower())
    if title in _TAGS and title != RESTRICTION:
        return document.text(_TAGS[title], value)
    return document.text("FACT", value, document.text("TYPE", title))
