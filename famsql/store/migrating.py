"""Bringing a store to today's format. Migrations are numbered and forward only."""

import re

from famsql.engines import refusals
from famsql.engines.base import Engine
from famsql.errors import StoreError
from famsql.sql import catalog
from famsql.sql.query import Query
from famsql.store import format_1, metadata
from famsql.store.tables import Tables
from famsql.text import printable


def version(engine: Engine) -> int:
    """The last migration applied, or 0 for a database that holds nothing."""
    tables = engine.tables()
    if "famsql_migrations" not in tables:
        if tables:
            raise refusals.not_a_store(engine.location)
        return 0
    found = int(engine.value(Query("SELECT max(version) FROM famsql_migrations")) or 0)
    if found > latest():
        raise StoreError(f"{printable(engine.location)} was written by a newer famsql. Upgrade famsql to open it.")
    return found


def latest() -> int:
    return max(catalog.migrations())


def create(engine: Engine) -> None:
    """Make the tables of a new store, inside the caller's transaction."""
    _apply(engine, after=0)


def upgrade(engine: Engine) -> None:
    """Migrate an older store, whole or not at all."""
    if not 0 < (applied := version(engine)) < latest():
        return
    with engine.transaction():
        _apply(engine, after=applied)
        described = format_1.described(engine) if applied == 1 else (metadata.recall(engine), metadata.sources(engine))
        Tables(engine).index()
        engine.define_views(stored=True)
        metadata.remember(engine, *described)


def _apply(engine: Engine, *, after: int) -> None:
    migrations = catalog.migrations()
    for number, file in migrations.items():
        for statement in _statements(file.read_text(encoding="utf-8")) if number > after else ():
            if after or "SELECT" not in statement.split():  # a new store has no rows to move
                engine.execute(Query(statement))
    ledger = [(number, file.name) for number, file in migrations.items()]
    metadata.fill(engine, "famsql_migrations", ("INTEGER", "TEXT"), ledger)


def _statements(script: str) -> list[str]:
    """Not by a parser, which a load on DuckDB never imports. Migrations keep comments to lines of their own."""
    return list(filter(str.strip, re.sub(r"(?m)^\s*--.*", "", script).split(";")))
