"""Which edits have their people, and whom they hide. Sources change, so this is worked out anew each time."""

from collections.abc import Collection, Iterable, Sequence

from famsql.store.metadata import Edit

Applied = tuple[Edit, Sequence[Sequence[str]]]  # with, for each of its people, all the ids that they had by then


class Standing:
    def __init__(self, edits: Iterable[Edit], mentioned: Collection[str]) -> None:
        """`mentioned` are those of the edits' people whom a source has."""
        self.applied: list[Applied] = []
        self.stale: list[tuple[str, str]] = []  # the person who has gone, and a warning
        self._now: dict[str, str | None] = {id: id for id in mentioned}  # None for someone removed
        self._ids_of = {id: [id] for id in mentioned}
        for edit in edits:
            self._consider(edit)

    @property
    def hidden(self) -> dict[str, str | None]:
        """Whom each was merged into, or None if they were removed."""
        return {id: now for id, now in self._now.items() if now != id}

    @property
    def people(self) -> set[str]:
        return {id for _, people in self.applied for ids in people for id in ids}

    def _consider(self, edit: Edit) -> None:
        gone = [id for id in edit.people if not self._now.get(id, id if id == edit.adds else None)]
        # Dropping this link would bring the wrong parent back.
        outlasts = edit.action == "link" and gone == [edit.other] and not edit.adds and edit.other not in self._now
        if gone:
            outcome = "it alone keeps them" if outlasts else "it does nothing"
            self.stale.append(
                (gone[0], f"edit {edit.number} ({edit.words}) names {gone[0]}, who has gone, so {outcome}")
            )
            if not outlasts:
                return
        person, *others = (self._now.setdefault(id, id) or id for id in edit.people)
        if edit.action == "merge" and others == [person]:
            return
        ids = [list(self._ids_of.setdefault(id, [id])) for id in (person, *others)]
        self.applied.append((edit._replace(person=person, other=others[0] if others else None), ids))
        if edit.action == "remove":
            self._now |= dict.fromkeys(ids[0])
        elif edit.action == "merge":
            self._now |= dict.fromkeys(ids[1], person)
            self._ids_of[person] += ids[1]
