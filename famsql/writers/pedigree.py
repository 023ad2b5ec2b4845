"""The pedigree itself, for formats that give each person one father and one mother."""

from collections import defaultdict, deque
from collections.abc import Iterable, Mapping, Sequence

from famsql.errors import OutputError
from famsql.model import Link, Person
from famsql.text import counted, first_few

_OTHER = {"father": "mother", "mother": "father"}


Couple = dict[str, Link]  # by the place that each takes, father or mother


class Losses:
    """What a format cannot hold is refused or, if the user accepts that, reported."""

    def __init__(self, format: str, accepted: bool) -> None:
        self.format = format
        self._accepted = accepted
        self.notes: list[str] = []

    def add(self, people: Sequence[str], what: str, remedy: str) -> None:
        if people:
            self.accept(f"{self.format} cannot hold {what}: {first_few(people)}.", "Correct the pedigree", remedy)

    def accept(self, problem: str, cure: str, remedy: str) -> None:
        if not self._accepted:
            raise OutputError(f"{problem} {cure}, or add --lossy to have {remedy}.")
        self.notes.append(f"{problem} The file has {remedy}.")


def couples(
    links: Iterable[Link], people: Mapping[str, Person]
) -> tuple[dict[tuple[str, str], list[Couple]], list[str]]:
    """Each child's parents of each kind, two at a time, and the parents whose place is arbitrary."""
    grouped: dict[tuple[str, str], list[Link]] = defaultdict(list)
    for link in links:
        grouped[link.child, link.kind].append(link)
    places, arbitrary = _usual_places(grouped.values(), people)
    found: dict[tuple[str, str], list[Couple]] = {}
    for key, parents in grouped.items():
        found[key] = []
        for link in sorted(parents, key=lambda link: (link.role is None, link.parent in arbitrary)):
            usual = link.role or places[link.parent]
            allowed = [usual] if link.role else [usual, _OTHER[usual]]
            vacancies = [(couple, place) for couple in found[key][-2:] for place in allowed if place not in couple]
            if not vacancies:
                found[key].append({})
            couple, place = vacancies[0] if vacancies else (found[key][-1], usual)
            couple[place] = link
            if place != usual and len({other.parent for other in parents}) > 1:
                arbitrary.add(link.parent)
    return found, sorted(arbitrary)


def _usual_places(groups: Iterable[Sequence[Link]], people: Mapping[str, Person]) -> tuple[dict[str, str], set[str]]:
    """From a parent's sex, their role elsewhere, or their mate's. With none of those, mates just alternate."""
    places: dict[str, str] = {}
    mates: dict[str, list[str]] = defaultdict(list)
    for group in groups:
        for link in group:
            if known := {"M": "father", "F": "mother"}.get(people[link.parent].sex or "") or link.role:
                places.setdefault(link.parent, known)
            mates[link.parent] += [other.parent for other in group] if len(group) == 2 else []

    def spread(queue: deque[str]) -> None:
        while queue:
            parent = queue.popleft()
            for mate in mates[parent]:
                if mate not in places:
                    places[mate] = _OTHER[places[parent]]
                    queue.append(mate)

    spread(deque(places))
    arbitrary = mates.keys() - places.keys()
    for parent in sorted(arbitrary):
        if parent not in places:
            places[parent] = "father"
            spread(deque([parent]))
    return places, arbitrary


def birth_couples(links: Sequence[Link], people: Mapping[str, Person], losses: Losses) -> dict[str, Couple]:
    """For the formats that hold nothing but a birth father and a birth mother."""
    birth = [link for link in links if link.kind == "birth"]
    found, arbitrary = couples(birth, people)
    losses.add([child for (child, _), all in found.items() if len(all) > 1], "a third birth parent", "only two of them")
    losses.add(arbitrary, "parents whose roles are unknown", "them as father or mother arbitrarily")
    if inferred := sum(link.role is None for link in birth) if not arbitrary else 0:
        losses.notes.append(f"The role of {counted(inferred, 'link')} follows from the parent's sex or mate.")
    if others := len(links) - len(birth):
        losses.notes.append(f"{losses.format} holds only birth links: {counted(others, 'other link')} left out.")
    return {child: all[0] for (child, _), all in found.items()}
