"""Store the couples, marriages and divorces that the cells about spouses state, as updates and edits have left them."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import count, permutations
from typing import NamedTuple

from famsql.engines.base import Engine
from famsql.load.edits.active_edits import ActiveEdits
from famsql.load.sources.staging import Remark
from famsql.load.spouses.spouse_cells import SpouseCell
from famsql.model import SPOUSE_SEPARATOR
from famsql.readers import dates, markers, values
from famsql.readers.dates import Date
from famsql.readers.headers.couples import column_for
from famsql.sql.catalog import query
from famsql.store.tables import Tables, date_row
from famsql.text import clean, counted, excerpt

_DENIAL = re.compile(r"(?i)no\b|not|never|unmarried|single|cohab|engaged|partner")
_OF_EDITS = 0  # stands for the source of a spouse whom an edit set
Values = Mapping[str, set[str]]  # one person's, by title
Couple = frozenset[str]  # of fewer than two ids where a cell names nobody


class _Event(NamedTuple):
    couple: Couple
    event: str  # marriage or divorce
    text: str  # a date, or a word such as yes or no
    source: int
    person: str  # whose row or edit states it


def store(engine: Engine, cells: Sequence[SpouseCell], active: ActiveEdits, titles: Iterable[str]) -> list[Remark]:
    """Store the couples of the cells and of the edits, whose attributes must have been merged. Return warnings."""
    edited = [
        SpouseCell(_OF_EDITS, edit.person, title, str(edit.fields[title]), {}, ids)
        for edit, _ in active.applied
        for title, ids in edit.spouses.items()
    ]
    if not (cells or edited):
        return []
    current, found = _current_values(engine, titles), _Couples()
    for cell in (*cells, *edited):
        person = active.kept_id(cell.id)
        couples = [Couple((person, active.kept_id(id or person))) for id in cell.spouses]
        found.add_cell(cell._replace(id=person), couples, current[person])
    for person, own_values in current.items():
        found.add_corrected_dates(person, own_values)
    Tables(engine).add_rows(Tables.stated_couples, sorted((-1, *sorted(couple)) for couple in found.is_married))
    return found.doubts + _store_events(engine, found.events())


def _current_values(engine: Engine, titles: Iterable[str]) -> Mapping[str, Values]:
    wanted = engine.insert("title TEXT", [(title,) for title in titles if column_for(title)])
    current: dict[str, dict[str, set[str]]] = defaultdict(lambda: defaultdict(set))
    for id, title, value in sorted(engine.rows(query("load/spouses/current_values", titles=wanted))):
        if not markers.is_common_marker(value) or value == "0":
            current[id][title.lower()].add(value)
    return current


class _Couples:
    """Collects the couples, and what is said of their marriages and divorces."""

    def __init__(self) -> None:
        self.is_married: dict[Couple, bool] = {}  # by the title of their column alone
        self.doubts: list[Remark] = []
        self._events: list[_Event] = []
        self._couples_of: dict[str, dict[Couple, None]] = defaultdict(dict)  # in the order in which they were named
        self._in_rows: set[tuple[str, str, str]] = set()  # person, title and text of each cell beside a spouse
        self._replaced: dict[tuple[str, str], list[_Event]] = defaultdict(list)  # by person and title

    def add_cell(self, cell: SpouseCell, couples: Sequence[Couple], current: Values) -> None:
        self._in_rows.update((cell.id, title.lower(), text) for title, text in cell.beside.items())
        if cell.text not in current[cell.title.lower()]:
            return
        column = column_for(cell.title)
        for couple in (couple for couple in couples if len(couple) == 2):
            self.is_married[couple] = self.is_married.get(couple) or bool(column and column.meaning != "partner")
            for person in couple:
                self._couples_of[person][couple] = None
        for title, text in cell.beside.items():
            if text in current[title.lower()]:
                self._events += self._parse(cell.id, title, text, couples, cell.source)
            elif current[title.lower()] and not markers.is_common_marker(text):
                self._replaced[cell.id, title.lower()] += self._parse(cell.id, title, text, couples, cell.source)

    def add_corrected_dates(self, person: str, current: Values) -> None:
        """Add the dates that stand beside no spouse. If it is unclear whose one is, the rows' own dates stay."""
        for title, texts in current.items() if person in self._couples_of else ():
            column = column_for(title)
            for text in sorted(texts) if column and column.is_event else ():
                if (person, title, text) not in self._in_rows:
                    replaced = self._replaced[person, title]
                    couples = list(dict.fromkeys(event.couple for event in replaced) or self._couples_of[person])
                    self._events += self._parse(person, title, text, couples, _OF_EDITS) or replaced

    def _parse(self, person: str, title: str, text: str, couples: Sequence[Couple], source: int) -> list[_Event]:
        """Return the event of each couple. Several dates go with several spouses in order, and a yes with them all."""
        column, parts = column_for(title), list(map(clean, text.split(SPOUSE_SEPARATOR)))
        assert column
        if len(parts) != len(couples) and _is_a_date(text):
            detail = f"{person} has {counted(len(couples), 'spouse')}, so {excerpt(text)} in {title} is left unknown"
            self.doubts.append(Remark(None, None, "warning", "unreadable_value", person, detail))
            return []
        pairs = zip(couples, parts * len(couples), strict=False)
        return [_Event(couple, column.meaning, part, source, person) for couple, part in pairs if len(couple) == 2]

    def events(self) -> list[_Event]:
        """Return the events that happened, each once. The text of one without a date is empty."""
        stated = {event[:2]: event for event in self._events if event.text}
        happened = {event[:2]: event._replace(text="") for event in self._events if _says_yes(event)}
        for couple in (couple for couple, is_married in self.is_married.items() if is_married):
            if (couple, "marriage") not in stated:
                happened[couple, "marriage"] = _Event(couple, "marriage", "", _OF_EDITS, "")
        dated = {event[:3]: event for event in self._events if _is_a_date(event.text)}
        with_dates = {key[:2] for key in dated}
        return [*dated.values(), *(event for key, event in happened.items() if key not in with_dates)]


def _is_a_date(text: str) -> bool:
    return any(map(str.isdigit, text)) and not values.truth(text)


def _says_yes(event: _Event) -> bool:
    """Whether a word says that the event happened. Under `married`, so does any but a denial, even `widowed`."""
    if truth := values.truth(event.text):
        return truth == "true"
    if event.event == "divorce":
        return event.text.lower() in ("divorced", "x")
    return bool(event.text) and not _DENIAL.match(event.text)


def _store_events(engine: Engine, events: Sequence[_Event]) -> list[Remark]:
    """Store the events and their dates, and return a warning for each date that cannot be read."""
    tables, read = Tables(engine), dict[tuple[int, str], Date | None]()
    for source in sorted({event.source for event in events}):
        texts = sorted({event.text for event in events if event.source == source and event.text})
        read |= {(source, text): date for text, date in dates.read_all(texts, dates.style_of_table(texts)).items()}
    numbers = count(tables.next_date_number())
    rows = [date_row(next(numbers), -1 - source, text, date) for (source, text), date in read.items() if date]
    tables.add_rows(tables.dates, rows)
    rows = [
        (-1 - source, person, partner, event, text or None, None, False, None)
        for couple, event, text, source, _ in _most_exact(events, read)
        for person, partner in permutations(sorted(couple))
    ]
    tables.add_rows(tables.stated_events, rows)
    why = "is left unknown, because no year shows for sure in"
    return [
        Remark(None, None, "warning", "unreadable_value", person, f"the {event} of {person} {why} {excerpt(text)}")
        for _, event, text, source, person in events
        if text and not read[source, text]
    ]


def _most_exact(events: Sequence[_Event], read: Mapping[tuple[int, str], Date | None]) -> Iterator[_Event]:
    """Yield the events, but only the more exact where two rows date one differently, as 1872 and 12 Jun 1872."""
    kept: dict[object, list[Date]] = defaultdict(list)
    with_dates = [(event, read.get((event.source, event.text))) for event in events]
    for event, date in sorted(with_dates, key=lambda pair: pair[1].length if pair[1] else 0):
        if not (date and any(map(date.overlaps, kept[event[:2]]))):
            kept[event[:2]] += [date] if date else []
            yield event
