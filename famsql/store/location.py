"""Opening a store, to read it or to write to it."""

import os
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager
from pathlib import Path
from typing import NamedTuple

from famsql.engines import choosing
from famsql.engines.base import Engine, Settings
from famsql.errors import FamsqlError, StoreError
from famsql.files.places import is_uri, remove, store_files
from famsql.files.temporary import unfinished
from famsql.store import metadata, migrating, views
from famsql.store.metadata import Metadata
from famsql.text import printable


class Location(NamedTuple):
    """Where a store is and how to run it. A path of None is a temporary store."""

    path: str | None
    engine: str
    settings: Settings

    def _connect(self, *, writable: bool) -> Engine:
        return choosing.connect(self.engine, self.path, self.settings, writable=writable)

    def _is_missing(self) -> bool:
        if self.path is None or is_uri(self.path):
            return False
        return not os.path.exists(self.path) or (os.path.isfile(self.path) and not os.path.getsize(self.path))

    def _empty(self) -> StoreError:
        return StoreError(
            f"There is no pedigree in {printable(str(self.path))}. Run `famsql load` first, or use --db or --from."
        )

    def open_to_read(self) -> tuple[Engine, Metadata]:
        if self._is_missing():
            raise self._empty()
        engine = self._upgraded(writable=False)
        try:
            if not migrating.version(engine):
                raise self._empty()
            known = metadata.recall(engine)
            if not engine.stores_views or known.views != metadata.views_checksum():
                engine.define_views(views.of(known), stored=False)
        except BaseException:
            engine.close()
            raise
        return engine, known

    def _upgraded(self, *, writable: bool) -> Engine:
        with ExitStack() as stack:
            engine = stack.enter_context(closing(self._connect(writable=writable)))
            if not 0 < migrating.version(engine) < migrating.latest():
                stack.pop_all()
                return engine
        self._upgrade()
        return self._upgraded(writable=writable)

    def _upgrade(self) -> None:
        try:
            with closing(self._connect(writable=True)) as engine:
                migrating.upgrade(engine)
        except FamsqlError as error:
            raise StoreError(
                f"{printable(str(self.path))} is from an older famsql, and must be upgraded once, which takes writing "
                f"to it. It is unchanged, because that failed. {error} Or copy it to a place where you can write."
            ) from error

    def open_temporary(self) -> Engine:
        return self._replace(path=None)._connect(writable=True)

    @contextmanager
    def writing(self, *, must_exist: bool = False) -> Iterator[Engine]:
        """The store, locked. If this call made it and then fails, it is removed again."""
        assert self.path
        if must_exist and self._is_missing():
            raise self._empty()
        is_file = self.engine != "spark"
        if is_file and not Path(self.path).parent.is_dir():
            raise StoreError(f"Cannot make {printable(self.path)}: its folder does not exist. Create it first.")
        is_new = is_file and not os.path.lexists(self.path)
        with closing(self._upgraded(writable=True)) as engine:
            # Asked under the lock, because another first load may have finished meanwhile.
            ours = set(map(Path, store_files(self.path))) if is_new and not engine.tables() else set()
            unfinished.update(ours)
            try:
                yield engine
            except BaseException:
                for path in ours:
                    remove(path)
                raise
            finally:
                unfinished.difference_update(ours)
