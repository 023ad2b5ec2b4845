"""Turn a load's arguments (files, folders, globs, `-`, database URIs) into sources: the files and tables to read."""

import glob
import os
import shlex
import shutil
import sys
import tempfile
from collections.abc import Collection, Iterator, Mapping, Sequence
from contextlib import suppress
from pathlib import Path
from typing import IO, Any
from urllib.parse import unquote

from famsql.engines.base import Engine
from famsql.errors import InputError
from famsql.files import databases, parts
from famsql.files.places import Place, aliases, identity, is_uri
from famsql.readers.databases import addresses
from famsql.readers.source_file import Heads, SourceFile
from famsql.readers.sources import Argument, FileSource, Source
from famsql.text import clean, first_few, first_line, printable

STANDARD_INPUT = "-"
STREAM = "standard input"


class Finder:
    """Lists the files of each argument, and no file twice."""

    def __init__(self, scratch: Path, engine: Engine) -> None:
        self._scratch = scratch
        self._open_uri = engine.files.place
        self._largest = engine.files.largest_file
        self._scanner = engine.scanner
        self.store = engine.location
        self._store_files = databases.with_side_files(engine.location)
        self._wait = engine.settings.wait
        self._seen: set[str] = set()
        self._head_cache: Heads = {}
        self.unread_folders: list[str] = []

    def sources(self, argument: Argument) -> list[Source]:
        if not isinstance(argument, str):
            return [argument]
        if address := addresses.parse(argument):
            from famsql.readers.databases.postgres import Postgres

            is_repeat = address.identity in self._seen
            self._seen.add(address.identity)
            return [] if is_repeat else [Postgres(address)]
        return [self._database_or_file(FileSource(file, self._scanner)) for file in self.files(argument)]

    def as_known(self, argument: Argument, known: Collection[str]) -> Argument:
        """Return the URI among `known` that names the same file or folder as the argument, or else the argument."""
        if not isinstance(argument, str) or not is_uri(argument) or argument.rstrip("/") in known:
            return argument
        return next(aliases(argument.rstrip("/"), filter(is_uri, known), self._open_uri), argument)

    def files(self, argument: str) -> list[SourceFile]:
        try:
            found = [source for place, title in self._matches(argument) for source in self._files_of(place, title)]
            side_files = _recognise_databases(found)
        except OSError as error:
            raise InputError(f"{printable(argument)} cannot be read: {first_line(error)}. Check it.") from error
        if not found:
            if self.unread_folders:
                folders = first_few(list(map(shlex.quote, self.unread_folders)), separator=" ")
                raise InputError(f"{printable(argument)} holds no files of its own. Name its subfolders: {folders}")
            raise InputError(f"{printable(argument)} holds no files, or only ones whose names start with _ or a dot.")
        self._seen.update(side_files)
        fresh = {identity(source.place): source for source in found if identity(source.place) not in self._seen}
        self._seen.update(fresh)
        return list(fresh.values())

    def _database_or_file(self, source: FileSource) -> Source:
        """Return a database source if the file is a database, or else the file source itself."""
        if not (kind := source.file.database or databases.engine_of(source.file.start)):  # it may be compressed
            return source
        if source.identity in self._store_files:
            raise source.file.refusal("is the store itself. Name a store with --db, and load from another database.")
        from famsql.readers.databases import files

        return (files.DuckDBFile if kind == "duckdb" else files.SQLiteFile)(source, self._wait)

    def _matches(self, argument: str) -> list[tuple[Place, str]]:
        """Return the path or URI of everything that the argument matches, each with its name for messages."""
        if argument == STANDARD_INPUT:
            return [(self._spool(sys.stdin.buffer), STREAM)]
        place: Any = self._open_uri(argument) if is_uri(argument) else Path(os.path.expanduser(argument)).absolute()
        if argument and place.exists():
            return [(place, argument)]
        if isinstance(place, Path):
            names = sorted(glob.glob(str(place) if is_uri(argument) else os.path.expanduser(argument), recursive=True))
            matches: list[tuple[Place, str]] = [(Path(name).absolute(), name) for name in names]
        else:
            matches = [(match, str(match)) for match in place.matches()]
        if visible := [match for match in matches if not self._is_ignored(match[0])]:
            return visible
        raise InputError(f"{printable(argument)} does not exist. Name a file, a folder, or - for standard input.")

    def _spool(self, stream: IO[bytes]) -> Path:
        """Copy a stream to a temporary file, since a pipe can be read only once."""
        with tempfile.NamedTemporaryFile(dir=self._scratch, prefix="pipe", delete=False) as copy:
            shutil.copyfileobj(stream, copy)
        return Path(copy.name)

    def _files_of(self, place: Place, title: str, partition: Mapping[str, str] = {}) -> Iterator[SourceFile]:
        """Yield a file, or the files of a folder and of its `name=value` subfolders (Hive partitions)."""
        if not place.is_dir():
            if isinstance(place, Path) and not place.is_file():
                with place.open("rb") as pipe:
                    place = self._spool(pipe)
            yield SourceFile(place, title, self._scratch, self._largest, partition, self._head_cache)
            return
        for entry in sorted(place.iterdir(), key=lambda entry: entry.name):
            name, equals, value = map(unquote, entry.name.partition("="))
            inner_title = f"{title.rstrip('/')}/{entry.name}"
            if self._is_ignored(entry):
                continue
            if not entry.is_dir() or parts.is_parquet(entry):
                yield from self._files_of(entry, inner_title, partition)
            elif equals:
                cell = "" if value == "__HIVE_DEFAULT_PARTITION__" else value
                yield from self._files_of(entry, inner_title, {**partition, clean(name): clean(cell)})
            elif self._holds_files(entry):
                self.unread_folders.append(inner_title)

    def _holds_files(self, folder: Place) -> bool:
        with suppress(PermissionError):
            inside = (entry for entry in folder.iterdir() if not self._is_ignored(entry))
            return any(not entry.is_dir() or self._holds_files(entry) for entry in inside)
        return True

    def _is_ignored(self, place: Place) -> bool:
        """Whether to skip a file: Hadoop's hidden files, those that Windows and Excel leave, and the store itself."""
        litter = place.name.startswith(("_", ".", "~$")) or place.name.lower() in ("thumbs.db", "desktop.ini")
        return litter or identity(place) in self._store_files


def _recognise_databases(found: Sequence[SourceFile]) -> set[str]:
    """Set `database` on the local files that are one. Returns the paths of the files that engines keep beside them."""
    local = {file.place: file for file in found if isinstance(file.place, Path)}
    # A shell's glob gives a database's log as an argument of its own.
    owners = {Path(str(path).removesuffix(ending)) for path in local for ending in databases.SIDE_ENDINGS}
    paths = [path for path in owners | local.keys() if path.is_file()]
    engines = {path: engine for path, engine in zip(paths, databases.engines_of(paths), strict=True) if engine}
    for path, file in local.items():
        file.database = engines.get(path)
    return {identity(path) + ending for path in engines for ending in databases.SIDE_ENDINGS}
