"""What each edit does to the rows that the sources have for its people."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any, NamedTuple

from famsql.loading.overlay.standing import Applied
from famsql.model import FACTS, KINDS
from famsql.readers import markers, values
from famsql.store.metadata import Edit

Fields = dict[str, list[Any]]  # what one person's rows say, by field


class Statement(NamedTuple):
    """Of a link from some child."""

    parent: int
    is_father: bool = False
    is_mother: bool = False
    selfed: bool = False
    kind_code: int | None = None
    is_plain: bool = False


def edit_links(said: dict[int, list[Statement]], applied: Iterable[Applied], numbers: Mapping[str, int]) -> None:
    """`said` has the statements of each child, by number."""
    for edit, people in applied:
        if edit.action not in ("link", "unlink"):
            continue
        children, parents = ([numbers[id] for id in ids] for ids in people)
        father, mother = edit.role in ("father", "both"), edit.role in ("mother", "both")
        for child in children:
            others = [one for one in said.get(child, ()) if one.parent not in parents]
            said[child] = _without_roles(others, father, mother) if edit.kind == "birth" else others
        if edit.action == "link":
            said[children[0]].append(Statement(parents[0], father, mother, kind_code=KINDS.index(edit.kind)))


def _without_roles(statements: Sequence[Statement], father: bool, mother: bool) -> list[Statement]:
    """A birth parent who loses their role loses the link, unless they had the other role too."""
    left = []
    for parent in dict.fromkeys(one.parent for one in statements):
        own = [one for one in statements if one.parent == parent]
        is_father, is_mother = any(one.is_father for one in own), any(one.is_mother for one in own)
        by_birth = min((one.kind_code for one in own if one.kind_code is not None), default=0) == 0
        if not (by_birth and ((father and is_father) or (mother and is_mother))):
            left += own
        elif (is_father and not father) or (is_mother and not mother):
            left.append(Statement(parent, is_father and not father, is_mother and not mother, kind_code=0))
    return left


def edit_fields(said: dict[str, Fields], applied: Iterable[Applied], *, facts: bool) -> None:
    """`said` has either the facts of each person, or their attributes."""
    for edit, _ in applied:
        own = said.setdefault(edit.person, {})
        if edit.action == "remove":
            own.clear()
        elif edit.action == "set":
            own |= _given(edit, facts)
        elif edit.action == "merge":
            for field, theirs in said.pop(str(edit.other), {}).items():
                ours = own.get(field, [])
                if facts and field != "name":  # a different sex or year is an error, since it suggests a stranger
                    own[field] = ours + theirs
                elif all(value in markers.WORDS for value in ours):
                    own[field] = theirs


def _given(edit: Edit, facts: bool) -> Fields:
    meaning = {"sex": values.sex, "born": values.year, "died": values.year}
    return {
        field: [] if text is None else [meaning.get(field, str)(text)]
        for field, text in edit.fields.items()
        if (field in FACTS) == facts
    }
