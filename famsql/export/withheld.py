"""Work out what an export with --hide-living must leave out. `masks` maps each hidden person's id to a stand-in."""

from collections import defaultdict
from collections.abc import Iterator

from famsql.export.narrowed_views import Withheld
from famsql.model import LIVING, Masks, is_a_code
from famsql.privacy import masking
from famsql.privacy.hidden_names import HiddenNames
from famsql.privacy.redaction import Redaction
from famsql.readers import markers
from famsql.sql.query import Query
from famsql.store import cells
from famsql.store.column_types import NUMBER_FORMS
from famsql.store.session import Session
from famsql.text import counted


def index_names(session: Session, masks: Masks) -> HiddenNames:
    """Index every name of the hidden people. An id counts as a name unless it is a code such as I12."""
    ids = [id for (id,) in session.engine.rows(Query("SELECT id FROM famsql_ids")) if not is_a_code(id)]
    names_by_id: dict[str, list[str]] = defaultdict(list)
    shown_names = []
    for id, name, is_main in [*session.ask("export/every_name"), *((id, id, True) for id in ids)]:
        names_by_id[id].append(name)
        if is_main and id not in masks:
            shown_names.append(name)
    partners_names: dict[str, list[str]] = defaultdict(list)
    for id, partner in session.engine.rows(Query("SELECT person, partner FROM couples")):
        if id in masks:
            partners_names[id] += names_by_id[partner]
    names = HiddenNames(shown_names)
    for id in masks:
        names.add(names_by_id[id], partners_names[id])
    return names


def collect(session: Session, masks: Masks, redaction: Redaction) -> Withheld:
    """Return all that the views must not show: the hidden people, free text, and what is marked as private."""
    redact = {
        "event": redaction.event_type,
        "event without partner": redaction.type_without_partner,
        "date": redaction.date,
        "place": redaction.place,
    }
    texts = ((field, text, redact[field](text)) for field, text in session.ask("export/event_texts"))
    attributes, private_events = set(_withheld_attributes(session, redaction)), set(masking.private_events(session))
    if "gedcom" in session.metadata.features:
        from famsql.gedcom.privacy_marks import marked_lines

        marked = marked_lines(session)
        attributes |= marked.attributes
        private_events |= marked.events
    return Withheld(
        shown_ids={id: mask.id for id, mask in masks.items()},
        attributes=attributes,
        reworded=[(field, text, shown) for field, text, shown in texts if shown != text],
        private_events=private_events,
    )


def _withheld_attributes(session: Session, redaction: Redaction) -> Iterator[tuple[str, str | None]]:
    """Yield (title, value) for each attribute value to leave out, or (title, None) to leave out all its values."""
    numeric = _columns_of_small_numbers(session)
    text_titles = []
    for (title,) in session.ask("core/attribute_titles"):
        if not redaction.allows_attribute(title, has_small_numbers=title in numeric):
            yield title, None
        elif title not in numeric:
            text_titles.append(title)
    titles = session.engine.insert("title TEXT", [(title,) for title in text_titles])
    for title, value in session.ask("export/values_of_attributes", titles=titles):
        if redaction.attribute(title, value) is None:
            yield title, value


def _columns_of_small_numbers(session: Session) -> set[str]:
    """Return the titles of table columns that hold only numbers under a million. A GEDCOM `FACT` is always text."""
    is_text = markers.sql_for_known("value", also=(), but=())  # a merged duplicate's values are not `is_known`
    counted = cells.forms_of(Query(f"SELECT attribute, value FROM famsql_values WHERE is_known OR {is_text}"))
    forms = [(title, form) for _, title, form, *_ in session.engine.rows(counted)]
    numeric = {title for title, _ in forms} - {title for title, form in forms if form not in NUMBER_FORMS}
    numeric -= {title for (title,) in session.ask("export/with_long_numbers")}
    if "gedcom" not in session.metadata.features:
        return numeric
    headers = {title.lower() for table in session.metadata.cell_tables for title in table.layout.titles}
    return {title for title in numeric if title.lower() in headers}


def note_on_people(masks: Masks, hidden: int) -> str:
    """Return the note that says how many people were hidden, and why. `hidden` counts those in the export."""
    all_living = all(mask.name == LIVING for mask in masks.values())
    why = "who may be alive" if all_living else "who may be alive or marked as private"
    return f"Hid {counted(hidden, 'person', 'people')} {why}."
