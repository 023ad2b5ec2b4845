"""The question `tree`: fetching just the people to draw."""

import os
from collections.abc import Iterable, Mapping, Sequence
from typing import IO, NamedTuple

from famsql import pictures
from famsql.errors import OutputError
from famsql.files.places import PathLike
from famsql.model import Link
from famsql.pictures import terminal
from famsql.pictures.chart import Chart
from famsql.questions import fetching, lines, persons
from famsql.questions.answers import at_least_one
from famsql.sql.catalog import query
from famsql.sql.query import Query
from famsql.store.session import Session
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

    def __init__(self, session: Session, drawn: Chart, outlines: Sequence[_Outline], remedy: str) -> None:
        self._destinations = session.destinations
        self._chart = drawn
        self._outlines = outlines
        self._remedy = remedy

    def __str__(self) -> str:
        parts = []
        for heading, roots, links, down in self._outlines:
            lines = terminal.outline(self._chart, roots, links, down=down)
            parts.append("\n".join([*[heading] * (len(self._outlines) > 1), *lines]))
        return "\n\n".join(parts)

    def _repr_svg_(self) -> str:
        return self.render("svg").decode()

    def render(self, format: str = "text") -> bytes:
        """The drawing itself.

        Args:
            format: text, svg, png, pdf, dot, mmd or html.
        """
        if format in ("text", "txt"):
            return f"{self}\n".encode()
        if picture := pictures.format_for("", format):
            return pictures.render(self._chart, picture, self._remedy)
        raise OutputError(f"A tree has no format {excerpt(format)}. Choose text, {', '.join(pictures.FORMATS)}.")

    def write(self, path: PathLike, format: str | None = None) -> None:
        """Write a file, whole or not at all.

        Args:
            path: Where to. Its extension gives the format.
            format: Overrides the extension; see `render`.
        """
        name = os.fspath(path)
        self._destinations.write(name, self.render(format or extension(name)))

    def stream(self, file: IO[bytes], format: str | None = None) -> None:
        """Write to an open file.

        Args:
            file: It must take bytes.
            format: By default, text; see `render`.
        """
        if picture := pictures.format_for("", format):
            pictures.stream(self._chart, file, picture, self._remedy)
        else:
            file.write(self.render(format or "text"))


def tree(session: Session, person: str | None, up: bool, down: bool, generations: int) -> Tree:
    if person is None:
        return _whole(session)
    person, last = persons.resolve(session, person), at_least_one("--generations", generations)
    up = up or not down
    above, more_above = _branches(session, person, last, down=False) if up else ([], set())
    below, more_below = _branches(session, person, last, down=True) if down else ([], set())
    # A chart hangs children from both their parents, so it also shows descendants' partners.
    partners = _links(session, {link.child for link in below}, down=False) if below else []
    links = sorted({*above, *below, *partners})
    people = fetching.people(session, {person, *(link.child for link in links), *(link.parent for link in links)})
    outlines = [_Outline("Ancestors", [person], above, False)] * up + [
        _Outline("Descendants", [person], below, True)
    ] * down
    title = f"{' and '.join(outline.heading for outline in outlines).capitalize()} of {people[person].label}"
    return Tree(session, Chart(title, people, links, {person}, more_above, more_below), outlines, _FEWER_GENERATIONS)


def _links(session: Session, people: Iterable[str], *, down: bool) -> list[Link]:
    question = "questions/children_of" if down else "questions/parents_of"
    return fetching.links(session, query(question, chosen=fetching.by_ids(session, people)))


def _branches(session: Session, person: str, last: int, *, down: bool) -> tuple[list[Link], set[str]]:
    """The links to draw, and who has more beyond them. A link that is not followed is drawn, and ends its branch."""
    walked = lines.lines(session, person, last, None, down=down)
    pictures.refuse_too_large(walked.count() + 1, _FEWER_GENERATIONS)
    depths: Mapping[str, int] = {person: 0, **{row[0 if down else 1]: row[2] for row in walked.rows()}}
    drawn, cut = [], set()
    for link in _links(session, depths, down=down):
        near, far = (link.parent, link.child) if down else (link.child, link.parent)
        if depths[near] < last or far in depths:
            drawn.append(link)
        else:
            cut.add(near)
    return drawn, cut


def _whole(session: Session) -> Tree:
    pictures.refuse_too_large(session.metadata.people, _ONE_PERSON)
    people = fetching.people(session, (id for (id,) in session.engine.rows(Query("SELECT id FROM people"))))
    links = _links(session, people, down=False)
    founders = sorted(people.keys() - {link.child for link in links if link.followed})
    outline = _Outline("Everyone", founders, links, True)
    return Tree(session, Chart("Pedigree", people, links), [outline], _ONE_PERSON)
