"""From what the user named (files, folders, globs, `-`) to the files, and from a file to its bytes."""

import glob
import os
import re
import shlex
import shutil
import sys
import tempfile
import zlib
from collections.abc import Callable, Iterator, Mapping
from contextlib import ExitStack, contextmanager, suppress
from functools import cached_property
from pathlib import Path
from typing import IO, Any
from urllib.parse import unquote

from famsql import limits
from famsql.engines.base import Engine
from famsql.errors import InputError
from famsql.files.places import Place, identity, is_uri, store_files
from famsql.text import clean, first_few, first_line, printable

STANDARD_INPUT = "-"
_COMPRESSIONS = {
    ".gz": rb"\x1f\x8b",
    ".bz2": rb"BZh[1-9](1AY|\x17rE)",
    ".zst": rb"\x28\xb5\x2f\xfd|[\x50-\x5f]\x2a\x4d\x18",
}


class Source:
    """One file. `largest` bounds what may be read whole on this machine."""

    def __init__(
        self, place: Place, title: str, scratch: Path, largest: int | None, partition: Mapping[str, str] = {}
    ) -> None:
        self.place = place
        self.title = printable(title)
        self.partition = partition
        self._scratch = scratch
        self._largest = largest

    def refusal(self, problem: str) -> InputError:
        return InputError(f"{self.title} {problem}")

    @cached_property
    def compression(self) -> str:
        with self._read_errors(), self.place.open("rb") as file:
            start = file.read(10)
        if start.startswith(b"PK") and self.place.name.lower().endswith(".gdz"):
            return ".gdz"
        return next((suffix for suffix, magic in _COMPRESSIONS.items() if re.match(magic, start)), "")

    @property
    def suffix(self) -> str:
        """The extension beneath any compression's."""
        name = re.sub(r"\.(gz|bz2|zst)$", "", self.place.name.lower())
        return os.path.splitext(name)[1]

    @property
    def stem(self) -> str:
        return self.place.name.removesuffix(self.compression).rsplit(".", 1)[0]

    @property
    def hadoop_decompresses(self) -> bool:
        by_name = re.search(r"(\.(gz|bz2|zst|lz4|snappy|deflate))?$", self.place.name)
        return self.compression != ".zst" and by_name is not None and by_name[0] == self.compression

    @cached_property
    def start(self) -> bytes:
        with self.open() as file:
            return file.read(1024)

    @contextmanager
    def _read_errors(self, *others: type[Exception]) -> Iterator[None]:
        expected: tuple[type[Exception], ...] = (OSError, EOFError, zlib.error, *others)
        try:
            yield
        except expected as error:
            if getattr(error, "errno", None):
                raise self.refusal(f"cannot be read: {first_line(error)}. Check the file and TMPDIR.") from error
            raise self.refusal(f"is cut short or damaged ({first_line(error)}). Copy it again.") from error

    @contextmanager
    def open(self) -> Iterator[IO[bytes]]:
        """The decompressed bytes, as a stream."""
        opener, errors = _decompressor(self.compression)
        with self._read_errors(*errors), ExitStack() as stack:
            file = stack.enter_context(self.place.open("rb"))
            yield stack.enter_context(opener(file)) if opener else file

    def path(self) -> Path:
        """The whole decompressed file, on this machine."""
        return self._path

    @cached_property
    def _path(self) -> Path:
        size = self.place.stat().st_size
        self._refuse_past_limits(size, size)
        if isinstance(self.place, Path) and not self.compression:
            return self.place
        with self.open() as file, tempfile.NamedTemporaryFile(dir=self._scratch, delete=False) as copy:
            while chunk := file.read(1 << 22):
                copy.write(chunk)
                self._refuse_past_limits(size, copy.tell())
        return Path(copy.name)

    def _refuse_past_limits(self, size: int, expanded: int) -> None:
        if expanded > max(limits.EXPANDED_SIZE, limits.EXPANSION_RATIO * size):
            raise self.refusal(
                f"expands to over {limits.EXPANSION_RATIO} times its size. If you trust it, decompress it first."
            )
        if self._largest and expanded > self._largest:
            raise self.refusal(
                f"would go through Spark's driver, which reads at most {self._largest // limits.MEGABYTE} MB a file. "
                "Give a URI of plain delimited text or Parquet, or use DuckDB."
            )


def _decompressor(suffix: str) -> tuple[Callable[[IO[bytes]], Any] | None, list[type[Exception]]]:
    if suffix == ".gz":
        import gzip

        return gzip.open, []
    if suffix == ".bz2":
        import bz2

        return bz2.open, []
    if suffix == ".zst":
        if sys.version_info >= (3, 14):
            from compression import zstd
        else:
            from backports import zstd
        return zstd.open, [zstd.ZstdError]
    if suffix == ".gdz":
        import zipfile

        # A missing member is a KeyError, and a password a RuntimeError.
        return lambda file: zipfile.ZipFile(file).open("gedcom.ged"), [zipfile.BadZipFile, KeyError, RuntimeError]
    return None, []


class Finder:
    """Lists the files of each argument, and no file twice."""

    def __init__(self, scratch: Path, engine: Engine) -> None:
        self._scratch = scratch
        self._open_uri = engine.place
        self._largest = limits.SPARK_DRIVER_FILE_SIZE if engine.distributed else None
        self._store_files = store_files(engine.location)
        self.files: set[str] = set()
        self.unread_folders: list[str] = []
        self.streamed = False

    def sources(self, argument: str) -> list[Source]:
        try:
            found = [source for place, title in self._named(argument) for source in self._files_of(place, title)]
        except OSError as error:
            raise InputError(f"{printable(argument)} cannot be read: {first_line(error)}. Check it.") from error
        if not found:
            if self.unread_folders:
                folders = first_few(list(map(shlex.quote, self.unread_folders)), separator=" ")
                raise InputError(f"{printable(argument)} holds no files of its own. Name its subfolders: {folders}")
            raise InputError(f"{printable(argument)} holds no files, or only ones whose names start with _ or a dot.")
        fresh = {identity(source.place): source for source in found if identity(source.place) not in self.files}
        self.files.update(fresh)
        return list(fresh.values())

    def _named(self, argument: str) -> list[tuple[Place, str]]:
        if argument == STANDARD_INPUT:
            return [(self._spool(sys.stdin.buffer), "standard input")]
        place: Any = self._open_uri(argument) if is_uri(argument) else Path(os.path.expanduser(argument)).absolute()
        if argument and place.exists():
            return [(place, argument)]
        if isinstance(place, Path):
            names = sorted(glob.glob(str(place) if is_uri(argument) else os.path.expanduser(argument), recursive=True))
            matches: list[tuple[Place, str]] = [(Path(name).absolute(), name) for name in names]
        else:
            matches = [(match, str(match)) for match in place.matches()]
        if visible := [match for match in matches if not self._passes_over(match[0])]:
            return visible
        raise InputError(f"{printable(argument)} does not exist. Name a file, a folder, or - for standard input.")

    def _spool(self, stream: IO[bytes]) -> Path:
        """A pipe can be read only once."""
        self.streamed = True
        with tempfile.NamedTemporaryFile(dir=self._scratch, prefix="pipe", delete=False) as copy:
            shutil.copyfileobj(stream, copy)
        return Path(copy.name)

    def _files_of(self, place: Place, title: str, partition: Mapping[str, str] = {}) -> Iterator[Source]:
        if not place.is_dir():
            if isinstance(place, Path) and not place.is_file():
                with place.open("rb") as pipe:
                    place = self._spool(pipe)
            yield Source(place, title, self._scratch, self._largest, partition)
            return
        for entry in sorted(place.iterdir(), key=lambda entry: entry.name):
            name, equals, value = map(unquote, entry.name.partition("="))
            inner_title = f"{title.rstrip('/')}/{entry.name}"
            if self._passes_over(entry):
                continue
            if not entry.is_dir():
                yield from self._files_of(entry, inner_title, partition)
            elif equals:
                cell = "" if value == "__HIVE_DEFAULT_PARTITION__" else value
                yield from self._files_of(entry, inner_title, {**partition, clean(name): clean(cell)})
            elif self._holds_files(entry):
                self.unread_folders.append(inner_title)

    def _holds_files(self, folder: Place) -> bool:
        with suppress(PermissionError):
            inside = (entry for entry in folder.iterdir() if not self._passes_over(entry))
            return any(not entry.is_dir() or self._holds_files(entry) for entry in inside)
        return True

    def _passes_over(self, place: Place) -> bool:
        """Hadoop's hidden files, those that Windows and Excel leave in a folder unasked, and the store itself."""
        litter = place.name.startswith(("_", ".", "~$")) or place.name.lower() in ("thumbs.db", "desktop.ini")
        return litter or identity(place) in self._store_files
