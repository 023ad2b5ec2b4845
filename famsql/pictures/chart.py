"""What a picture shows, before any format."""

from collections import defaultdict
from collections.abc import Collection, Mapping, Sequence
from typing import NamedTuple

from famsql.model import Link, Person

Masks = Mapping[str, Person]  # what to show in the place of each of some people


def masked_links(links: Sequence[Link], masks: Masks) -> list[Link]:
    def shown(id: str) -> str:
        return masks[id].id if id in masks else id

    return sorted(link._replace(child=shown(link.child), parent=shown(link.parent)) for link in links)


class Join(NamedTuple):
    """Parents, and the children who hang from them by one kind of link."""

    parents: Sequence[str]
    kind: str
    children: Sequence[str]


class Chart(NamedTuple):
    caption: str  # with {} for each who is marked
    people: Mapping[str, Person]
    links: Sequence[Link]
    marked: Sequence[str] = ()
    more_above: Collection[str] = ()  # whose parents are cut off
    more_below: Collection[str] = ()
    couples: Sequence[tuple[str, str]] = ()  # to join even where no child of theirs is drawn

    @property
    def title(self) -> str:
        return self.caption.format(*(self.people[person].label for person in self.marked))

    def masked(self, masks: Masks) -> "Chart":
        """With nothing left of those people but their masks."""
        if not masks:
            return self
        ids = {id: masks.get(id, person).id for id, person in self.people.items()}
        return Chart(
            self.caption,
            dict(sorted((ids[id], masks.get(id, person)) for id, person in self.people.items())),
            masked_links(self.links, masks),
            [ids[id] for id in self.marked],
            {ids[id] for id in self.more_above},
            {ids[id] for id in self.more_below},
            [(ids[one], ids[other]) for one, other in self.couples],
        )

    def joins(self) -> list[Join]:
        parents: dict[tuple[str, str], list[str]] = defaultdict(list)
        for link in sorted(self.links, key=lambda link: (self.people[link.parent].sex != "M", link)):
            parents[link.child, link.kind].append(link.parent)
        children: dict[tuple[tuple[str, ...], str], list[str]] = defaultdict(list)
        for child, kind in sorted(parents, key=lambda key: (self.birth_order(key[0]), key)):
            children[tuple(parents[child, kind]), kind].append(child)
        joined = {frozenset(couple) for couple, _ in children}
        for pair in sorted(set(map(frozenset, self.couples)) - joined, key=sorted):
            children[tuple(sorted(pair, key=lambda id: (self.people[id].sex != "M", id))), "birth"] = []
        return [Join(couple, kind, litter) for (couple, kind), litter in children.items()]

    def birth_order(self, person: str) -> tuple[bool, int, str]:
        return self.people[person].birth_order()

    def node_names(self) -> dict[str, str]:
        """Safe in every format, unlike ids."""
        return {person: f"p{number}" for number, person in enumerate(self.people)}

    def remarks(self, person: str) -> list[str]:
        """The small lines beneath a name."""
        more = ["more above"] * (person in self.more_above) + ["more below"] * (person in self.more_below)
        return list(filter(None, [self.people[person].years, *(f"({text})" for text in more)]))
