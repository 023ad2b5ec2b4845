"""The command `kinship`: the coefficient for two people, for listed pairs or in a group. Only birth links count."""

import math
from collections.abc import Iterator, Sequence
from functools import cached_property

import numpy as np

from famsql import limits
from famsql.core.fast.streamed_rows import Column, Piece, StreamedRows
from famsql.core.shared import fetch, groups, id_lookup, results
from famsql.core.shared.groups import GroupKeywords, People
from famsql.errors import QueryError
from famsql.genetics import unknown_parents
from famsql.genetics.algorithms import pair_kinship as pairing
from famsql.genetics.algorithms.ranked_pedigree import Values
from famsql.genetics.birth_pedigree import BirthPedigree
from famsql.genetics.by_ancestor import of_kinship
from famsql.graph.graph import Numbers
from famsql.result import Result
from famsql.sql.catalog import query
from famsql.sql.query import Query
from famsql.store.session import Session


def kinship(
    session: Session,
    two: tuple[str | None, str | None],
    pairs: People | None,
    with_: People | None,
    group: GroupKeywords,
    *,
    mean: bool,
    least: float | None,
    by_ancestor: bool,
) -> Result:
    has_two, has_pairs, has_group = two != (None, None), pairs is not None, bool(groups.given_options(group))
    if by_ancestor:
        a, b = two
        if a is None or b is None or has_pairs or has_group or with_ is not None or mean or least is not None:
            raise QueryError("--by-ancestor takes two people, and nothing else.")
        return of_kinship(session, a, b)
    is_of_everyone = not (has_two or has_pairs or has_group) and (mean or least is not None)
    is_one_way = [has_two, has_pairs, has_group, is_of_everyone].count(True) == 1
    if not is_one_way or two.count(None) == 1 or (with_ is not None and not (has_group or is_of_everyone)):
        raise QueryError("Give two people, or --pairs FILE, or a group such as --among FILE, with any --with FILE.")
    if least is not None and math.isnan(least):
        raise QueryError("--min takes a kinship, such as 0.125.")
    if mean:
        if has_two or has_pairs or with_ is not None or least is not None:
            raise QueryError("--mean takes a group, such as --among FILE or --where CONDITION, and nothing else.")
        return _mean_kinships(session, group)
    encoding = group.get("encoding")
    if has_two or has_pairs:
        listed = [[id_lookup.resolve(session, person) for person in two]] if pairs is None else pairs
        return Result(session, _GivenPairs(session, groups.ids_in_list(session, listed, 2, encoding), least or 0))
    people = groups.in_order(session, group)
    others = [] if with_ is None else list(dict.fromkeys(groups.ids_in_list(session, with_, 1, encoding)))
    total = len(people) * len(others) or len(people) * (len(people) - 1) // 2
    if total > limits.KINSHIP_PAIRS and (least or 0) <= 0:
        raise QueryError(
            f"That is {total:,} pairs, and one question takes {limits.KINSHIP_PAIRS:,}. "
            "Keep the close ones with --min 0.125, or rank the group with --mean."
        )
    return Result(session, _EveryPair(session, people, others, least or 0, total))


def _mean_kinships(session: Session, group: GroupKeywords) -> Result:
    numbers = fetch.array_of(session, groups.chosen_or_everyone(session, group))
    pedigree = BirthPedigree(session, numbers)
    ranks, known = pedigree.ranks(numbers), _known_shares(session, pedigree)
    values = pedigree.coefficients.mean_kinships(ranks)
    rows = zip(numbers.tolist(), values.tolist(), known[ranks].tolist(), strict=True)
    measured = session.engine.insert("number INTEGER, mean_kinship DOUBLE, known DOUBLE", rows)
    named = query("genetics/mean_kinships", measured=measured)
    columns, order = ["person", "mean_kinship"], ["mean_kinship", "person"]
    return Result(session, results.shaped(session, named, ["person"], order, columns, after_names=["known"]))


def _known_shares(session: Session, pedigree: BirthPedigree) -> Values:
    """Return, by rank, the share of each person's genes that comes from founders who were recorded as such."""
    own = np.append(pedigree.ranked.known_parents() == 0, 0).astype(np.float64)
    wild = unknown_parents.wild_parents(session)
    numbers = np.fromiter(wild, np.int64)
    is_present = np.isin(numbers, pedigree.with_ancestors)
    ranks = pedigree.ranks(numbers[is_present])
    own[ranks] = 0
    np.maximum.at(own, ranks, np.fromiter(wild.values(), np.int64)[is_present] / 2)  # twins share a rank
    return pedigree.ranked.passed_down(own)


def between(session: Session, a: str, b: str) -> float:
    return float(_GivenPairs(session, [a, b], 0).first(1)[0][2])


class _Kinships(StreamedRows):
    """Rows of person, relative and kinship. Each batch (piece) has two arrays of indexes into `people`, and values."""

    def __init__(self, session: Session, people: Sequence[str], least: float, pairs: int) -> None:
        columns = [Column("person", 0, "id"), Column("relative", 1, "id"), Column("kinship", 2)]
        super().__init__(session, columns, ("int32", "int32", "float64"), named=session.metadata.has_names)
        by_number = fetch.numbered_people(session, fetch.table_of_ids(session, people))
        number_of = {person.id: number for number, person in by_number.items()}
        numbers = np.array([number_of[id] for id in people])
        self._pedigree = BirthPedigree(session, numbers, pruned=True, pairs=pairs)
        self._ranks, self._least = self._pedigree.ranks(numbers), least
        self._rows = [(place, id, by_number[number_of[id]].name) for place, id in enumerate(people)]

    @cached_property
    def people(self) -> Query:
        table = self._session.engine.insert("place INTEGER, id TEXT, name TEXT", self._rows)
        return table.select()


class _GivenPairs(_Kinships):
    def __init__(self, session: Session, people: Sequence[str], least: float) -> None:
        """`people` is a flat list, in which each two ids in turn are a pair."""
        positions = {person: position for position, person in enumerate(dict.fromkeys(people))}
        super().__init__(session, list(positions), least, len(people) // 2)
        self._pairs: Numbers = np.fromiter(map(positions.__getitem__, people), np.int32).reshape(-1, 2)

    def pieces(self, *, ordered: bool) -> Iterator[Piece]:
        for start in range(0, len(self._pairs), pairing.PIECE_PAIRS):
            left, right = self._pairs[start : start + pairing.PIECE_PAIRS].T
            values: Values = self._pedigree.coefficients.kinships(self._ranks[left], self._ranks[right])
            yield [column[values >= self._least] for column in (left, right, values)]


class _EveryPair(_Kinships):
    """Each of `people` with each of `others`, or with each later one of `people` if there are no others."""

    def __init__(self, session: Session, people: list[str], others: list[str], least: float, pairs: int) -> None:
        super().__init__(session, people + others, least, pairs)
        self._first_other = len(people) if others else 0
        self._total = pairs

    def pieces(self, *, ordered: bool) -> Iterator[Piece]:
        pedigree, start = self._pedigree, self._first_other
        left, right = (self._ranks[:start], self._ranks[start:]) if start else (self._ranks, None)
        families = pedigree.graph.families()[pedigree.ranked.places]
        every_pair = pairing.Pairs(pedigree.coefficients, families, left, right, self._least)
        for one, other, values in every_pair.pieces(self._session.threads, self._report):
            yield one, other + start, values

    def _report(self, fraction: float) -> None:
        self._session.percent = 100 * fraction

    def count(self, enough: int | None = None) -> tuple[int, bool]:
        return super().count(enough) if self._least > 0 else (self._total, True)
