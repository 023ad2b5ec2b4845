"""Working out which edits still apply, and whom they remove or merge. Sources change, so each change does this."""

from collections.abc import Collection, Iterable, Sequence
from typing import NamedTuple

from famsql.model import Edit


class Applied(NamedTuple):
    edit: Edit  # with each id replaced by the one that earlier edits merged it into
    ids: Sequence[Sequence[str]]  # for each of its people, their own id and then their duplicates' ids


class ActiveEdits:
    def __init__(self, edits: Iterable[Edit], mentioned: Collection[str]) -> None:
        """Replay the edits in order. `mentioned` are those of their ids that a source still has."""
        self.edits = list(edits)
        self.applied: list[Applied] = []
        self.stale: list[tuple[str, str]] = []  # the person who has gone, and a warning
        self.hidden: dict[str, str | None] = {}  # whom each was merged into, or None if they were removed
        self._ids_of = {id: [id] for id in mentioned}
        for edit in self.edits:
            if self._is_in_force(edit):
                self._apply(edit)

    @property
    def people(self) -> set[str]:
        return {id for applied in self.applied for ids in applied.ids for id in ids}

    def kept_id(self, id: str) -> str:
        """Return the id that edits have merged this one into, or else the id itself."""
        return self.hidden.get(id) or id

    def _was_removed(self, id: str) -> bool:
        return id in self.hidden and self.hidden[id] is None

    def _is_in_force(self, edit: Edit) -> bool:
        if edit.reassigned_ids:
            outcome = f"names {edit.reassigned_ids[0]}, but that id may no longer mean them, so it does nothing"
            self.stale.append((edit.reassigned_ids[0], f"edit {edit.number} ({edit.words}) {outcome}"))
            return False
        gone = [id for id in edit.people if self._was_removed(id) or (id not in self._ids_of and id != edit.adds)]
        if not gone:
            return True
        # Dropping a link because its parent alone has gone would bring the wrong parent back.
        still_applies = edit.action == "link" and gone == [edit.other] and not (edit.adds or self._was_removed(gone[0]))
        outcome = "but it stands" if still_applies else "so it does nothing"
        self.stale.append((gone[0], f"edit {edit.number} ({edit.words}) names {gone[0]}, who has gone, {outcome}"))
        return still_applies

    def _apply(self, edit: Edit) -> None:
        person, *others = map(self.kept_id, edit.people)
        if edit.action == "merge" and others == [person]:
            return
        ids = [list(self._ids_of.setdefault(id, [id])) for id in (person, *others)]
        self.applied.append(Applied(edit._replace(person=person, other=others[0] if others else None), ids))
        if edit.action == "remove":
            self.hidden |= dict.fromkeys(ids[0])
        elif edit.action == "merge":
            self.hidden |= dict.fromkeys(ids[1], person)
            self._ids_of[person] += ids[1]
