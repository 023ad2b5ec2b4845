"""A GEDCOM export, and fetching all that it is made from."""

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
    """Call this before the views are narrowed, while they still have the real ids."""
    from famsql.gedcom.write.hidden_people import Hiding

    couples = session.engine.rows(catalog.rows_of("couples"))
    return Hiding(masks, redaction, {frozenset((one, other)): kind for one, other, kind, _ in couples})


@gc_pause.paused()
def write(session: Session, output: str, hiding: "Hiding | None", losses: Losses, *, is_branch: bool) -> None:
    from famsql.gedcom.write import Pedigree, lines
    from famsql.gedcom.write.combined_files import File
    from famsql.gedcom.write.people import Entry

    engine, tables = session.engine, Tables(session.engine)
    sources = {source.number: source for source in metadata.sources(engine)}
    for source in sources.values():
        if _may_have_been_gedcom(source, session):
            lost = f"famsql 0.1 kept only the names, sexes, years and links of {printable(source.title)}."
            losses.accept(f"{lost} Its events, places, notes and privacy marks are gone.", "Load it again", "the rest")
    people, links = fetch.whole_pedigree(session)
    files = [File(sources[number].title, text, sources[number].prefix) for number, text in tables.texts().items()]
    masks = {mask.id: mask.name for mask in hiding.masks.values()} if hiding else {}
    entries = {id: Entry(one, {}, [], set(), masks.get(id)) for id, one in people.items()}
    for id, text in session.ask("gedcom/unread_dates"):
        entries[id].unread_dates.add(text)
    for id, event, text, *date in session.ask("gedcom/vital_dates"):
        entries[id].dates.setdefault(event, {})[text] = Date(*date)
    for id, title, value in engine.rows(catalog.rows_of("attributes").order_by("id, attribute, value")):
        entries[id].attributes.append((title, value))
    with_errors = {id for (id,) in session.ask("gedcom/with_errors")}
    unsettled = with_errors - {edit.person for edit in metadata.edits(engine)}
    pedigree = Pedigree(files, entries, links, tables.duplicates(), unsettled, is_branch, hiding)
    session.destinations.write_lines({output: lines(pedigree, losses)})


def _may_have_been_gedcom(source: SourceRecord, session: Session) -> bool:
    """Format 1 remembers the names of files, and nothing of a stream."""
    is_likely = any(map(_GEDCOM_FILE.fullmatch, source.files)) if source.files else session.metadata.has_names
    return source.is_of_format_1 and is_likely
