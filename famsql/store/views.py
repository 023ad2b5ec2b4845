"""Adapts the views in queries/ to one store: fills in its attributes' columns, and skips names that the user took."""

import re
from collections.abc import Sequence

from famsql.engines.base import Engine
from famsql.engines.runner import quoted
from famsql.model import FACTS
from famsql.sql import catalog
from famsql.sql.catalog import Definition
from famsql.sql.query import Query, compose, union_all
from famsql.store import cells
from famsql.store.cells import NULL, CellTable
from famsql.store.metadata import DetailColumn, Metadata


def for_store(engine: Engine, known: Metadata) -> list[Definition]:
    """Return the store's views, each after those that it reads, except any whose name a user's table or view has."""
    views = dict(catalog.views())
    direct = cells.all_values(table.values(table.direct_rows()) for table in known.cell_tables if table.is_direct)
    values = compose(views["famsql_values"].sql, direct_values=direct)
    for name, rows in (("famsql_values", values), ("details", details_of(engine, known))):
        views[name] = views[name]._replace(sql=rows.sql)
    return [view for name, view in views.items() if name not in known.users_own]


def redefine(engine: Engine, known: Metadata, name: str) -> None:
    """During a write, define one view again for the store's current tables, unless the user took that name."""
    if changed := [view for view in for_store(engine, known) if view.name == name]:
        engine.define_views(changed, stored=engine.stores_views)


def details_of(engine: Engine, known: Metadata) -> Query:
    """Return the query of the view `details`, which works even where the user has a table of that name."""
    columns, direct = known.details, [table for table in known.cell_tables if table.is_direct]
    # Someone who has no merged values may still have a row in each of two tables, if those differ in their attributes.
    is_grouped = known.has_families or len({frozenset(table.attributes.values()) for table in direct}) > 1
    slots = [f"a{place}" for place in range(len(columns))]
    pivoted = (f"max(CASE WHEN place = {place} THEN value END)" for place in range(len(columns)))
    shown = (f"typed.{slot} AS {quoted(column.name)}" for slot, column in zip(slots, columns, strict=True))
    nobody = ", ".join(["0 AS person", *_typed(engine, columns, [NULL] * len(columns))])
    parts = {
        "$columns": ", ".join(["person.id", *(f"facts.{fact}" for fact in FACTS), *shown]),
        "$combined": ", ".join(["person", *(f"max({slot}) AS {slot}" if is_grouped else slot for slot in slots)]),
        "$pivoted": ", ".join(["person", *_typed(engine, columns, list(pivoted))]),
        "$grouping": "GROUP BY person" if is_grouped else "",
    }
    rows = union_all([_direct_rows(engine, columns, table) for table in direct] or [Query(f"SELECT {nobody} LIMIT 0")])
    sql = catalog.views()["details"].sql.replace("$direct_rows", f"({rows.sql})")
    for placeholder, text in reversed(parts.items()):  # the users' titles go in last
        sql = sql.replace(placeholder, text)
    return Query(sql)


def details_with_all_digits(engine: Engine, known: Metadata) -> Query:
    """Return the query of `details`, with text in the place of each decimal that a float might round."""
    is_long = re.compile(r"DECIMAL\((1[6-9]|[23]\d),").match
    columns = [column._replace(type="TEXT") if is_long(column.type) else column for column in known.details]
    return details_of(engine, known._replace(details=columns))


def _direct_rows(engine: Engine, columns: Sequence[DetailColumn], table: CellTable) -> Query:
    slots = {title: slot for slot, title in table.attributes.items()}
    texts, as_stored = [], {}
    for place, column in enumerate(columns):
        slot = slots.get(column.attribute)
        text = NULL if slot is None else table.text(slot)
        texts.append(
            text if slot is None or slot in table.types else f"CASE WHEN {table.is_known(text)} THEN {text} END"
        )
        if slot is not None and table.types.get(slot) == column.type:
            as_stored[place] = f"c{slot} AS a{place}"
    typed = (as_stored.get(place, cast) for place, cast in enumerate(_typed(engine, columns, texts)))
    return compose(f"SELECT {', '.join(['person', *typed])} FROM $rows AS cells", rows=table.direct_rows())


def _typed(engine: Engine, columns: Sequence[DetailColumn], texts: Sequence[str]) -> list[str]:
    """Return a SELECT list that gives each of the texts its column's type, under the names a0, a1..."""
    selected = []
    for place, (column, text) in enumerate(zip(columns, texts, strict=True)):
        text = f"replace({text}, ',', '.')" if column.type == "DOUBLE" else text
        selected.append(f"{text if column.type == 'TEXT' else engine.from_text(text, column.type)} AS a{place}")
    return selected


def column_types(view: str, known: Metadata) -> dict[str, str]:
    """Return the types of those columns of the view that an engine may have to hold as text or as numbers."""
    types = {
        "details": {column.name: column.type for column in known.details},
        "events": dict.fromkeys(("earliest", "latest"), "DATE"),
    }
    return {} if view in known.users_own else types.get(view, {})
