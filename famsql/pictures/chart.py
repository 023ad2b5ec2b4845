"""What a picture shows, before any format."""

from collections import defaultdict
from collections.abc import Collection, Mapping, Sequence
from typing import NamedTuple

from famsql.model import Link, Person


class Join(NamedTuple):
    """Parents, and the children who hang from them by one kind of link."""

    parents: Sequence[str]
    kind: str
    children: Sequence[str]


class Chart(NamedTuple):
    title: str
    people: Mapping[str, Person]
    links: Sequence[Link]
    marked: Collection[str] = ()
    more_above: Collection[str] = ()  # whose parents are cut off
    more_below: Collection[str] = ()

    def joins(self) -> list[Join]:
        parents: dict[tuple[str, str], list[str]] = defaultdict(list)
        for link in sorted(self.links, key=lambda link: (self.people[link.parent].sex != "M", link)):
            parents[link.child, link.kind].append(link.parent)
        children: dict[tuple[tuple[str, ...], str], list[str]] = defaultdict(list)
        for child, kind in sorted(parents, key=lambda key: (self.birth_order(key[0]), key)):
            children[tuple(parents[child, kind]), kind].append(child)
        return [Join(couple, kind, litter) for (couple, kind), litter in children.items()]

    def birth_order(self, person: str) -> tuple[bool, int, str]:
        born = self.people[person].born
        return born is None, born or 0, person

    def node_names(self) -> dict[str, str]:
        """Safe in every format, unlike ids."""
        return {person: f"p{number}" for number, person in enumerate(self.people)}

    def remarks(self, person: str) -> list[str]:
        """The small lines beneath a name."""
        more = ["more above"] * (person in self.more_above) + ["more below"] * (person in self.more_below)
        return list(filter(None, [self.people[person].years, *(f"({text})" for text in more)]))
