"""A Spark store: folders of Parquet tables, and a numbered pointer file that names the current ones.

A write fills a new folder and then adds the next pointer, so a failed one changes nothing.
"""

import json
import os
import re
from typing import NamedTuple

from famsql.engines import refusals
from famsql.engines.refusals import not_a_store
from famsql.files.places import Place, remove
from famsql.files.temporary import unfinished


class StoredTable(NamedTuple):
    schema: str
    folder: str | None = None  # relative to the store; None while the table is empty


class ParquetStore:
    def __init__(self, root: Place) -> None:
        self.root = root
        self._version = self._latest_version()
        self.tables = self._read(self._version)
        self._draft = ""

    def _latest_version(self) -> int:
        if not self.root.exists():
            return 0
        names = [entry.name for entry in self.root.iterdir()]
        versions = [int(found[1]) for name in names if (found := re.fullmatch(r"current-(\d+)", name))]
        if not versions and not all(re.fullmatch(r"data-[0-9a-f]{12}", name) for name in names):
            raise not_a_store(str(self.root))
        return max(versions, default=0)

    def _pointer(self, version: int) -> Place:
        return self.root / f"current-{version:06}"

    def _read(self, version: int) -> dict[str, StoredTable]:
        if not version:
            return {}
        with self._pointer(version).open("rb") as pointer:
            try:
                return {name: StoredTable(*table) for name, table in json.load(pointer).items()}
            except (ValueError, TypeError, AttributeError) as error:
                raise refusals.damaged(str(self.root), f"{self._pointer(version).name} is unreadable") from error

    def new_folder(self, table: str) -> str:
        if not self._draft:
            self._draft = f"data-{os.urandom(6).hex()}"
            unfinished.add(self.root / self._draft)
        return f"{self._draft}/{table}-{os.urandom(2).hex()}"

    def commit(self) -> None:
        pointer = self.root / self.new_folder("pointer")
        wanted = {table.folder for table in self.tables.values()}
        for folder in list(pointer.parent.iterdir()):  # a table may have been written more than once
            if f"{self._draft}/{folder.name}" not in wanted:
                remove(folder)
        with pointer.open("wb") as file:
            file.write(json.dumps(self.tables, indent=1).encode())
        if self._latest_version() != self._version:
            raise refusals.locked(str(self.root), "another load, which finished first")
        unfinished.discard(pointer.parent)
        pointer.replace(self._pointer(self._version + 1))
        self._version, self._draft = self._version + 1, ""
        self._retire(self._version - 2)

    def _retire(self, version: int) -> None:
        """The version just replaced stays, because a question may still be reading it."""
        if version < 1 or not self._pointer(version).exists():
            return
        retired, *kept = (
            {table.folder for table in self._read(number).values() if table.folder}
            for number in (version, version + 1, version + 2)
        )
        remove(self._pointer(version))
        for folder in retired.difference(*kept):
            remove(self.root / folder)
            _remove_if_empty((self.root / folder).parent)

    def roll_back(self) -> None:
        if self._draft:
            remove(self.root / self._draft)
            _remove_if_empty(self.root)
        self.tables, self._draft = self._read(self._version), ""


def _remove_if_empty(folder: Place) -> None:
    if folder.exists() and not list(folder.iterdir()):
        remove(folder)
