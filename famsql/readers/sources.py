"""Define `Source`, the interface of anything that can be loaded (a file, a database table or a frame)."""

from abc import ABC, abstractmethod
from collections.abc import Mapping

from famsql.engines.scanner import Scanner
from famsql.files.places import Place, identity
from famsql.readers import formats
from famsql.readers.options import Options, ReadingKeywords
from famsql.readers.source_file import SourceFile
from famsql.readers.table import Table


class Source(ABC):
    title: str  # what messages call it
    identity: str | None = None  # its canonical name; None for a stream or frame, which is new each time
    stem: str  # what `{file}` stands for in a prefix
    place: Place | None = None  # its path or URI, which no output may overwrite
    partition: Mapping[str, str] = {}  # the values from its `name=value` folders (Hive partitions)
    is_database = False

    @abstractmethod
    def tables(self, options: Options) -> list[Table]:
        """Return the source's tables, or an empty list if it has no rows."""

    def own_options(self, given: ReadingKeywords) -> ReadingKeywords:
        """Return the given options that apply to this source, which the store remembers for it."""
        options = given.copy()
        options.pop("table", None)
        options.pop("query", None)
        return options


Argument = str | Source  # a name, or rows that are in memory


class FileSource(Source):
    def __init__(self, file: SourceFile, scanner: Scanner) -> None:
        self.file, self._scanner = file, scanner
        self.title = file.title
        self.identity = None if file.is_stream else identity(file.place)
        self.stem = file.place.name.removesuffix(file.compression).rsplit(".", 1)[0]
        self.place = file.place

    @property
    def partition(self) -> Mapping[str, str]:
        return self.file.partition

    @partition.setter
    def partition(self, partition: Mapping[str, str]) -> None:
        self.file.partition = partition

    def tables(self, options: Options) -> list[Table]:
        return [table._replace(folders=self.partition) for table in formats.read(self.file, options, self._scanner)]
