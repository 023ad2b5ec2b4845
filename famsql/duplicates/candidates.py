"""Choose the pairs that are worth comparing, so that the work grows with the people and not with their square.

People are put into blocks by several keys. Within a large block, each is paired only with those born nearest to them.
"""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from functools import cache
from itertools import combinations, product

import jellyfish

from famsql.duplicates.names import Names
from famsql.duplicates.records import Record

Pair = tuple[Record, Record]  # in the order of their positions

_SMALL_BLOCK = 8  # in which everyone is paired with everyone
_NEIGHBOURS = 12
_MOST_YEARS_APART = 15
_MOST_PAIRS_WITHOUT_BLOCKS = 400  # pairs of relatives

_sound = cache(jellyfish.soundex)


def in_order(one: Record, other: Record) -> Pair:
    return (one, other) if one.position < other.position else (other, one)


def among(records: Iterable[Record], names: Names) -> set[Pair]:
    blocks = defaultdict(list)
    for record in records:
        for key in set(_keys(record, names)):
            blocks[key].append(record)
    return {pair for block in blocks.values() if len(block) > 1 for pair in _pairs_in(block)}


def between(ours: Sequence[Record], theirs: Sequence[Record], names: Names) -> Iterable[Pair]:
    """Return the pairs to compare among corresponding relatives of two people, such as their children."""
    if len(ours) * len(theirs) > _MOST_PAIRS_WITHOUT_BLOCKS:
        return among({*ours, *theirs}, names)
    return [in_order(one, other) for one, other in product(ours, theirs) if one is not other]


def _keys(record: Record, names: Names) -> Iterator[object]:
    """Yield the keys of a person's blocks. Each survives some of the ways in which two records of a person differ."""
    birth, death = record.birth, record.death
    for words, has_given_name in record.names:
        if not words:
            continue
        given, surname = _sound(words[0]), _sound(words[-1])
        for initial in names.initials(words[0]) if has_given_name else ():
            yield surname, initial
            for relative in (*record.parents()[:1], *record.relatives.get("partner", ())[:2]):
                yield relative, initial
        if birth and birth.length == 1:
            yield from ((given, birth.first), (surname, birth.first))
        if birth and death and birth.year and death.year:
            yield given, birth.year, death.year
        if birth and birth.year and has_given_name:
            yield words, birth.year


def _pairs_in(block: list[Record]) -> Iterator[Pair]:
    if len(block) <= _SMALL_BLOCK:
        yield from (in_order(one, other) for one, other in combinations(block, 2))
        return
    block.sort(key=lambda record: (record.birth_year is None, record.birth_year, record.names[0], record.position))
    for start, one in enumerate(block, 1):
        for other in block[start : start + _NEIGHBOURS]:
            if (
                one.birth_year is not None
                and other.birth_year is not None
                and other.birth_year - one.birth_year > _MOST_YEARS_APART
            ):
                break
            yield in_order(one, other)
