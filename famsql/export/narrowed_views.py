"""For a while, the views of a store that has only some of its people, and less of some of those."""

from collections.abc import Collection, Iterator, Mapping
from contextlib import contextmanager
from typing import NamedTuple

from famsql.sql.catalog import query
from famsql.sql.query import Query, Relation, compose
from famsql.store import views
from famsql.store.session import Session

ALWAYS_WHOLE = {"edits", "problems", "sources"}  # their words may speak of anyone
# The views that all others are made from. Each has a file in queries/export/narrowed/.
BASES = (
    "famsql_ids",
    "famsql_people",
    "famsql_links",
    "attributes",
    "famsql_vitals",
    "famsql_events",
    "famsql_unions",
    "famsql_twins",
)


class Secrets(NamedTuple):
    """What the views must not show. By default, nothing."""

    shown_ids: Mapping[str, str] = {}  # the id to show for each person who keeps only their sex and links
    attributes: Collection[tuple[str, str | None]] = ()  # a title with one of its values, or with None for all
    reworded: Collection[tuple[str, str, str | None]] = ()  # see famsql_events.sql
    private_events: Collection[tuple[str, str]] = ()  # a person's id and the type of an event


@contextmanager
def narrowed(session: Session, members: Relation | None, secrets: Secrets) -> Iterator[int]:
    """Narrow the views to the numbers of the `members`, or to everyone, and yield how many of those are masked."""
    engine, whole = session.engine, session.metadata
    masked = engine.insert({"id": "TEXT", "shown": "TEXT"}, secrets.shown_ids.items())
    kept = engine.keep(query("export/narrowed/people", members=members or Query("FROM famsql_ids"), masked=masked))
    inputs = {
        "people": kept,
        "masked": masked,
        "withheld": engine.insert({"attribute": "TEXT", "value": "TEXT"}, secrets.attributes),
        "reworded": engine.insert({"field": "TEXT", "text": "TEXT", "shown": "TEXT"}, secrets.reworded),
        "private_events": engine.insert({"id": "TEXT", "event": "TEXT"}, secrets.private_events),
    }
    stand_ins = {base: engine.keep(query(f"export/narrowed/{base}", **inputs)) for base in BASES}
    narrow = [
        view._replace(sql=f"SELECT * FROM {stand_ins[view.name]}") if view.name in BASES else view
        for view in views.of(whole)
    ]
    try:
        engine.define_views(narrow, stored=False)
        session.use_metadata(whole._replace(people=engine.count(kept), links=engine.count(stand_ins["famsql_links"])))
        yield engine.count(compose("FROM $kept WHERE is_masked", kept=kept))
    finally:
        session.use_metadata(whole)
        engine.define_views(views.of(whole), stored=False)
