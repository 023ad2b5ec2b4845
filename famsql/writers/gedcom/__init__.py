"""The pedigree as GEDCOM: the files that were loaded, changed only where the store differs from them.

A pedigree that came from tables differs in everything, so it takes the same steps from an empty file.
"""

from collections.abc import Collection, Iterator, Mapping, Sequence
from typing import NamedTuple

from famsql.model import Link
from famsql.writers.gedcom import families, hiding, joining, people, pruning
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
    hiding: Hiding | None


def lines(pedigree: Pedigree, losses: Losses) -> Iterator[str]:
    document, ids = joining.joined(pedigree.files, losses)
    pointers = people.merge(document, ids, pedigree.merged)
    if pedigree.hiding:
        pointers, has_dropped_text = hiding.hide(document, pedigree.hiding, pointers)
        if has_dropped_text:
            losses.notes.append(pedigree.hiding.redaction.notice())
    left_out = {pointer for id, pointer in pointers.items() if id not in pedigree.entries}
    pruning.remove_people(document, left_out, is_branch=pedigree.is_branch)
    pointers = people.describe(
        document, pointers, pedigree.entries, pedigree.unsettled, losses, complete=pedigree.is_branch
    )
    if pedigree.hiding:  # after `describe`, which would write them again, and before `link`, since they may state links
        hiding.drop_private_events(document)
    persons = {id: entry.person for id, entry in pedigree.entries.items()}
    families.link(document, pointers, persons, pedigree.links, pedigree.unsettled, losses)
    if pedigree.is_branch or pedigree.hiding:
        pruning.keep_the_needed(document, people=set(pointers.values()))
    return document.lines()
