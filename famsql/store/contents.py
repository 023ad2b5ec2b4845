"""Reads a store's metadata, sources and edits before a write, opens its transaction, and saves them after it."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import NamedTuple

from famsql.engines.base import Engine
from famsql.model import Edit
from famsql.store import metadata, migrations, views
from famsql.store.metadata import Metadata, SourceRecord
from famsql.store.tables import Tables


class Contents(NamedTuple):
    metadata: Metadata = Metadata()
    sources: Sequence[SourceRecord] = ()
    edits: Sequence[Edit] = ()
    exists: bool = True


def read(engine: Engine) -> Contents:
    """Return what the store records about itself. For an empty database, `exists` is False."""
    if not migrations.version(engine):
        return Contents(exists=False)
    stored, tables = metadata.read(engine), set(map(str.lower, engine.tables()))
    stored = stored._replace(users_own=[name for name in stored.users_own if name in tables])
    return Contents(stored, metadata.sources(engine), metadata.edits(engine))


@contextmanager
def transaction(engine: Engine, before: Contents) -> Iterator[None]:
    """Open a transaction, in which a new store first gets its tables, and any store the current views."""
    with engine.transaction():
        if not before.exists:
            migrations.apply(engine, after=0)
        engine.define_views(views.for_store(engine, before.metadata), stored=engine.stores_views)
        yield


def save(engine: Engine, before: Contents, after: Contents) -> None:
    """Finish a write: build the indexes, update the views of details, and store the new metadata, sources and edits."""
    Tables(engine).index_all()
    if before.metadata.details or after.metadata.details or before.metadata.cell_tables != after.metadata.cell_tables:
        views.redefine(engine, after.metadata, *views.WITH_ATTRIBUTES)
    metadata.save(engine, after.metadata, after.sources)
    if after.edits != before.edits:
        metadata.save_edits(engine, after.edits)
