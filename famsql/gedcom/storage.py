"""Store what GEDCOM files hold besides people, links and attributes. No other loaded file changes its meaning."""

from collections.abc import Mapping

from famsql.engines.base import Engine
from famsql.readers.table import GedcomExtras
from famsql.sql.query import Query, Relation
from famsql.store.metadata import SourceRecord
from famsql.store.tables import Tables

_PIECE = 1_000_000  # characters of a file's text in each stored row
_STORED = (Tables.gedcom_texts, Tables.stated_events, Tables.stated_couples, Tables.stated_names)
StagedExtras = Mapping[Relation, Relation]  # the temporary table of new rows for each of the stored tables


def stage(engine: Engine, new: Mapping[int, GedcomExtras], records: Mapping[int, SourceRecord]) -> StagedExtras:
    """Put the extras of the new sources, which are keyed by their numbers, in temporary tables."""
    if not new:
        return {}
    files = [(source, records[source].prefix, extras) for source, extras in new.items()]
    texts = (
        (source, start // _PIECE, extras.text[start : start + _PIECE])
        for source, _, extras in files
        for start in range(0, len(extras.text), _PIECE)
    )
    events = (
        (source, f"{prefix}{id}", partner and f"{prefix}{partner}", *event)
        for source, prefix, extras in files
        for id, partner, *event in extras.events
    )
    couples = ((source, prefix + a, prefix + b) for source, prefix, extras in files for a, b in extras.couples)
    names = ((source, prefix + id, name) for source, prefix, extras in files for id, name in extras.names)
    rows = {
        Tables.gedcom_texts: texts,
        Tables.stated_events: events,
        Tables.stated_couples: couples,
        Tables.stated_names: names,
    }
    return {table: Tables(engine).temporary_like(table, own) for table, own in rows.items()}


def save(engine: Engine, staged: StagedExtras, gone_condition: Query | None) -> None:
    """Store the staged rows, and delete those for which the condition `gone_condition` holds."""
    tables = Tables(engine)
    for table in _STORED:
        if gone_condition:
            tables.delete(table, gone_condition)
        if staged:
            tables.add(table, staged[table])
