"""Opening a store: recognising it, migrating it, and what it remembers of its last load."""

import json
import os
import zlib
from collections.abc import Iterator
from contextlib import closing, contextmanager
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple

from famsql import engines
from famsql.engines.base import Engine, Settings
from famsql.errors import StoreError
from famsql.files.places import is_uri, remove, store_files, unfinished
from famsql.sql import catalog
from famsql.sql.catalog import Query
from famsql.text import printable

# From this size, scanning the links' numeric keys beats scanning their ids.
MANY_LINKS = 2_000_000


class Memory(NamedTuple):
    """What a store remembers of the loads that filled it."""

    arguments: list[str] = []  # noqa: RUF012
    files: list[str] = []  # noqa: RUF012
    marks: list[Any] = []  # noqa: RUF012
    phenotypes: list[str] = []  # noqa: RUF012 (the titles of PLINK's phenotype columns)
    follow: list[str] = []  # noqa: RUF012
    has_names: bool = False
    has_families: bool = False
    ids_by_family: bool = False
    links: int = 0
    key_sample: int = 0
    views: int = 0  # a checksum of the definitions that the store holds


def recall(engine: Engine) -> Memory:
    settings: dict[str, Any] = dict(engine.rows(Query("SELECT name, value FROM famsql_settings")))
    return Memory(**{name: json.loads(value) for name, value in settings.items() if name in Memory._fields})


def remember(engine: Engine, memory: Memory) -> None:
    """Every write ends here, which also brings the stored views up to date."""
    engine.define_views(stored=True)
    settings = memory._replace(views=_views_checksum())._asdict()
    rows = [(name, json.dumps(value)) for name, value in settings.items()]
    fill(engine, "famsql_settings", {"name": "TEXT", "value": "TEXT"}, rows)


def key_sample(engine: Engine) -> int:
    """Another DuckDB may hash differently, and then the stored keys are of no use to it. 0 where there are none."""
    sample = Query("SELECT xor(famsql_hash('famsql'), famsql_hash('an id of more than twelve letters'))")
    return int(engine.value(sample)) if engine.columnar else 0


def fill(engine: Engine, table: str, columns: dict[str, str], rows: list[Any]) -> None:
    engine.insert("famsql_new_rows", columns, rows)
    engine.replace(table, Query("SELECT * FROM famsql_new_rows"))


@cache
def _views_checksum() -> int:
    return zlib.crc32("".join(view.sql for view in [*catalog.views().values(), *catalog.macros()]).encode())


def version(engine: Engine) -> int:
    """The last migration applied, or 0 for a database that holds nothing."""
    tables = engine.tables()
    if "famsql_migrations" not in tables:
        if tables:
            raise engines.not_a_store(engine.location)
        return 0
    found = int(engine.value(Query("SELECT max(version) FROM famsql_migrations")) or 0)
    if found > max(catalog.migrations()):
        raise StoreError(f"{printable(engine.location)} was written by a newer famsql. Upgrade famsql to open it.")
    return found


def migrate(engine: Engine, applied: int) -> None:
    """Apply the migrations after `applied`, inside the caller's transaction."""
    migrations = catalog.migrations()
    pending = [file for number, file in migrations.items() if number > applied]
    for file in pending:
        engine.migrate(file.read_text(encoding="utf-8"))
    if pending:
        ledger = [(number, file.name) for number, file in migrations.items()]
        fill(engine, "famsql_migrations", {"version": "INTEGER", "name": "TEXT"}, ledger)


class Store(NamedTuple):
    """Where a store is and how to run it. A location of None is a temporary store."""

    location: str | None
    engine: str
    settings: Settings

    def _connect(self, *, writable: bool) -> Engine:
        return engines.connect(self.engine, self.location, self.settings, writable=writable)

    def _is_missing(self) -> bool:
        if self.location is None or is_uri(self.location):
            return False
        return not os.path.exists(self.location) or (
            os.path.isfile(self.location) and not os.path.getsize(self.location)
        )

    def _empty(self) -> StoreError:
        return StoreError(
            f"There is no pedigree in {printable(str(self.location))}. Run `famsql load` first, or use --db or --from."
        )

    def open_to_read(self) -> tuple[Engine, Memory]:
        if self._is_missing():
            raise self._empty()
        engine = self._connect(writable=False)
        try:
            applied = version(engine)
            if not applied:
                raise self._empty()
            if applied < max(catalog.migrations()):
                engine.close()
                self._upgrade()
                return self.open_to_read()
            memory = recall(engine)
            if memory.views != _views_checksum():
                engine.define_views(stored=False)
        except BaseException:
            engine.close()
            raise
        return engine, memory

    def _upgrade(self) -> None:
        with closing(self._connect(writable=True)) as engine, engine.transaction():
            migrate(engine, version(engine))
            remember(engine, recall(engine))

    def open_temporary(self) -> Engine:
        return self._replace(location=None)._connect(writable=True)

    @contextmanager
    def writing(self) -> Iterator[Engine]:
        """The store, locked. If this call made it and then fails, it is removed again."""
        assert self.location
        is_file = self.engine != "spark"
        if is_file and not Path(self.location).parent.is_dir():
            raise StoreError(f"Cannot make {printable(self.location)}: its folder does not exist. Create it first.")
        is_new = is_file and not os.path.lexists(self.location)
        with closing(self._connect(writable=True)) as engine:
            # Asked under the lock, because another first load may have finished meanwhile.
            ours = set(map(Path, store_files(self.location))) if is_new and not engine.tables() else set()
            unfinished.update(ours)
            try:
                yield engine
            except BaseException:
                for path in ours:
                    remove(path)
                raise
            finally:
                unfinished.difference_update(ours)
