"""Export the store (the database) as GEDCOM: fetch people, links and the stored GEDCOM text, and write the file."""

import re
from typing import TYPE_CHECKING

from famsql import gc_pause
from famsql.core.shared import fetch
from famsql.model import Masks
from famsql.privacy.redaction import Redaction
from famsql.readers.dates import Date
from famsql.sql import catalog
from famsql.store import metadata
from famsql.store.metadata import SourceRecord
from famsql.store.session import Session
from famsql.store.tables import Tables
from famsql.text import printable
from famsql.writers.pedigree import Losses

if TYPE_CHECKING:
    from famsql.gedcom.write.hidden_people import Hiding

_GEDCOM_FILE = re.compile(r"(?i).*\.(ged|gedcom|gdz)(\.\w+)?")


def what_to_hide(session: Session, masks: Masks, redaction: Redaction) -> "Hiding":
    """Collect what --hide-living needs. Call it before the views are narrowed, while they still have the real ids."""
    from famsql.gedcom.write.hidden_people import Hiding

    couples = session.engine.rows(catalog.rows_of("couples"))
    return Hiding(masks, redaction, {frozenset((one, other)): kind for one, other, kind, _ in couples})


@gc_pause.paused()
def write(session: Session, output: str, hiding: "Hiding | None", losses: Losses, *, is_branch: bool) -> None:
    """Write the people whom the session's views show to `output`. `is_branch` says they are only part of the store."""
    from famsql.gedcom.write import Pedigree, lines
    from famsql.gedcom.write.combined_files import LoadedFile
    from famsql.gedcom.write.people import Entry

    engine, tables = session.engine, Tables(session.engine)
    sources = {source.number: source for source in metadata.sources(engine)}
    for source in sources.values():
        if _may_have_been_gedcom(source, session):
            lost = f"famsql 0.1 kept only the names, sexes, years and links of {printable(source.title)}."
            problem = f"{lost} Its events, places, notes and privacy marks are gone."
            losses.raise_or_note(problem, "Load it again", "the rest")
    people, links = fetch.whole_pedigree(session)
    texts = tables.texts()
    files = [LoadedFile(sources[number].title, text, sources[number].prefix) for number, text in texts.items()]
    masks = {mask.id: mask.name for mask in hiding.masks.values()} if hiding else {}
    entries = {id: Entry(person, {}, [], set(), masks.get(id)) for id, person in people.items()}
    for id, text in session.ask("gedcom/unread_dates"):
        entries[id].unread_dates.add(text)
    for id, event, text, *date in session.ask("gedcom/vital_dates"):
        entries[id].dates.setdefault(event, {})[text] = Date(*date)
    for id, title, value in engine.rows(catalog.rows_of("attributes").order_by("id, attribute, value")):
        entries[id].attributes.append((title, value))
    with_errors = {id for (id,) in session.ask("gedcom/with_errors")}
    with_open_errors = with_errors - {edit.person for edit in metadata.edits(engine)}
    pedigree = Pedigree(files, entries, links, tables.duplicates(), with_open_errors, is_branch, hiding)
    session.destinations.write_lines({output: lines(pedigree, losses)})


def _may_have_been_gedcom(source: SourceRecord, session: Session) -> bool:
    """Guess whether famsql 0.1 loaded this source from GEDCOM. It recorded file names, but nothing about a stream."""
    is_likely = any(map(_GEDCOM_FILE.fullmatch, source.files)) if source.files else session.metadata.has_names
    return source.is_of_format_1 and is_likely
