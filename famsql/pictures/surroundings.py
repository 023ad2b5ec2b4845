"""`Surroundings`: what an HTML page of only some people needs beyond its chart, so that no family looks complete."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import permutations
from typing import NamedTuple

from famsql.core.shared import fetch
from famsql.model import KINDS, Couple, Link
from famsql.pictures.chart import Chart
from famsql.sql.catalog import query
from famsql.store.session import Session


class LeftOut(NamedTuple):
    """How many of a person's close relatives are not on the page."""

    parents: int
    partners: int
    children: int
    siblings: int
    birth_parents: int  # tells half siblings from those of unknown kind; a selfed parent counts twice


class SiblingSet(NamedTuple):
    """People on the page who are siblings through a parent who is not on it. Full siblings are in two sets."""

    kind: str  # the kind of link
    members: Sequence[str]


class Surroundings(NamedTuple):
    """Every id here is that of someone on the page, as the page shows it. Of anyone else there are only counts."""

    links: Sequence[Link] = ()  # all the links among the page's people, whether or not the chart draws them
    couples: Sequence[Couple] = ()  # likewise the couples, oldest first
    left_out: Mapping[str, LeftOut] = {}
    sibling_sets: Sequence[SiblingSet] = ()

    def with_undrawn_relatives(self, chart: Chart) -> set[str]:
        """Return the people who have a parent, partner or child to whom the chart draws no line."""
        drawn_couples = {pair for join in chart.joins() for pair in permutations(join.parents, 2)}
        people = {id for id, counts in self.left_out.items() if counts.parents or counts.partners or counts.children}
        people.update(id for link in set(self.links) - set(chart.links) for id in (link.child, link.parent))
        people.update(person for person, partner, _ in self.couples if (person, partner) not in drawn_couples)
        return people


def fetch_surroundings(session: Session, shown: Mapping[str, str]) -> Surroundings:
    """Fetch the surroundings of a page's people. `shown` maps the real id of each to the id that the page shows."""
    chosen = fetch.table_of_ids(session, shown)
    links, links_out = [], []
    for link in fetch.links(session, query("core/parents_of", chosen=chosen)):
        if link.parent in shown:
            links.append(link._replace(child=shown[link.child], parent=shown[link.parent]))
        else:
            links_out.append(link._replace(child=shown[link.child]))

    parents = Counter(link.child for link in links_out)
    children = Counter({shown[id]: count for id, count in session.ask("pictures/children_left_out", chosen=chosen)})
    if not session.metadata.is_family:
        left_out = {id: LeftOut(parents[id], 0, children[id], 0, 0) for id in parents + children}
        return Surroundings(links, left_out=left_out)

    siblings = Counter({shown[id]: count for id, count in session.ask("pictures/siblings_left_out", chosen=chosen)})
    partner_rows = session.ask("pictures/partners_among", chosen=chosen)
    partners = Counter({shown[id]: count for id, partner, count in partner_rows if partner is None})
    pairs = [(shown[id], shown[partner]) for id, partner, _ in partner_rows if partner is not None]
    birth_parents = Counter(link.child for link in _followed_with_selfing_twice(links_out) if link.kind == "birth")
    left_out = {
        id: LeftOut(parents[id], partners[id], children[id], siblings[id], birth_parents[id])
        for id in {*parents, *partners, *children, *siblings}
    }
    return Surroundings(links, _couples(session, shown, pairs), left_out, _sibling_sets(links_out))


def _couples(session: Session, shown: Mapping[str, str], pairs: Iterable[tuple[str, str]]) -> list[Couple]:
    """Return the recorded couples among the people, and then the other `pairs`, who only share a child."""
    recorded = (couple for couple in fetch.couples(session, shown) if couple.partner in shown)
    kinds = {(shown[person], shown[partner]): kind for person, partner, kind in recorded}
    for pair in sorted(pairs):
        kinds.setdefault(pair, "parents")
    return [Couple(*pair, kind) for pair, kind in kinds.items()]


def _followed_with_selfing_twice(links: Iterable[Link]) -> Iterator[Link]:
    return (link for link in links if link.followed for _ in range(1 + link.selfed))


def _sibling_sets(links_out: Iterable[Link]) -> list[SiblingSet]:
    """Group the people by the parents who are left out. The sets are sorted, so their order tells nothing of those."""
    by_parent: dict[str, list[Link]] = defaultdict(list)
    for link in links_out:
        if link.followed:
            by_parent[link.parent].append(link)
    sets = []
    for links in by_parent.values():
        # Two siblings take the later of their two links' kinds, so a kind's set includes the earlier kinds' people.
        for kind in {link.kind for link in links}:
            members = (link.child for link in links if KINDS.index(link.kind) <= KINDS.index(kind))
            sets.append(SiblingSet(kind, sorted(members)))
        sets.append(SiblingSet("birth", sorted(link.child for link in links if link.selfed and link.kind == "birth")))
    return sorted(one for one in sets if len(one.members) > 1)
