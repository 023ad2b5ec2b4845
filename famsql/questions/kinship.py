"""The question `kinship`. Only birth links count."""

from collections.abc import Iterator, Sequence

import numpy as np
from numpy.typing import NDArray

from famsql import limits
from famsql.errors import QueryError
from famsql.graph.graph import Numbers
from famsql.questions import answers, fetching, graphs, groups, persons
from famsql.questions.groups import People
from famsql.result import Result
from famsql.store.session import Session

_CHUNK = 100_000


def kinship(
    session: Session,
    a: str | None,
    b: str | None,
    pairs: People | None,
    among: People | None,
    with_: People | None,
    encoding: str | None,
) -> Result:
    given = [
        name
        for name, value in {"a": a, "b": b, "pairs": pairs, "among": among, "with": with_}.items()
        if value is not None
    ]
    if given not in (["a", "b"], ["pairs"], ["among"], ["among", "with"]):
        raise QueryError("Give two people, or --pairs FILE, or --among FILE, or --among FILE --with FILE.")
    if among is None:
        two = [(persons.resolve(session, a), persons.resolve(session, b))] if pairs is None else pairs
        people = groups.listed(session, two, 2, encoding)
        left = np.arange(0, len(people), 2)
        right = left + 1
    else:
        people = list(dict.fromkeys(groups.listed(session, among, 1, encoding)))
        others = [] if with_ is None else list(dict.fromkeys(groups.listed(session, with_, 1, encoding)))
        _refuse_enormous(len(people) * len(others) or len(people) * (len(people) - 1) // 2)
        if others:
            left, right = np.divmod(np.arange(len(people) * len(others)), len(others))
            right += len(people)
        else:
            left, right = np.triu_indices(len(people), 1)
        people += others
    values = between(session, people, left, right)

    def rows() -> Iterator[tuple[str, str, float]]:
        for start in range(0, len(values), _CHUNK):
            chunks = (array[start : start + _CHUNK].tolist() for array in (left, right, values))
            yield from ((people[one], people[other], value) for one, other, value in zip(*chunks, strict=True))

    columns = {"person": "TEXT", "relative": "TEXT", "kinship": "DOUBLE"}
    return answers.computed(session, Result, columns, rows(), ["person", "relative"])


def between(session: Session, people: Sequence[str], left: Numbers, right: Numbers) -> NDArray[np.float64]:
    """The kinship of each pair of positions among the people."""
    numbers = fetching.numbers_of(session, fetching.by_ids(session, people))
    graph, coefficients = graphs.of_ancestry(session, numbers.values(), len(left))
    places = graph.places(np.array([numbers[person] for person in people]))
    return coefficients.kinships(places[left], places[right])


def _refuse_enormous(pairs: int) -> None:
    if pairs > limits.KINSHIP_PAIRS:
        raise QueryError(
            f"That is {pairs:,} pairs, and one question takes {limits.KINSHIP_PAIRS:,}. Split a list, and use --with."
        )
