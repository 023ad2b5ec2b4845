"""The command `relate`: what one person is to another, by blood and by marriage, as rows or as a chart."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from functools import cache
from itertools import chain, pairwise

from famsql import pictures
from famsql.core.shared import fetch, id_lookup, results
from famsql.core.shared.results import at_least_one
from famsql.engines.runner import column_names
from famsql.genetics import twins
from famsql.model import Couple, Link, Parents, Person, Relationship, parents_by_child
from famsql.pictures.chart import Chart
from famsql.pictures.drawable import Drawable
from famsql.pictures.surroundings import Surroundings, fetch_surroundings
from famsql.privacy import masking
from famsql.relationships import ancestry, common_ancestors, marriages
from famsql.relationships.common_ancestors import Route
from famsql.relationships.ranking import Namer
from famsql.store.session import Session
from famsql.threads import synchronized

_FEWER_LINES = "a lower --limit"  # the advice for a chart that is too large
_LINES_PER_ROW = 8  # how many lines to try for each row; in an inbred pedigree, millions may give the same row
_UNRELATED = ("unrelated", None, None, None, None)
_COLUMNS = "relationship TEXT, ancestors TEXT, steps_a INTEGER, steps_b INTEGER"


class Relationships(Drawable):
    """What A is to B. `write` and `stream` also take the picture formats, and then draw the lines between them."""

    a: Person
    b: Person
    found: Sequence[Relationship]
    people: Mapping[str, Person]
    _pair: Sequence[str]
    _chart: Chart
    _shown_ids: Mapping[str, str]  # each person's id in the chart, by their real id

    @property
    def closest(self) -> list[Relationship]:
        """The closest relationship by blood and the closest by marriage, in the order of `found`."""
        firsts = {bool(relationship.couples): relationship for relationship in reversed(self.found)}
        return sorted(firsts.values(), key=self.found.index)

    @synchronized
    def kinship(self) -> float:
        """The coefficient of kinship of the two."""
        from famsql.genetics import kinship

        return kinship.between(self._session, *self._pair)

    def _render(self, format: str) -> bytes:
        return pictures.render(self._chart, format, _FEWER_LINES, self._surroundings)

    @synchronized
    def _surroundings(self) -> Surroundings:
        return fetch_surroundings(self._session, self._shown_ids)


def relate(session: Session, a: str, b: str, limit: int, *, hide_living: bool, show_private: bool) -> Relationships:
    a, b = id_lookup.resolve(session, a), id_lookup.resolve(session, b)
    found, links, unions = _search(session, a, b, at_least_one("--limit", limit))
    on_the_lines = {a, b}.union(*(relationship.people for relationship in found))
    people = fetch.people(session, on_the_lines)
    masks, chart_masks = masking.masks_for_picture(session, people, hide_living=hide_living, show_private=show_private)
    # The stand-in for twins' unknown parents is searched as one selfed parent, but must not be drawn as one.
    links = [link if link.parent in people else link._replace(selfed=False) for link in links]
    people = {id: people.get(id, Person(id)) for id in sorted(on_the_lines)}  # with twins' unknown parents
    chart = _chart(a, b, found, people, links, unions).in_words_of(session.metadata)
    ids = {id: masks.get(id, person).id for id, person in people.items()}
    found = [relationship.renamed(ids) for relationship in found]
    shown = {ids[id]: masks.get(id, person) for id, person in people.items()}

    columns = f"{_COLUMNS}, ancestors_name TEXT" if session.metadata.has_names else _COLUMNS
    width = len(column_names(columns))
    rows = list(dict.fromkeys(_row(relationship, shown) for relationship in found)) or [_UNRELATED]
    result = results.computed(session, Relationships, columns, (row[:width] for row in rows))
    result.a, result.b, result.found, result.people = shown[ids[a]], shown[ids[b]], found, shown
    result._pair = (a, b)
    result._chart, result._shown_ids = chart.masked(chart_masks), chart.shown_ids(chart_masks)
    return result


def _search(session: Session, a: str, b: str, limit: int) -> tuple[list[Relationship], list[Link], marriages.Unions]:
    """Return the relationships, and the links and couples that were searched.

    Blood comes first, unless the two are a couple. The closest tie by marriage does not count towards the limit, nor
    does the closest through a link that is not followed.
    """
    twin_links = twins.links_to_unknown_parents(session)
    links = ancestry.followed(session, {a, b}) + twin_links
    parents = parents_by_child(links)
    unions = marriages.unions_of(session, {a, b, *parents[a]})
    partners = {*unions[a], *unions[b]}
    people = fetch.people(session, {a, b, *partners})
    blood, rows = _first_rows(a, b, parents, people[a].sex, limit)
    # Links of the kind `other` are left out, since they include parents who were disproven.
    further = ancestry.beyond_followed(session, {a, b}, links, ("adopted", "foster", "step"))
    unfollowed = _through_unfollowed(a, b, [*links, *further], people[a].sex, limit) if further else []
    if partners:
        links = ancestry.followed(session, {a, b, *partners}) + twin_links
        links += ancestry.beyond_followed(session, {a, b, *partners}, links, ("adopted",))
        parents = parents_by_child(links)

    @cache
    def closest(one: str, other: str) -> Relationship | None:
        return next(iter(_by_blood(one, other, parents, people[one].sex, 1)), None)

    lives = marriages.lives_of(session, {a, b}) if partners else {}
    ties = marriages.Ties(unions, parents, people, closest, lives).between(a, b)[: max(1, limit - rows)]
    # A file may state a stepfather twice: by his marriage, and by a link of the kind step.
    blood += [one for one in unfollowed if one.name.replace(" ", "") not in {tie.name for tie in ties}][:1]
    found = [*ties[:1], *blood, *ties[1:]] if b in unions[a] else [*blood, *ties]
    return found, list(dict.fromkeys([*links, *further])), unions


def _through_unfollowed(a: str, b: str, links: Sequence[Link], sex: str | None, limit: int) -> list[Relationship]:
    """Return those of the closest relationships that need a link which is not followed, such as an adoption."""
    parents = parents_by_child(links)
    return [
        found
        for found in _by_blood(a, b, parents, sex, _LINES_PER_ROW * limit)
        if not all(parents[x][y].followed for line in (found.line_a, found.line_b) for x, y in pairwise(line))
    ]


def _first_rows(a: str, b: str, parents: Parents, sex: str | None, limit: int) -> tuple[list[Relationship], int]:
    """Return the blood relationships of the first `limit` rows, and the row count. Look-alikes share one row."""
    for wanted in (limit, _LINES_PER_ROW * limit):
        rows: dict[object, list[Relationship]] = defaultdict(list)
        for relationship in (found := _by_blood(a, b, parents, sex, wanted)):
            rows[relationship.name, relationship.ancestors, relationship.steps].append(relationship)
        if len(rows) >= limit or len(found) < wanted:
            break
    return list(chain(*list(rows.values())[:limit])), min(limit, len(rows))


def _by_blood(a: str, b: str, parents: Parents, sex: str | None, limit: int) -> list[Relationship]:
    """Return at least `limit` relationships by blood, if there are so many, closest first."""
    pairs = sorted(common_ancestors.between(a, b, parents, limit))
    by_routes = {(Route.of(up_a, parents), Route.of(up_b, parents)): (up_a, up_b) for up_a, up_b in pairs}
    named = Namer(parents).closest_first(by_routes, sex)
    return [Relationship(name, ancestors, *by_routes[routes]) for name, ancestors, routes in named]


def _row(relationship: Relationship, people: Mapping[str, Person]) -> tuple[object, ...]:
    """Return the result's row for a relationship. A tie by marriage has no common ancestor."""
    if relationship.couples:
        return relationship.name, None, None, None, None
    ancestors = [people[ancestor] for ancestor in relationship.ancestors]
    ids = ", ".join(ancestor.id for ancestor in ancestors)
    return relationship.name, ids, *relationship.steps, ", ".join(ancestor.label for ancestor in ancestors)


def _chart(
    a: str,
    b: str,
    found: Sequence[Relationship],
    people: Mapping[str, Person],
    links: Sequence[Link],
    unions: marriages.Unions,
) -> Chart:
    steps: set[tuple[str, str]] = set()
    for relationship in found:
        for line in (relationship.line_a, relationship.line_b):
            steps.update(pairwise(line))
            steps.update((child, ancestor) for child in line[-2:-1] for ancestor in relationship.ancestors)
    drawn = [link for link in links if (link.child, link.parent) in steps]
    pairs = dict.fromkeys(pair for relationship in found for pair in relationship.couples)
    couples = [Couple(one, other, unions[one].get(other) or unions[other][one]) for one, other in pairs]
    return Chart("{} and {}", people, drawn, [a, b], couples=couples, relationships=found, omits_parents=True)
