"""The pedigree as GEDCOM: the files that were loaded, changed only where the store differs from them.

A pedigree that came from tables differs in everything, so it takes the same steps from an empty file.
"""

from collections.abc import Collection, Iterator, Mapping, Sequence
from typing import NamedTuple

from famsql.model import Link, Person
from famsql.text import counted
from famsql.writers.gedcom import families, joining, people, pruning
from famsql.writers.gedcom.hiding import Hiding
from famsql.writers.gedcom.joining import File
from famsql.writers.gedcom.people import Entry
from famsql.writers.pedigree import Losses


class Pedigree(NamedTuple):
    files: Sequence[File]
    entries: Mapping[str, Entry]  # of the people to write
    links: Sequence[Link]
    merged: Mapping[str, str]  # the id that was kept, for each duplicate
    unsettled: Collection[str]  # those of whom something was set aside as an error, which their record keeps
    is_branch: bool
    living: Mapping[str, Person] | None  # whom to hide; see `Hiding`


def lines(pedigree: Pedigree, losses: Losses) -> Iterator[str]:
    document, ids = joining.joined(pedigree.files, losses)
    pointers = people.merge(document, ids, pedigree.merged)
    hiding = None if pedigree.living is None else Hiding(document, pedigree.living)
    if hiding:
        pointers = hiding.empty_their_records(pointers)
    left_out = {pointers.pop(id) for id in pointers.keys() - pedigree.entries.keys()}
    pruning.remove_people(document, left_out, is_branch=pedigree.is_branch)
    people.describe(document, pointers, pedigree.entries, pedigree.unsettled, losses, complete=pedigree.is_branch)
    persons = {id: entry.person for id, entry in pedigree.entries.items()}
    families.link(document, pointers, persons, pedigree.links, pedigree.unsettled, losses)
    if pedigree.is_branch or hiding:
        pruning.keep_the_needed(document)
    if hiding and (mentions := hiding.drop_mentions()):
        losses.notes.append(
            f"Left out {counted(mentions, 'note or other line', 'notes or other lines')} that may name them."
        )
        pruning.keep_the_needed(document)
    return document.lines()
