"""The command `tree`: fetch just the people to draw, and return a `Tree` that renders them as text or a picture."""

import os
from collections.abc import Collection, Sequence
from itertools import islice, permutations
from typing import IO, NamedTuple

from famsql import limits, pictures
from famsql.core import ancestors
from famsql.core.shared import fetch, id_lookup
from famsql.core.shared.results import at_least_one
from famsql.errors import OutputError
from famsql.files.places import PathLike
from famsql.model import Link, Masks, parents_by_child
from famsql.pictures import terminal
from famsql.pictures.chart import Chart, masked_links, shown_id
from famsql.pictures.surroundings import Surroundings, fetch_surroundings
from famsql.privacy import masking
from famsql.sql.catalog import query
from famsql.sql.query import Query
from famsql.store.session import Session
from famsql.text import excerpt
from famsql.writers import extension

_FEWER_GENERATIONS = "fewer --generations"
_ONE_PERSON = "a PERSON and --generations"


class _Outline(NamedTuple):
    """One indented tree of the text drawing, such as a person's ancestors."""

    heading: str
    roots: Sequence[str]
    links: Sequence[Link]
    down: bool


class _Drawing(NamedTuple):
    chart: Chart  # for pictures
    outlines: Sequence[_Outline]  # for text
    remedy: str  # the options to suggest if the drawing is too large

    def masked(self, masks: Masks) -> "_Drawing":
        outlines = [
            _Outline(heading, [shown_id(id, masks) for id in roots], masked_links(links, masks), down)
            for heading, roots, links, down in self.outlines
        ]
        return self._replace(chart=self.chart.masked(masks), outlines=outlines)

    def __str__(self) -> str:
        shown = [link for outline in self.outlines for link in outline.links]
        people = {id for link in shown for id in (link.child, link.parent)}.union(self.outlines[0].roots)
        pictures.refuse_too_large(len(people), len(shown), self.remedy, is_page=False)
        parts = []
        for heading, roots, links, down in self.outlines:
            lines = terminal.outline(self.chart, roots, links, down=down)
            parts.append("\n".join([heading, *lines] if len(self.outlines) > 1 else lines))
        return "\n\n".join(parts)


class Tree:
    """A family tree. `str()` draws it for a terminal, and only that names private people. A notebook shows its SVG."""

    def __init__(self, session: Session, on_screen: _Drawing, for_files: _Drawing, around: Surroundings) -> None:
        self._destinations = session.destinations
        self._on_screen, self._for_files, self._around = on_screen, for_files, around

    def __str__(self) -> str:
        return str(self._on_screen)

    def _repr_svg_(self) -> str:
        return self.render("svg").decode()

    def render(self, format: str = "text") -> bytes:
        """The drawing itself.

        Args:
            format: text, svg, png, pdf, dot, mmd or html.
        """
        if format in ("text", "txt"):
            return f"{self._for_files}\n".encode()
        if picture := pictures.format_for("", format):
            return pictures.render(self._for_files.chart, picture, self._for_files.remedy, lambda: self._around)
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
            pictures.refuse_a_terminal(file, picture)
        if file.isatty() and format in (None, "text", "txt"):
            file.write(f"{self}\n".encode())
        else:
            file.write(self.render(format or "text"))


def tree(
    session: Session,
    person: str | None,
    up: bool,
    down: bool,
    generations: int,
    *,
    hide_living: bool,
    show_private: bool,
) -> Tree:
    drawing = _whole_pedigree(session) if person is None else _around_person(session, person, up, down, generations)
    people = drawing.chart.people
    on_screen, in_files = masking.masks_for_picture(session, people, hide_living=hide_living, show_private=show_private)
    # A tree outlives its store, so what a page needs is fetched now.
    around = Surroundings() if person is None else fetch_surroundings(session, drawing.chart.shown_ids(in_files))
    return Tree(session, drawing.masked(on_screen), drawing.masked(in_files), around)


def _around_person(session: Session, person: str, up: bool, down: bool, generations: int) -> _Drawing:
    """Fetch the drawing of one person's ancestors, descendants or both."""
    person, last = id_lookup.resolve(session, person), at_least_one("--generations", generations)
    up = up or not down
    above = _fetch_branches(session, person, last, down=False) if up else _Branches()
    below = _fetch_branches(session, person, last, down=True) if down else _Branches()
    # A chart hangs children from both their parents, so it also shows descendants' partners. An adopted child's other
    # family was not asked for.
    childrens_links = fetch.links_to_parents(session, {link.child for link in below.links}) if below.links else []
    kinds = {(link.child, link.kind) for link in below.links}
    links = {*above.links, *(link for link in childrens_links if (link.child, link.kind) in kinds)}
    ids = {person, *(link.child for link in links), *(link.parent for link in links)}
    parents = parents_by_child(links).values()
    with_children = {pair for parent_ids in parents if len(parent_ids) == 2 for pair in permutations(parent_ids)}
    # A couple with no children in the chart is shown only for a person whose children are all drawn.
    couples = [
        couple
        for couple in fetch.couples(session, ids)
        if couple.person in below.expanded or (couple.person, couple.partner) in with_children
    ]
    people = fetch.people(session, ids.union(couple.partner for couple in couples))
    outlines = [_Outline("Ancestors", [person], above.links, down=False)] if up else []
    if down:
        outlines.append(_Outline("Descendants", [person], below.links, down=True))
    caption = " and ".join(outline.heading for outline in outlines).capitalize() + " of {}"
    if not session.metadata.is_family:
        caption = " and ".join("below" if outline.down else "above" for outline in outlines).capitalize() + " {}"
    chart = Chart(
        caption,
        people,
        sorted(links.union(link for link in childrens_links if link.parent in people)),
        marked=[person],
        more_above=above.cut_off,
        more_below=below.cut_off,
        couples=couples,
        may_rotate=down,
    )
    return _Drawing(chart.in_words_of(session.metadata), outlines, _FEWER_GENERATIONS)


class _Branches(NamedTuple):
    links: Sequence[Link] = ()
    cut_off: Collection[str] = ()  # the people whose next generation is cut off
    expanded: Collection[str] = ()  # the people whose next generation is drawn


def _fetch_branches(session: Session, person: str, last: int, *, down: bool) -> _Branches:
    """Fetch the links within `last` generations. A link that queries do not follow is drawn, but ends its branch."""
    walked = ancestors.ancestors_or_descendants(session, {"of": [person]}, last, None, down=down)
    if len(rows := list(islice(walked, limits.PAGE_PEOPLE))) == limits.PAGE_PEOPLE:
        # There are too many people to draw. Only then is the walk repeated, to count them for the message.
        pictures.refuse_too_large(walked.count() + 1, 0, _FEWER_GENERATIONS, is_page=True)
    depths = {person: 0}
    for descendant, ancestor, generation, *_ in rows:
        depths[str(descendant if down else ancestor)] = generation  # an id is a number with --integer-ids
    drawn, cut_off = [], set()
    onward = query("pictures/children_of" if down else "core/parents_of", chosen=fetch.table_of_ids(session, depths))
    for link in fetch.links(session, onward):
        near, far = (link.parent, link.child) if down else (link.child, link.parent)
        if depths[near] < last or far in depths:
            drawn.append(link)
        else:
            cut_off.add(near)
    return _Branches(drawn, cut_off, {person for person, depth in depths.items() if depth < last})


def _whole_pedigree(session: Session) -> _Drawing:
    pictures.refuse_too_large(session.metadata.people, session.metadata.links, _ONE_PERSON, is_page=True)
    people = fetch.people(session, (id for (id,) in session.engine.rows(Query("SELECT id FROM people"))))
    links = fetch.links_to_parents(session, people)
    founders = sorted(people.keys() - {link.child for link in links if link.followed})
    caption = "Pedigree" if session.metadata.is_family else "Hierarchy"
    chart = Chart(caption, people, links, couples=fetch.couples(session, people))
    outline = _Outline("Everyone", founders, links, down=True)
    return _Drawing(chart.in_words_of(session.metadata), [outline], _ONE_PERSON)
