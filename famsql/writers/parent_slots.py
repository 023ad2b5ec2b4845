"""Assign parents to the father's and mother's slots that pedigree formats have."""

from collections import defaultdict, deque
from collections.abc import Iterable, Mapping, Sequence

from famsql.model import Link, Person
from famsql.text import counted
from famsql.writers.losses import Losses

_OTHER_SLOT = {"father": "mother", "mother": "father"}
ParentSlots = dict[str, Link]  # the link in each slot, "father" or "mother"


def assign_parent_slots(
    links: Iterable[Link], people: Mapping[str, Person]
) -> tuple[dict[tuple[str, str], list[ParentSlots]], list[str]]:
    """Return the parents as couples, by (child, kind of link), and the parents whose slot was chosen arbitrarily."""
    grouped: dict[tuple[str, str], list[Link]] = defaultdict(list)
    for link in links:
        grouped[link.child, link.kind].append(link)
    slots, arbitrary = _usual_slots(grouped.values(), people)
    by_child: dict[tuple[str, str], list[ParentSlots]] = {}
    for key, parents in grouped.items():
        by_child[key] = []
        for link in sorted(parents, key=lambda link: (link.role is None, link.parent in arbitrary)):
            usual = link.role or slots[link.parent]
            allowed = [usual] if link.role else [usual, _OTHER_SLOT[usual]]
            vacancies = [(couple, slot) for couple in by_child[key][-2:] for slot in allowed if slot not in couple]
            if not vacancies:
                by_child[key].append({})
            couple, slot = vacancies[0] if vacancies else (by_child[key][-1], usual)
            couple[slot] = link
            if slot != usual and len({other.parent for other in parents}) > 1:
                arbitrary.add(link.parent)
    return by_child, sorted(arbitrary)


def _usual_slots(groups: Iterable[Sequence[Link]], people: Mapping[str, Person]) -> tuple[dict[str, str], set[str]]:
    """Return each parent's slot (by sex, role elsewhere or mate), and the parents whose slot is arbitrary."""
    slots: dict[str, str] = {}
    mates: dict[str, list[str]] = defaultdict(list)
    for group in groups:
        for link in group:
            if known := {"M": "father", "F": "mother"}.get(people[link.parent].sex or "") or link.role:
                slots.setdefault(link.parent, known)
            mates[link.parent] += [other.parent for other in group] if len(group) == 2 else []

    def assign_mates(queue: deque[str]) -> None:
        while queue:
            parent = queue.popleft()
            for mate in mates[parent]:
                if mate not in slots:
                    slots[mate] = _OTHER_SLOT[slots[parent]]
                    queue.append(mate)

    assign_mates(deque(slots))
    arbitrary = mates.keys() - slots.keys()
    for parent in sorted(arbitrary):
        if parent not in slots:
            slots[parent] = "father"
            assign_mates(deque([parent]))
    return slots, arbitrary


def birth_couples(links: Sequence[Link], people: Mapping[str, Person], losses: Losses) -> dict[str, ParentSlots]:
    """Return each child's birth father and mother, for formats that hold nothing else. Report the rest to `losses`."""
    birth = [link for link in links if link.kind == "birth"]
    by_child, arbitrary = assign_parent_slots(birth, people)
    with_third_parent = [child for (child, _), pairs in by_child.items() if len(pairs) > 1]
    losses.add(with_third_parent, "a third birth parent", "only two of them")
    losses.add(arbitrary, "parents whose roles are unknown", "them as father or mother arbitrarily")
    if not arbitrary and (inferred := sum(link.role is None for link in birth)):
        losses.notes.append(f"The role of {counted(inferred, 'link')} follows from the parent's sex or mate.")
    if others := len(links) - len(birth):
        losses.notes.append(f"{losses.format} holds only birth links: {counted(others, 'other link')} left out.")
    return {child: pairs[0] for (child, _), pairs in by_child.items()}
