"""Decides which engine a store (famsql's database) belongs to, and connects to it."""

import os
from contextlib import suppress
from pathlib import Path

from famsql.engines.base import Engine, Settings
from famsql.engines.refusals import not_a_store
from famsql.engines.spark import store as spark_store
from famsql.errors import StoreError
from famsql.files import databases
from famsql.files.places import Place, is_uri
from famsql.text import first_line, printable

DEFAULT_STORES = {"duckdb": "family.duckdb", "sqlite": "family.sqlite", "spark": "family.spark"}


def has_duckdb() -> bool:
    try:
        import duckdb  # noqa: F401
    except ImportError:
        return False
    return True


def default() -> str:
    return "duckdb" if has_duckdb() else "sqlite"


def require(engine: str) -> None:
    if engine == "duckdb" and not has_duckdb():
        raise StoreError("This store needs DuckDB. Run `pip install duckdb`, or load again with --engine sqlite.")


def choose(location: str | None, engine: str | None, folder: str) -> tuple[str, str]:
    """Return the store's location and engine: the one that wrote it, else `engine`, else by suffix, else `default`."""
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
    chosen = found or engine or by_suffix or default()
    if chosen != "spark":
        _refuse_unusable_file(location, chosen)
    return location, chosen


def _refuse_unusable_file(location: str, engine: str) -> None:
    if os.path.isdir(location):
        raise not_a_store(location)
    if files := databases.files_named_like_logs(Path(location).resolve(), engine):
        raise StoreError(
            f"{printable(str(files[0]))} has the name that {engine} uses for this store's log, and would be deleted. "
            "Rename that file, or name another --db."
        )


def recognise(place: Place) -> str | None:
    """Return the name of the engine whose database is at this path or URI, or None if it is no database."""
    if place.is_dir():
        return "spark" if spark_store.is_store(place) else None
    return databases.engines_of([place])[0] if place.is_file() else None


def is_part_of_a_store(place: Place) -> bool:
    """Return whether the path or URI is a database, or lies in a Spark store. What cannot be read counts as neither."""
    for candidate in (place, *spark_store.possible_roots(place)):
        with suppress(OSError):
            if recognise(candidate):
                return True
    return False


def _engine_at(path: Path) -> str | None:
    """Return the engine of the store at `path`, or None if there is none yet. Raise for any other kind of file."""
    try:
        found = recognise(path)
        is_free = not path.exists() or path.is_dir() or (path.is_file() and not path.stat().st_size)
    except OSError as error:
        raise StoreError(f"Cannot read {printable(str(path))}: {first_line(error)}. Check --db.") from error
    if not found and not is_free:
        if not os.access(path, os.R_OK):
            raise StoreError(f"Cannot read {printable(str(path))}: Permission denied. Check --db.")
        raise not_a_store(str(path))
    return found


def connect(engine: str, location: str | None, settings: Settings, draft: Path | None = None) -> Engine:
    """Open the store at `location`, or a temporary one for None. A file is read-only: writes go to a copy, `draft`."""
    if engine == "spark":
        from famsql.engines.spark.session import start

        session = start(settings)
        from famsql.engines.spark.engine import Spark

        return Spark(session, location, settings)
    if engine == "sqlite":
        from famsql.engines.sqlite.engine import SQLite

        return SQLite(location, settings, draft)
    require(engine)
    from famsql.engines.duckdb.engine import DuckDB

    return DuckDB(location, settings, draft)
