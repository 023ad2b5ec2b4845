"""What can be loaded."""

from pathlib import Path
from typing import NamedTuple, Protocol

from famsql.engines.scanning import Scanner
from famsql.files.places import identity
from famsql.readers import formats
from famsql.readers.options import Options
from famsql.readers.source_file import SourceFile
from famsql.readers.table import Table


class Source(Protocol):
    @property
    def title(self) -> str:
        """What messages call it."""

    @property
    def identity(self) -> str | None:
        """One spelling for all its names. None if it is never the same source again, as a stream is not."""

    @property
    def stem(self) -> str:
        """What `{file}` stands for in a prefix."""

    @property
    def local_file(self) -> Path | None:
        """The file that no output may overwrite."""

    def tables(self, options: Options) -> list[Table]:
        """None, if it is empty."""


class FileSource(NamedTuple):
    file: SourceFile
    scanner: Scanner

    @property
    def title(self) -> str:
        return self.file.title

    @property
    def identity(self) -> str | None:
        return None if self.file.is_stream else identity(self.file.place)

    @property
    def stem(self) -> str:
        return self.file.place.name.removesuffix(self.file.compression).rsplit(".", 1)[0]

    @property
    def local_file(self) -> Path | None:
        return self.file.place if isinstance(self.file.place, Path) else None

    def tables(self, options: Options) -> list[Table]:
        partition = self.file.partition
        return [table._replace(folders=partition) for table in formats.read(self.file, options, self.scanner)]
