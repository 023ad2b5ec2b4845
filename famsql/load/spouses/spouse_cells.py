"""Read the cells that name spouses, with the dates beside them. A spouse who has no row is added to the store."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import NamedTuple

from famsql.engines.base import Engine
from famsql.errors import InputError
from famsql.load.plan import Plan
from famsql.load.sources.numbering import Numbering
from famsql.load.sources.staging import Remark
from famsql.load.spouses.spouse_finder import SpouseFinder
from famsql.readers import advice, markers, values
from famsql.readers.headers.couples import Column, column_for
from famsql.readers.options import parse_options
from famsql.readers.table import Layout
from famsql.sql.catalog import query
from famsql.sql.query import Query, compose
from famsql.store import hierarchies
from famsql.store.cells import CellTable
from famsql.store.metadata import SourceRecord
from famsql.store.tables import Tables
from famsql.text import excerpt

# The rows that follow from these columns have a negative source, so that each change can replace them all.
_DERIVED = Query("source < 0")


class SpouseCell(NamedTuple):
    source: int
    id: str  # of the row's person
    title: str
    text: str
    beside: Mapping[str, str]  # the row's cells about this spouse's marriage and divorce, by their titles
    spouses: Sequence[str | None] = ()  # the id that each part of the text means, or None for nobody


class Spouses(NamedTuple):
    cells: Sequence[SpouseCell] = ()
    uids: Sequence[tuple[str, str]] = ()  # pairs of id and UID, for the spouses who have only a name
    doubts: Sequence[Remark] = ()  # a warning for each spouse who is left unknown


def forget(engine: Engine, numbering: Numbering) -> None:
    """Delete what the last change derived from the cells. A spouse whom no cell names any more will then go."""
    tables = Tables(engine)
    rowless = "SELECT id FROM famsql_ids JOIN $listed ON number = person WHERE $derived"
    numbering.recheck(compose(rowless, listed=tables.stated_people, derived=_DERIVED))
    for table in (tables.stated_people, tables.stated_couples, tables.stated_events, tables.dates):
        tables.delete(table, _DERIVED)


def read(engine: Engine, plan: Plan, tables: Sequence[CellTable], numbering: Numbering, *, by_family: bool) -> Spouses:
    """Return the cells with their spouses' ids."""
    tables_with_spouses = [table for table in tables if table.layout.spouses and _is_of_a_family(table, tables)]
    if not (cells := [cell for table in tables_with_spouses for cell in _cells_of(engine, plan, table)]):
        return Spouses()
    finder = SpouseFinder(engine, plan, tables, by_family=by_family)
    cells = [cell._replace(spouses=finder.spouses_in(cell.source, cell.id, cell.text)) for cell in cells]
    if rowless := {id for cell in cells for id in cell.spouses if id and id not in finder.listed}:
        numbers = numbering.assign(engine.insert("id TEXT", zip(sorted(rowless))))
        Tables(engine).add(Tables.stated_people, query("load/spouses/rowless_spouses", numbers=numbers))
    return Spouses(cells, finder.uids, finder.doubts)


def _is_of_a_family(table: CellTable, tables: Iterable[CellTable]) -> bool:
    """In an org chart a spouse is no member, and a partner is a rank. That holds for its updates too."""
    judged = [table] if table.effective_layout.parent_columns else tables
    return not any(hierarchies.is_hierarchy(one.effective_layout) for one in judged)


def _cells_of(engine: Engine, plan: Plan, table: CellTable) -> Iterator[SpouseCell]:
    spouses = [slot for slot in table.layout.spouses if slot in table.attributes]
    events = [slot for slot, title in table.attributes.items() if (column := column_for(title)) and column.is_event]
    selected = ", ".join(["source", "id", *map(table.text, [*spouses, *events])])
    with_ids = f"SELECT {selected} FROM {table.name} JOIN famsql_ids ON person = number ORDER BY 1, line"
    rows = engine.rows(Query(with_ids))
    columns = {slot: [row[position] for row in rows] for position, slot in enumerate([*spouses, *events], 2)}
    spouses = [slot for slot in spouses if not _are_flags(columns[slot])]
    numbers = _numbers_of_columns(table, [*spouses, *events])
    for index, (source, id, *_) in enumerate(rows):
        texts = {slot: text for slot, column in columns.items() if (text := column[index])}
        own = {slot: numbers[slot] for slot in spouses if slot in texts}
        named = {column.meaning for slot, column in own.items() if not markers.is_common_marker(texts[slot])}
        if {"husband", "wife"} <= named:
            raise _row_of_a_couple(plan.sources[source], table.layout, id)
        for slot, column in own.items():
            has_events = column.meaning != "partner" or named <= {"partner"}  # else they are the spouse's
            slots = [one for one in events if has_events and one in texts and numbers[one].number == column.number]
            beside = {table.attributes[one]: texts[one] for one in slots}
            yield SpouseCell(source, id, table.attributes[slot], texts[slot], beside)


def _numbers_of_columns(table: CellTable, slots: Iterable[int]) -> dict[int, Column]:
    """Return what each column means. In `Spouse,Married,Spouse,Married`, a repeated title gets a number of its own."""
    columns: dict[int, Column] = {}
    for slot in slots:
        column = column_for(table.attributes[slot])
        assert column
        while column in columns.values():
            column = column._replace(number=f"{column.number}+")
        columns[slot] = column
    return columns


def _are_flags(column: Sequence[str | None]) -> bool:
    """Whether a column only says yes or no. Its 1 is then not the person with that id."""
    words = [word for word in column if word and word not in markers.WORDS]
    return all(map(values.truth, words)) and sum(values.truth(word) == "true" for word in words) > 2


def _row_of_a_couple(source: SourceRecord, layout: Layout, id: str) -> InputError:
    """Return the error for a row that has both a husband and a wife, and so is about those two and not its own id."""
    as_couples, as_text = (
        advice.columns(roles, layout.titles, parse_options(source.options))
        for roles in ([("id", layout.spouses[0])], [("attribute", slot) for slot in layout.spouses])
    )
    return InputError(
        f"{source.title} gives {excerpt(id)} both a husband and a wife. Add {as_couples} if each row is a couple, "
        f"or {as_text} to read no couples."
    )
