"""Write PLINK's .fam, BLUPF90's renumbered pedigree, and a plain table of id, sire and dam."""

import re
from collections.abc import Iterator, Mapping, Sequence

from famsql.model import Link, Person
from famsql.writers.losses import Losses
from famsql.writers.parent_slots import ParentSlots, birth_couples
from famsql.writers.text import format_delimited

_NOT_IN_PLINK = re.compile(r'[\s"]|[,;]$')


def _parent_columns(couple: ParentSlots, names: Mapping[str, object]) -> str:
    return " ".join(str(names[couple[role].parent]) if role in couple else "0" for role in ("father", "mother"))


def _families(people: Mapping[str, Person], links: Sequence[Link]) -> dict[str, str]:
    """Return each person's family id. PLINK seeks parents within a family, so whoever has none joins a relative's."""
    own = {id: person.family for id, person in people.items() if person.family}
    pairs = (pair for link in links for pair in ((link.child, link.parent), (link.parent, link.child)))
    near = {person: own[relative] for person, relative in pairs if relative in own}
    return {id: _NOT_IN_PLINK.sub("_", own.get(id) or near.get(id, "1")).replace("#", "_") for id in people}


def plink(
    people: Mapping[str, Person],
    links: Sequence[Link],
    phenotypes: Mapping[str, str],
    losses: Losses,
    markers: Sequence[str],
    ids_by_family: bool,
) -> Iterator[str]:
    """Yield the lines of a .fam file. `losses` records what the format cannot hold."""
    couples = birth_couples(links, people, losses)
    families = _families(people, links)
    # Split an id of the form FAMILY/ID into its two columns only if loading the file would join them again.
    splits = (
        ids_by_family
        and all(person.startswith(f"{family}/") for person, family in families.items())
        and all(families[link.child] == families[link.parent] for link in links)
    )
    ids = {person: person.removeprefix(f"{family}/") if splits else person for person, family in families.items()}
    unfit = [person for person, written in ids.items() if _NOT_IN_PLINK.search(written) or written in markers]
    losses.add(unfit, "an id that has a space or a quote, or means unknown", "_ in its place")
    taken = set(ids.values())
    for id in unfit:
        ids[id] = _NOT_IN_PLINK.sub("_", ids[id])
        while ids[id] in taken:
            ids[id] += "_"
        taken.add(ids[id])
    for person in people.values():
        sex = {"M": 1, "F": 2}.get(person.sex or "", 0)
        phenotype = _NOT_IN_PLINK.sub("_", phenotypes[person.id])
        parents = _parent_columns(couples.get(person.id, {}), ids)
        yield f"{families[person.id]} {ids[person.id]} {parents} {sex} {phenotype}\n"


def blupf90(couples: Mapping[str, ParentSlots], ids: Sequence[str], groups: Sequence[str]) -> Iterator[str]:
    """Return lines of animal, sire and dam, numbered from 1 in the order of the ids. Groups are numbered after them."""
    numbers = {name: number for number, name in enumerate([*ids, *groups], 1)}
    return (f"{numbers[person]} {_parent_columns(couples.get(person, {}), numbers)}\n" for person in ids)


def table(couples: Mapping[str, ParentSlots], ids: Sequence[str], header: bool) -> str:
    """Return a CSV of id, sire and dam. An unknown parent is 0, or empty if 0 is someone's id."""
    unknown = None if "0" in ids else "0"

    def row(person: str) -> tuple[str | None, ...]:
        couple = couples.get(person, {})
        return person, *(couple[role].parent if role in couple else unknown for role in ("father", "mother"))

    titles = [("id", "sire", "dam")] if header else []
    return format_delimited([*titles, *map(row, ids)], ",")
