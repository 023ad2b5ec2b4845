"""Open one input file, local or remote, and decompress it within the size limits."""

import os
import tempfile
import zlib
from collections.abc import Iterator, Mapping
from contextlib import ExitStack, contextmanager
from functools import cached_property
from pathlib import Path
from typing import IO

from famsql import limits
from famsql.files import parts
from famsql.files.places import Place
from famsql.readers import compressions
from famsql.readers.named_source import NamedSource
from famsql.text import first_line

Heads = dict[tuple[str, str | None], list[str]]  # a text file's first lines, by its identity and encoding


class SourceFile(NamedSource):
    """An input file at a `place` (a path or URI). `largest` is the most bytes that may be read whole locally."""

    def __init__(
        self, place: Place, title: str, scratch: Path, largest: int | None, partition: Mapping[str, str], heads: Heads
    ) -> None:
        super().__init__(title, partition)
        self.place = place
        self._scratch = scratch
        self._largest = largest
        self.head_cache = heads  # shared by all the files of one load
        self.database: str | None = None  # the engine of a local database file, which only that engine may open

    @property
    def is_stream(self) -> bool:
        """Whether it is only the copy of a pipe."""
        return self.place.parent == self._scratch

    @cached_property
    def compression(self) -> str:
        if self.database:
            return ""
        with self._read_errors(), self.place.open("rb") as file:
            return compressions.detect(self.place.name, file.read(10))

    @property
    def suffix(self) -> str:
        """The file's extension, ignoring that of any compression: `.csv` for `a.csv.gz`."""
        return os.path.splitext(compressions.ENDING.sub("", self.place.name.lower()))[1]

    def suits_hadoop(self) -> bool:
        """Whether Hadoop can read the file itself: it is uncompressed, or its extension names its compression."""
        by_name = compressions.ENDING.search(self.place.name)
        if self.compression not in compressions.LEFT_TO_HADOOP or not (by_name and by_name[0] == self.compression):
            return False
        if self.compression == ".bz2" and self.place.stat().st_size <= limits.SPARK_DRIVER_FILE_SIZE:
            with self.open() as file:  # Hadoop would pass over a damaged block
                while file.read(1 << 22):
                    pass
        return True

    def first_part(self) -> "SourceFile | None":
        """If this file is a later part of a job's output (`part-00001`), return the first part that is not empty."""
        folder = self.title.removesuffix(self.place.name)
        earlier = (
            SourceFile(part, folder + part.name, self._scratch, self._largest, self.partition, self.head_cache)
            for part in parts.earlier_parts(self.place)
        )
        return next((part for part in earlier if part.start), None)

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
        """Open the file as a stream of decompressed bytes."""
        opener, errors = compressions.opener(self.compression)
        with self._read_errors(*errors), ExitStack() as stack:
            file = stack.enter_context(self.place.open("rb"))
            yield stack.enter_context(opener(file)) if opener else file

    @cached_property
    def local_path(self) -> Path:
        """A local path to the whole decompressed file, which is a temporary copy if need be."""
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
