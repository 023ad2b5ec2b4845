"""Converts paths to the URIs that Spark takes, and finds out which files its executors can read and write."""

import os
import re
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path

from py4j.protocol import Py4JJavaError
from pyspark.errors import PySparkException
from pyspark.sql import SparkSession

from famsql import limits
from famsql.engines.scanner import FileSystem
from famsql.engines.spark.hadoop_path import HadoopPath
from famsql.engines.spark.session import is_on_one_machine
from famsql.errors import InputError
from famsql.files.places import Place
from famsql.files.temporary import until_done
from famsql.text import first_line, printable


def uri_of(place: Place) -> str:
    return f"file://{place.absolute()}" if isinstance(place, Path) else str(place)


def literal_uri(place: Place) -> str:
    """Return the URI with its wildcards escaped, because Spark's readers take every path for a glob pattern."""
    return re.sub(r"([\\*?\[\]{}])", r"\\\1", uri_of(place))


def needs_sharing_check(session: SparkSession, place: Place) -> bool:
    """Return whether this is a local path while the executors run elsewhere, so that they might not see it."""
    return isinstance(place, Path) and not is_on_one_machine(session)


class ClusterFiles(FileSystem):
    """A cluster's files. A path is taken to be the driver's alone, but a `file:` URI may be on a shared disk."""

    def __init__(self, session: SparkSession) -> None:
        self._session = session
        self._perhaps_shared: set[Path] = set()

    @property
    def largest_file(self) -> int:
        return limits.SPARK_DRIVER_FILE_SIZE

    def place(self, uri: str) -> Place:
        try:
            place = HadoopPath.at(self._session, uri)
        except OSError as error:
            raise InputError(f"Cannot reach {printable(uri)}: {first_line(error)}. Check it, and --conf.") from error
        if not str(place).startswith("file:"):
            return place
        path = Path(str(place).removeprefix("file:"))
        self._perhaps_shared.add(path.parent)  # the whole folder, as an output is first written beside it
        return path

    def may_be_shared(self, place: Place) -> bool:
        if not needs_sharing_check(self._session, place):
            return True
        return not self._perhaps_shared.isdisjoint(Path(str(place)).parents)

    def seen_by_executors(self, files: Sequence[Place]) -> set[Place]:
        """Return the files that the executors can read. Another file of the same name on their disk does not count."""
        files = list(filter(self.may_be_shared, files))
        if not (doubtful := [file for file in files if needs_sharing_check(self._session, file)]):
            return set(files)
        listed = self._listed_by_executors(doubtful)
        return set(files) - {file for file in doubtful if _size_and_time(file) not in listed}

    def executors_write_in(self, folder: Place) -> bool:
        """Return whether the executors share this folder. If in doubt, write a file there and have them look for it."""
        if not (needs_sharing_check(self._session, folder) and self.may_be_shared(folder)):
            return self.may_be_shared(folder)
        with until_done(token := folder / f"token-{os.urandom(6).hex()}"):
            with token.open("wb") as file:
                file.write(b"?")
            return bool(self.seen_by_executors([token]))

    def _listed_by_executors(self, files: Sequence[Place]) -> set[tuple[str, int, int]]:
        session = self._session.newSession()
        session.conf.set("spark.sql.sources.parallelPartitionDiscovery.threshold", "0")  # or the driver lists them
        with suppress(Py4JJavaError, PySparkException):
            found = session.read.format("binaryFile").load(list(map(literal_uri, files)))
            rows = found.selectExpr("path", "length", "unix_seconds(modificationTime)").collect()
            return {(path.removeprefix("file:"), size, time) for path, size, time in rows}
        return set()


def _size_and_time(file: Place) -> tuple[str, int, int]:
    status = file.stat()
    return str(file), status.st_size, int(status.st_mtime)
