"""Which files Spark's executors reach, and by what names."""

import os
import re
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path

from py4j.protocol import Py4JJavaError
from pyspark.errors import PySparkException
from pyspark.sql import SparkSession

from famsql import limits
from famsql.engines.spark.hadoop_path import HadoopPath
from famsql.engines.spark.session import is_on_one_machine
from famsql.errors import InputError
from famsql.files.places import Place
from famsql.files.temporary import until_done
from famsql.text import first_line, printable


def uri_of(place: Place) -> str:
    return f"file://{place.absolute()}" if isinstance(place, Path) else str(place)


def literal_uri(place: Place) -> str:
    """For Spark's readers, which take every path for a pattern."""
    return re.sub(r"([\\*?\[\]{}])", r"\\\1", uri_of(place))


class ClusterFiles:
    """A path is on the driver's machine. One that was named as a `file:` URI may be on a disk that is shared."""

    def __init__(self, session: SparkSession) -> None:
        self._session = session
        self._on_one_machine = is_on_one_machine(session)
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
        self._perhaps_shared.add(path.parent)  # an output's draft lies beside it
        return path

    def may_be_shared(self, place: Place) -> bool:
        return not self._is_in_doubt(place) or not self._perhaps_shared.isdisjoint(Path(str(place)).parents)

    def _is_in_doubt(self, place: Place) -> bool:
        return isinstance(place, Path) and not self._on_one_machine

    def seen_by_executors(self, files: Sequence[Place]) -> list[Place]:
        """Those that they can read. Another file of the same name on their own disk does not count."""
        files = list(filter(self.may_be_shared, files))
        if not (doubtful := list(filter(self._is_in_doubt, files))):
            return files
        listed = self._listed_by_executors(doubtful)
        return [file for file in files if not self._is_in_doubt(file) or _size_and_time(file) in listed]

    def executors_write_in(self, folder: Place) -> bool:
        if not (self._is_in_doubt(folder) and self.may_be_shared(folder)):
            return self.may_be_shared(folder)
        with until_done(token := folder / f"token-{os.urandom(6).hex()}"):
            with token.open("wb") as file:
                file.write(b"?")
            return bool(self.seen_by_executors([token]))

    def _listed_by_executors(self, files: Sequence[Place]) -> set[tuple[str, int, int]]:
        asking = self._session.newSession()
        asking.conf.set("spark.sql.sources.parallelPartitionDiscovery.threshold", "0")  # or the driver lists them
        with suppress(Py4JJavaError, PySparkException):
            found = asking.read.format("binaryFile").load(list(map(literal_uri, files)))
            rows = found.selectExpr("path", "length", "unix_seconds(modificationTime)").collect()
            return {(path.removeprefix("file:"), size, time) for path, size, time in rows}
        return set()


def _size_and_time(file: Place) -> tuple[str, int, int]:
    status = file.stat()
    return str(file), status.st_size, int(status.st_mtime)
