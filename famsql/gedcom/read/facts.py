"""Read a person's or a family's GEDCOM record: name, sex, dates of birth and death, attributes and events."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from famsql.gedcom.read.lines import Line, text_of
from famsql.model import OF_A_MARRIAGE, RESTRICTION, is_private
from famsql.text import clean

ATTRIBUTES = {
    "TITL": "title",
    "OCCU": "occupation",
    "EDUC": "education",
    "RELI": "religion",
    "NATI": "nationality",
    "RESN": RESTRICTION,
}
VITAL = {"BIRT": "birth", "DEAT": "death"}
EVENTS = VITAL | {
    **dict.fromkeys(("BAPM", "CHR", "CHRA"), "baptism"),
    **{"BURI": "burial", "CREM": "cremation", "PROB": "probate", "WILL": "will", "ADOP": "adoption"},
    **{"BARM": "bar mitzvah", "BASM": "bat mitzvah", "BLES": "blessing", "CONF": "confirmation"},
    **{"FCOM": "first communion", "ORDN": "ordination", "GRAD": "graduation", "RETI": "retirement"},
    **{"NATU": "naturalisation", "EMIG": "emigration", "IMMI": "immigration", "CENS": "census", "RESI": "residence"},
    **{"MARR": "marriage", "DIV": "divorce", "ANUL": "annulment", "DIVF": "divorce filing", "ENGA": "engagement"},
    **{"MARB": "marriage banns", "MARC": "marriage contract", "MARL": "marriage licence"},
    **{"MARS": "marriage settlement", "EVEN": "other"},
}
NO_MARRIAGE = {"partners", "partnership", "unmarried", "not married", "never married", "cohabitation", "unknown"}
_NO_DEATH = re.compile(
    r"(?i)(still |is |presumed )?(alive|living)( (in|as of) \d+| \d+)?|not (dead|deceased|yet)|private|n/a|none"
)
_SAYS_NOTHING = re.compile(r"(?i)(\W|unknown|unk|not known)*")  # such as `Unknown` or `,,,`
# The sub-lines that describe an event. Bookkeeping tags are left out.
_DETAILS = {"DATE", "PLAC", "ADDR", "AGE", "CAUS", "TYPE", "NOTE", "SNOTE", "SOUR", "OBJE", "FAMC"}
_OTHER_NAMES = dict.fromkeys(("NICK", "_AKA", "_AKAN", "TRAN", "ROMN", "FONE"), "{}") | {"_MARNM": "/{}/"}


class Facts(NamedTuple):
    """A person's main facts as text, empty if unknown. The dates are from the first birth and death that have one."""

    name: str
    sex: str
    born: str
    died: str


class Event(NamedTuple):
    event: str
    date: str | None
    place: str | None
    is_vital: bool  # whether this is the birth or death whose date is in `Facts`
    restriction: str | None


def facts_of(person: Line, is_version_7: bool) -> Facts:
    name = sex = born = died = ""
    for line in person.sub_lines:
        tag = line.tag
        if tag == "NAME":
            name = name or name_in(line, is_version_7)
        elif tag == "SEX":
            sex = sex or line.payload.strip()[:1].upper()
        elif tag == "BIRT":
            born = born or date_of(line)
        elif tag == "DEAT":
            died = died or date_of(line)
    return Facts(name, sex if sex in ("M", "F") else "", born, died)


def name_in(line: Line, is_version_7: bool) -> str:
    name = text_of(line, is_version_7).replace("/", " ")
    if not name.strip():
        name = f"{line.get_sub_line_payload('GIVN')} {line.get_sub_line_payload('SURN')}"
    return clean(" ".join(name.split()))


def several_names(person: Line, is_version_7: bool) -> list[str]:
    """Return all of a person's names, with surnames between slashes, or an empty list if there is only one name."""
    names = []
    for line in person.sub_lines:
        if line.tag == "NAME":
            names += [line, *(part for part in line.sub_lines if part.tag in _OTHER_NAMES)]
        elif line.tag in _OTHER_NAMES:
            names.append(line)
    texts = ((name.tag, text_of(name, is_version_7)) for name in names if len(names) > 1)
    return [text if "/" in text else _OTHER_NAMES.get(tag, "{}").format(text) for tag, text in texts if text]


def date_of(event: Line) -> str:
    return clean(" ".join(event.get_sub_line_payload("DATE").split()))


def vital_line(person: Line, tag: str) -> Line | None:
    """Return the first `BIRT` or `DEAT` line (as `tag` says) that has a date, or else the first of them."""
    lines = person.get_sub_lines(tag)
    return next(filter(date_of, lines), lines[0] if lines else None)


def attributes_of(person: Line, is_version_7: bool) -> Iterator[tuple[str, str, Line]]:
    """Yield the title and value of each attribute, such as an occupation, with the line that states it."""
    for line in person.sub_lines:
        if line.tag in ATTRIBUTES or line.tag == "FACT":
            title = ATTRIBUTES.get(line.tag) or text_of(line.get_sub_line("TYPE") or Line(0, ""), is_version_7)
            if title and (value := text_of(line, is_version_7)):
                yield title, value.lower() if line.tag == "RESN" else value, line
        elif line.tag in ("_PRIV", "_PRIVATE") and _says_yes(line):
            yield RESTRICTION, "confidential", line
        elif line.tag == "NAME" and is_marked(line):  # a private name makes its person private
            yield RESTRICTION, "confidential", line.get_sub_lines("RESN")[0]


def _says_yes(line: Line) -> bool:
    return line.payload.strip().upper() not in ("N", "NO", "0")


def event_of(line: Line) -> str | None:
    """Return the name of the line's event, or None if it states none. Old programs write `DIV N` for no divorce."""
    if not (event := EVENTS.get(line.tag)) or (line.payload and not _says_yes(line)):
        return None
    if event == "marriage" and line.get_sub_line_payload("TYPE").strip().lower() in NO_MARRIAGE:
        return "partnership"
    return event


def has_happened(event: Line) -> bool:
    """Whether the line states an event. An empty line does so only for a marriage event, such as a bare `MARR`."""
    record = Line(0, "", "", [event])
    return any(events_of(record, False, of_a_couple=is_of_a_marriage(event, False)))


def is_marked(line: Line) -> bool:
    """Whether a record, an event or an attribute has a `RESN` that asks for privacy."""
    return any(is_private(mark.payload) for mark in line.get_sub_lines("RESN"))


def is_of_a_marriage(line: Line, is_version_7: bool) -> bool:
    events = events_of(Line(0, "", "", [line]), is_version_7, of_a_couple=True)
    return any(re.search(OF_A_MARRIAGE, event.event) for event in events)


def events_of(record: Line, is_version_7: bool, *, of_a_couple: bool) -> Iterator[Event]:
    """Yield a record's events. A person's needs some detail, since some programs give everyone an empty `DEAT`."""
    dated_tags: set[str] = set()
    for line in record.sub_lines:
        if line.tag not in EVENTS or not (event := event_of(line)):
            continue
        date = place = restriction = None
        has_content = of_a_couple or not _SAYS_NOTHING.fullmatch(line.payload)
        for detail in line.sub_lines:
            has_content = has_content or (detail.tag in _DETAILS and not _SAYS_NOTHING.fullmatch(detail.payload))
            if detail.tag == "DATE":
                date = date or date_of(line) or None
            elif detail.tag == "PLAC":
                place = place or text_of(detail, is_version_7) or None
            elif detail.tag == "RESN":
                restriction = detail.payload
            elif detail.tag == "TYPE" and line.tag == "EVEN":
                event = name_of_own_event(text_of(detail, is_version_7))
        if (has_content or date) and not (line.tag == "DEAT" and _denies_death(line)):
            is_first = line.tag not in dated_tags if date else line is vital_line(record, line.tag)
            yield Event(event, date, place, is_first and line.tag in VITAL and not of_a_couple, restriction)
        if date:
            dated_tags.add(line.tag)


def _denies_death(death: Line) -> bool:
    """Whether a `DEAT` says something such as `still alive` where its date, or else its other details, should be."""
    details = [death.payload, *(detail.payload for detail in death.sub_lines if detail.tag in _DETAILS)]
    texts = [date] if (date := date_of(death)) else details
    return any(_NO_DEATH.fullmatch(text.strip("()<>.! ")) for text in texts)


def name_of_own_event(type: str) -> str:
    """Return the name of a custom event (`EVEN`) from its `TYPE`. It never counts as a birth or a death."""
    return f"other: {type.lower()}" if type.lower() in VITAL.values() else type.lower() or "other"
