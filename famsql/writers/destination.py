"""Where output may go, and putting it there whole."""

import os
import re
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path

from famsql.engines.base import Engine
from famsql.engines.choosing import recognise
from famsql.errors import OutputError
from famsql.files import marks
from famsql.files.marks import Marks
from famsql.files.places import Place, copy, identity, is_uri, remove, store_files
from famsql.files.replacing import cannot_write, flush, publish, workshop, writing_locally
from famsql.files.temporary import scratch
from famsql.text import first_few, first_line, printable

_PART, _SUCCESS = "part-r-00000", "_SUCCESS"
_HADOOP_FILE = re.compile(r"part-([a-z]-)?\d+(-[0-9a-f-]{36}[\w.-]*|\.\w+)?|_SUCCESS|\..*\.crc|\.famsql-[0-9a-f]{12}")


class Destinations:
    """Opens outputs, but never over a store or a source."""

    def __init__(self, engine: Engine, sources: Iterable[str], moved: Iterable[Marks]) -> None:
        self._engine = engine
        self._sources = set(sources)
        self._marks = list(moved)

    def protect(self, files: Iterable[Place | str]) -> None:
        """Count a question's own files among the sources."""
        self._sources.update(map(identity, files))

    def _place(self, name: str) -> Place:
        if is_uri(name):
            return self._engine.files.place(name)
        path = Path(os.path.expanduser(name))
        # A link is written through, not replaced.
        return path if _is_device(path) else Path(os.path.realpath(path))

    def _refuse_harm(self, target: Place) -> None:
        name, store = identity(target), identity(self._engine.location)
        if name in store_files(store) or name.startswith(store + "/") or _is_a_store(target):
            raise OutputError(f"{printable(str(target))} is a store, or part of one. Choose another -o.")
        is_local = isinstance(target, Path) and target.exists()
        if name in self._sources or (is_local and any(marks.fit(known, Path(name), store) for known in self._marks)):
            raise OutputError(f"{printable(str(target))} is a source that was loaded. Choose another -o.")

    @contextmanager
    def files(self, *names: str) -> Iterator[list[Place]]:
        """Drafts of files in one folder. They take their names only when all are finished."""
        with _refusing(names[0]):
            targets = [self._place(name) for name in names]
            if _is_device(targets[0]):
                if len(targets) > 1:
                    raise OutputError(f"This writes {first_few(names)}, and the first is no file. Give -o a file.")
                with scratch() as folder:
                    yield [folder / "draft"]
                    copy(folder / "draft", targets[0])
                return
            for target in targets:
                self._refuse_harm(target)
                if target.is_dir():
                    raise OutputError(f"{printable(str(target))} is a folder. Name a file in it.")
            with workshop(targets[0]) as private:
                drafts = [private / str(number) for number in range(len(targets))]
                yield drafts
                for draft, target in zip(drafts, targets, strict=True):
                    publish(draft, target)

    def write(self, name: str, content: bytes) -> None:
        with self.files(name) as (draft,), writing_locally(draft) as local:
            local.write_bytes(content)

    @contextmanager
    def folder(self, name: str, files: Sequence[str], *, hadoop: bool = False) -> Iterator[list[Place]]:
        """Drafts of a folder's files. A new folder appears whole; in an old one, each file does."""
        with _refusing(name):
            target = self._place(name)
            if target.exists() and not target.is_dir():
                raise OutputError(f"{printable(name)} is a file, and this output is a folder. Choose another -o.")
            stale = _hadoop_files(target) if hadoop else []
            for place in (target, *stale, *(target / file for file in files)):
                self._refuse_harm(place)
            with workshop(target) as private:
                draft = private / "folder"
                draft.mkdir()
                yield [draft / file for file in files]
                if not target.exists():
                    for file in files:
                        flush(draft / file)
                    draft.replace(target)
                    return
                # Where one step cannot do it, _SUCCESS is the first to go and the last to come.
                if any(old.name not in files for old in stale):
                    for old in sorted(stale, key=lambda old: old.name != _SUCCESS):
                        if old.name != _PART:
                            remove(old)
                for file in files:
                    publish(draft / file, target / file)

    @contextmanager
    def hadoop_part(self, name: str) -> Iterator[Place]:
        with self.folder(name, [_PART, _SUCCESS], hadoop=True) as (part, success):
            yield part
            success.open("wb").close()


@contextmanager
def _refusing(name: str) -> Iterator[None]:
    try:
        yield
    except BrokenPipeError:
        raise
    except OSError as error:
        raise cannot_write(name, first_line(error)) from error


def _is_device(place: Place) -> bool:
    if not isinstance(place, Path):
        return False
    return str(place) in ("/dev/stdout", "/dev/stderr") or (
        place.exists() and not place.is_file() and not place.is_dir()
    )


def _is_a_store(place: Place) -> bool:
    return isinstance(place, Path) and os.access(place, os.R_OK) and recognise(place) is not None


def _hadoop_files(folder: Place) -> list[Place]:
    entries = list(folder.iterdir()) if folder.exists() else []
    others = [
        entry.name
        for entry in entries
        if not _HADOOP_FILE.fullmatch(entry.name) or (entry.is_dir() and not entry.name.startswith(".famsql-"))
    ]
    if others:
        raise OutputError(
            f"{printable(str(folder))} holds more than a Hadoop job's output ({first_few(sorted(others), 3)}), "
            "so it was left alone. Choose another -o."
        )
    return entries
