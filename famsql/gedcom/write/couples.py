"""Give each couple from a table a family in a GEDCOM document, with their marriage and any divorce."""

from collections import defaultdict
from collections.abc import Container, Iterable, Mapping

from famsql.engines.runner import Row
from famsql.gedcom.read import facts
from famsql.gedcom.read.lines import Line
from famsql.gedcom.write.document import Document, line
from famsql.gedcom.write.people import Entry, date_line
from famsql.readers import dates
from famsql.readers.dates import Date
from famsql.readers.headers.couples import column_for

_TAGS = {"marriage": "MARR", "divorce": "DIV"}
_IMPLIED_EVENTS = {"married": ["marriage"], "divorced": ["divorce"], "partners": []}


def drop_restated_attributes(entries: Mapping[str, Entry], rows: Iterable[Row], with_warnings: Container[str]) -> None:
    """Take out the attributes that the families of `add` will state. Those of a person with a warning may say more."""
    dates_of = defaultdict(set)
    for one, other, _, _, text, *_ in rows:
        dates_of[one].add(text)
        dates_of[other].add(text)
    for id in (id for id in dates_of if id not in with_warnings):
        entries[id].attributes[:] = [
            (title, value)
            for title, value in entries[id].attributes
            if not ((column := column_for(title)) and (value in dates_of[id] or not column.is_event))
        ]


def add(document: Document, pointers: Mapping[str, str], entries: Mapping[str, Entry], rows: Iterable[Row]) -> None:
    """Add what the families lack, given the rows of queries/gedcom/couples_of_tables.sql."""
    events: dict[tuple[str, str], list[tuple[str, str | None, Date | None]]] = defaultdict(list)
    for one, other, kind, event, text, *days in rows:
        events[one, other] += (
            [(event, text, Date(*days))] if event else [(it, None, None) for it in _IMPLIED_EVENTS[kind]]
        )
    if not events:
        return
    index = document.index()
    links = index.links()
    families = {frozenset(links.spouses(family)): record for family, record in index.families.items()}
    for couple, own_events in events.items():
        # The man is the husband, or else whoever is not known to be a woman.
        husband, wife = sorted(couple, key=lambda id: {"M": 0, "F": 2}.get(entries[id].person.sex or "", 1))
        spouses = {"HUSB": pointers[husband], "WIFE": pointers[wife]}
        if not (family := families.get(frozenset(spouses.values()))):
            pointer = document.new_pointer("F")
            family = document.add(pointer, "FAM", *(line(tag, f"@{spouse}@") for tag, spouse in spouses.items()))
            for spouse in spouses.values():
                record = index.people.get(spouse) or index.people.setdefault(spouse, document.add(spouse, "INDI"))
                record.sub_lines.append(line("FAMS", f"@{pointer}@"))
        for event, text, date in own_events:
            _add_event(document, family, _TAGS[event], text, date)


def _add_event(document: Document, family: Line, tag: str, text: str | None, date: Date | None) -> None:
    present = [facts.date_of(event) for event in family.get_sub_lines(tag)]
    if not (text and date and any(date)):
        family.sub_lines += [] if present else [line(tag, "Y")]
    elif text not in present and date not in (dates.read_as_gedcom(one) for one in present):
        family.sub_lines.append(line(tag, "", date_line(document, text, date)))
