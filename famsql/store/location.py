"""Opening a store, to read it or to write to it."""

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
        with ExitStack() as unless_returned:
            engine = unless_returned.enter_context(closing(retrying(self._connect, self._settings.wait)))
            if not (version := migrations.version(engine)):
                raise _no_pedigree(self.path)
            if version == migrations.latest():
                known = _ready_to_read(engine)
                unless_returned.pop_all()
                return engine, known
        self._upgrade()
        return self.open_to_read()

    @contextmanager
    def writing(self, *, must_exist: bool = False) -> Iterator[Engine]:
        """Give an engine on the store in today's format. Its changes are stored unless the block fails."""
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
                f"to it. It is unchanged, because that failed. {error} Or copy it to a place where you can write."
            ) from error


class MemoryLocation:
    """A store that has no file, and lasts until `close`."""

    def __init__(self, engine: str, settings: Settings) -> None:
        self.engine = engine
        self._open = selection.connect(engine, None, settings)

    def open_to_read(self) -> tuple[Engine, Metadata]:
        """The engine is the store itself, so the caller leaves it open."""
        self._refuse_if_empty()
        return self._open, _ready_to_read(self._open)

    @contextmanager
    def writing(self, *, must_exist: bool = False) -> Iterator[Engine]:
        if must_exist:
            self._refuse_if_empty()
        yield self._open

    def _refuse_if_empty(self) -> None:
        if not migrations.version(self._open):
            raise _no_pedigree(MEMORY)

    def close(self) -> None:
        self._open.close()


def _ready_to_read(engine: Engine) -> Metadata:
    """Return the store's metadata, and give this connection today's views if the store lacks them."""
    known = metadata.recall(engine)
    if not engine.stores_views or known.views != metadata.views_checksum():
        engine.define_views(views.of(known), stored=False)
    return known


def _no_pedigree(path: str) -> StoreError:
    return StoreError(f"There is no pedigree in {printable(path)}. Run `famsql load` first, or use --db or --from.")
