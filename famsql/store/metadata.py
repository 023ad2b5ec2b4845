"""Reads and writes what a store records besides people and links: its settings, its loaded sources, and its edits.

These tuples, and `Layout`, are stored as JSON under their fields' names, so renaming one needs a mapping.
"""

import json
import zlib
from collections.abc import Iterable, Mapping, Sequence
from functools import cache
from typing import Any, NamedTuple

from famsql.engines.base import Engine
from famsql.model import Edit
from famsql.readers.options import ReadingKeywords, as_command_line
from famsql.sql import catalog
from famsql.sql.query import Query, compose
from famsql.store import cells
from famsql.store.cells import CellTable


class DetailColumn(NamedTuple):
    """A column of the view `details` or `link_details` that holds an attribute."""

    name: str
    type: str
    attribute: str = ""  # format 2 did not record it


class Metadata(NamedTuple):
    people: int = 0
    links: int = 0
    follow: Sequence[str] = ()  # the kinds of link that count as descent
    has_names: bool = False
    has_families: bool = False
    # Which of "twins", "gedcom" and "couples" (from tables or edits) it holds, so that other stores skip those queries.
    features: Sequence[str] = ()
    ids_by_family: bool = False
    phenotypes: Sequence[str] = ()  # the titles of PLINK's phenotype columns
    cell_tables: Sequence[CellTable] = ()
    details: Sequence[DetailColumn] = ()
    link_details: Sequence[DetailColumn] = ()
    max_parents: int = 0  # no limit
    hierarchies: Sequence[int] = ()  # the sources whose parent column is a manager, an assembly or the like
    is_family: bool = True  # false if there are such sources, and no others that have fathers or mothers
    is_interpreted: bool = False  # false after an upgrade, until a change has interpreted the cells again
    is_independent: bool = False  # each source's cells mean what they would mean alone; see load/infer/statements.py
    position: int = 0  # that of the last load
    users_own: Sequence[str] = ()  # names that the user's tables or views had before famsql's did
    views: int = 0  # a checksum of the view definitions that the store holds

    @property
    def roles(self) -> tuple[str, str]:
        """The words for a father and a mother: "sire" and "dam" if any source's header says sire."""
        layouts = (table.layout for table in self.cell_tables)
        columns = (column for layout in layouts for column in zip(layout.roles, layout.titles, strict=False))
        has_sires = any(role == "father" and "sire" in title.lower() for role, title in columns)
        return ("sire", "dam") if has_sires else ("father", "mother")


class SourceRecord(NamedTuple):
    """One loaded file, table or frame. A migrated format 1 store is one source, with several arguments and files."""

    number: int
    name: str  # as the view `sources` shows it
    title: str  # as messages show it
    arguments: Sequence[str]  # what the user named, such as the file's folder
    files: Sequence[str]  # none for a stream
    options: ReadingKeywords
    position: int  # shared by the sources of one load, and higher for a later one
    is_update: bool = False  # whether it overrides the sources at lower positions
    marks: Sequence[Any] = ()  # the fields of its Fingerprint; see files/fingerprints.py
    prefix: str = ""  # the --prefix option, with the file's name filled in
    partition: Mapping[str, str] = {}  # from the folders named `name=value` in its path
    version: int = 1  # counts the updates that came from the same place
    digest: str = ""  # of an update's cells
    content_key: str = ""  # see load/sources/unchanged_files.py
    erases: bool = False  # whether its empty cells override too

    @property
    def place(self) -> str:
        """Its name without the #2, #3... that later updates from the same place have."""
        return self.name if self.version == 1 else self.name.rpartition("#")[0]

    @property
    def is_of_format_1(self) -> bool:
        return self.number == 0


def settings(engine: Engine) -> dict[str, Any]:
    return {name: json.loads(value) for name, value in engine.rows(Query("SELECT name, value FROM famsql_settings"))}


def read(engine: Engine) -> Metadata:
    """Read the store's metadata."""
    stored = settings(engine)
    stored.setdefault("features", [name for name in ("twins", "gedcom") if stored.get(f"has_{name}")])  # as in format 2
    stored["cell_tables"] = list(map(cells.from_json, stored["cell_tables"]))
    for view in ("details", "link_details"):
        stored[view] = [DetailColumn(*column) for column in stored.get(view, ())]
    return Metadata(**{name: value for name, value in stored.items() if name in Metadata._fields})


def sources(engine: Engine) -> list[SourceRecord]:
    records = engine.rows(Query("SELECT record FROM famsql_source_records"))
    return sorted((SourceRecord(**json.loads(record)) for (record,) in records), key=lambda record: record.number)


def prefix_of(id: str, prefixes: Iterable[str]) -> str:
    """Return the prefix that an id was given, among the --prefix options of the store's sources."""
    return max((prefix for prefix in prefixes if id.startswith(prefix)), key=len, default="")


def without_prefix(id: str, prefixes: Iterable[str]) -> str:
    """Return an id as its source wrote it."""
    return id.removeprefix(prefix_of(id, prefixes))


def edits(engine: Engine) -> list[Edit]:
    records = engine.rows(Query("SELECT record FROM famsql_edit_records"))
    return sorted((Edit(**json.loads(record)) for (record,) in records), key=lambda edit: (edit.number, edit.part))


def save_edits(engine: Engine, all_edits: Sequence[Edit]) -> None:
    rows = [(edit.number, edit.action, edit.person, edit.detail, json.dumps(edit._asdict())) for edit in all_edits]
    fill(engine, "famsql_edit_records", ("INTEGER", "TEXT", "TEXT", "TEXT", "TEXT"), rows)


def save(engine: Engine, metadata: Metadata, records: Sequence[SourceRecord]) -> None:
    """Store the metadata and the source records. Every write ends here, after defining today's views."""
    values = metadata._replace(views=views_checksum())._asdict()
    values["cell_tables"] = [table.as_json() for table in metadata.cell_tables]
    fill(engine, "famsql_settings", ("TEXT", "TEXT"), [(name, json.dumps(value)) for name, value in values.items()])
    rows = [
        (source.number, source.name, as_command_line(source.options) or None, json.dumps(source._asdict()))
        for source in records
    ]
    fill(engine, "famsql_source_records", ("INTEGER", "TEXT", "TEXT", "TEXT"), rows)


def fill(engine: Engine, table: str, types: Sequence[str], rows: Sequence[Sequence[object]]) -> None:
    """Replace the rows of a small table."""
    given = engine.insert(", ".join(f"c{number} {kind}" for number, kind in enumerate(types)), rows)
    engine.execute(Query(f"DELETE FROM {table}"))
    engine.execute(compose(f"INSERT INTO {table} SELECT * FROM $given", given=given))


@cache
def views_checksum() -> int:
    return zlib.crc32(repr([*catalog.views().values(), *catalog.macros()]).encode())
