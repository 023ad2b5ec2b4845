"""Store the couples, marriages and divorces that the cells about spouses state, as updates and edits have left them."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import count
from typing import NamedTuple

from famsql.engines.base import Engine
from famsql.load.edits.active_edits import ActiveEdits
from famsql.load.sources.staging import Remark
from famsql.load.spouses.spouse_cells import SpouseCell
from famsql.model import SPOUSE_SEPARATOR
from famsql.readers import dates, markers, values
from famsql.readers.headers.couples import column_for
from famsql.sql.catalog import query
from famsql.sql.query import Query
from famsql.store import dates as stored_dates
from famsql.store.tables import Tables
from famsql.text import clean, excerpt

_OF_EDITS = 0  # stands for the source of a spouse whom an edit set
_COUPLE = {"source": "INTEGER", "one": "TEXT", "other": "TEXT"}
_EVENT = {
    "source": "INTEGER",
    **dict.fromkeys(("id", "partner", "event", "date", "place"), "TEXT"),
    **{"is_vital": "BOOLEAN", "restriction": "TEXT"},
}
Values = Mapping[str, set[str]]  # one person's, by title


class _Event(NamedTuple):
    couple: frozenset[str]
    event: str
    date: str | None
    source: int


def store(engine: Engine, cells: Sequence[SpouseCell], active: ActiveEdits, titles: Iterable[str]) -> list[Remark]:
    """Store the couples of the cells and of the edits, whose attributes must have been merged. Return warnings."""
    edited = [
        SpouseCell(_OF_EDITS, edit.person, title, str(edit.fields[title]), {}, ids)
        for edit, _ in active.applied
        for title, ids in edit.spouses.items()
    ]
    if not (cells or edited):
        return []
    current = _current_values(engine, titles)
    couples, events, doubts = set(), list[_Event](), list[Remark]()
    for cell in (*cells, *edited):
        person = active.kept_id(cell.id)
        if cell.text in current[person][cell.title.lower()]:
            pairs = [frozenset((person, active.kept_id(id))) if id else frozenset() for id in cell.spouses]
            couples.update(pairs)
            events += _events_of(cell, pairs, current[person], doubts)
    _save(engine, sorted(sorted(couple) for couple in couples if len(couple) == 2), _distinct(events), doubts)
    return doubts


def _current_values(engine: Engine, titles: Iterable[str]) -> Mapping[str, Values]:
    wanted = engine.insert({"title": "TEXT"}, [(title,) for title in titles if column_for(title)])
    current: dict[str, dict[str, set[str]]] = defaultdict(lambda: defaultdict(set))
    for id, title, value in engine.rows(query("load/spouses/current_values", titles=wanted)):
        current[id][title.lower()].add(value)
    return current


def _events_of(
    cell: SpouseCell, couples: Sequence[frozenset[str]], current: Values, doubts: list[Remark]
) -> Iterator[_Event]:
    """Yield the marriage and any divorce of each couple in a cell. Several dates go with several spouses, in order."""
    own = column_for(cell.title)
    assert own
    texts = {"marriage": ["" if own.meaning == "partner" else "yes"] * len(couples)}
    beside = {title.lower(): text for title, text in cell.beside.items()}
    for title, now in current.items():
        column = column_for(title)
        if not (column and column.is_event and column.number == own.number and now):
            continue
        # A correction of the date alone leaves the person one value, and the row's cell outdated.
        text = beside[title] if beside.get(title) in now else min(now)
        if beside.get(title) not in now and (len(now) > 1 or len(current[cell.title.lower()]) > 1):
            continue
        if len(parts := [clean(part) for part in text.split(SPOUSE_SEPARATOR)]) == len(couples) or values.truth(text):
            known = zip(parts * len(couples), texts.get(column.meaning, [""] * len(couples)), strict=False)
            texts[column.meaning] = [old if markers.is_common_marker(new) and new != "0" else new for new, old in known]
        elif not markers.is_common_marker(text):
            detail = f"{cell.id} has {len(couples)} spouses in a cell, and {excerpt(text)} is not a date for each"
            doubts.append(Remark(None, None, "warning", "unreadable_value", cell.id, detail))
    for event, own_texts in texts.items():
        for couple, text in zip(couples, own_texts, strict=True):
            if len(couple) == 2 and text and values.truth(text) != "false":
                yield _Event(couple, event, None if values.truth(text) else text, cell.source)


def _distinct(events: Sequence[_Event]) -> list[_Event]:
    """Return each event once, though both spouses' rows state it, and without a date only if neither gives one."""
    dated = {(couple, event) for couple, event, date, _ in events if date}
    once = {event[:3]: event for event in events if event.date or event[:2] not in dated}
    return list(once.values())


def _save(engine: Engine, couples: Sequence[Sequence[str]], events: Sequence[_Event], doubts: list[Remark]) -> None:
    tables = Tables(engine)
    tables.add(tables.stated_couples, engine.insert(_COUPLE, [(-1, *couple) for couple in couples]))
    rows = [
        (-1 - source, person, partner, event, date, None, False, None)
        for couple, event, date, source in events
        for person, partner in (sorted(couple), sorted(couple, reverse=True))
    ]
    tables.add(tables.stated_events, engine.insert(_EVENT, rows))
    numbers = count(1 + (engine.value(Query(f"SELECT max(number) FROM {tables.dates} WHERE number >= 0")) or 0))
    read = []
    for source in {event.source for event in events}:
        texts = sorted({event.date for event in events if event.source == source and event.date})
        style, shortened = dates.style_of_table(texts), dates.shortened_years(texts)
        for text in texts:
            if text not in shortened and (date := dates.read(text, style)):
                read.append(stored_dates.row(next(numbers), -1 - source, text, date))
            else:
                detail = f"no year shows for sure in {excerpt(text)}, the date of a marriage or a divorce"
                doubts.append(Remark(None, None, "warning", "unreadable_value", None, detail))
    tables.add(tables.dates, engine.insert(stored_dates.COLUMNS, read))
