"""The questions `kinship` and `inbreeding`. Only birth links count."""

import os
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import cast

import numpy as np

from famsql import limits
from famsql.errors import QueryError
from famsql.files.places import PathLike
from famsql.graph import numbered
from famsql.graph.coefficients import Coefficients
from famsql.graph.numbered import Graph, Numbers
from famsql.questions import listed, persons
from famsql.readers.options import Options
from famsql.result import Result
from famsql.sql.catalog import query
from famsql.store.session import Link, Pedigree
from famsql.text import first_few

People = PathLike | Iterable[object]
_CHUNK = 100_000


def _too_many_parents(people: Sequence[str]) -> QueryError:
    return QueryError(
        f"Kinship allows two birth parents, and these have more: {first_few(people)}. "
        "Correct their links, or give the others another kind."
    )


def _threads(pedigree: Pedigree) -> int:
    return pedigree.threads or os.cpu_count() or 1


def below_a_third_parent(links: Iterable[Link]) -> set[str]:
    """Those who have no coefficients, because they or an ancestor have over two birth parents."""
    parent_counts: Counter[str] = Counter()
    children: dict[str, list[str]] = defaultdict(list)
    for link in links:
        if link.kind == "birth":
            parent_counts[link.child] += 1 + link.selfed
            children[link.parent].append(link.child)
    return _reached([child for child, count in parent_counts.items() if count > 2], children.__getitem__)


def _reached(people: Iterable[str], onward: Callable[[str], Iterable[str]]) -> set[str]:
    reached = set(people)
    queue = list(reached)
    while queue:
        further = set(onward(queue.pop())) - reached
        reached |= further
        queue += further
    return reached


class Ancestry:
    """The coefficients of some people, from the links of their ancestors alone."""

    def __init__(self, pedigree: Pedigree, people: Iterable[str], links: Iterable[Link], pairs: int = 1) -> None:
        by_birth: dict[str, list[Link]] = defaultdict(list)
        for link in links:
            if link.kind == "birth":
                by_birth[link.child].append(link)
        ids = sorted(_reached(people, lambda child: (link.parent for link in by_birth[child])))
        self._numbers = {person: number for number, person in enumerate(ids)}
        kept = [link for person in ids for link in by_birth[person]]
        graph = Graph(
            len(ids),
            self.numbers([link.child for link in kept]),
            self.numbers([link.parent for link in kept]),
            np.array([link.selfed for link in kept], bool),
        )
        if crowded := [ids[number] for number in np.flatnonzero(graph.parent_counts > 2)]:
            raise _too_many_parents(crowded)
        self.coefficients = Coefficients(graph, _threads(pedigree), pairs)

    def numbers(self, people: Sequence[str]) -> Numbers:
        return np.array([self._numbers[person] for person in people], np.int64)

    def kinships(self, person: str, relatives: Sequence[str]) -> list[float]:
        found: list[float] = self.coefficients.kinships(
            self.numbers([person] * len(relatives)), self.numbers(relatives)
        ).tolist()
        return found


def inbreeding(pedigree: Pedigree, person: str | None) -> Result:
    if person is not None:
        person = persons.resolve(pedigree, person)
        ancestry = Ancestry(pedigree, [person], pedigree.links("ancestry", [person]))
        value = float(ancestry.coefficients.inbreeding[ancestry.numbers([person])[0]])
        return pedigree.computed(Result, {"person": "TEXT", "inbreeding": "DOUBLE"}, [(person, value)], ["person"])
    graph = numbered.everyone(pedigree, birth_only=True)
    if len(crowded := np.flatnonzero(graph.parent_counts > 2)):
        raise _too_many_parents([person for person, _ in numbered.identify(pedigree, crowded).values()])
    values = Coefficients(graph, _threads(pedigree)).inbreeding
    inbred = np.flatnonzero(values)
    rows = zip(inbred.tolist(), values[inbred].tolist(), strict=True)
    pedigree.engine.insert("famsql_inbred", {"number": "BIGINT", "inbreeding": "DOUBLE"}, rows)
    return pedigree.result(query("questions/inbreeding_of_everyone"), ids=["person"], order=["person"])


def kinship(
    pedigree: Pedigree,
    a: str | None,
    b: str | None,
    pairs: People | None,
    among: People | None,
    with_: People | None,
    options: Options,
) -> Result:
    given = [
        name
        for name, value in {"a": a, "b": b, "pairs": pairs, "among": among, "with": with_}.items()
        if value is not None
    ]
    if given not in (["a", "b"], ["pairs"], ["among"], ["among", "with"]):
        raise QueryError("Give two people, or --pairs FILE, or --among FILE, or --among FILE --with FILE.")
    if among is None:
        people = _listed(pedigree, [(a, b)] if pairs is None else pairs, 2, options)
        left = np.arange(0, len(people), 2)
        right = left + 1
    else:
        people = list(dict.fromkeys(_listed(pedigree, among, 1, options)))
        others = [] if with_ is None else list(dict.fromkeys(_listed(pedigree, with_, 1, options)))
        _refuse_enormous(len(people) * len(others) or len(people) * (len(people) - 1) // 2)
        if others:
            left, right = np.divmod(np.arange(len(people) * len(others)), len(others))
            right += len(people)
        else:
            left, right = np.triu_indices(len(people), 1)
        people += others
    ancestry = Ancestry(pedigree, people, pedigree.links("ancestry", people), len(left))
    numbers = ancestry.numbers(people)
    values = ancestry.coefficients.kinships(numbers[left], numbers[right])

    def rows() -> Iterator[tuple[str, str, float]]:
        for start in range(0, len(values), _CHUNK):
            chunks = (array[start : start + _CHUNK].tolist() for array in (left, right, values))
            yield from ((people[one], people[other], value) for one, other, value in zip(*chunks, strict=True))

    columns = {"person": "TEXT", "relative": "TEXT", "kinship": "DOUBLE"}
    return pedigree.computed(Result, columns, rows(), ["person", "relative"])


def _refuse_enormous(pairs: int) -> None:
    if pairs > limits.KINSHIP_PAIRS:
        raise QueryError(
            f"That is {pairs:,} pairs, and one question takes {limits.KINSHIP_PAIRS:,}. Split a list, and use --with."
        )


def _listed(pedigree: Pedigree, given: People, width: int, options: Options) -> list[str]:
    """The ids in a file or a Python list, row after row."""
    if isinstance(given, str | os.PathLike):
        entries: Sequence[object] = listed.people(pedigree, os.fspath(given), width, options)
    elif width == 1:
        entries = list(given)
    else:
        entries = [person for one, other in cast(Iterable[tuple[object, object]], given) for person in (one, other)]
    if not entries:
        raise QueryError("A list of people is empty. Put one id or name on each line, or two for --pairs.")
    return persons.resolve_all(pedigree, entries)
