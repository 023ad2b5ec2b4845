"""`Drawable`, the base class of results that can be written as a picture as well as in the usual table formats."""

import os
from abc import ABC, abstractmethod
from typing import IO

from famsql import pictures
from famsql.files.places import PathLike
from famsql.result import Result


class Drawable(Result, ABC):
    @abstractmethod
    def _render(self, format: str) -> bytes: ...

    def write(self, path: PathLike, format: str | None = None, *, header: bool = True) -> None:
        """Write a file, whole or not at all.

        Args:
            path: Where to. Its extension gives the format.
            format: Overrides the extension: those of `Result.write`, or a picture's, such as svg.
            header: Whether to name the columns, where the format has a choice.
        """
        if picture := pictures.format_for(os.fspath(path), format):
            self._session.destinations.write(os.fspath(path), self._render(picture))
        else:
            super().write(path, format, header=header)

    def stream(self, file: IO[bytes], format: str | None = None, *, header: bool = True) -> None:
        """Write to an open file.

        Args:
            file: It must take bytes.
            format: By default, tsv; see `write`.
            header: Whether to name the columns, where the format has a choice.
        """
        if picture := pictures.format_for("", format):
            pictures.refuse_a_terminal(file, picture)
            file.write(self._render(picture))
        else:
            super().stream(file, format, header=header)
