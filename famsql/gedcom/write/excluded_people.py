"""Leaving people out, and the records that only they needed."""

from collections import defaultdict

from famsql.gedcom.read.lines import Line, kind_of
from famsql.gedcom.read.links import genopro_ends
from famsql.gedcom.write.document import Document, pointer_of, pointers_in


def remove_people(document: Document, people: set[str], *, is_branch: bool) -> None:
    """A family goes with its last member. A branch keeps one that lost members only if it still joins a spouse."""
    if not people:
        return
    links = document.tree().links()
    needless = set()
    for family, members in links.members().items():
        spouses = set(links.spouses(family))
        left = members - people
        is_joining = len(left) > 1 and bool(left & spouses or not spouses)
        if (left != members and not (is_joining if is_branch else left)) or (is_branch and not members):
            needless.add(family)
    gone = people | needless
    document.records = [
        record
        for record in document.records
        if kind_of(record) != "PEDIGREELINK" or gone.isdisjoint(genopro_ends(record))
    ]
    document.drop(gone)


def keep_the_needed(document: Document, people: set[str]) -> None:
    """Keep the people and families, and what they or the header point to.

    A pointer without a record goes, unless it is one of the `people`, whom the source also left without one.
    """
    by_pointer: dict[str | None, list[Line]] = defaultdict(list)
    for record in document.records:
        by_pointer[pointer_of(record)].append(record)

    def is_root(record: Line) -> bool:
        return kind_of(record) in (("INDI", "FAM") if pointer_of(record) else ()) + ("HEAD", "PEDIGREELINK")

    newest, named = list(filter(is_root, document.records)), set[str]()
    while newest:
        pointers = pointers_in(newest) - named
        named |= pointers
        newest = [record for pointer in pointers for record in by_pointer.get(pointer, ()) if not is_root(record)]
    document.records = [record for record in document.records if is_root(record) or pointer_of(record) in named]
    document.drop(named - by_pointer.keys() - people)
