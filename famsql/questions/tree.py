"""The question `tree`: fetching just the people to draw."""

import os
from collections.abc import Mapping, Sequence
from typing import IO, NamedTuple

from famsql import pictures
from famsql.errors import OutputError
from famsql.files.places import PathLike
from famsql.pictures import chart, terminal
from famsql.pictures.chart import Chart
from famsql.questions import persons
from famsql.questions.simple import at_least_one
from famsql.questions.walks import walk
from famsql.sql.catalog import Query
from famsql.store.session import Link, Pedigree
from famsql.text import excerpt
from famsql.writers import extension

_FEWER_GENERATIONS = "fewer --generations"
_ONE_PERSON = "a PERSON and --generations"


class _Outline(NamedTuple):
    heading: str
    roots: Sequence[str]
    links: Sequence[Link]
    down: bool


class Tree:
    """`str()` gives the drawing for a terminal. In a notebook it shows as its SVG."""

    def __init__(self, pedigree: Pedigree, drawn: Chart, outlines: Sequence[_Outline], remedy: str) -> None:
        self._destinations = pedigree.destinations
        self._chart = drawn
        self._outlines = outlines
        self._remedy = remedy

    def __str__(self) -> str:
        parts = []
        for heading, roots, links, down in self._outlines:
            lines = terminal.outline(self._chart, roots, _drawable(links), down=down)
            parts.append("\n".join([*[heading] * (len(self._outlines) > 1), *lines]))
        return "\n\n".join(parts)

    def _repr_svg_(self) -> str:
        return self.render("svg").decode()

    def render(self, format: str = "text") -> bytes:
        if format in ("text", "txt"):
            return f"{self}\n".encode()
        if picture := pictures.format_for("", format):
            return pictures.render(self._chart, picture, self._remedy)
        raise OutputError(f"A tree has no format {excerpt(format)}. Choose text, {', '.join(pictures.FORMATS)}.")

    def write(self, path: PathLike, format: str | None = None) -> None:
        name = os.fspath(path)
        self._destinations.write(name, self.render(format or extension(name)))

    def stream(self, file: IO[bytes], format: str | None = None) -> None:
        if picture := pictures.format_for("", format):
            pictures.stream(self._chart, file, picture, self._remedy)
        else:
            file.write(self.render(format or "text"))


def _drawable(links: Sequence[Link]) -> list[chart.Link]:
    return sorted({chart.Link(*link[:3]) for link in links})


def tree(pedigree: Pedigree, person: str | None, up: bool, down: bool, generations: int) -> Tree:
    if person is None:
        return _whole(pedigree)
    person, last = persons.resolve(pedigree, person), at_least_one("--generations", generations)
    up = up or not down
    above, more_above = _branches(pedigree, person, last, down=False) if up else ([], set())
    below, more_below = _branches(pedigree, person, last, down=True) if down else ([], set())
    # A chart hangs children from both their parents, so it also shows descendants' partners.
    partners = pedigree.links("parents", {link.child for link in below}) if below else []
    links = _drawable(above + below + partners)
    people = pedigree.details({person, *(link.child for link in links), *(link.parent for link in links)})
    outlines = [_Outline("Ancestors", [person], above, False)] * up + [
        _Outline("Descendants", [person], below, True)
    ] * down
    title = f"{' and '.join(outline.heading for outline in outlines).capitalize()} of {people[person].label}"
    return Tree(pedigree, Chart(title, people, links, {person}, more_above, more_below), outlines, _FEWER_GENERATIONS)


def _branches(pedigree: Pedigree, person: str, last: int, *, down: bool) -> tuple[list[Link], set[str]]:
    """The links to draw, and who has more beyond them. A link that is not followed is drawn, and ends its branch."""
    pedigree.engine.keep("famsql_walked", walk(pedigree, person, down=down, last=last))
    pictures.refuse_too_large(pedigree.engine.count("famsql_walked") + 1, _FEWER_GENERATIONS)
    walked = pedigree.engine.rows(
        Query(f"SELECT {'descendant' if down else 'ancestor'}, generation FROM famsql_walked")
    )
    depths: Mapping[str, int] = {person: 0, **dict(walked)}
    drawn, cut = [], set()
    for link in pedigree.links("children" if down else "parents", depths):
        near, far = (link.parent, link.child) if down else (link.child, link.parent)
        if depths[near] < last or far in depths:
            drawn.append(link)
        else:
            cut.add(near)
    return drawn, cut


def _whole(pedigree: Pedigree) -> Tree:
    pictures.refuse_too_large(pedigree.engine.count("people"), _ONE_PERSON)
    people = pedigree.details(id for (id,) in pedigree.engine.rows(Query("SELECT id FROM people")))
    links = pedigree.links("parents", people)
    founders = sorted(people.keys() - {link.child for link in links if link.followed})
    outline = _Outline("Everyone", founders, links, True)
    return Tree(pedigree, Chart("Pedigree", people, _drawable(links)), [outline], _ONE_PERSON)
