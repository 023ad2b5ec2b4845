"""What famsql asks of an engine about files: to reach them, and to read those that it can read quickly."""

from collections.abc import Callable, Mapping, Sequence
from pathlib import Path
from typing import NamedTuple, Protocol

from famsql.errors import QueryError
from famsql.files.places import Place
from famsql.sql.query import Relation
from famsql.text import printable


class TextScan(NamedTuple):
    """A UTF-8 file that an engine may split itself, if it turns out to be plain."""

    place: Place
    decompressed: Callable[[], Path]
    suits_hadoop: Callable[[], bool]
    delimiter: str | None  # None is runs of white space
    width: int
    used: Sequence[int]
    preamble: Sequence[str]  # the lines above the first row, with their line ends
    header: Sequence[str]


class ParquetColumns(NamedTuple):
    names: Sequence[str]
    zones: Mapping[int, str] = {}  # of the columns of times that have one


class ParquetScan(NamedTuple):
    place: Place
    columns: ParquetColumns
    used: Sequence[int]


class FrameScan(NamedTuple):
    frame: object  # of pandas, or with Arrow's stream interface
    used: Sequence[int]
    zones: Mapping[int, str] = {}  # of the columns of times that have one


FileScan = TextScan | ParquetScan
Scan = FileScan | FrameScan


class Scanned(NamedTuple):
    cells: Relation | None = None  # source, line, c0, c1...
    left: Mapping[int, Sequence[str]] = {}  # for each file that was taken, the lines that Python must still read


class Scanner(Protocol):
    def scan(self, scans: Mapping[int, Scan]) -> Scanned:
        """Read what it can of the numbered files, which all have the same columns."""

    def parquet_columns(self, place: Place) -> ParquetColumns: ...


class FileSystem(Protocol):
    @property
    def largest_file(self) -> int | None:
        """The most bytes of one file that Python may read."""

    def place(self, uri: str) -> Place: ...


class LocalFiles:
    largest_file = None

    def place(self, uri: str) -> Place:
        raise QueryError(f"{printable(uri)} is a URI, which only Spark opens. Add --engine spark, or give a path.")
