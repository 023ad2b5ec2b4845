"""Store what GEDCOM files hold besides people, links and attributes. No other loaded file changes its meaning."""

from collections.abc import Iterator, Mapping

from famsql.engines.base import Engine
from famsql.readers.table import GedcomExtras
from famsql.sql.query import Query, Relation
from famsql.store.tables import Tables

_PIECE = 1_000_000  # characters of a file's text in each stored row
_SOURCE = {"source": "INTEGER"}
_EVENT = dict.fromkeys(("id", "partner", "event", "date", "place"), "TEXT")
_MARKS = {"is_vital": "BOOLEAN", "restriction": "TEXT"}
_STORED = (Tables.gedcom_texts, Tables.stated_events, Tables.stated_couples, Tables.stated_names)
StagedExtras = Mapping[Relation, Relation]  # the temporary table of new rows for each of the stored tables


def stage(engine: Engine, by_source: Mapping[int, GedcomExtras], prefixes: Mapping[int, str]) -> StagedExtras | None:
    """Put the extras of new sources, keyed by source number, in temporary tables. Return None if there are none."""
    if not by_source:
        return None

    def events() -> Iterator[tuple[object, ...]]:
        for source, extras in by_source.items():
            prefix = prefixes[source]
            for id, partner, *event in extras.events:
                yield source, f"{prefix}{id}", partner and f"{prefix}{partner}", *event

    texts = (
        (source, start // _PIECE, extras.text[start : start + _PIECE])
        for source, extras in by_source.items()
        for start in range(0, len(extras.text), _PIECE)
    )
    couples = (
        (source, prefixes[source] + one, prefixes[source] + other)
        for source, extras in by_source.items()
        for one, other in extras.couples
    )
    names = ((source, prefixes[source] + id, name) for source, extras in by_source.items() for id, name in extras.names)
    return {
        Tables.gedcom_texts: engine.insert(_SOURCE | {"piece": "INTEGER", "text": "TEXT"}, texts),
        Tables.stated_events: engine.insert(_SOURCE | _EVENT | _MARKS, events()),
        Tables.stated_couples: engine.insert(_SOURCE | {"one": "TEXT", "other": "TEXT"}, couples),
        Tables.stated_names: engine.insert(_SOURCE | {"id": "TEXT", "name": "TEXT"}, names),
    }


def save(engine: Engine, staged: StagedExtras | None, gone_condition: Query | None) -> None:
    """Store the staged rows, and delete those for which the condition `gone_condition` holds."""
    tables = Tables(engine)
    for table in _STORED:
        if gone_condition:
            tables.delete(table, gone_condition)
        if staged:
            tables.add(table, staged[table])
