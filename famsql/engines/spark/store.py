"""A Spark store: folders of Parquet tables, and a numbered pointer file that names the current ones.

A write fills a new folder and then adds the next pointer, so a failed one changes nothing.
"""

import json
import os
import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from typing import NamedTuple

from famsql.engines import refusals
from famsql.engines.refusals import not_a_store
from famsql.errors import LockError
from famsql.files.atomic import move_unless_taken
from famsql.files.places import Place, remove
from famsql.files.temporary import unfinished
from famsql.text import printable

_POINTER, _DATA = re.compile(r"current-(\d{6,})"), re.compile(r"data-[0-9a-f]{12}")


def is_store(folder: Place) -> bool:
    return any(_POINTER.fullmatch(entry.name) for entry in folder.glob("current-*")) and bool(_data_folders(folder))


def possible_roots(place: Place) -> Iterator[Place]:
    """Yield the folders that, if they were stores, would be harmed by writing to this path or URI."""
    yield place.parent
    while (place := place.parent).name:
        if _DATA.fullmatch(place.name):
            yield place.parent


def _data_folders(root: Place) -> list[Place]:
    return [entry for entry in root.glob("data-*") if _DATA.fullmatch(entry.name)]


class StoredTable(NamedTuple):
    schema: str
    folder: str | None = None  # relative to the store; None while the table is empty


class ParquetStore:
    def __init__(self, root: Place) -> None:
        self.root = root
        self._version = self._latest_version()
        self._committed = self._read(self._version)
        self.tables = dict(self._committed)
        self._draft = ""

    def _latest_version(self) -> int:
        if not self.root.exists():
            return 0
        names = [entry.name for entry in self.root.iterdir()]
        versions = [int(found[1]) for name in names if (found := _POINTER.fullmatch(name))]
        if not versions and not all(map(_DATA.fullmatch, names)):
            raise not_a_store(str(self.root))
        return max(versions, default=0)

    def _pointer(self, version: int) -> Place:
        return self.root / f"current-{version:06}"

    @property
    def pointer(self) -> Place | None:
        return self._pointer(self._version) if self._version else None

    def _read(self, version: int) -> dict[str, StoredTable]:
        if not version:
            return {}
        with self._pointer(version).open("rb") as pointer:
            try:
                return {name: StoredTable(*table) for name, table in json.load(pointer).items()}
            except (ValueError, TypeError, AttributeError) as error:
                raise refusals.damaged(str(self.root), f"{self._pointer(version).name} is unreadable") from error

    def draft(self) -> Place:
        """Return the new data folder that the current write fills."""
        if not self._draft:
            self._draft = f"data-{os.urandom(6).hex()}"
            unfinished.add(self.root / self._draft)
        return self.root / self._draft

    def new_folder(self, table: str) -> str:
        return f"{self.draft().name}/{table}-{os.urandom(2).hex()}"

    def refuse_if_overtaken(self) -> None:
        """Raise LockError if another write has committed since this store was read."""
        if self._latest_version() != self._version:
            raise LockError(
                f"{printable(str(self.root))} was changed by another load, which finished first, "
                "so this one stored nothing. Run it again."
            )

    def commit(self) -> None:
        # Listed before the commit, so any other writer of these has died, or will be refused once this has committed.
        folders = _data_folders(self.root)
        try:
            self._add_pointer()
        except OSError:  # another load may have taken the number, or cleared this draft
            self.refuse_if_overtaken()
            raise
        # The version just replaced stays, because a question may still be reading it.
        wanted = {table.folder for table in (*self._committed.values(), *self.tables.values())}
        self._version, self._committed = self._version + 1, dict(self.tables)
        with suppress(OSError):
            self._clear(folders, wanted)

    def _add_pointer(self) -> None:
        pointer = self.root / self.new_folder("pointer")
        with pointer.open("wb") as file:
            file.write(json.dumps(self.tables, indent=1).encode())
        self.refuse_if_overtaken()
        unfinished.discard(pointer.parent)
        self._draft = ""  # from here the store may need it, whatever fails
        move_unless_taken(pointer, self._pointer(self._version + 1))

    def _clear(self, folders: Sequence[Place], wanted: set[str | None]) -> None:
        """Delete older versions, superseded copies of tables, and whatever a killed load left behind."""
        for entry in list(self.root.glob("current-*")):
            if (found := _POINTER.fullmatch(entry.name)) and int(found[1]) < self._version - 1:
                remove(entry)
        for folder in folders:
            if not folder.exists():
                continue
            for table in list(folder.iterdir()):
                if f"{folder.name}/{table.name}" not in wanted:
                    remove(table)
            _remove_if_empty(folder)

    def roll_back(self) -> None:
        if self._draft:
            remove(self.root / self._draft)
            _remove_if_empty(self.root)
        self.tables, self._draft = dict(self._committed), ""


def _remove_if_empty(folder: Place) -> None:
    if folder.exists() and not list(folder.iterdir()):
        remove(folder)
