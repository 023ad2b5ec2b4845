"""A `pathlib.Path`-like class for any URI that Hadoop's file system layer knows, such as hdfs://."""

import io
import os
import stat
from collections.abc import Iterator
from contextlib import contextmanager
from typing import IO, Any, Self

from py4j.protocol import Py4JJavaError
from pyspark.errors import PySparkException
from pyspark.sql import SparkSession

from famsql.engines.spark.session import java_reason


@contextmanager
def _os_errors() -> Iterator[None]:
    try:
        yield
    except (Py4JJavaError, PySparkException) as error:
        raise OSError(java_reason(error)) from error


class HadoopPath:
    def __init__(self, java: Any, files: Any, path: Any) -> None:
        self._java, self._files, self._path = java, files, path
        self._uri = str(path.toString())

    @classmethod
    def at(cls, session: SparkSession, uri: str) -> Self:
        java: Any = session._jvm
        with _os_errors():
            path = java.org.apache.hadoop.fs.Path(uri)
            files = path.getFileSystem(session._jsparkSession.sessionState().newHadoopConf())
            return cls(java, files, files.makeQualified(path))

    def _with_path(self, path: Any) -> Self:
        return type(self)(self._java, self._files, path)

    def __str__(self) -> str:
        return self._uri

    def __truediv__(self, name: str) -> Self:
        with _os_errors():
            return self._with_path(self._path.suffix(f"/{name}") if self.name else self._hadoop.Path(f"{self}{name}"))

    @property
    def _hadoop(self) -> Any:
        return self._java.org.apache.hadoop.fs

    @property
    def name(self) -> str:
        return self._uri.rpartition("/")[2]

    @property
    def parent(self) -> Self:
        return self._with_path(self._path.getParent() or self._path)

    def exists(self) -> bool:
        with _os_errors():
            return bool(self._files.exists(self._path))

    def is_dir(self) -> bool:
        with _os_errors():
            return bool(self._files.isDirectory(self._path))

    def is_file(self) -> bool:
        with _os_errors():
            return bool(self._files.isFile(self._path))

    def _paths_of(self, statuses: Any) -> list[Self]:
        return [self._with_path(status.getPath()) for status in statuses or []]

    def iterdir(self) -> list[Self]:
        with _os_errors():
            return self._paths_of(self._files.listStatus(self._path))

    def matches(self) -> list[Self]:
        """Return the files that this path matches as a glob pattern."""
        with _os_errors():
            return self._paths_of(self._files.globStatus(self._path))

    def glob(self, pattern: str) -> list[Self]:
        with _os_errors():
            return self._paths_of(self._files.listStatus(self._path, self._hadoop.GlobFilter(pattern)))

    def stat(self) -> os.stat_result:
        """Return the file's status. The inode is 0 on a file system that has none."""
        with _os_errors():
            path = self._files.resolvePath(self._path)  # the real path, if it is behind a mount table
            if path.toUri().getScheme() == "file":
                return os.stat(path.toUri().getPath())
            status = path.getFileSystem(self._files.getConf()).getFileStatus(path)
            inode = status.getFileId() if "Hdfs" in status.getClass().getName() else 0
            mode, time = status.getPermission().toShort(), status.getModificationTime() / 1000
            return os.stat_result((mode, inode, 0, 0, 0, 0, status.getLen(), time, time, time))

    def open(self, mode: str) -> IO[Any]:
        with _os_errors():
            if mode == "rb":
                return io.BufferedReader(_Stream(self._files.open(self._path)), 1 << 20)
            return io.BufferedWriter(_Stream(self._files.create(self._path, False)), 1 << 20)

    def mkdir(self, mode: int = 0o777) -> None:
        with _os_errors():
            self._files.mkdirs(self._path, self._hadoop.permission.FsPermission(f"{mode:o}"))

    def chmod(self, mode: int) -> None:
        with _os_errors():
            self._files.setPermission(self._path, self._hadoop.permission.FsPermission(f"{mode:03o}"))

    def inherit_permissions(self, old: Self) -> None:
        """Copy the old file's mode, and also its group and access list, on which the mode's meaning depends."""
        with _os_errors():
            self._files.access(old._path, self._hadoop.permission.FsAction.WRITE)
            before, now = self._files.getFileStatus(old._path), self._files.getFileStatus(self._path)
            mode = before.getPermission().toShort()
            if now.hasAcl():  # inherited from its folder
                self._files.removeAcl(self._path)
            if before.hasAcl():
                entries = self._files.getAclStatus(old._path).getEntries()
                kept = [entry for entry in entries if self.is_dir() or entry.getScope().name() == "ACCESS"]
                self._files.modifyAclEntries(self._path, kept)
            if now.getGroup() != before.getGroup():
                try:
                    self._files.setOwner(self._path, None, before.getGroup())
                except Py4JJavaError:
                    mode &= ~stat.S_IRWXG
        self.chmod(mode)

    def replace(self, target: Self) -> None:
        """Rename this file. Only HDFS can overwrite the target in one step; elsewhere that raises FileExistsError."""
        if not (self._uri.startswith("hdfs:") and target.is_file()):
            self.move_unless_taken(target)
            return
        with _os_errors():
            rename_option = self._hadoop.Options.Rename
            options = self._java.java.lang.reflect.Array.newInstance(rename_option._java_lang_class, 1)
            options[0] = rename_option.OVERWRITE
            self._files.rename(self._path, target._path, options)

    def move_unless_taken(self, target: Self) -> None:
        with _os_errors():
            if not target.exists() and self._files.rename(self._path, target._path):
                return
        raise (FileExistsError if target.exists() else OSError)(f"cannot rename {self.name}")

    def unlink(self) -> None:
        with _os_errors():
            if not self._files.delete(self._path, True) and self.exists():
                raise OSError(f"cannot delete {self.name}")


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
