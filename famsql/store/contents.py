"""What a write finds in a store, and what it leaves there beside the tables."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import NamedTuple

from famsql.engines.base import Engine
from famsql.model import Edit
from famsql.sql.catalog import Definition
from famsql.store import metadata, migrations, views
from famsql.store.metadata import Metadata, SourceRecord
from famsql.store.tables import Tables


class Contents(NamedTuple):
    metadata: Metadata = Metadata()
    sources: Sequence[SourceRecord] = ()
    edits: Sequence[Edit] = ()
    exists: bool = True


def of(engine: Engine) -> Contents:
    if not migrations.version(engine):
        return Contents(exists=False)
    known, tables = metadata.recall(engine), set(map(str.lower, engine.tables()))
    known = known._replace(users_own=[name for name in known.users_own if name in tables])
    return Contents(known, metadata.sources(engine), metadata.edits(engine))


@contextmanager
def changing(engine: Engine, held: Contents) -> Iterator[None]:
    """A transaction on a store that has its tables, and today's views."""
    with engine.transaction():
        if not held.exists:
            migrations.create(engine)
        engine.define_views(_views_to_define(engine, held.metadata), stored=engine.stores_views)
        yield


def _views_to_define(engine: Engine, known: Metadata) -> list[Definition]:
    """Defining all views is a third of a small write, so those that the store has in today's form are left alone."""
    every_view = views.of(known)
    if known.views != metadata.views_checksum() or not engine.tables() >= {view.name for view in every_view}:
        return every_view
    # DuckDB's macros are defined with this view, under a new name each time that keeps a store apart from its copies.
    return [view for view in every_view if view.name == "famsql_followed"]


def save(engine: Engine, before: Contents, after: Contents) -> None:
    Tables(engine).index_all()
    if before.metadata.details or after.metadata.details:
        views.store_details(engine, after.metadata)
    metadata.remember(engine, after.metadata, after.sources)
    if after.edits != before.edits:
        metadata.remember_edits(engine, after.edits)
