"""Any URI that Hadoop's file system layer knows, as a `Place`."""

import io
import os
import re
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import IO, Any, Self

from py4j.protocol import Py4JJavaError
from pyspark.errors import PySparkException
from pyspark.sql import SparkSession

from famsql import limits
from famsql.engines.spark.session import java_reason
from famsql.errors import InputError
from famsql.files.places import Place
from famsql.text import first_line, printable


@contextmanager
def _os_errors() -> Iterator[None]:
    try:
        yield
    except (Py4JJavaError, PySparkException) as error:
        raise OSError(java_reason(error)) from error


def uri_of(place: Place) -> str:
    return f"file://{place.absolute()}" if isinstance(place, Path) else str(place)


def literal_uri(place: Place) -> str:
    """For Spark's readers, which take every path for a pattern."""
    return re.sub(r"([\\*?\[\]{}])", r"\\\1", uri_of(place))


class ClusterFiles:
    def __init__(self, session: SparkSession) -> None:
        self._session = session
        self._on_one_machine = str(session.sparkContext.master).startswith("local")

    @property
    def largest_file(self) -> int:
        return limits.SPARK_DRIVER_FILE_SIZE

    def executors_reach(self, place: Place) -> bool:
        return self._on_one_machine or not isinstance(place, Path)

    def place(self, uri: str) -> Place:
        try:
            place = HadoopPath(self._session, uri)
        except OSError as error:
            raise InputError(f"Cannot reach {printable(uri)}: {first_line(error)}. Check it, and --conf.") from error
        local = str(place).startswith("file:") and self._on_one_machine
        return Path(str(place).removeprefix("file:")) if local else place


class HadoopPath:
    def __init__(self, session: SparkSession, uri: str) -> None:
        self._session = session
        self._hadoop: Any = session._jvm.org.apache.hadoop  # type: ignore[union-attr]
        with _os_errors():
            path = self._hadoop.fs.Path(uri)
            self._configuration = session._jsparkSession.sessionState().newHadoopConf()
            self._files = path.getFileSystem(self._configuration)
            if self._files.getUri().getScheme() == "file":
                self._files = self._files.getRawFileSystem()  # which writes no .crc files
            self._path = self._files.makeQualified(path)

    def __str__(self) -> str:
        return str(self._path.toString())

    def __truediv__(self, name: str) -> Self:
        return type(self)(self._session, f"{self}/{name}")

    @property
    def name(self) -> str:
        return str(self._path.getName())

    @property
    def parent(self) -> Self:
        return type(self)(self._session, (self._path.getParent() or self._path).toString())

    def exists(self) -> bool:
        with _os_errors():
            return bool(self._files.exists(self._path))

    def is_dir(self) -> bool:
        with _os_errors():
            return bool(self._files.isDirectory(self._path))

    def _listed(self, statuses: Any) -> list[Self]:
        return [type(self)(self._session, status.getPath().toString()) for status in statuses or []]

    def iterdir(self) -> list[Self]:
        with _os_errors():
            return self._listed(self._files.listStatus(self._path))

    def matches(self) -> list[Self]:
        """The files that this path names when it is taken for a pattern."""
        with _os_errors():
            return self._listed(self._files.globStatus(self._path))

    def stat(self) -> os.stat_result:
        with _os_errors():
            return os.stat_result((0, 0, 0, 0, 0, 0, self._files.getFileStatus(self._path).getLen(), 0, 0, 0))

    def open(self, mode: str) -> IO[Any]:
        with _os_errors():
            if mode == "rb":
                return io.BufferedReader(_Stream(self._files.open(self._path)), 1 << 20)
            return io.BufferedWriter(_Stream(self._files.create(self._path, False)), 1 << 20)

    def mkdir(self, mode: int = 0o777) -> None:
        """Permissions are left to the cluster, whose executors may run as another user."""
        with _os_errors():
            self._files.mkdirs(self._path)

    def replace(self, target: Self) -> None:
        with _os_errors():
            if self._files.rename(self._path, target._path):
                return
            # HDFS renames onto no existing file, so the old one steps aside until the new one is in place.
            old = self._path.suffix(".old")
            if not (target.exists() and self._files.rename(target._path, old)):
                raise OSError(f"cannot rename {self.name}")
            if not self._files.rename(self._path, target._path):
                self._files.rename(old, target._path)
                raise OSError(f"cannot rename {self.name}")
            self._files.delete(old, False)

    def unlink(self) -> None:
        with _os_errors():
            self._files.delete(self._path, True)


class _Stream(io.RawIOBase):
    def __init__(self, java: Any) -> None:
        self._java = java

    def readable(self) -> bool:
        return True

    def writable(self) -> bool:
        return True

    def readinto(self, buffer: Any) -> int:
        with _os_errors():
            data = self._java.readNBytes(len(buffer))
        buffer[: len(data)] = data
        return len(data)

    def write(self, data: Any) -> int:
        with _os_errors():
            self._java.write(bytes(data))
        return len(data)

    def close(self) -> None:
        if not self.closed:
            super().close()
            with _os_errors():
                self._java.close()
