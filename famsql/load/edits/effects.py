"""What each edit does to the rows that the sources have for its people.

A row's `rank` is 0, or the position of the update that it came from. When two ids are merged, the higher rank stands.
"""

from collections.abc import Collection, Iterable, Mapping, Sequence
from typing import Any, NamedTuple

from famsql.gedcom.read.facts import is_private
from famsql.load.edits.active_edits import Applied
from famsql.load.infer import date_table
from famsql.model import FACTS, KINDS, RESTRICTION, Edit
from famsql.readers import markers
from famsql.text import spelt_as

_RANK_OF_EDITS = 2**30


class Value(NamedTuple):
    value: Any
    rank: int
    can_contradict: bool = False


class Statement(NamedTuple):
    """Of a link from some child."""

    parent: int
    is_father: bool = False
    is_mother: bool = False
    selfed: bool = False
    kind_code: int | None = None
    is_plain: bool = False
    rank: int = 0


Fields = dict[str, list[Value]]  # what one person's rows say


def edit_links(said: dict[int, list[Statement]], applied: Iterable[Applied], numbers: Mapping[str, int]) -> None:
    """`said` has the statements of each child, by number."""
    for edit, ids in applied:
        if edit.action == "merge":
            _keep_the_highest_parents(said, [numbers[id] for its in ids for id in its])
        elif edit.action in ("link", "unlink"):
            children, parents = ([numbers[id] for id in its] for its in ids)
            father, mother = edit.role in ("father", "both"), edit.role in ("mother", "both")
            for child in children:
                others = [one for one in said[child] if one.parent not in parents]
                said[child] = _without_roles(others, father, mother) if edit.kind == "birth" else others
            if edit.action == "link":
                link = Statement(parents[0], father, mother, kind_code=KINDS.index(edit.kind))
                said[children[0]].append(link._replace(rank=_RANK_OF_EDITS + edit.number))


def _keep_the_highest_parents(said: dict[int, list[Statement]], children: Sequence[int]) -> None:
    for role in ("is_father", "is_mother"):
        ranks = [
            max((one.rank for one in said[child] if getattr(one, role) and not one.kind_code), default=0)
            for child in children
        ]
        for child, rank in zip(children, ranks, strict=True):
            if rank < max(ranks):
                said[child] = _without_roles(said[child], role == "is_father", role == "is_mother")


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
            rank = max(one.rank for one in own)
            left.append(Statement(parent, is_father and not father, is_mother and not mother, kind_code=0, rank=rank))
    return left


def edit_fields(said: dict[str, Fields], applied: Iterable[Applied], attributes: Collection[str] | None) -> None:
    """`said` has each person's facts, or else their `attributes`, whose titles are given."""
    for edit, _ in applied:
        own = said[edit.person]
        if edit.action == "remove":
            own.clear()
        elif edit.action == "set":
            own |= _given(edit, attributes)
        elif edit.action == "merge":
            for field, theirs in said.pop(str(edit.other), {}).items():
                # A different sex or year suggests a stranger, so both stay, as an error.
                own[field] = _merged(own.get(field, []), theirs, both=attributes is None and field != "name")
                if field.lower() in (RESTRICTION, "resn") and any(is_private(one.value) for one in theirs):
                    own[field] = theirs  # a merge never loses a mark of privacy


def _merged(ours: list[Value], theirs: list[Value], *, both: bool) -> list[Value]:
    our_rank, their_rank = (
        max((one.rank for one in side if one.value not in markers.WORDS), default=-1) for side in (ours, theirs)
    )
    if our_rank != their_rank:
        return ours if our_rank > their_rank else theirs
    return ours + theirs if both else ours or theirs


def _given(edit: Edit, attributes: Collection[str] | None) -> Fields:
    def meaning(field: str, text: str) -> object:
        return date_table.number_in(edit, field) if field in ("born", "died") else text

    return {
        spelt_as(field, attributes or ()): [Value(meaning(field, text), _RANK_OF_EDITS + edit.number)] if text else []
        for field, text in edit.fields.items()
        if (field in FACTS) == (attributes is None)
    }
