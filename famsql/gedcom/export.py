"""Export the store (the database) as GEDCOM: start from the loaded files, and change them only where it differs.

A pedigree that came from tables takes the same steps, starting from an empty file.
"""

import re
from collections.abc import Mapping

from famsql import gc_pause
from famsql.core.shared import fetch
from famsql.gedcom.write import combined_files, couples, excluded_people, families, hidden_people, merges, people
from famsql.gedcom.write.combined_files import LoadedFile
from famsql.gedcom.write.people import Entry
from famsql.model import Masks, Person
from famsql.privacy.redaction import Hiding
from famsql.readers.dates import Date
from famsql.sql import catalog
from famsql.store import metadata
from famsql.store.metadata import SourceRecord
from famsql.store.session import Session
from famsql.store.tables import Tables
from famsql.text import printable
from famsql.writers.losses import Losses

_GEDCOM_FILE = re.compile(r"(?i).*\.(ged|gedcom|gdz)(\.\w+)?")


@gc_pause.paused()
def write(session: Session, output: str, hiding: Hiding | None, losses: Losses, *, is_branch: bool) -> None:
    """Write the people whom the session's views show to `output`. `is_branch` says they are only part of the store."""
    tables = Tables(session.engine)
    sources = {source.number: source for source in metadata.sources(session.engine)}
    for source in sources.values():
        if _may_have_been_gedcom(source, session):
            lost = f"famsql 0.1 kept only the names, sexes, years and links of {printable(source.title)}."
            problem = f"{lost} Its events, places, notes and privacy marks are gone."
            losses.raise_or_note(problem, "Load it again", "the rest")
    persons, links = fetch.whole_pedigree(session)
    entries = _entries(session, persons, hiding.masks if hiding else {})
    has_couples = "couples" in session.metadata.features
    of_tables = session.ask("gedcom/couples_of_tables", stated=Tables.stated_couples) if has_couples else []
    if of_tables:
        couples.drop_restated_attributes(entries, of_tables, {id for (id,) in session.ask("gedcom/with_unread_values")})
    files = [LoadedFile(sources[number].title, text, sources[number].prefix) for number, text in tables.texts().items()]

    document, ids = combined_files.combine(files, losses)
    pointers = merges.merge(document, ids, tables.duplicates())
    if hiding:
        pointers, has_dropped_text = hidden_people.hide(document, hiding, pointers)
        if has_dropped_text:
            losses.notes.append(hiding.redaction.notice())
    left_out = {pointer for id, pointer in pointers.items() if id not in entries}
    excluded_people.remove_people(document, left_out, is_branch=is_branch)
    pointers = people.update_records(document, pointers, entries, losses, complete=is_branch)
    # This follows `update_records`, which would write the events again, and precedes `update_links`, because an event
    # may state a link.
    if hiding:
        hidden_people.drop_private_events(document)
    families.update_links(document, pointers, entries, links, losses)
    couples.add(document, pointers, entries, of_tables)
    if is_branch or hiding:
        excluded_people.drop_unused_records(document, people=set(pointers.values()))
    session.destinations.write_lines({output: document.lines()})


def _entries(session: Session, persons: Mapping[str, Person], masks: Masks) -> dict[str, Entry]:
    """Fetch what each person's record must state, by their id."""
    with_errors = {id for (id,) in session.ask("gedcom/with_errors")}
    with_open_errors = with_errors - {edit.person for edit in metadata.edits(session.engine) if edit.action != "merge"}
    names = {mask.id: mask.name for mask in masks.values()}
    prefixes = {source.prefix for source in metadata.sources(session.engine)}
    entries = {
        id: Entry(person, {}, [], set(), names.get(id), metadata.without_prefix(id, prefixes), id in with_open_errors)
        for id, person in persons.items()
    }
    for id, text in session.ask("gedcom/unread_dates"):
        entries[id].unread_dates.add(text)
    for id, event, text, *date in session.ask("gedcom/vital_dates"):
        entries[id].dates.setdefault(event, {})[text] = Date(*date)
    for id, title, value in session.engine.rows(catalog.rows_of("attributes").order_by("id, attribute, value")):
        entries[id].attributes.append((title, value))
    return entries


def _may_have_been_gedcom(source: SourceRecord, session: Session) -> bool:
    """Guess whether famsql 0.1 loaded this source from GEDCOM. It recorded file names, but nothing about a stream."""
    is_likely = any(map(_GEDCOM_FILE.fullmatch, source.files)) if source.files else session.metadata.has_names
    return source.is_of_format_1 and is_likely
