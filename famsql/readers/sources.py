"""What can be loaded."""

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
    identity: str | None = None  # one spelling for all its names; None if it is never the same source again
    stem: str  # what `{file}` stands for in a prefix
    place: Place | None = None  # what no output may overwrite
    partition: Mapping[str, str] = {}  # what its folders called `name=value` say
    is_database = False

    @abstractmethod
    def tables(self, options: Options) -> list[Table]:
        """None, if it is empty."""

    def own_options(self, given: ReadingKeywords) -> ReadingKeywords:
        """Those that the store remembers for it."""
        options = given.copy()
        options.pop("table", None)
        options.pop("query", None)
        return options


Argument = str | Source  # a name, or rows that are in memory


class FileSource(Source):
    def __init__(self, file: SourceFile, scanner: Scanner) -> None:
        self.file, self._scanner = file, scanner
        self.title, self.partition = file.title, file.partition
        self.identity = None if file.is_stream else identity(file.place)
        self.stem = file.place.name.removesuffix(file.compression).rsplit(".", 1)[0]
        self.place = file.place

    def tables(self, options: Options) -> list[Table]:
        self.file.partition = self.partition
        return [table._replace(folders=self.partition) for table in formats.read(self.file, options, self._scanner)]
