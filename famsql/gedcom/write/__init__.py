"""The pedigree as GEDCOM: the files that were loaded, changed only where the store differs from them.

A pedigree that came from tables differs in everything, so it takes the same steps from an empty file.
"""

from collections.abc import Collection, Iterator, Mapping, Sequence
from typing import NamedTuple

from famsql.gedcom.write import combined_files, excluded_people, families, hidden_people, people
from famsql.gedcom.write.combined_files import File
from famsql.gedcom.write.hidden_people import Hiding
from famsql.gedcom.write.people import Entry
from famsql.model import Link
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
    document, ids = combined_files.joined(pedigree.files, losses)
    pointers = people.merge(document, ids, pedigree.merged)
    if pedigree.hiding:
        pointers, has_dropped_text = hidden_people.hide(document, pedigree.hiding, pointers)
        if has_dropped_text:
            losses.notes.append(pedigree.hiding.redaction.notice())
    left_out = {pointer for id, pointer in pointers.items() if id not in pedigree.entries}
    excluded_people.remove_people(document, left_out, is_branch=pedigree.is_branch)
    pointers = people.describe(
        document, pointers, pedigree.entries, pedigree.unsettled, losses, complete=pedigree.is_branch
    )
    if pedigree.hiding:  # after `describe`, which would write them again, and before `link`, since they may state links
        hidden_people.drop_private_events(document)
    persons = {id: entry.person for id, entry in pedigree.entries.items()}
    families.link(document, pointers, persons, pedigree.links, pedigree.unsettled, losses)
    if pedigree.is_branch or pedigree.hiding:
        excluded_people.keep_the_needed(document, people=set(pointers.values()))
    return document.lines()
