"""The question `relate`."""

import os
from collections.abc import Iterable, Mapping, Sequence
from itertools import pairwise
from typing import IO, NamedTuple

from famsql import pictures
from famsql.files.places import PathLike
from famsql.graph import meetings
from famsql.graph.meetings import Line, Parents, Route
from famsql.model import Link, Person
from famsql.pictures.chart import Chart
from famsql.questions import answers, fetching, persons, reaching
from famsql.questions.answers import at_least_one
from famsql.questions.naming import Namer
from famsql.result import Result
from famsql.store.session import Session
from famsql.turns import in_turn

_FEWER_LINES = "a lower --limit"


class Relationship(NamedTuple):
    """One way in which A is related to B."""

    name: str
    ancestors: Sequence[str]  # one, or a couple
    line_a: Line  # from A up to the first of them
    line_b: Line


class Relationships(Result):
    """What A is to B. `write` and `stream` also take the picture formats, and then draw the lines between them."""

    a: Person
    b: Person
    found: Sequence[Relationship]
    people: Mapping[str, Person]
    _links: Sequence[Link]

    @in_turn
    def kinship(self) -> float:
        """The coefficient of kinship of the two."""
        import numpy as np

        from famsql.questions import kinship

        return float(kinship.between(self._session, [self.a.id, self.b.id], np.array([0]), np.array([1]))[0])

    def _chart(self) -> Chart:
        steps: set[tuple[str, str]] = set()
        for relationship in self.found:
            for line in (relationship.line_a, relationship.line_b):
                steps.update(pairwise(line))
                steps.update((child, ancestor) for child in line[-2:-1] for ancestor in relationship.ancestors)
        links = [link for link in self._links if (link.child, link.parent) in steps]
        return Chart(f"{self.a.label} and {self.b.label}", self.people, links, marked={self.a.id, self.b.id})

    def write(self, path: PathLike, format: str | None = None, *, header: bool = True) -> None:
        """Write a file, whole or not at all.

        Args:
            path: Where to. Its extension gives the format.
            format: Overrides the extension: those of `Result.write`, or svg, png, pdf, dot, mmd or html.
            header: Whether to name the columns, where the format has a choice.
        """
        if picture := pictures.format_for(os.fspath(path), format):
            self._session.destinations.write(os.fspath(path), pictures.render(self._chart(), picture, _FEWER_LINES))
        else:
            super().write(path, format, header=header)

    def stream(self, file: IO[bytes], format: str | None = None, *, header: bool = True) -> None:
        """Write to an open file.

        Args:
            file: It must take bytes.
            format: By default, tsv; see `write`.
            header: Whether to name the columns, where the format has a choice.
        """
        if picture := pictures.format_for("", format):
            pictures.stream(self._chart(), file, picture, _FEWER_LINES)
        else:
            super().stream(file, format, header=header)


def _closest_first(pairs: Iterable[tuple[Line, Line]], parents: Parents, sex: str | None) -> list[Relationship]:
    by_routes = {(Route.of(a, parents), Route.of(b, parents)): (a, b) for a, b in sorted(pairs)}
    named = Namer(parents).closest_first(by_routes, sex)
    return [Relationship(name, ancestors, *by_routes[routes]) for name, ancestors, routes in named]


def relate(session: Session, a: str, b: str, limit: int) -> Relationships:
    a, b = persons.resolve(session, a), persons.resolve(session, b)
    links = fetching.links(session, reaching.ancestry(session, fetching.by_ids(session, [a, b]), birth_only=False))
    parents = meetings.parents_by_child(links)
    pairs = list(meetings.between(a, b, parents, at_least_one("--limit", limit)))
    found = _closest_first(pairs, parents, fetching.people(session, [a])[a].sex)[:limit]
    people = fetching.people(session, {a, b}.union(*({*one.ancestors, *one.line_a, *one.line_b} for one in found)))

    columns = {"relationship": "TEXT", "ancestors": "TEXT", "steps_a": "INTEGER", "steps_b": "INTEGER"}
    rows: list[Sequence[object]] = [
        (
            one.name,
            ", ".join(one.ancestors),
            len(one.line_a) - 1,
            len(one.line_b) - 1,
            ", ".join(people[ancestor].label for ancestor in one.ancestors),
        )
        for one in found
    ]
    if session.metadata.has_names:
        columns["ancestors_name"] = "TEXT"
    rows = rows or [("unrelated", None, None, None, None)]
    result = answers.computed(session, Relationships, columns, (row[: len(columns)] for row in rows))
    result.a, result.b, result.found, result.people, result._links = (people[a], people[b], found, people, links)
    return result
