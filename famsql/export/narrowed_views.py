"""Temporarily redefine the views, so that an export sees only the chosen people, without what must be hidden."""

from collections.abc import Collection, Iterator, Mapping
from contextlib import contextmanager
from typing import NamedTuple

from famsql.sql.catalog import query
from famsql.sql.query import Query, Relation, compose
from famsql.store import cells, views
from famsql.store.session import Session

CANNOT_BE_NARROWED = {"edits", "problems", "sources"}  # views that cannot be narrowed, as their text may mention anyone
# All other views are made from these, and from famsql_link_values. Each has a file in queries/export/narrowed/.
BASE_VIEWS = (
    "famsql_ids",
    "famsql_people",
    "famsql_links",
    "famsql_merged",
    "famsql_vitals",
    "famsql_events",
    "famsql_unions",
    "famsql_twins",
)


class Withheld(NamedTuple):
    """What the views must not show. By default, nothing."""

    shown_ids: Mapping[str, str] = {}  # the id to show for each person who keeps only their sex and links
    attributes: Collection[tuple[str, str | None]] = ()  # (title, value) to drop; a value of None drops them all
    reworded: Collection[tuple[str, str, str | None]] = ()  # (field, text, text to show); see famsql_events.sql
    private_events: Collection[tuple[str, str]] = ()  # a person's id and the type of an event


@contextmanager
def narrowed(session: Session, members: Relation | None, withheld: Withheld) -> Iterator[int]:
    """Narrow the views to `members` (people's integer keys; None is everyone), and yield how many are masked."""
    engine, before = session.engine, session.metadata
    masked = engine.insert("id TEXT, shown TEXT", withheld.shown_ids.items())
    chosen = members or Query("FROM famsql_ids")
    kept = engine.materialize(query("export/narrowed/people", members=chosen, masked=masked))
    inputs = {
        "people": kept,
        "masked": masked,
        "withheld": engine.insert("attribute TEXT, value TEXT", withheld.attributes),
        "reworded": engine.insert("field TEXT, text TEXT, shown TEXT", withheld.reworded),
        "private_events": engine.insert("id TEXT, event TEXT", withheld.private_events),
    }
    tables = {base: engine.materialize(query(f"export/narrowed/{base}", **inputs)) for base in BASE_VIEWS}
    direct = cells.direct_values(table for table in before.cell_tables if table.states_one_link_a_row)
    link_values = query(
        "export/narrowed/famsql_link_values", direct_values=direct, shown=tables["famsql_merged"], **inputs
    )
    tables["famsql_link_values"] = engine.materialize(link_values)
    # Without their attributes, no view reads the sources' own tables.
    known = before._replace(cell_tables=[table._replace(attributes={}) for table in before.cell_tables])
    redefined = [
        view._replace(sql=f"SELECT * FROM {tables[view.name]}") if view.name in tables else view
        for view in views.for_store(engine, known)
    ]
    try:
        engine.define_views(redefined, stored=False)
        session.use_metadata(known._replace(people=engine.count(kept), links=engine.count(tables["famsql_links"])))
        yield engine.count(compose("FROM $kept WHERE is_masked", kept=kept))
    finally:
        session.use_metadata(before)
        engine.define_views(views.for_store(engine, before), stored=False)
