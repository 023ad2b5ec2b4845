"""Opens a store (famsql's database) to read or to write, whether it is a file, a Spark folder, or in memory."""

import os
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager

from famsql.engines import selection
from famsql.engines.base import Engine, Settings
from famsql.engines.locks import retrying
from famsql.errors import FamsqlError, LockError, StoreError
from famsql.files.places import is_uri
from famsql.store import metadata, migrations, views
from famsql.store.metadata import Metadata
from famsql.text import printable

MEMORY = ":memory:"


class Location:
    """A store in a file or, on Spark, in a folder."""

    def __init__(self, path: str, engine: str, settings: Settings) -> None:
        self.path, self.engine, self._settings = path, engine, settings

    def open_to_read(self) -> tuple[Engine, Metadata]:
        """Open the store, after upgrading an older format. The caller closes the engine."""
        self._refuse_if_missing()
        with ExitStack() as close_on_exit:
            engine = close_on_exit.enter_context(closing(retrying(self._connect, self._settings.wait)))
            if not (version := migrations.version(engine)):
                raise _no_pedigree(self.path)
            if version == migrations.latest():
                recorded = _prepare_to_read(engine)
                close_on_exit.pop_all()
                return engine, recorded
        self._upgrade()
        return self.open_to_read()

    @contextmanager
    def writing(self, *, must_exist: bool = False) -> Iterator[Engine]:
        """Yield an engine on the store, upgraded to today's format. Its changes are stored unless the block fails."""
        if must_exist:
            self._refuse_if_missing()
        with ExitStack() as stack:
            draft = None
            if self.engine != "spark":  # a Spark store adds new files, and commits by itself
                from famsql.store.drafts import draft_of

                draft = stack.enter_context(draft_of(self.path, self.engine, self._settings.wait))
            engine = stack.enter_context(closing(selection.connect(self.engine, self.path, self._settings, draft)))
            migrations.upgrade(engine)
            yield engine
            if draft:
                engine.finish_draft(draft)

    def _connect(self) -> Engine:
        return selection.connect(self.engine, self.path, self._settings)

    def _refuse_if_missing(self) -> None:
        if is_uri(self.path) or os.path.isdir(self.path):
            return
        if not os.path.exists(self.path) or not os.path.getsize(self.path):
            raise _no_pedigree(self.path)

    def _upgrade(self) -> None:
        try:
            with self.writing():
                pass
        except FamsqlError as error:
            kind = LockError if isinstance(error, LockError) else StoreError
            raise kind(
                f"{printable(self.path)} is from an older famsql, and must be upgraded once, which takes writing "
                f"to it. It is unchanged, because that failed. {error.message} "
                "Or copy it to a place where you can write."
            ) from error


class MemoryLocation:
    """A store that has no file, and lasts until `close`."""

    def __init__(self, engine: str, settings: Settings) -> None:
        self.engine = engine
        self._connection = selection.connect(engine, None, settings)

    def open_to_read(self) -> tuple[Engine, Metadata]:
        """Return the engine and the metadata. Closing the engine would lose the store, so the caller leaves it open."""
        self._refuse_if_empty()
        return self._connection, _prepare_to_read(self._connection)

    @contextmanager
    def writing(self, *, must_exist: bool = False) -> Iterator[Engine]:
        if must_exist:
            self._refuse_if_empty()
        yield self._connection

    def _refuse_if_empty(self) -> None:
        if not migrations.version(self._connection):
            raise _no_pedigree(MEMORY)

    def close(self) -> None:
        self._connection.close()


def _prepare_to_read(engine: Engine) -> Metadata:
    """Return the store's metadata, and give this connection today's views if the store lacks them."""
    recorded = metadata.read(engine)
    if not engine.stores_views or recorded.views != metadata.views_checksum():
        engine.define_views(views.for_store(engine, recorded), stored=False)
    return recorded


def _no_pedigree(path: str) -> StoreError:
    return StoreError(f"There is no pedigree in {printable(path)}. Run `famsql load` first, or use --db or --from.")
