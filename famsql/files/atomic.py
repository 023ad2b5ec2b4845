"""Writes a file atomically, so that it appears whole or not at all, with the permissions of the file that it replaces.

A `Place` is a local path or a URI.
"""

import os
import re
import stat
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from famsql.errors import OutputError
from famsql.files.places import Place, Remote, copy, remove
from famsql.files.temporary import scratch, until_done
from famsql.text import printable

_ACCESS_LIST = "system.posix_acl_access"


@contextmanager
def draft_folder(target: Place, *, inside: bool = False) -> Iterator[Place]:
    """Yield a private temporary folder beside or `inside` the target, in which to finish a file before `publish`."""
    parent = target if inside else target.parent
    if not parent.is_dir():
        raise OutputError(f"Cannot write {printable(str(target))}: its folder does not exist. Create it first.")
    folder = parent / f".famsql-{os.urandom(6).hex()}"
    with until_done(folder):
        folder.mkdir(0o700)
        yield folder


def is_draft_folder(place: Place) -> bool:
    return re.fullmatch(r"\.famsql-[0-9a-f]{12}", place.name) is not None


def cannot_write(target: object, reason: str) -> OutputError:
    return OutputError(f"Cannot write {printable(str(target))}: {reason}. Make room, or choose another -o.")


def flush(finished: Place) -> None:
    """Force a local file, or all the files in a local folder, to disk."""
    if isinstance(finished, Path):
        for path in finished.rglob("*") if finished.is_dir() else [finished]:
            if path.is_file():
                with path.open("rb+") as file:
                    os.fsync(file.fileno())


def flush_folder(folder: Path) -> None:
    """Make a rename in the folder survive a power cut. This does nothing on Windows and some file systems."""
    with suppress(OSError):
        descriptor = os.open(folder, os.O_RDONLY)
        try:
            os.fsync(descriptor)
        finally:
            os.close(descriptor)


def publish(finished: Place, target: Place) -> None:
    """Move a finished file, or a folder of parts, into place, no more readable than what it replaces."""
    flush(finished)
    if not target.exists():
        finished.replace(target)
        return
    keep_as_private(finished, target)
    with suppress(FileExistsError):
        if not (finished.is_dir() or target.is_dir()):
            finished.replace(target)
            return
    # One rename cannot replace this target, so it is moved aside until the new one is in place.
    aside = name_for_old(target)
    try:
        target.replace(aside)
        finished.replace(target)
    finally:
        if not target.exists():
            aside.replace(target)
    remove(aside)


def name_for_old(target: Place) -> Place:
    """Return a name to move `target` to while it is replaced. Hadoop's readers skip names that start with `_`."""
    return target.parent / f"_old-{os.urandom(3).hex()}-{target.name[:100]}"


def keep_as_private(new: Place, old: Place) -> None:
    """Make `new` no more accessible than `old`, or raise if that is read-only. Each is a file or a folder of parts."""
    if isinstance(old, Path) and not os.access(old, os.W_OK):
        raise OutputError(f"Cannot write {printable(str(old))}: it is read-only. Choose another -o.")
    reference = most_private(old.glob("part-*")) if old.is_dir() else old
    if new.is_dir() or not old.is_dir():
        for file in new.iterdir() if new.is_dir() else [new]:
            inherit_permissions(file, reference)
        if old.is_dir():
            inherit_permissions(new, old)
        return
    # A file replaces a folder of parts. It takes the permissions of whichever kept other users out, the folder or its
    # parts. If both did, only the owner gets access.
    part_mode, folder_mode = reference.stat().st_mode, old.stat().st_mode
    inherit_permissions(new, old if part_mode & stat.S_IROTH else reference)
    both_restrict = not (part_mode & stat.S_IROTH or folder_mode & stat.S_IXOTH)
    new.chmod(stat.S_IMODE(new.stat().st_mode & part_mode) & (stat.S_IRWXU if both_restrict else 0o777))


def most_private(files: Iterable[Place]) -> Place:
    return min(files, key=lambda file: ((mode := file.stat().st_mode) & stat.S_IRWXO, mode & stat.S_IRWXG))


def move_unless_taken(file: Place, target: Place) -> None:
    """Rename a file, or raise FileExistsError if the target exists. Of two processes that race, only one succeeds."""
    if isinstance(file, Remote):
        file.move_unless_taken(target)
        return
    try:
        os.link(str(file), str(target))
    except FileExistsError:
        raise
    except OSError:  # without hard links, only the caller's last check prevents an overwrite
        file.replace(target)
    else:
        file.unlink()


def inherit_permissions(new: Place, old: Place) -> None:
    """Give a new file the old one's mode and access list, and its group and owner where this user may."""
    if isinstance(new, Remote):
        new.inherit_permissions(old)
        return
    before = old.stat()
    mode = stat.S_IMODE(before.st_mode)
    if new.stat().st_gid != before.st_gid:  # never on Windows, where every group and owner is 0
        try:
            os.chown(str(new), -1, before.st_gid)
        except PermissionError:
            mode &= ~stat.S_IRWXG
    _copy_access_list(str(new), str(old))
    new.chmod(mode)
    if new.stat().st_uid != before.st_uid:
        with suppress(PermissionError):
            os.chown(str(new), before.st_uid, -1)


def _copy_access_list(new: str, old: str) -> None:
    """Give `new` the access list of `old` (an extended attribute on Linux), dropping any inherited from its folder."""
    if hasattr(os, "getxattr"):
        with suppress(OSError):
            os.removexattr(new, _ACCESS_LIST)
        with suppress(OSError):
            os.setxattr(new, _ACCESS_LIST, os.getxattr(old, _ACCESS_LIST))


@contextmanager
def writing_locally(place: Place) -> Iterator[Path]:
    """Yield a local path to write to. If `place` is a URI, the file is copied there afterwards."""
    if isinstance(place, Path):
        yield place
        return
    with scratch() as folder:
        yield folder / "file"
        copy(folder / "file", place)
