"""The Python half of the migration from store format 1: it builds the metadata, source record and dates."""

from famsql import days
from famsql.engines.base import Engine
from famsql.readers import markers
from famsql.readers.dates import Date
from famsql.readers.options import ReadingKeywords
from famsql.readers.table import Layout
from famsql.sql.query import Query, Relation
from famsql.store import metadata
from famsql.store.cells import CellTable
from famsql.store.metadata import Metadata, SourceRecord
from famsql.store.tables import Tables, date_row
from famsql.text import first_few

_LAYOUTS = {
    "famsql_cells_1": Layout(("id", "name", "sex", "born", "died", "family"), dialect="format_1"),
    "famsql_cells_2": Layout(
        ("id", "parent", "parent", "role", "kind", "family"), lists_people=False, dialect="format_1"
    ),
    "famsql_cells_3": Layout(("id", "title", "value"), lists_people=False, dialect="format_1"),
}


def read_metadata(engine: Engine) -> tuple[Metadata, list[SourceRecord]]:
    """Convert a format 1 store's settings to today's metadata. All that it holds becomes one source, number 0."""
    old = metadata.settings(engine)
    arguments = old["arguments"]
    name = ", ".join(arguments)
    options: ReadingKeywords = {}
    # Format 1 put " (sheet NAME)" after each argument.
    if len(sheets := {argument.partition(" (sheet ")[2][:-1] for argument in arguments}) == 1 and any(sheets):
        arguments, options = [argument.partition(" (sheet ")[0] for argument in arguments], {"sheet": min(sheets)}
    record = SourceRecord(0, name, first_few(old["arguments"], 3), arguments, old["files"], options, position=1)
    kept = {name: old[name] for name in ("links", "follow", "has_names", "has_families", "ids_by_family")}
    tables = [CellTable(table, layout, [0]) for table, layout in _LAYOUTS.items()]
    people = engine.count(Relation("famsql_person_ids"))
    return Metadata(people=people, cell_tables=tables, **kept), [record]


def add_dates_for_years(engine: Engine) -> None:
    """Store a date for each year of birth or death. Its key is the year, and its text is as in the migrated rows."""
    tables = Tables(engine)
    years = engine.rows(Query(f"SELECT born FROM {tables.facts} UNION SELECT died FROM {tables.facts}"))
    rows = [
        date_row(year, 0, str(year) if year > 0 else f"{-year} BC", Date(year, *days.span(year)))
        for (year,) in years
        if year
    ]
    tables.add_rows(tables.dates, rows)
    for event, year in (("birth", "born"), ("death", "died")):
        dated = f"SELECT number, '{event}' AS event, {year} FROM {tables.facts} WHERE {year} IS NOT NULL"
        tables.add(tables.vital_dates, Query(dated))


def mark_unknown_values(engine: Engine) -> None:
    """Mark the attributes' values that mean unknown, which format 1 did not tell from the others."""
    tables, is_known = Tables(engine), markers.sql_for_known("value", also=(), but=())
    marked = engine.materialize(Query(f"SELECT person, attribute, value, {is_known} AS is_known FROM famsql_merged"))
    tables.replace(tables.merged_values, marked)
