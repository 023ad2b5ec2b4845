"""Write the pedigree as GEDCOM: start from the loaded files, and change them only where the database differs.

A pedigree that came from tables takes the same steps, starting from an empty file.
"""

from collections.abc import Collection, Iterator, Mapping, Sequence
from typing import NamedTuple

from famsql.gedcom.write import combined_files, excluded_people, families, hidden_people, people
from famsql.gedcom.write.combined_files import LoadedFile
from famsql.gedcom.write.hidden_people import Hiding
from famsql.gedcom.write.people import Entry
from famsql.model import Link
from famsql.writers.pedigree import Losses


class Pedigree(NamedTuple):
    files: Sequence[LoadedFile]
    entries: Mapping[str, Entry]  # the people to write, by id
    links: Sequence[Link]
    merged: Mapping[str, str]  # the id that was kept, for each duplicate
    with_open_errors: Collection[str]  # people with a value left out as an error, which their record keeps
    is_branch: bool
    hiding: Hiding | None


def lines(pedigree: Pedigree, losses: Losses) -> Iterator[str]:
    """Return the lines of the GEDCOM file. Whatever the format cannot hold is reported to `losses`."""
    document, ids = combined_files.combine(pedigree.files, losses)
    pointers = people.merge_duplicates(document, ids, pedigree.merged)
    if pedigree.hiding:
        pointers, has_dropped_text = hidden_people.hide(document, pedigree.hiding, pointers)
        if has_dropped_text:
            losses.notes.append(pedigree.hiding.redaction.notice())
    left_out = {pointer for id, pointer in pointers.items() if id not in pedigree.entries}
    excluded_people.remove_people(document, left_out, is_branch=pedigree.is_branch)
    pointers = people.update_records(
        document, pointers, pedigree.entries, pedigree.with_open_errors, losses, complete=pedigree.is_branch
    )
    # This follows `update_records`, which would write the events again, and precedes `update_links`, because an event
    # may state a link.
    if pedigree.hiding:
        hidden_people.drop_private_events(document)
    persons = {id: entry.person for id, entry in pedigree.entries.items()}
    families.update_links(document, pointers, persons, pedigree.links, pedigree.with_open_errors, losses)
    if pedigree.is_branch or pedigree.hiding:
        excluded_people.drop_unused_records(document, people=set(pointers.values()))
    return document.lines()
