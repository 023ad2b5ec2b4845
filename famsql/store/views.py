"""Adapts the views in queries/ to one store: fills in its attributes' columns, and skips names that the user took."""

import re
from collections.abc import Mapping, Sequence

from famsql.engines.base import Engine
from famsql.engines.runner import quoted
from famsql.model import FACTS
from famsql.sql import catalog
from famsql.sql.catalog import Definition
from famsql.sql.query import Query, compose, union_all
from famsql.store import cells
from famsql.store.cells import NULL, CellTable
from famsql.store.metadata import DetailColumn, Metadata

Columns = Mapping[int, DetailColumn]  # by their place among the attributes of `details`


def for_store(engine: Engine, known: Metadata) -> list[Definition]:
    """Return the store's views, each after those that it reads, except any whose name a user's table or view has."""
    views = dict(catalog.views())
    values = compose(views["famsql_values"].sql, direct_values=cells.direct_values(known.cell_tables))
    own = {"famsql_values": values} | {name: of(engine, known) for name, of in WITH_ATTRIBUTES.items()}
    views |= {name: views[name]._replace(sql=rows.sql) for name, rows in own.items()}
    return [view for name, view in views.items() if name not in known.users_own]


def redefine(engine: Engine, known: Metadata, *names: str) -> None:
    """During a write, define some views again for the store's current tables, unless the user took their names."""
    if changed := [view for view in for_store(engine, known) if view.name in names]:
        engine.define_views(changed, stored=engine.stores_views)


def details_of(engine: Engine, known: Metadata) -> Query:
    """Return the query of the view `details`, which works even where the user has a table of that name."""
    columns, direct = dict(enumerate(known.details)), [table for table in known.cell_tables if table.is_direct]
    # Someone who has no merged values may still have a row in each of two tables, if those differ in their attributes.
    is_grouped = known.has_families or len({frozenset(table.attributes.values()) for table in direct}) > 1
    combined = (f"max(a{place}) AS a{place}" if is_grouped else f"a{place}" for place in columns)
    sql = catalog.with_lists(
        catalog.views()["details"],
        direct_rows=[_direct_rows(engine, columns, direct, ["person"])],
        grouping=["GROUP BY person"] if is_grouped else [],
        pivoted=["person", *_pivoted(engine, columns)],
        combined=["person", *combined],
        columns=["person.id", *(f"facts.{fact}" for fact in FACTS), *_titled(columns)],
    )
    return Query(sql)


def link_details_of(engine: Engine, known: Metadata) -> Query:
    places = {column.attribute: place for place, column in enumerate(known.details)}
    columns = {places[column.attribute]: column for column in known.link_details}
    direct = [table for table in known.cell_tables if table.is_direct and table.states_one_link_a_row]
    others = [source for table in known.cell_tables if not table.states_one_link_a_row for source in table.sources]
    slot = "max(own.a{0}) AS a{0}" if len(direct) > 1 else "own.a{0}"  # two tables may each give a link some columns
    sql = catalog.with_lists(
        catalog.views()["link_details"],
        direct_rows=[_direct_rows(engine, columns, direct, ["source", "person"])],
        is_of_other_sources=[f"source IN ({', '.join(map(str, others or [-1]))})"],
        pivoted=["cell.child", "cell.parent", *_pivoted(engine, columns)],
        slots=["stated.child", "stated.parent", *(slot.format(place) for place in columns)],
        grouping=["GROUP BY stated.child, stated.parent"] if len(direct) > 1 else [],
        columns=["younger.id AS child", "elder.id AS parent", *_titled(columns)],
    )
    return Query(sql)


# The views that have a column for each attribute, and the functions that give their queries.
WITH_ATTRIBUTES = {"details": details_of, "link_details": link_details_of}


def with_all_digits(engine: Engine, known: Metadata, view: str) -> Query:
    """Return the query of one of those views, with text in the place of each decimal that a float might round."""
    is_long = re.compile(r"DECIMAL\((1[6-9]|[23]\d),").match
    details, link_details = (
        [column._replace(type="TEXT") if is_long(column.type) else column for column in columns]
        for columns in (known.details, known.link_details)
    )
    return WITH_ATTRIBUTES[view](engine, known._replace(details=details, link_details=link_details))


def _titled(columns: Columns) -> list[str]:
    return [f"typed.a{place} AS {quoted(column.name)}" for place, column in columns.items()]


def _pivoted(engine: Engine, columns: Columns) -> list[str]:
    value = "max(CASE WHEN place = {} THEN value END)"
    return [_typed(engine, place, value.format(place), column) for place, column in columns.items()]


def _direct_rows(engine: Engine, columns: Columns, tables: Sequence[CellTable], keys: Sequence[str]) -> str:
    """Return a subquery of the rows that are read from the sources' own tables: the `keys`, and then the columns."""
    parts = []
    for table in tables:
        selected = ", ".join([*keys, *(_direct_cell(engine, place, it, table) for place, it in columns.items())])
        parts.append(table.direct_rows().select(selected))
    nobody = [*(f"0 AS {key}" for key in keys), *(_typed(engine, place, NULL, it) for place, it in columns.items())]
    return f"({union_all(parts).sql})" if parts else f"(SELECT {', '.join(nobody)} LIMIT 0)"


def _direct_cell(engine: Engine, place: int, column: DetailColumn, table: CellTable) -> str:
    slot = next((slot for slot, title in table.attributes.items() if title == column.attribute), None)
    if slot is None:
        return _typed(engine, place, NULL, column)
    if table.types.get(slot) == column.type:
        return f"c{slot} AS a{place}"
    text = table.text(slot)
    known = text if slot in table.types else f"CASE WHEN {table.is_known(text)} THEN {text} END"
    return _typed(engine, place, known, column)


def _typed(engine: Engine, place: int, text: str, column: DetailColumn) -> str:
    """Return SQL that gives a text its column's type, under the name a0, a1 and so on."""
    text = f"replace({text}, ',', '.')" if column.type == "DOUBLE" else text
    return f"{text if column.type == 'TEXT' else engine.from_text(text, column.type)} AS a{place}"


def column_types(view: str, known: Metadata) -> dict[str, str]:
    """Return the types of those columns of the view that an engine may have to hold as text or as numbers."""
    types = {
        "details": {column.name: column.type for column in known.details},
        "link_details": {column.name: column.type for column in known.link_details},
        "events": dict.fromkeys(("earliest", "latest"), "DATE"),
    }
    return {} if view in known.users_own else types.get(view, {})
