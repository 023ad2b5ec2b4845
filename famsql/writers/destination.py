"""Check that an output's path or URI (a `Place`) is safe, and write it atomically through a draft (temporary copy)."""

import os
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from pathlib import Path

from famsql.engines.base import Engine
from famsql.engines.selection import is_part_of_a_store
from famsql.errors import OutputError
from famsql.files import fingerprints, parts
from famsql.files.atomic import (
    cannot_write,
    draft_folder,
    is_draft_folder,
    keep_as_private,
    most_private,
    publish,
    writing_locally,
)
from famsql.files.databases import with_side_files
from famsql.files.fingerprints import Fingerprint
from famsql.files.places import Place, aliases, copy, identity, is_uri
from famsql.files.temporary import scratch
from famsql.text import first_few, first_line, printable
from famsql.writers.publication import publish_together


class Destinations:
    """Opens outputs, but refuses to overwrite a store (a famsql database) or a source (a file that was loaded)."""

    def __init__(self, engine: Engine, sources: Iterable[str], moved: Iterable[Fingerprint]) -> None:
        self._engine = engine
        self._sources = set(sources)
        self._fingerprints = list(moved)

    def protect(self, files: Iterable[Place | str]) -> None:
        """Protect more files from being overwritten, such as a list of people that a question reads."""
        self._sources.update(map(identity, files))

    def place(self, name: str) -> Place:
        if is_uri(name):
            return self._engine.files.place(name)
        path = Path(os.path.expanduser(name))
        # Resolve symbolic links, so that a link's target is replaced and the link stays.
        return path if _is_device(path) else Path(os.path.realpath(path))

    def _refuse_store_or_source(self, target: Place) -> None:
        name, store = identity(target), identity(self._engine.location)
        if name in with_side_files(store) or name.startswith(store + "/") or is_part_of_a_store(target):
            raise OutputError(f"{printable(str(target))} is a store, or part of one. Choose another -o.")
        self._refuse_sources(target.iterdir() if parts.is_parquet(target) else [target])

    def _refuse_sources(self, files: Iterable[Place]) -> None:
        for file in files:
            if identity(file) in self._sources or (file.is_file() and self._is_a_source_by_another_name(file)):
                raise OutputError(f"{printable(str(file))} is a source that was loaded. Choose another -o.")

    def _is_a_source_by_another_name(self, file: Place) -> bool:
        """Whether the file is a source that has been moved, or one that a different URI or path also leads to."""
        name = identity(file)
        others = self._sources if is_uri(name) else filter(is_uri, self._sources)
        moved = fingerprints.matches_any(self._fingerprints, file, identity(self._engine.location))
        return moved or any(aliases(name, others, self.place))

    def is_folder(self, name: str) -> bool:
        """Whether the name is a folder. A folder of Parquet parts counts as a file."""
        with _as_output_error(name):
            return (place := self.place(name)).is_dir() and not parts.is_parquet(place)

    def is_device(self, name: str) -> bool:
        with _as_output_error(name):
            return _is_device(self.place(name))

    @contextmanager
    def files(self, *names: str, or_parts: bool = False) -> Iterator[list[Place]]:
        """Yield a draft for each named file, all in one folder. They take their names only when all are finished.

        With `or_parts`, a folder of Parquet parts may stand for a file.
        """
        with _as_output_error(names[0]):
            targets = [self.place(name) for name in names]
            if _is_device(targets[0]):
                if len(targets) > 1:
                    raise OutputError(f"This writes {first_few(names)}, and the first is no file. Give -o a file.")
                with scratch() as folder:
                    yield [folder / "draft"]
                    copy(folder / "draft", targets[0])
                return
            for target in targets:
                self._refuse_store_or_source(target)
                _refuse_a_folder(target, or_parts)
            with draft_folder(targets[0]) as temporary:
                drafts = [temporary / str(number) for number in range(len(targets))]
                yield drafts
                publish_together(drafts, targets)

    def write(self, name: str, content: bytes) -> None:
        with self.files(name) as (draft,), writing_locally(draft) as local:
            local.write_bytes(content)

    def write_lines(self, files: Mapping[str, Iterable[str]]) -> None:
        """Write the lines of each named file as UTF-8. No file is replaced before all are finished."""
        with self.files(*files) as drafts:
            for draft, lines in zip(drafts, files.values(), strict=True):
                with writing_locally(draft) as path, path.open("w", encoding="utf-8", newline="") as file:
                    file.writelines(lines)

    @contextmanager
    def folder(self, name: str, files: Sequence[str]) -> Iterator[list[Place]]:
        """Yield a draft for each of a folder's files. If anything fails, the folder keeps all of its old files."""
        with _as_output_error(name):
            target = self._checked_folder(name)
            for file in files:
                self._refuse_store_or_source(target / file)
                _refuse_a_folder(target / file, or_parts=file.endswith(".parquet"))
            with _draft_for_folder(target) as draft:
                yield [draft / file for file in files]
                if target.exists():
                    publish_together([draft / file for file in files], [target / file for file in files])

    @contextmanager
    def hadoop_folder(self, name: str) -> Iterator[Place]:
        """Yield a draft folder to fill with part files, which then replace all those of an earlier job."""
        with _as_output_error(name):
            target = self._checked_folder(name)
            self._refuse_sources([*_hadoop_files(target), target / parts.text_name(0)])
            with _draft_for_folder(target) as draft:
                yield draft
                parts.mark_finished(draft)
                if target.exists():
                    _replace_parts(draft, target)

    def _checked_folder(self, name: str) -> Place:
        target = self.place(name)
        if target.exists() and not target.is_dir():
            raise OutputError(f"{printable(name)} is a file, and this output is a folder. Choose another -o.")
        self._refuse_store_or_source(target)
        return target


@contextmanager
def _draft_for_folder(folder: Place) -> Iterator[Place]:
    """Yield a draft folder. If `folder` does not exist when the block ends, the draft is renamed to it."""
    with draft_folder(folder, inside=folder.is_dir()) as temporary:
        draft = temporary / "folder"
        draft.mkdir()
        yield draft
        if not folder.exists():
            publish(draft, folder)


def _replace_parts(draft: Place, target: Place) -> None:
    """Replace a folder's parts. Unless one rename does it, _SUCCESS goes first and comes last, so jobs never mix."""
    first, *later = sorted((part.name for part in draft.iterdir()), key=lambda name: (name == parts.FINISHED, name))
    stale = _hadoop_files(target)  # listed again, since another job may have finished meanwhile
    if old_parts := [old for old in stale if old.name.startswith("part-")]:
        keep_as_private(draft, most_private(old_parts))
    if {*later, *(old.name for old in stale)} - {first, parts.FINISHED}:
        for old in sorted(stale, key=lambda old: old.name != parts.FINISHED):
            if old.name != first:
                old.unlink()
    for name in (first, *later):
        publish(draft / name, target / name)


@contextmanager
def _as_output_error(name: str) -> Iterator[None]:
    try:
        yield
    except BrokenPipeError:
        raise
    except OSError as error:
        raise cannot_write(name, first_line(error)) from error


def _is_device(place: Place) -> bool:
    if not isinstance(place, Path):
        return False
    is_special = place.exists() and not (place.is_file() or place.is_dir())
    return is_special or str(place) in ("/dev/stdout", "/dev/stderr")


def _refuse_a_folder(place: Place, or_parts: bool) -> None:
    if place.is_dir() and not (or_parts and parts.is_parquet(place)):
        raise OutputError(f"{printable(str(place))} is a folder. Name a file in it.")


def _hadoop_files(folder: Place) -> list[Place]:
    """Return the files of an earlier Hadoop job in the folder. Raise if it holds anything else."""
    entries = [entry for entry in folder.iterdir() if not is_draft_folder(entry)] if folder.exists() else []
    others = [entry.name for entry in entries if not parts.is_job_output(entry)]
    if others:
        raise OutputError(
            f"{printable(str(folder))} holds more than a Hadoop job's output ({first_few(sorted(others), 3)}), "
            "so it was left alone. Choose another -o."
        )
    return entries
