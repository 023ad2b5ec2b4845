"""Creates a store's tables, or upgrades an older store, with the numbered, forward-only scripts in migrations/."""

import re

from famsql.engines import refusals
from famsql.engines.base import Engine
from famsql.errors import StoreError
from famsql.sql import catalog
from famsql.sql.query import Query
from famsql.store import details, format_1, hierarchies, metadata, views
from famsql.store.tables import Tables
from famsql.text import printable

# A user's own table keeps its name if a later format brings a view of that name.
_VIEWS_ADDED = {2: ("couples", "details", "edits", "events", "sources"), 3: ("bridge", "link_details")}


def version(engine: Engine) -> int:
    """Return the number of the last migration applied, or 0 for an empty database. Raise for a foreign or newer one."""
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


def upgrade(engine: Engine) -> None:
    """Migrate an older store, whole or not at all."""
    if not 0 < (applied := version(engine)) < latest():
        return
    with engine.transaction():
        apply(engine, after=applied)
        new_views = {view for format, added in _VIEWS_ADDED.items() if format > applied for view in added}
        taken = new_views.intersection(map(str.lower, engine.tables()))
        if applied == 1:
            recorded, records = format_1.read_metadata(engine)
        else:
            recorded, records = metadata.read(engine), metadata.sources(engine)
        layouts = {source: table.layout for table in recorded.cell_tables for source in table.sources}
        recorded = hierarchies.recorded(recorded._replace(users_own=sorted({*recorded.users_own, *taken})), layouts)
        Tables(engine).index_all()
        engine.define_views(views.for_store(engine, recorded), stored=True)
        if applied == 1:
            format_1.add_dates_for_years(engine)
            format_1.mark_unknown_values(engine)
            recorded = recorded._replace(details=details.choose_columns(engine, ()).columns)
            has_twins = engine.has_rows(catalog.rows_of("famsql_twin_marks"))
            recorded = recorded._replace(features=["twins"] if has_twins else [])
            views.redefine(engine, recorded, "details")
        metadata.save(engine, recorded, records)


def apply(engine: Engine, *, after: int) -> None:
    """Run the migrations numbered above `after`, inside the caller's transaction. With 0, that makes a new store."""
    migrations = catalog.migrations()
    for number, file in migrations.items():
        script = file.read_text(encoding="utf-8") if number > after else ""
        if not after:  # a new store has no rows to move
            script = re.sub(r"(?s)-- BEGIN MOVING ROWS.*?-- END MOVING ROWS", "", script)
        for statement in _statements(script):
            engine.execute(Query(statement))
    history = [(number, file.name) for number, file in migrations.items()]
    metadata.fill(engine, "famsql_migrations", ("INTEGER", "TEXT"), history)


def _statements(script: str) -> list[str]:
    """Split a script at `;`, as a load on DuckDB never imports a parser. Its comments must have lines of their own."""
    return list(filter(str.strip, re.sub(r"(?m)^\s*--.*", "", script).split(";")))
