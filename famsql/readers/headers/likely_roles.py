"""What a table's first rows show of its columns. This is evidence for a refusal, and never for a reading."""

from collections.abc import Collection, Sequence
from graphlib import CycleError, TopologicalSorter

from famsql.readers import markers, values
from famsql.readers.advice import Roles

Column = Sequence[str]  # with unknowns made empty

_WIDEST = 30
_TOO_MANY_ROWS_FOR_CODES = 10


def columns_of(rows: Sequence[Sequence[str]], width: int) -> list[Column]:
    full = [row[: min(width, _WIDEST)] for row in rows if len(row) >= width]
    return [["" if markers.is_usual(cell) else cell for cell in column] for column in zip(*full, strict=True)]


def of(columns: Sequence[Column]) -> Roles:
    """The id, the parents, and any family and sex. Nothing, unless some column refers to another."""
    if len(columns) > 3 and len(set(columns[1])) < len(set(zip(*columns[:2], strict=True))) == len(columns[1]):
        scoped = [[cell and f"{family}/{cell}" for family, cell in zip(columns[0], c, strict=True)] for c in columns]
        if parents := referring_to(1, scoped[:4], passed_over=[0]):
            return [("family", 0), ("id", 1), *_with_sexes(1, parents, scoped, columns)]
    for person in sorted(range(len(columns)), key=lambda number: -len(set(columns[number]) - {""})):
        if parents := referring_to(person, columns):
            return [("id", person), *_with_sexes(person, parents, columns, columns)]
    return []


def referring_to(person: int, columns: Sequence[Column], passed_over: Collection[int] = ()) -> list[int]:
    """The column that most looks like parents of the people in column `person`, and any like it next door."""
    ids = set(columns[person]) - {""}
    matched = {
        number: len(ids.intersection(column))
        for number, column in enumerate(columns)
        if number not in (person, *passed_over) and not _holds_codes(column) and _has_no_cycle(columns[person], column)
    }
    ranked = [number for number in sorted(matched, key=lambda number: -matched[number]) if matched[number]]
    return sorted(ranked[:1] + [number for number in ranked if abs(number - ranked[0]) == 1][:1])


def _holds_codes(column: Column) -> bool:
    known = list(filter(None, column))
    return len(known) > _TOO_MANY_ROWS_FOR_CODES and set(known) <= {"1", "2", "3", "9"} and len(set(known)) > 1


def _has_no_cycle(children: Column, parents: Column) -> bool:
    try:
        TopologicalSorter(
            {child: [parent] for child, parent in zip(children, parents, strict=True) if parent}
        ).prepare()
    except CycleError:
        return False
    return True


def _with_sexes(person: int, parents: Sequence[int], ids: Sequence[Column], columns: Sequence[Column]) -> Roles:
    """A column of sexes tells fathers from mothers."""
    for number, column in enumerate(columns):
        if number != person and number not in parents and all(values.sex(cell) is not None for cell in column if cell):
            sex_of = dict(zip(ids[person], map(values.sex, column), strict=True))
            sexes = ["".join({sex_of.get(parent) or "" for parent in ids[other]}) for other in parents]
            if sorted(sexes) == ["F", "M"]:
                roles = [
                    ("father" if sex == "M" else "mother", other) for sex, other in zip(sexes, parents, strict=True)
                ]
                return [*roles, ("sex", number)]
    return [("parent", number) for number in parents]
