"""The option --groups: in files for breeding-value (BLUP) programs, write an unknown parent as its genetic group.

A group is a code, such as -2, that a source gives in the place of unknown parents of one origin.
"""

from collections.abc import Mapping, Sequence

from famsql.core.shared import fetch
from famsql.genetics.unknown_parents import UnknownParent
from famsql.model import Link
from famsql.store.session import Session
from famsql.text import natural_order
from famsql.writers.losses import Losses
from famsql.writers.parent_slots import ParentSlots

ParentGroups = Mapping[str, Sequence[UnknownParent]]  # by the id of the animal whose parents they are


def of_exported_animals(session: Session, by_number: Mapping[int, Sequence[UnknownParent]]) -> ParentGroups:
    """Return the groups of just those animals that the session's views show."""
    people = fetch.numbered_people(session, fetch.by_numbers(session, by_number)) if by_number else {}
    return {person.id: by_number[number] for number, person in people.items()}


def report_contradictions(groups: ParentGroups, losses: Losses) -> None:
    disputed = [(id, parent.words) for id, parents in groups.items() for parent in parents if len(parent.words) > 1]
    animals = [f"{id} ({' and '.join(words)})" for id, words in sorted(disputed)]
    losses.add(animals, "two groups for one unknown parent", "the first of them")


def names(groups: ParentGroups) -> list[str]:
    """Return the groups in the order of their numbers in a file. Digits sort by value, so -2 comes before -10."""
    return sorted({parent.words[0] for parents in groups.values() for parent in parents}, key=natural_order)


def as_parents(couples: Mapping[str, ParentSlots], groups: ParentGroups) -> dict[str, ParentSlots]:
    """Return each animal's father and mother, with a group in each empty slot that has one."""
    filled = dict(couples)
    for animal, parents in groups.items():
        couple = filled[animal] = dict(couples.get(animal, {}))
        for role, (group, *_) in sorted(parents, key=lambda parent: parent.role is None):
            slot = next(slot for slot in (role, "father", "mother") if slot and slot not in couple)
            couple[slot] = Link(animal, group, "birth")
    return filled
