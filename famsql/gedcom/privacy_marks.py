"""Find the privacy marks (`RESN` lines) on families and attributes, which only the stored GEDCOM text records."""

from typing import NamedTuple

from famsql.gedcom.read import facts
from famsql.gedcom.read.lines import records_in
from famsql.gedcom.read.record_index import RecordIndex
from famsql.store import metadata
from famsql.store.session import Session
from famsql.store.tables import Tables


class Marked(NamedTuple):
    attributes: set[tuple[str, str]]  # a title and a value
    events: set[tuple[str, str]]  # a spouse's id, and the type of an event of their marked family


def marked_lines(session: Session) -> Marked:
    """Return the attributes that are marked as private, and the events of the families that are."""
    tables, found = Tables(session.engine), Marked(set(), set())
    prefixes = {source.number: source.prefix for source in metadata.sources(session.engine)}
    merged_into = tables.duplicates()
    for source, text in tables.texts().items():
        if " RESN " not in text:
            continue
        index = RecordIndex(records_in(text))
        for record in index.people.values():
            attributes = facts.attributes_of(record, index.is_version_7)
            found.attributes.update((title, value) for title, value, line in attributes if facts.is_marked(line))
        links, original_ids = index.links(), index.original_ids()
        for family, record in index.families.items():
            if facts.is_marked(record):
                ids = [prefixes[source] + original_ids.get(spouse, spouse) for spouse in links.spouses(family)]
                events = facts.events_of(record, index.is_version_7, of_a_couple=True)
                found.events.update((merged_into.get(id, id), event.event) for event in events for id in ids)
    return found
