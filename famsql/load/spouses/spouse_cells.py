"""Read the cells that name spouses, and find the person whom each word means. One who has no row is added."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import NamedTuple

from famsql import limits
from famsql.engines.base import Engine
from famsql.errors import InputError
from famsql.load.edits.identity_lookup import IdentityLookup
from famsql.load.sources.load_plan import Plan
from famsql.load.sources.numbering import Numbering
from famsql.load.sources.staging import Remark
from famsql.model import SPOUSE_SEPARATOR
from famsql.readers import advice, markers, values
from famsql.readers.headers.couples import column_for
from famsql.readers.markers import MarkerKind
from famsql.readers.options import parse_options
from famsql.readers.table import Layout
from famsql.sql.catalog import query
from famsql.sql.query import Query, compose
from famsql.store import hierarchies
from famsql.store.cells import CellTable
from famsql.store.metadata import SourceRecord
from famsql.store.tables import Tables
from famsql.text import clean, excerpt, folded

# The rows that follow from these columns have a negative source, so that each change can replace them all.
DERIVED = Query("source < 0")
_NOBODY = {"single", "unmarried", "never married", "not married", "widow", "widowed", "divorced", "married", "x"}


class SpouseCell(NamedTuple):
    source: int
    id: str  # of the row's person
    title: str
    text: str
    beside: Mapping[str, str]  # the row's cells about marriages and divorces, by their titles
    spouses: Sequence[str | None] = ()  # the id that each part of the text means, or None for nobody


def forget(engine: Engine, numbering: Numbering) -> None:
    """Delete what the last change derived from the cells. A spouse whom no cell names any more will then go."""
    tables = Tables(engine)
    numbering.recheck(
        compose(
            "SELECT id FROM famsql_ids JOIN $listed ON number = person WHERE source < 0", listed=tables.stated_people
        )
    )
    for table in (tables.stated_people, tables.stated_couples, tables.stated_events, tables.dates):
        tables.delete(table, DERIVED)


def read(
    engine: Engine, plan: Plan, tables: Sequence[CellTable], numbering: Numbering, *, by_family: bool
) -> tuple[list[SpouseCell], list[Remark]]:
    """Return the cells with their spouses' ids, and a warning for each name that fits several people."""
    tables_with_spouses = [table for table in tables if table.layout.spouses and _is_of_a_family(table, tables)]
    if not (cells := [cell for table in tables_with_spouses for cell in _cells_of(engine, plan, table)]):
        return [], []
    finder = _Finder(engine, plan, tables, by_family=by_family)
    cells = [cell._replace(spouses=finder.spouses_in(cell)) for cell in cells]
    if rowless := {id for cell in cells for id in cell.spouses if id and id not in finder.listed}:
        numbers = numbering.assign(engine.insert({"id": "TEXT"}, zip(sorted(rowless))))
        Tables(engine).add(Tables.stated_people, query("load/spouses/rowless_spouses", numbers=numbers))
    return cells, finder.doubts


def _is_of_a_family(table: CellTable, tables: Iterable[CellTable]) -> bool:
    """In an org chart a spouse is no member, and a partner is a rank. That holds for its updates too."""
    judged = [table] if (table.meaning or table.layout).parent_columns else tables
    return not any(hierarchies.is_hierarchy(one.meaning or one.layout) for one in judged)


def _cells_of(engine: Engine, plan: Plan, table: CellTable) -> Iterator[SpouseCell]:
    spouses = [slot for slot in table.layout.spouses if slot in table.attributes]
    events = [slot for slot, title in table.attributes.items() if (column := column_for(title)) and column.is_event]
    selected = ", ".join(["source", "id", *map(table.text, [*spouses, *events])])
    rows = engine.rows(
        Query(f"SELECT {selected} FROM {table.name} JOIN famsql_ids ON person = number ORDER BY 1, line")
    )
    columns = {slot: [row[position] for row in rows] for position, slot in enumerate([*spouses, *events], 2)}
    spouses = [slot for slot in spouses if not _are_flags(columns[slot])]
    for index, (source, id, *_) in enumerate(rows):
        own = {table.attributes[slot]: text for slot in spouses if (text := columns[slot][index])}
        _refuse_row_of_a_couple(plan.sources[source], table.layout, id, own)
        beside = {table.attributes[slot]: text for slot in events if (text := columns[slot][index])}
        yield from (SpouseCell(source, id, title, text, beside) for title, text in own.items())


def _are_flags(column: Sequence[str | None]) -> bool:
    """Whether a column only says yes or no. Its 1 is then not the person with that id."""
    words = [word for word in column if word and word not in markers.WORDS]
    return all(map(values.truth, words)) and sum(values.truth(word) == "true" for word in words) > 2


def _refuse_row_of_a_couple(source: SourceRecord, layout: Layout, id: str, cells: Mapping[str, str]) -> None:
    """Raise for a row that has both a husband and a wife, since it is about those two and not about its own id."""
    filled = {title: column_for(title) for title, text in cells.items() if not markers.is_common_marker(text)}
    if {"husband", "wife"} <= {column.meaning for column in filled.values() if column}:
        as_couples, as_text = (
            advice.columns(roles, layout.titles, parse_options(source.options))
            for roles in ([("id", layout.spouses[0])], [("attribute", slot) for slot in layout.spouses])
        )
        raise InputError(
            f"{source.title} gives {excerpt(id)} both a husband and a wife. Add {as_couples} if each row is a couple, "
            f"or {as_text} to read no couples."
        )


class _Finder:
    """Finds a spouse by their id, or else by their name. Any other word is the id of someone who has no row."""

    def __init__(self, engine: Engine, plan: Plan, tables: Sequence[CellTable], *, by_family: bool) -> None:
        self._sources, self._by_family = plan.sources, by_family
        self._options = {number: parse_options(record.options) for number, record in plan.sources.items()}
        mentioned = query("load/spouses/mentioned_ids", listed=Tables.stated_people, links=Tables.statements)
        self.listed = {id for (id,) in engine.rows(mentioned)}
        self._ids_by_name = defaultdict(list)
        lookup = IdentityLookup(engine, list(plan.sources.values()), tables)
        for id, name in engine.rows(compose("SELECT id, name FROM $named", named=lookup.everyone_named())):
            self._ids_by_name[lookup.prefix_of(id), folded(name)].append(id)
        self.doubts: list[Remark] = []

    def spouses_in(self, cell: SpouseCell) -> list[str | None]:
        family = cell.id.partition("/")[0] + "/" if self._by_family else ""
        before = family + self._sources[cell.source].prefix
        words = [cell.text] if before + cell.text in self.listed else cell.text.split(SPOUSE_SEPARATOR)
        return [self._spouse(cell, before, clean(word)) if clean(word) else None for word in words]

    def _spouse(self, cell: SpouseCell, before: str, word: str) -> str | None:
        source = self._sources[cell.source]
        kind = markers.classify(word, self._options[cell.source], in_person_table=True)
        # A data frame writes the id 7 as 7.0 in a column that has empty cells.
        ids = [id for id in (before + word, before + word.removesuffix(".0")) if id in self.listed]
        found = ids[:1] or [id for id in self._ids_by_name[source.prefix, folded(word)] if id != cell.id]
        if kind is MarkerKind.UNKNOWN or (not ids and (kind or values.truth(word) or word.lower() in _NOBODY)):
            return None
        if len(found) > 1 or found == [cell.id] or len(word) > limits.ID_LENGTH:
            why = f"fits {len(found)} people; give the id" if len(found) > 1 else "cannot be their spouse"
            detail = f"{source.title}: the {cell.title} of {cell.id} is left unknown, because {excerpt(word)} {why}"
            self.doubts.append(Remark(None, None, "warning", "unreadable_value", cell.id, detail))
            return None
        is_float = word.endswith(".0") and word[:-2].isdigit()
        return found[0] if found else before + (word[:-2] if is_float else word)
