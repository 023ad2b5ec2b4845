"""`Chart`, the content of a picture in any format: its people, their links and couples, and who is highlighted."""

from collections import defaultdict
from collections.abc import Collection, Mapping, Sequence
from typing import NamedTuple

from famsql.model import Couple, Link, Masks, Person, Relationship
from famsql.store.metadata import Metadata


def shown_id(id: str, masks: Masks) -> str:
    """Return the id to show: that of the mask (the stand-in for a hidden person), if there is one."""
    return masks[id].id if id in masks else id


def masked_links(links: Sequence[Link], masks: Masks) -> list[Link]:
    shown = (link._replace(child=shown_id(link.child, masks), parent=shown_id(link.parent, masks)) for link in links)
    return sorted(shown)


class Join(NamedTuple):
    """The point in a chart where parents meet, with the children who hang from it by one kind of link."""

    parents: Sequence[str]
    kind: str
    children: list[str]
    has_sides: bool  # whether the parents are known to be in the order father, mother
    is_selfing: bool


class Chart(NamedTuple):
    caption: str  # has a {} for the name of each marked person
    people: Mapping[str, Person]
    links: Sequence[Link]
    marked: Sequence[str] = ()  # the ids of the people to highlight
    more_above: Collection[str] = ()  # the people whose parents are cut off
    more_below: Collection[str] = ()  # the people whose children are cut off
    incomplete: Collection[str] = ()  # on a page, the people who have any parent, partner or child who is not drawn
    couples: Sequence[Couple] = ()  # oldest first
    relationships: Sequence[Relationship] = ()  # what the first marked person is to the second
    may_rotate: bool = False  # whether a wide chart may run from left to right
    omits_parents: bool = False  # some parents are left out, so children of one parent need not be full siblings
    roles: tuple[str, str] = ("father", "mother")  # what the loaded data calls them, such as sire and dam
    is_family: bool = True  # false for an org chart and the like

    @property
    def title(self) -> str:
        return self.caption.format(*(self.people[person].label for person in self.marked))

    @property
    def relates_two(self) -> bool:
        return len(self.marked) == 2

    def shown_ids(self, masks: Masks) -> dict[str, str]:
        """Map each person's id to the one that they have in the masked chart."""
        return {id: shown_id(id, masks) for id in self.people}

    def in_words_of(self, store: Metadata) -> "Chart":
        return self._replace(roles=store.roles, is_family=store.is_family)

    def masked(self, masks: Masks) -> "Chart":
        """Return the chart with each hidden person replaced by their mask, in ids as well as names."""
        if not masks:
            return self
        ids = self.shown_ids(masks)
        return self._replace(
            people=dict(sorted((ids[id], masks.get(id, person)) for id, person in self.people.items())),
            links=masked_links(self.links, masks),
            marked=[ids[id] for id in self.marked],
            more_above={ids[id] for id in self.more_above},
            more_below={ids[id] for id in self.more_below},
            couples=[Couple(ids[person], ids[partner], kind) for person, partner, kind in self.couples],
            relationships=[relationship.renamed(ids) for relationship in self.relationships],
        )

    def side(self, link: Link) -> tuple[int, str]:
        """Return a sort key that puts a father before a mother."""
        return {"M": 0, "F": 2}.get(link.sex_of(self.people[link.parent]) or "", 1), link.parent

    def link_order(self, link: Link) -> tuple[object, ...]:
        """Return a sort key for links: children in order of birth, and each child's birth parents first."""
        return self.people[link.child].birth_order(), link.kind != "birth", self.side(link)

    def joins(self) -> list[Join]:
        """Group the links into joins, by parents and kind of link. A couple without children gets a join too."""
        links: dict[tuple[str, str], list[Link]] = defaultdict(list)
        for link in self.links:
            links[link.child, link.kind].append(link)
        order = {frozenset((couple.person, couple.partner)): position for position, couple in enumerate(self.couples)}
        joins: dict[tuple[frozenset[str], object], Join] = {}
        for child, kind in sorted(links, key=lambda key: (self.people[key[0]].birth_order(), key)):
            join = self._join(links[child, kind])
            own_join = child if self.omits_parents and len(join.parents) == 1 else None
            joins.setdefault((frozenset(join.parents), (kind, join.is_selfing, own_join)), join).children.append(child)
        for pair in order.keys() - {couple for couple, _ in joins}:
            joins[pair, "birth"] = self._join([Link("", parent, "birth") for parent in pair])
        return sorted(joins.values(), key=lambda join: order.get(frozenset(join.parents), len(order)))

    def _join(self, links: Sequence[Link]) -> Join:
        sides, parents = zip(*sorted(map(self.side, links)), strict=True)
        return Join(parents, links[0].kind, [], len(set(sides)) == len(sides), links[0].selfed)

    def node_names(self) -> dict[str, str]:
        """Return a node name for each person (p0, p1, ...). Unlike ids, these are safe in every format."""
        return {person: f"p{number}" for number, person in enumerate(self.people)}

    def cut_off_sides(self, person: str) -> list[str]:
        """Return where the person has relatives beyond the chart: "above", "below", both or neither."""
        return [side for side, cut in (("above", self.more_above), ("below", self.more_below)) if person in cut]

    def remarks(self, person: str, *, brief: bool = False) -> list[str]:
        """Return the small lines beneath a name: the years, and whether relatives are cut off."""
        cut_off = self.cut_off_sides(person)
        words = ["…"] if brief and cut_off else [f"(more {side})" for side in cut_off]
        if person in self.incomplete:
            words = ["(+ more)"]
        return list(filter(None, [self.people[person].years, *words]))
