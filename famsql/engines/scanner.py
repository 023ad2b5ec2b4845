"""The interfaces by which an engine finds files, and reads them more quickly than Python could.

A scan is a request to read one source (a file or a data frame) into cells, which are its values as text.
"""

from collections.abc import Callable, Mapping, Sequence
from pathlib import Path
from typing import NamedTuple, Protocol

from famsql.errors import QueryError
from famsql.files.places import Place
from famsql.sql.query import Relation
from famsql.text import printable


class TextScan(NamedTuple):
    """A UTF-8 file that an engine may split itself, if it needs no real parsing (see plain_text.py)."""

    place: Place
    decompressed: Callable[[], Path]
    suits_hadoop: Callable[[], bool]  # whether Hadoop can read it, given its compression
    delimiter: str | None  # None means runs of white space
    width: int  # the number of columns
    used: Sequence[int]  # the positions of the columns to read
    preamble: Sequence[str]  # the lines above the first row, with their line ends
    header: Sequence[str]


class ParquetColumns(NamedTuple):
    names: Sequence[str]
    types: Sequence[str]  # as the engine names them
    zones: Mapping[int, str] = {}  # the time zone of each column that has one, by position


class ParquetScan(NamedTuple):
    place: Place
    columns: ParquetColumns
    used: Sequence[int]


class FrameScan(NamedTuple):
    frame: object  # a pandas frame, or anything with Arrow's stream interface
    used: Sequence[int]
    zones: Mapping[int, str] = {}  # the time zone of each column that has one, by position


FileScan = TextScan | ParquetScan
Scan = FileScan | FrameScan


class Scanned(NamedTuple):
    cells: Relation | None = None  # a table with the columns source, line, c0, c1...
    left: Mapping[int, Sequence[str]] = {}  # for each source that was scanned, the lines that Python must still read


class Scanner(Protocol):
    def scan(self, scans: Mapping[int, Scan]) -> Scanned:
        """Read as many of the sources as this engine can. They are keyed by number, and all have the same columns."""

    def parquet_columns(self, place: Place) -> ParquetColumns: ...


class FileSystem:
    """The files of this machine. Spark's subclass opens URIs too."""

    @property
    def largest_file(self) -> int | None:
        """The size in bytes of the largest file that Python may read, or None for no limit."""
        return None

    def place(self, uri: str) -> Place:
        raise QueryError(f"{printable(uri)} is a URI, which only Spark opens. Add --engine spark, or give a path.")
