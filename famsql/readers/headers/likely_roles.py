"""Guess the id and parent columns from a table's first rows. The guess is only suggested in errors, never applied.

Advice that yields a wrong pedigree is worse than none, so columns are suggested only if the cells support them.
"""

import re
from collections import defaultdict
from collections.abc import Collection, Sequence
from graphlib import CycleError, TopologicalSorter

from famsql.readers import markers, values
from famsql.readers.advice import Roles
from famsql.readers.headers.titles import names_another_relative

Column = Sequence[str]  # a column's cells, with the words for an unknown parent made empty

_WIDEST = 30
_CODES = {"1", "2", "3", "9"}  # of a flag, a sex or a phenotype
_DATE = re.compile(r"(1[5-9]|20)\d\d([01]\d[0-3]\d)?|\d+[-/.]\d+[-/.]\d+.*|.* (1[5-9]|20)\d\d")


def columns_of(rows: Sequence[Sequence[str]], width: int) -> list[Column]:
    full = [row[: min(width, _WIDEST)] for row in rows if len(row) >= width]
    return [["" if markers.is_common_marker(cell) else cell for cell in column] for column in zip(*full, strict=True)]


def guess_roles(columns: Sequence[Column], titles: Sequence[str] = ()) -> Roles:
    """Return the likely id, parent, family and sex columns, or nothing unless exactly one column can be the id."""
    excluded = [number for number, title in enumerate(titles) if names_another_relative(title)]
    # As in PLINK, the second column may hold ids that are unique only within the family in the first.
    if len(columns) > 3 and len(set(columns[1])) < len(set(zip(*columns[:2], strict=True))) == len(columns[1]):
        scoped = [[cell and f"{family}/{cell}" for family, cell in zip(columns[0], c, strict=True)] for c in columns]
        if parents := _parents(1, scoped[:4], [0, *excluded]):
            return [("family", 0), ("id", 1), *_parent_roles(1, parents, scoped, columns)]
    keys = [n for n, column in enumerate(columns) if all(column) and not (_holds_dates(column) or _holds_codes(column))]
    found = {person: parents for person in keys if (parents := _parents(person, columns, excluded))}
    # Row numbers match small numbers by chance, so they are ids only if no other column can be.
    choices = [person for person in found if not _numbers_the_rows(columns[person])] or list(found)
    if len(choices) != 1:
        return []
    return [("id", choices[0]), *_parent_roles(choices[0], found[choices[0]], columns, columns)]


def _parents(person: int, columns: Sequence[Column], excluded: Collection[int]) -> list[int]:
    """Return the one column, or two adjacent ones, that could hold the parents. If more would fit, return none."""
    others = (number for number in range(len(columns)) if number not in (person, *excluded))
    referring = [number for number in others if refers_to(columns[person], columns[number])]
    adjacent = [(left, left + 1) for left in referring if left + 1 in referring]
    couples = [(left, right) for left, right in adjacent if _are_mates(columns[left], columns[right])]
    parents = [n for n in referring if not _holds_codes(columns[n]) or any(n in couple for couple in couples)]
    if len(parents) > 2 and len(couples) == 1:
        return list(couples[0])
    return parents if len(parents) == 1 or (len(parents) == 2 and parents[1] - parents[0] == 1) else []


def refers_to(ids: Column, column: Column) -> bool:
    """Whether the column could hold the parents of those ids: most of its cells are ids, and they form no cycle."""
    parents, people = set(column) - {""}, set(ids)
    if not parents or _holds_dates(column) or _numbers_the_rows(column) or not _has_no_cycle(ids, column):
        return False
    if all(cell.isdecimal() and len(cell) < 19 for cell in parents | people):
        # A count or a generation is among the lowest ids by chance. Real parents are found among the higher ones too.
        highest = max(map(int, parents))
        if 4 * sum(int(id) <= highest for id in people) <= len(people):
            return False
    return parents <= people if _numbers_the_rows(ids) else 2 * len(parents & people) >= len(parents)


def _numbers_the_rows(column: Column) -> bool:
    return list(column) == [str(number) for number in range(1, len(column) + 1)]


def _holds_dates(column: Column) -> bool:
    return all(map(_DATE.fullmatch, filter(None, column)))


def _holds_codes(column: Column) -> bool:
    known = list(filter(None, column))
    return set(known) <= _CODES and len(set(known)) < len(known)


def _are_mates(one: Column, other: Column) -> bool:
    """Whether two columns are known in the same rows and share nobody, as fathers and mothers do."""
    return list(map(bool, one)) == list(map(bool, other)) and not (set(one) & set(other)) - {""}


def _has_no_cycle(children: Column, parents: Column) -> bool:
    """Whether there are links and they form no cycle. A tree's root may be its own parent, if it is the only root."""
    loops = {child for child, parent in zip(children, parents, strict=True) if child == parent}
    has_one_top = len(loops) == 1 and set(parents) <= set(children) - {""}
    parents_of: dict[str, list[str]] = defaultdict(list)
    for child, parent in zip(children, parents, strict=True):
        if parent and not (parent == child and has_one_top):
            parents_of[child].append(parent)
    try:
        TopologicalSorter(parents_of).prepare()
    except CycleError:
        return False
    return bool(parents_of)


def _parent_roles(person: int, parents: Sequence[int], ids: Sequence[Column], columns: Sequence[Column]) -> Roles:
    """Return the parents' roles: father and mother if a column of sexes tells them apart, or else parent."""
    for number, column in enumerate(columns):
        if number != person and number not in parents and all(values.sex(cell) is not None for cell in column if cell):
            sex_of = dict(zip(ids[person], map(values.sex, column), strict=True))
            sexes = ["".join({sex_of.get(parent) or "" for parent in ids[other]}) for other in parents]
            if sorted(sexes) == ["F", "M"]:
                roles = ("father", "mother") if sexes[0] == "M" else ("mother", "father")
                return [*zip(roles, parents, strict=True), ("sex", number)]
    return [("parent", number) for number in parents]
