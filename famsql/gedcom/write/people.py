"""Edit each person's GEDCOM record to match the database: name, sex, dates, attributes and id."""

import re
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from famsql.gedcom.read import facts
from famsql.gedcom.read.lines import CONTINUATIONS, Line, text_of
from famsql.gedcom.read.record_index import is_original_id
from famsql.gedcom.write import values
from famsql.gedcom.write.document import Document, line
from famsql.model import GEDCOM_ORIGINAL_ID, RESTRICTION, Person, is_a_code
from famsql.readers import dates
from famsql.readers.headers.titles import LAST_NAME, part_of_a_name
from famsql.text import printable
from famsql.writers.losses import Losses

_PARTS_OF_A_NAME = ("NPFX", "GIVN", "SPFX", "SURN", "NSFX")
_TAGS = {title: tag for tag, title in facts.ATTRIBUTES.items()}
_RESTRICTIONS = re.compile(r"(?i)((confidential|locked|privacy)(, *|$))+")


class Entry(NamedTuple):
    person: Person
    dates: dict[str, dict[str, dates.Date]]  # birth or death -> each date's text -> its value, most exact first
    attributes: list[tuple[str, str]]
    unread_dates: set[str]  # event dates that the load could not read, which stay as the file had them
    mask: str | None  # the name to show, if the person is hidden
    bare_id: str  # the id without the prefix of its source
    has_open_error: bool  # whether a value or a link was left out as an error, which the file then keeps


def update_records(
    document: Document, known: Mapping[str, str], entries: Mapping[str, Entry], losses: Losses, *, complete: bool
) -> dict[str, str]:
    """Update or add everyone's record, and return their pointers by id.

    Someone whom the file mentions without a record gets one only if there is something to say, or `complete` is set.
    """
    records, with_slashes = document.index().people, []
    pointers = {id: known[id] if id in known else document.claim(id) for id in entries}
    for id, entry in entries.items():
        pointer = pointers[id]
        record = records.get(pointer) or line(f"@{pointer}@", "INDI")
        in_file, sex = facts.facts_of(record, document.is_version_7), entry.person.sex
        name = _name_to_write(entry, is_in_a_file=id in known, has_record=pointer in records)
        may_clear = not entry.has_open_error
        if (name or "") != in_file.name and (name or may_clear):
            if name and "/" in name:
                with_slashes.append(id)
            _set_name(document, record, name, entry)
        if (sex or "") != in_file.sex and (sex or may_clear):
            _replace(record, "SEX", line("SEX", sex or "U"))
        for tag, event in facts.VITAL.items():
            if event in entry.dates or may_clear:
                _set_dates(document, record, tag, entry.dates.get(event, {}), entry.unread_dates)
        _set_attributes(document, record, entry.attributes, may_clear)
        _mark_id(document, record, pointer, id)
        if pointer not in records and (record.sub_lines or complete or id not in known):
            document.records.append(record)
    losses.add(with_slashes, "a / in a name", "a space there")
    return pointers


def _mark_id(document: Document, record: Line, pointer: str, id: str) -> None:
    """Record the person's id in a `REFN` line if it differs from the pointer, and remove any outdated one."""
    marks = [sub_line for sub_line in record.sub_lines if is_original_id(sub_line)]
    if [text_of(sub_line, document.is_version_7) for sub_line in marks] != ([] if id == pointer else [id]):
        record.sub_lines = [sub_line for sub_line in record.sub_lines if sub_line not in marks]
        if id != pointer:
            record.sub_lines.append(document.text("REFN", id, line("TYPE", GEDCOM_ORIGINAL_ID)))


def _replace(above: Line, tag: str, new: Line | None) -> None:
    """Replace the first sub-line that has this tag, or append `new` if there is none. None removes the line."""
    position = next((n for n, sub_line in enumerate(above.sub_lines) if sub_line.tag == tag), len(above.sub_lines))
    above.sub_lines[position : position + 1] = [new] if new else []


def _name_to_write(entry: Entry, *, is_in_a_file: bool, has_record: bool) -> str | None:
    """Return the name to write. Someone from a table who has no name goes by their id, unless it is a code."""
    id, name = entry.bare_id, entry.person.name
    if entry.mask:  # a hidden person whom the file mentions without a record gets no name
        return entry.mask if has_record or not is_in_a_file else None
    if name or is_in_a_file or is_a_code(id) or not any(map(str.isalpha, id)):
        return name
    return id.replace("/", " ")


def _set_name(document: Document, record: Line, name: str | None, entry: Entry) -> None:
    """Replace the first `NAME` line, keeping its notes and sources. With no name, remove all `NAME` lines."""
    name = printable(" ".join((name or "").replace("/", " ").split()))  # in GEDCOM, slashes mark the surname
    if not name:
        record.sub_lines = [sub_line for sub_line in record.sub_lines if sub_line.tag != "NAME"]
        return
    old = record.get_sub_line("NAME") or line("NAME")
    surnames = [value for title, value in entry.attributes if part_of_a_name(title) == LAST_NAME]
    marked = values.with_slashes(name, surnames, text_of(old, document.is_version_7))
    still_true = [
        sub_line
        for sub_line in old.sub_lines
        if sub_line.tag not in CONTINUATIONS
        and not (sub_line.tag in _PARTS_OF_A_NAME and f" {sub_line.payload.strip()} " not in f" {name} ")
    ]
    _replace(record, "NAME", document.text("NAME", marked, *still_true))


def _set_dates(document: Document, record: Line, tag: str, wanted: Mapping[str, dates.Date], unread: set[str]) -> None:
    """Make the record's birth or death lines (as `tag` says) state the wanted dates."""
    _put_first(record, tag, next(iter(wanted), None))
    event = facts.vital_line(record, tag)
    in_file = facts.date_of(event) if event else ""
    if event and in_file and not wanted and in_file not in unread:
        _replace(event, "DATE", None)
        # Another dated line would be read in place of the removed date, so each becomes a custom event.
        for other in filter(facts.date_of, record.get_sub_lines(tag)):
            other.tag, other.payload = "EVEN", ""
            _replace(other, "TYPE", line("TYPE", f"Alternate {facts.VITAL[tag]}"))
        record.sub_lines = [sub_line for sub_line in record.sub_lines if sub_line.tag != tag or sub_line.sub_lines]
    present = set(map(facts.date_of, record.get_sub_lines(tag)))
    for text, date in wanted.items():
        new = line("DATE", text) if text in present else date_line(document, text, date)
        if event and in_file not in wanted:
            _replace(event, "DATE", new)
            in_file = text
        elif new.payload not in present:
            record.sub_lines.append(line(tag, "", new))
        present.add(new.payload)


def _put_first(record: Line, tag: str, date: str | None) -> None:
    """Move any line with this date before the others of its tag, since the first is the one that is read."""
    lines = record.sub_lines
    dated = [position for position, sub_line in enumerate(lines) if sub_line.tag == tag and facts.date_of(sub_line)]
    if fitting := [position for position in dated if facts.date_of(lines[position]) == date]:
        lines.insert(dated[0], lines.pop(fitting[0]))


def date_line(document: Document, text: str, date: dates.Date) -> Line:
    """Make a `DATE` line. A date read only in part (`31 FEB 1900`, `Mar Q 1925`) keeps its own words as a phrase."""
    formatted = values.date(text, date, document.is_version_7)
    is_cut_to_its_year = formatted.isdigit() and any(map(str.isalpha, text))
    if not (is_cut_to_its_year or values.has_impossible_day(text)):
        return line("DATE", formatted)
    if document.is_version_7:
        return line("DATE", formatted, document.text("PHRASE", text))
    # Before version 7, only a single date may have a phrase.
    is_one_point = not formatted.startswith(("ABT", "BEF", "AFT", "BET"))
    return document.text("DATE", f"INT {formatted} ({text})") if is_one_point else line("DATE", formatted)


def _set_attributes(document: Document, record: Line, wanted: Sequence[tuple[str, str]], may_clear: bool) -> None:
    """Make the record state the wanted attributes. A value that replaces exactly one keeps its dates and sources."""
    in_file = list(facts.attributes_of(record, document.is_version_7))
    stale = [(title, sub_line) for title, value, sub_line in in_file if (title, value) not in wanted and may_clear]
    for title, value in wanted:
        if any(other[:2] == (title, value) for other in in_file):
            continue
        new = _attribute_line(document, title, value)
        replaced = [sub_line for stale_title, sub_line in stale if stale_title == title]
        if len(replaced) == 1 and replaced[0].tag == new.tag:
            stale.remove((title, old := replaced[0]))
            details = [sub_line for sub_line in old.sub_lines if sub_line.tag not in CONTINUATIONS]
            old.payload = new.payload
            old.sub_lines = [sub_line for sub_line in new.sub_lines if sub_line.tag in CONTINUATIONS] + details
        else:
            record.sub_lines.append(new)
    if stale:
        record.sub_lines = [sub_line for sub_line in record.sub_lines if not any(sub_line is old for _, old in stale)]


def _attribute_line(document: Document, title: str, value: str) -> Line:
    if title.lower() == RESTRICTION and _RESTRICTIONS.fullmatch(value):
        return line("RESN", value.upper() if document.is_version_7 else value.lower())
    if title in _TAGS and title != RESTRICTION:
        return document.text(_TAGS[title], value)
    return document.text("FACT", value, document.text("TYPE", title))
