"""Remove from a GEDCOM document the people who are not exported, and the records that only they needed."""

from collections import defaultdict

from famsql.gedcom.read.lines import Line, kind_of
from famsql.gedcom.read.links import genopro_ends
from famsql.gedcom.write.document import Document, pointer_of, pointers_in


def remove_people(document: Document, people: set[str], *, is_branch: bool) -> None:
    """Remove these people, and each family that loses its last member.

    In a branch (an export of part of the pedigree), a family that lost members stays only if it still joins two people,
    one of them a spouse if it had any.
    """
    if not people:
        return
    index = document.index()
    links = index.links()
    needless = set()
    for family, members in links.members().items():
        spouses = set(links.spouses(family))
        remaining = members - people
        is_joining = len(remaining) > 1 and bool(remaining & spouses or not spouses)
        if (remaining != members and not (is_joining if is_branch else remaining)) or (is_branch and not members):
            needless.add(family)
    gone = people | needless
    document.remove(link for link in index.by_kind["PEDIGREELINK"] if gone.intersection(genopro_ends(link)))
    document.drop(gone)


def drop_unused_records(document: Document, people: set[str]) -> None:
    """Keep the people and families, and what they or the header point to.

    Dangling pointers are removed, except those to `people`, who had no record in the source either.
    """
    by_pointer: dict[str | None, list[Line]] = defaultdict(list)
    for record in document.records:
        by_pointer[pointer_of(record)].append(record)

    def is_root(record: Line) -> bool:
        return kind_of(record) in (("INDI", "FAM") if pointer_of(record) else ()) + ("HEAD", "PEDIGREELINK")

    frontier, named = list(filter(is_root, document.records)), set[str]()
    while frontier:
        pointers = pointers_in(frontier) - named
        named |= pointers
        frontier = [record for pointer in pointers for record in by_pointer.get(pointer, ()) if not is_root(record)]
    document.records = [record for record in document.records if is_root(record) or pointer_of(record) in named]
    document.drop(named - by_pointer.keys() - people)
