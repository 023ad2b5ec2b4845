"""The questions `relate` and `relatives`."""

import os
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from itertools import pairwise
from typing import IO, NamedTuple

from famsql import pictures
from famsql.files.places import PathLike
from famsql.graph import lines
from famsql.graph.lines import Line, Parents
from famsql.pictures import chart
from famsql.pictures.chart import Chart, Person
from famsql.questions import persons
from famsql.questions import relationship_names as names
from famsql.questions.kinship import Ancestry, below_a_third_parent
from famsql.questions.simple import at_least_one
from famsql.questions.walks import walk
from famsql.result import Result
from famsql.store.session import Link, Pedigree

_FEWER_LINES = "a lower --limit"
_SHARING_ORDER = ("full", "unknown", "half")
_Shape = tuple[int, int, names.Sharing, tuple[str, ...]]  # steps a and b, sharing, kinds other than birth


class Relationship(NamedTuple):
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

    def kinship(self) -> float:
        return Ancestry(self._pedigree, [self.a.id, self.b.id], self._links).kinships(self.a.id, [self.b.id])[0]

    def chart(self) -> Chart:
        steps: set[tuple[str, str]] = set()
        for relationship in self.found:
            for line in (relationship.line_a, relationship.line_b):
                steps.update(pairwise(line))
                steps.update((child, ancestor) for child in line[-2:-1] for ancestor in relationship.ancestors)
        links = [chart.Link(*link[:3]) for link in self._links if (link.child, link.parent) in steps]
        return Chart(f"{self.a.label} and {self.b.label}", self.people, links, marked={self.a.id, self.b.id})

    def write(self, path: PathLike, format: str | None = None, *, header: bool = True) -> None:
        if picture := pictures.format_for(os.fspath(path), format):
            self._pedigree.destinations.write(os.fspath(path), pictures.render(self.chart(), picture, _FEWER_LINES))
        else:
            super().write(path, format, header=header)

    def stream(self, file: IO[bytes], format: str | None = None, *, header: bool = True) -> None:
        if picture := pictures.format_for("", format):
            pictures.stream(self.chart(), file, picture, _FEWER_LINES)
        else:
            super().stream(file, format, header=header)


def _meeting(line_a: Line, line_b: Line, parents: Parents) -> tuple[tuple[str, ...], names.Sharing]:
    """Who the lines meet at, and whether their last people before that are full siblings."""
    ancestor = line_a[-1]
    if len(line_a) == 1 or len(line_b) == 1:
        return (ancestor,), "full"
    # Adoptive and birth parents are different couples.
    ours, theirs = (
        {parent: link for parent, link in parents[child].items() if link.kind == parents[child][ancestor].kind}
        for child in (line_a[-2], line_b[-2])
    )
    shared = tuple(sorted(ours.keys() & theirs.keys()))
    by_birth = ours[ancestor].kind == theirs[ancestor].kind == "birth"
    if len(shared) > 1 or not by_birth or (ours[ancestor].selfed and theirs[ancestor].selfed):
        return shared, "full"
    both_known = all(len(side) > 1 or side[ancestor].selfed for side in (ours, theirs))
    return shared, "half" if both_known else "unknown"


def _named(pairs: Iterable[tuple[Line, Line]], parents: Parents, sex: str | None) -> list[Relationship]:
    """Closest first."""
    distinct: dict[object, tuple[_Shape, tuple[str, ...], Line, Line]] = {}
    for line_a, line_b in sorted(pairs):
        ancestors, sharing = _meeting(line_a, line_b, parents)
        kinds = {parents[child][parent].kind for line in (line_a, line_b) for child, parent in pairwise(line)}
        shape = (len(line_a) - 1, len(line_b) - 1, sharing, tuple(sorted(kinds - {"birth"})))
        distinct.setdefault((line_a[:-1], line_b[:-1], ancestors), (shape, ancestors, line_a, line_b))
    times = Counter(shape for shape, *_ in distinct.values())
    ranked = []
    for shape, ancestors, line_a, line_b in distinct.values():
        a, b, sharing, other_kinds = shape
        closeness = (a + b, other_kinds, min(a, b), _SHARING_ORDER.index(sharing), a, ancestors)
        name = names.name(a, b, sex, sharing, other_kinds, times[shape])
        ranked.append((closeness, Relationship(name, ancestors, line_a, line_b)))
    return [relationship for _, relationship in sorted(ranked)]


def relate(pedigree: Pedigree, a: str, b: str, limit: int) -> Relationships:
    a, b = persons.resolve(pedigree, a), persons.resolve(pedigree, b)
    links = pedigree.links("ancestry", [a, b])
    parents = lines.parents_by_child(links)
    pairs = list(lines.between(a, b, parents, at_least_one("--limit", limit)))
    found = _named(pairs, parents, pedigree.details([a])[a].sex)[:limit]
    people = pedigree.details({a, b}.union(*({*one.ancestors, *one.line_a, *one.line_b} for one in found)))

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
    if pedigree.memory.has_names:
        columns["ancestors_name"] = "TEXT"
    rows = rows or [("unrelated", None, None, None, None)]
    result = pedigree.computed(Relationships, columns, (row[: len(columns)] for row in rows))
    result.a, result.b, result.found, result.people, result._links = (people[a], people[b], found, people, links)
    return result


def relatives(pedigree: Pedigree, person: str, max_steps: int) -> Result:
    person = persons.resolve(pedigree, person)
    last = at_least_one("--max-steps", max_steps)
    pedigree.engine.keep("famsql_walked", walk(pedigree, person, down=False, last=last))
    near = {id for (id,) in pedigree.ask("relatives_of", person=person, last=last)}
    links = pedigree.links("ancestry", near)
    parents, people = lines.parents_by_child(links), pedigree.details(near)
    closest = [
        _named(pairs, parents, people[pairs[0][0][0]].sex)[0] for pairs in lines.shortest_to_each(person, near, parents)
    ]
    ids = [one.line_a[0] for one in closest]
    unmeasurable = below_a_third_parent(links)
    measured = [] if person in unmeasurable else [id for id in ids if id not in unmeasurable]
    values = Ancestry(pedigree, [person, *measured], links).kinships(person, measured) if measured else []
    kinships = dict(zip(measured, values, strict=True))
    ranked = sorted(
        (len(one.line_a) + len(one.line_b), -kinships.get(id, -1), id, one.name)
        for one, id in zip(closest, ids, strict=True)
    )
    columns = {"relative": "TEXT", "relationship": "TEXT", "kinship": "DOUBLE"}
    return pedigree.computed(Result, columns, ((id, name, kinships.get(id)) for *_, id, name in ranked), ["relative"])
