"""What each kind of edit does to the links, facts and attributes that the sources state for its people.

A row's `rank` is 0, or the position of the update that it came from. When two ids are merged, the higher rank wins.
"""

from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from itertools import combinations
from typing import Any, NamedTuple

from famsql.load.edits.active_edits import Applied
from famsql.load.infer import date_table
from famsql.model import FACTS, KINDS, Edit, marks_private
from famsql.readers import markers
from famsql.readers.dates import Date
from famsql.text import matching_title

RANK_OF_EDITS = 2**30
_MORE_EXACT = 0.9  # of the days that another date allows, so that a leap day decides nothing


class Value(NamedTuple):
    value: Any
    rank: int
    can_contradict: bool = False
    is_known: bool = True  # false for a word such as NA, and for a duplicate's value that is only kept on record


class Statement(NamedTuple):
    """A link from a child to one parent, as a source or an edit states it."""

    parent: int
    is_father: bool = False
    is_mother: bool = False
    selfed: bool = False
    kind_code: int | None = None
    is_plain: bool = False
    rank: int = 0


Fields = dict[str, list[Value]]  # one person's values, by fact or attribute
Titles = Mapping[str, Collection[str]]  # the sources' attributes, each with the words for unknown that it keeps
Merger = Callable[[str, list[Value], list[Value]], list[Value]]  # combines the values that two ids have of one field


def edit_links(stated: dict[int, list[Statement]], applied: Iterable[Applied], numbers: Mapping[str, int]) -> None:
    """Apply the edits to `stated`, which has each child's statements by the child's number."""
    for edit, ids in applied:
        if edit.action == "merge":
            _keep_top_ranked_parents(stated, [numbers[id] for group in ids for id in group])
        elif edit.action in ("link", "unlink"):
            children, parents = ([numbers[id] for id in group] for group in ids)
            father, mother = edit.role in ("father", "both"), edit.role in ("mother", "both")
            for child in children:
                others = [link for link in stated[child] if link.parent not in parents]
                stated[child] = _without_roles(others, father, mother) if edit.kind == "birth" else others
            if edit.action == "link":
                link = Statement(parents[0], father, mother, kind_code=KINDS.index(edit.kind))
                stated[children[0]].append(link._replace(rank=RANK_OF_EDITS + edit.number))


def _keep_top_ranked_parents(stated: dict[int, list[Statement]], children: Sequence[int]) -> None:
    for role in ("is_father", "is_mother"):
        ranks = [
            max((link.rank for link in stated[child] if getattr(link, role) and not link.kind_code), default=0)
            for child in children
        ]
        for child, rank in zip(children, ranks, strict=True):
            if rank < max(ranks):
                stated[child] = _without_roles(stated[child], role == "is_father", role == "is_mother")


def _without_roles(statements: Sequence[Statement], father: bool, mother: bool) -> list[Statement]:
    """Take these roles from the birth parents. One who loses a role loses the link, unless they had both roles."""
    left = []
    for parent in dict.fromkeys(link.parent for link in statements):
        own = [link for link in statements if link.parent == parent]
        is_father, is_mother = any(link.is_father for link in own), any(link.is_mother for link in own)
        by_birth = min((link.kind_code for link in own if link.kind_code is not None), default=0) == 0
        if not (by_birth and ((father and is_father) or (mother and is_mother))):
            left += own
        elif (is_father and not father) or (is_mother and not mother):
            rank = max(link.rank for link in own)
            left.append(Statement(parent, is_father and not father, is_mother and not mother, kind_code=0, rank=rank))
    return left


def edit_facts(stated: dict[str, Fields], applied: Iterable[Applied], dates: Mapping[int, Date]) -> None:
    """Apply the edits to each person's facts. A birth or a death is the number of one of the `dates`."""

    def merged(field: str, ours: list[Value], theirs: list[Value]) -> list[Value]:
        if field == "name" or _rank(ours) != _rank(theirs):
            return _by_priority(ours, theirs)[0]
        if field in ("born", "died") and _are_one_date([dates[one.value] for one in ours + theirs if one.is_known]):
            our_days, their_days = (min(dates[one.value].length for one in side) for side in (ours, theirs))
            exact, vague = (theirs, ours) if their_days < _MORE_EXACT * our_days else (ours, theirs)
            return exact + [one._replace(is_known=False) for one in vague]
        return ours + theirs  # a different sex or year suggests two different people, and causes an error

    _edit_fields(stated, applied, None, merged)


def _are_one_date(dates: Sequence[Date]) -> bool:
    """Whether the dates have different years, and yet all allow one day, as `ABT 1850` and `1851` do."""
    has_several_years = len({date.year for date in dates} - {None}) > 1
    return has_several_years and all(one.overlaps(other) for one, other in combinations(dates, 2))


def edit_attributes(stated: dict[str, Fields], applied: Iterable[Applied], titles: Titles) -> None:
    """Apply the edits to each person's attributes. After a merge, `details` shows one side's and `attributes` both."""

    def merged(title: str, ours: list[Value], theirs: list[Value]) -> list[Value]:
        is_their_mark = any(marks_private(title, one.value) for one in theirs)  # a mark of privacy always shows
        shown, others = (theirs, ours) if is_their_mark else _by_priority(ours, theirs)
        others = [one for one in others if one.value not in markers.WORDS]
        return shown + [Value(one.value, one.rank, is_known=False) for one in others]

    _edit_fields(stated, applied, titles, merged)


def _edit_fields(stated: dict[str, Fields], applied: Iterable[Applied], titles: Titles | None, merged: Merger) -> None:
    for edit, _ in applied:
        own = stated[edit.person]
        if edit.action == "remove":
            own.clear()
        elif edit.action == "set":
            own |= _values_set_by(edit, titles)
        elif edit.action == "merge":
            for field, theirs in stated.pop(str(edit.other), {}).items():
                own[field] = merged(field, own[field], theirs) if own.get(field) else theirs


def _rank(values: Iterable[Value]) -> int:
    return max((one.rank for one in values if one.is_known), default=-1)


def _by_priority(ours: list[Value], theirs: list[Value]) -> tuple[list[Value], list[Value]]:
    """Return the side of the higher rank first, or ours on a tie."""
    return (theirs, ours) if _rank(theirs) > _rank(ours) else (ours, theirs)


def _values_set_by(edit: Edit, attributes: Titles | None) -> Fields:
    fields: Fields = {}
    for field, text in edit.fields.items():
        if (field in FACTS) == (attributes is None):
            title = matching_title(field, attributes or ())
            value = date_table.number_in(edit, field) if field in ("born", "died") else text
            is_known = attributes is None or text not in markers.WORDS or text in attributes.get(title, ())
            fields[title] = [Value(value, RANK_OF_EDITS + edit.number, is_known=is_known)] if text else []
    return fields
