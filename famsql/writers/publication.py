"""Rename several finished temporary files (drafts) into place, so that a failure leaves all of the old files."""

import os
from collections.abc import Sequence
from contextlib import ExitStack, suppress
from pathlib import Path

from famsql.files.atomic import flush, keep_as_private, name_for_old, publish
from famsql.files.places import Place, remove


def publish_together(drafts: Sequence[Place], targets: Sequence[Place]) -> None:
    """Move each draft to its target. If one cannot be moved, the earlier moves are undone."""
    if len(drafts) == 1:
        publish(drafts[0], targets[0])
        return
    # `publish` does this too, but a full disk or a read-only target must show before any file is replaced.
    for draft, target in zip(drafts, targets, strict=True):
        flush(draft)
        if target.exists():
            keep_as_private(draft, target)
    backups = []
    with ExitStack() as undo:
        for draft, target in zip(drafts, targets, strict=True):
            if target.exists():
                backups.append(backup := _back_up(target, draft))
                undo.callback(_restore, backup, target)
            else:
                undo.callback(remove, target)
            publish(draft, target)
        undo.pop_all()
    for backup in backups:
        remove(backup)


def _back_up(target: Place, draft: Place) -> Place:
    """Return a second name for the old file: a hard link beside the draft, so that readers never miss the file.

    Where there can be no link, the old file is moved aside within its own folder.
    """
    if isinstance(target, Path) and isinstance(draft, Path):
        with suppress(OSError):
            link = draft.with_name(f"{draft.name}.old")
            os.link(target, link, follow_symlinks=False)
            return link
    aside = name_for_old(target)
    target.replace(aside)
    return aside


def _restore(backup: Place, target: Place) -> None:
    if not isinstance(target, Path) or target.is_dir() or backup.is_dir():  # a rename cannot replace these
        remove(target)
    backup.replace(target)
