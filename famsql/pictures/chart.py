"""What a picture shows, before any format."""

from collections import defaultdict
from collections.abc import Collection, Mapping, Sequence
from typing import NamedTuple

from famsql.model import Couple, Link, Masks, Person


def masked_links(links: Sequence[Link], masks: Masks) -> list[Link]:
    def shown(id: str) -> str:
        return masks[id].id if id in masks else id

    return sorted(link._replace(child=shown(link.child), parent=shown(link.parent)) for link in links)


class Join(NamedTuple):
    """Parents, and the children who hang from them by one kind of link."""

    parents: Sequence[str]
    kind: str
    children: list[str]
    has_sides: bool  # it is known that the parents are in the order of father and mother
    is_selfing: bool


class Chart(NamedTuple):
    caption: str  # with {} for each who is marked
    people: Mapping[str, Person]
    links: Sequence[Link]
    marked: Sequence[str] = ()
    more_above: Collection[str] = ()  # whose parents are cut off
    more_below: Collection[str] = ()
    couples: Sequence[Couple] = ()  # oldest first
    may_turn: bool = False  # to run from left to right, if it is wide
    lacks_parents: bool = False  # so that the children of one parent may be no brood
    roles: tuple[str, str] = ("father", "mother")  # in the words of the sources

    @property
    def title(self) -> str:
        return self.caption.format(*(self.people[person].label for person in self.marked))

    def masked(self, masks: Masks) -> "Chart":
        """With nothing left of those people but their masks."""
        if not masks:
            return self
        ids = {id: masks.get(id, person).id for id, person in self.people.items()}
        return self._replace(
            people=dict(sorted((ids[id], masks.get(id, person)) for id, person in self.people.items())),
            links=masked_links(self.links, masks),
            marked=[ids[id] for id in self.marked],
            more_above={ids[id] for id in self.more_above},
            more_below={ids[id] for id in self.more_below},
            couples=[Couple(ids[one], ids[other], kind) for one, other, kind in self.couples],
        )

    def side(self, link: Link) -> tuple[int, str]:
        """A key that puts a father before a mother."""
        return {"M": 0, "F": 2}.get(link.sex_of(self.people[link.parent]) or "", 1), link.parent

    def link_order(self, link: Link) -> tuple[object, ...]:
        """For lists: children by birth, and each one's birth parents first."""
        return self.birth_order(link.child), link.kind != "birth", self.side(link)

    def joins(self) -> list[Join]:
        """A couple without children has one too."""
        links: dict[tuple[str, str], list[Link]] = defaultdict(list)
        for link in self.links:
            links[link.child, link.kind].append(link)
        order = {frozenset((couple.person, couple.partner)): place for place, couple in enumerate(self.couples)}
        joins: dict[tuple[frozenset[str], object], Join] = {}
        for child, kind in sorted(links, key=lambda key: (self.birth_order(key[0]), key)):
            join = self._join(links[child, kind])
            alone = child if self.lacks_parents and len(join.parents) == 1 else None
            joins.setdefault((frozenset(join.parents), (kind, join.is_selfing, alone)), join).children.append(child)
        for pair in order.keys() - {couple for couple, _ in joins}:
            joins[pair, "birth"] = self._join([Link("", parent, "birth") for parent in pair])
        return sorted(joins.values(), key=lambda join: order.get(frozenset(join.parents), len(order)))

    def _join(self, links: Sequence[Link]) -> Join:
        sides, parents = zip(*sorted(map(self.side, links)), strict=True)
        return Join(parents, links[0].kind, [], len(set(sides)) == len(sides), links[0].selfed)

    def birth_order(self, person: str) -> tuple[object, ...]:
        return self.people[person].birth_order()

    def node_names(self) -> dict[str, str]:
        """Safe in every format, unlike ids."""
        return {person: f"p{number}" for number, person in enumerate(self.people)}

    def remarks(self, person: str, *, brief: bool = False) -> list[str]:
        """The small lines beneath a name."""
        more = ["more above"] * (person in self.more_above) + ["more below"] * (person in self.more_below)
        words = ["…"] * bool(more) if brief else [f"({text})" for text in more]
        return list(filter(None, [self.people[person].years, *words]))
