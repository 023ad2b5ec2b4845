"""The question `kinship`. Only birth links count."""

import os
from collections.abc import Iterable, Iterator, Sequence
from typing import cast

import numpy as np
from numpy.typing import NDArray

from famsql import limits
from famsql.errors import QueryError
from famsql.files.places import PathLike
from famsql.graph.graph import Numbers
from famsql.questions import answers, fetching, graphs, listed, persons
from famsql.readers.options import Options, checked
from famsql.result import Result
from famsql.store.session import Session

People = PathLike | Iterable[object]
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
    options = checked({"encoding": encoding})
    given = [
        name
        for name, value in {"a": a, "b": b, "pairs": pairs, "among": among, "with": with_}.items()
        if value is not None
    ]
    if given not in (["a", "b"], ["pairs"], ["among"], ["among", "with"]):
        raise QueryError("Give two people, or --pairs FILE, or --among FILE, or --among FILE --with FILE.")
    if among is None:
        people = _listed(session, [(a, b)] if pairs is None else pairs, 2, options)
        left = np.arange(0, len(people), 2)
        right = left + 1
    else:
        people = list(dict.fromkeys(_listed(session, among, 1, options)))
        others = [] if with_ is None else list(dict.fromkeys(_listed(session, with_, 1, options)))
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


def _listed(session: Session, given: People, width: int, options: Options) -> list[str]:
    """The ids in a file or a Python list, row after row."""
    if isinstance(given, str | os.PathLike):
        entries: Sequence[object] = listed.people(session, os.fspath(given), width, options)
    elif width == 1:
        entries = list(given)
    else:
        entries = [person for one, other in cast(Iterable[tuple[object, object]], given) for person in (one, other)]
    if not entries:
        raise QueryError("A list of people is empty. Put one id or name on each line, or two for --pairs.")
    return persons.resolve_all(session, entries)
