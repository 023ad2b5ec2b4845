"""Choosing and opening an engine."""

import os
from contextlib import suppress
from pathlib import Path

from famsql.engines.base import Engine, Settings
from famsql.engines.refusals import not_a_store
from famsql.engines.spark import store as spark_store
from famsql.errors import StoreError
from famsql.files.places import Place, is_uri
from famsql.text import first_line, printable

DEFAULT_STORES = {"duckdb": "family.duckdb", "sqlite": "family.sqlite", "spark": "family.spark"}
_SQLITE_START = b"SQLite format 3\0"


def has_duckdb() -> bool:
    try:
        import duckdb  # noqa: F401
    except ImportError:
        return False
    return True


def default() -> str:
    return "duckdb" if has_duckdb() else "sqlite"


def check_name(engine: str | None) -> None:
    if engine is not None and engine not in DEFAULT_STORES:
        raise StoreError(f"There is no engine {printable(engine)}. Choose duckdb, sqlite or spark.")


def choose(location: str | None, engine: str | None, folder: str) -> tuple[str, str]:
    """The store's location and engine: what the store itself shows, else what was asked for, else DuckDB."""
    if location is None:
        usable = [name for name in DEFAULT_STORES if name != "duckdb" or has_duckdb()]
        existing = [name for name in usable if os.path.exists(os.path.join(folder, DEFAULT_STORES[name]))]
        location = DEFAULT_STORES[engine or (existing or usable)[0]]
    if is_uri(location):
        if engine != "spark":
            raise StoreError(f"{printable(location)} is a URI, which only Spark opens. Add --engine spark.")
        return location, engine
    location = os.path.normpath(os.path.join(folder, os.path.expanduser(location)))
    found = _engine_at(Path(location))
    if found and engine and found != engine:
        raise StoreError(f"{printable(location)} is a {found} store. Drop --engine {engine}, or name another --db.")
    by_suffix = {".sqlite": "sqlite", ".sqlite3": "sqlite", ".spark": "spark"}.get(Path(location).suffix.lower())
    return location, found or engine or by_suffix or default()


def recognise(place: Place) -> str | None:
    """The engine whose database this is, if it is one."""
    if place.is_dir():
        return "spark" if spark_store.is_one(place) else None
    if not place.is_file():
        return None
    with place.open("rb") as file:
        return engine_of(file.read(16))


def is_of_a_store(place: Place) -> bool:
    """Whether it is a database, or lies in a Spark store. What cannot be read is not taken for one."""
    for suspect in (place, *spark_store.possible_roots(place)):
        with suppress(OSError):
            if recognise(suspect):
                return True
    return False


def engine_of(start: bytes) -> str | None:
    """The engine whose files start with these bytes."""
    return "duckdb" if start[8:12] == b"DUCK" and b"\0" in start else "sqlite" if start[:16] == _SQLITE_START else None


def _engine_at(path: Path) -> str | None:
    try:
        found = recognise(path)
        is_vacant = not path.exists() or path.is_dir() or (path.is_file() and not path.stat().st_size)
    except OSError as error:
        raise StoreError(f"Cannot read {printable(str(path))}: {first_line(error)}. Check --db.") from error
    if not found and not is_vacant:
        raise not_a_store(str(path))
    return found


def connect(engine: str, location: str | None, settings: Settings, *, writable: bool) -> Engine:
    """Open the store at `location`, or a temporary one for None."""
    if engine == "spark":
        from famsql.engines.spark.session import start

        session = start(settings)
        from famsql.engines.spark.engine import Spark

        return Spark(session, location, writable)
    if location is not None and os.path.isdir(location):
        raise not_a_store(location)
    if engine == "sqlite":
        from famsql.engines.sqlite.engine import SQLite

        return SQLite(location, settings, writable)
    if not has_duckdb():
        raise StoreError("This store needs DuckDB. Run `pip install duckdb`, or load again with --engine sqlite.")
    from famsql.engines.duckdb.engine import DuckDB

    return DuckDB(location, settings, writable)
