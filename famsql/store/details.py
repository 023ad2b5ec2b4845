"""Chooses the names and types of the columns that the views `details` and `link_details` have for attributes."""

from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from itertools import count
from typing import NamedTuple

from famsql import limits
from famsql.engines.base import Engine
from famsql.model import FACTS
from famsql.sql.catalog import query
from famsql.sql.query import Query
from famsql.store import cells, column_types
from famsql.store.cells import CellTable
from famsql.store.column_types import Form
from famsql.store.metadata import DetailColumn, fill
from famsql.store.tables import Tables
from famsql.text import printable

# The columns that each of the two views has before its attributes.
FIXED_COLUMNS = {"details": ["id", *FACTS], "link_details": ["child", "parent"]}


class Details(NamedTuple):
    columns: Sequence[DetailColumn] = ()
    repeated: Sequence[str] = ()  # attributes of which someone has several values
    titles: Sequence[str] = ()  # all attributes, even those beyond the limit of columns
    link_columns: Sequence[DetailColumn] = ()


def choose_columns(engine: Engine, tables: Sequence[CellTable]) -> Details:
    """Choose the columns for the stored attributes, in the order that they had in their headers."""
    # Each attribute that has merged values, and whether someone has several.
    merged = {title: bool(several) for title, several in engine.rows(query("store/merged_attributes"))}
    forms, with_commas = _forms(engine, tables, has_merged=bool(merged))
    declared = _declared_types(tables)
    positions = {title: slot for slot, title in sorted((p for t in tables for p in t.attributes.items()), reverse=True)}
    titles = sorted({*forms, *declared, *merged}, key=lambda title: (positions.get(title, float("inf")), title))
    fill(engine, Tables.detail_places.name, ("TEXT", "INTEGER"), list(zip(titles, count())))
    shown = titles[: limits.DETAIL_COLUMNS]

    def columns(some: Sequence[str], view: str) -> list[DetailColumn]:
        types = (column_types.choose(forms[t], declared.get(t, ()), decimal_commas=t in with_commas) for t in some)
        return list(map(DetailColumn, _column_names(some, FIXED_COLUMNS[view]), types, some))

    of_people, of_links = columns(shown, "details"), cells.link_attributes(tables)
    if merged and of_links:  # `details` leaves out someone's several values, but their links show them
        for _, title, *form, _, _ in engine.rows(cells.forms_of(Query("SELECT * FROM famsql_link_values"))):
            forms[title].add(Form(*form))
    repeated = sorted(title for title, several in merged.items() if several)
    return Details(of_people, repeated, titles, columns([t for t in shown if t in of_links], "link_details"))


def _forms(engine: Engine, tables: Sequence[CellTable], *, has_merged: bool) -> tuple[dict[str, set[Form]], set[str]]:
    """Return the forms of the known values of each attribute, and the attributes whose commas are decimal commas.

    Each source's cells were counted when it was loaded, so only those that the views do not show are counted here.
    """
    counts: Counter[tuple[str, Form]] = Counter()
    stated: dict[str, set[Form]] = defaultdict(set)
    comma_tables = [table for table in tables if table.layout.decimal_commas]
    comma_sources = {source for table in comma_tables for source in table.sources}
    with_commas = {title for table in comma_tables for title in table.attributes.values()}
    for source, title, *form, number, is_direct in engine.rows(Query(f"SELECT * FROM {Tables.stated_forms}")):
        counts[title, Form(*form)] += number if is_direct else 0
        stated[title].add(Form(*form))
        if form[0] == "comma" and source not in comma_sources:
            with_commas.discard(title)
    not_shown = f"WHERE person IS NULL OR person IN (SELECT person FROM {Tables.merged_people})"
    for table in (table for table in tables if table.is_direct):
        if engine.has_rows(rows := engine.materialize(Query(f"SELECT * FROM {table.name} {not_shown}"))):
            for _, slot, *form, number, _ in engine.rows(table.forms(rows)):
                counts[table.attributes[slot], Form(*form)] -= number
    if has_merged:  # someone's several values are left out, so that one bad row does not change a column's type
        single = Query("SELECT attribute, value FROM famsql_merged_cells WHERE is_single")
        for _, title, *form, number, _ in engine.rows(cells.forms_of(single)):
            counts[title, Form(*form)] += number
    shown: dict[str, set[Form]] = defaultdict(set)
    for title, present in +counts:
        shown[title] |= set() if present.name == "unknown" else {present}
    # A column stays, with its type, even if corrections have erased all its values.
    for title, forms in stated.items():
        shown[title] = shown[title] or {form for form in forms if form.name != "unknown"}
    return shown, with_commas


def _declared_types(tables: Sequence[CellTable]) -> Mapping[str, set[str]]:
    """Return the types that sources declare for each attribute. An update's count only if no other source has it."""
    corrected = {title for table in tables if not table.is_update for title in table.attributes.values()}
    declared = defaultdict(set)
    for table in tables:
        for slot, title in table.attributes.items():
            if table.declared.get(slot) and not (table.is_update and title in corrected):
                declared[title].add(table.declared[slot])
    return declared


def _column_names(titles: Sequence[str], fixed: Sequence[str]) -> list[str]:
    """Return a unique column name for each title. SQL ignores case, so `ID` beside `id` becomes `ID_2`."""
    wanted = list(map(printable, titles))
    taken, reserved = set(fixed), {name.casefold() for name in wanted}
    names = []
    for name in wanted:
        if name.casefold() in taken:
            name = next(new for n in count(2) if (new := f"{name}_{n}").casefold() not in taken | reserved)
        taken.add(name.casefold())
        names.append(name)
    return names
