"""Numbering the ids of a large list of links in one pass, where SQL needs a GROUP BY and two joins.

An id of up to 12 bytes is its own key in a hash table, so two ids are never mistaken for each other. Longer ids are
left to SQL.
"""

from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from threading import Thread
from typing import NamedTuple

import numpy as np

from famsql.engines.base import Engine
from famsql.engines.shortcuts import LONGEST_INLINE, STRING_VIEW, Arrays
from famsql.graph import kernels
from famsql.graph.graph import Numbers
from famsql.graph.kernels import Array
from famsql.sql.query import Query, Relation
from famsql.store.tables import Tables

_MOST_IDS = 2**28 - 1  # an id's index shares 32 bits with its length
_BYTES_A_LINK = 48
_ADD_NOTHING = -1  # given to the kernel in the place of the count of ids, it makes the kernel only look texts up
_MIXERS = np.uint64(0x9E3779B97F4A7C15), np.uint64(0xD6E8FEB86659FD93)


class Numbered(NamedTuple):
    cells: Relation  # the number and the text (`id`) of each distinct cell, in which an empty one is ''
    links: Relation  # the source of each row, and its child and parent as those numbers


def number(engine: Engine, arrays: Arrays, links: Relation, rows: int) -> Numbered | None:
    """Number the cells of the `links`, keeping the numbers of stored ids. Return None if SQL must do it."""
    first = Tables(engine).next_number()
    if first > 2 * rows or first + 2 * rows > _MOST_IDS or not arrays.make_room(rows * _BYTES_A_LINK):
        return None
    table, stored = _HashTable(rows, first + 2 * rows), [np.empty(0, np.int32)]
    stored_ids = Query(f"SELECT number, id FROM famsql_ids WHERE strlen(id) <= {LONGEST_INLINE}")
    for numbers, (texts,) in _read_ahead(arrays, stored_ids):
        table.add(texts)
        stored.append(numbers)
    known, done = table.count, 0
    source, child, parent = columns = np.empty((3, rows), np.int32)
    cells = links.select("source, coalesce(child, ''), coalesce(parent, '')")
    with ThreadPoolExecutor(2) as pool:
        for sources, ends in _read_ahead(arrays, cells):
            if max((texts.words[:, 0] & 0xFFFFFFFF).max() for texts in ends) > LONGEST_INLINE:
                return None
            # In a reload nearly all ids are known, and two threads can look for those at once.
            found = list(pool.map(table.find, ends)) if known else [None, None]
            batch = slice(done, done := done + len(sources))
            source[batch], child[batch], parent[batch] = sources, *map(table.add, ends, found)
    ids, numbers = table.ids, np.concatenate([*stored, np.arange(first, first + table.count - known, dtype=np.int32)])
    if first:
        is_met = np.zeros(len(ids), np.bool_)
        is_met[columns[1:]] = True
        if not np.array_equal(numbers, np.arange(len(numbers))):
            child, parent = numbers.take(child), numbers.take(parent)
        if not is_met.all():
            ids, numbers = ids[is_met], numbers[is_met]
    numbered_links = arrays.table({"source": source, "child": child, "parent": parent})
    return Numbered(arrays.table({"number": numbers, "id": ids}), numbered_links)


def prepare() -> None:
    """Start importing Numba and loading the kernel, which takes half a second, while the engine reads the links."""
    Thread(target=lambda: _HashTable(kernels.COMPILE_FROM + 1, 1).add(_hashed(np.zeros(1, STRING_VIEW)))).start()


class _Texts(NamedTuple):
    words: Numbers  # two words of 64 bits for each text, which start with its length
    hashes: Numbers  # of 32 bits


def _hashed(texts: Numbers) -> _Texts:
    words = texts.view(np.uint64).reshape(-1, 2)
    mixed = words[:, 0] * _MIXERS[0]
    mixed = ((mixed ^ mixed >> 32) + words[:, 1]) * _MIXERS[1]
    return _Texts(words.view(np.int64), ((mixed ^ mixed >> 32) * _MIXERS[0] >> 32).view(np.int64))


def _read_ahead(arrays: Arrays, query: Query) -> Iterator[tuple[Numbers, list[_Texts]]]:
    """Yield batches of a query's first column and of its texts, while another thread fetches and hashes the next."""
    batches = ((first, list(map(_hashed, texts))) for first, *texts in arrays.batches(query))
    with ThreadPoolExecutor(1) as pool:
        upcoming = pool.submit(next, batches, None)
        while (batch := upcoming.result()) is not None:
            upcoming = pool.submit(next, batches, None)
            yield batch


class _HashTable:
    """Gives each distinct text the next index."""

    def __init__(self, rows: int, most_ids: int) -> None:
        self._slots = np.zeros((rows + 2, 2), np.int64)
        self._ids = np.empty((most_ids, 2), np.int64)  # memory is taken only as this fills
        self._count = np.zeros(1, np.int64)
        self._kernel = kernels.for_size(_find_or_add, rows)

    @property
    def count(self) -> int:
        return int(self._count[0])

    @property
    def ids(self) -> Numbers:
        return self._ids[: self.count].view(STRING_VIEW).ravel()

    def find(self, texts: _Texts) -> Numbers:
        """Return the index of each text, or -1 for a new one. Several threads may call this at once."""
        return self._run(texts, np.full(1, _ADD_NOTHING, np.int64))

    def add(self, texts: _Texts, indexes: Numbers | None = None) -> Numbers:
        """Add the texts that are new, and return the index of each. `indexes` is what `find` said, if it was asked."""
        if indexes is not None:
            new = np.flatnonzero(indexes < 0)
            indexes[new] = self.add(_Texts(texts.words.take(new, axis=0), texts.hashes.take(new)))
            return indexes
        if 4 * (most := self.count + len(texts.hashes)) > 3 * len(self._slots):
            earlier, self._slots, self._count[0] = _hashed(self.ids), np.zeros((2 * most, 2), np.int64), 0
            self.add(earlier)
        return self._run(texts, self._count)

    def _run(self, texts: _Texts, count: Numbers) -> Numbers:
        if len(indexes := np.empty(len(texts.hashes), np.int32)):
            self._kernel(*texts, self._slots, self._ids, count, indexes)
        return indexes


def _find_or_add(texts: Array, hashes: Array, slots: Array, ids: Array, count: Array, indexes: Array) -> None:
    """Probe the slots in turn from the one that each text's hash points to.

    A length needs only 4 of its 32 bits, so a slot keeps its text's index, plus one, in the other 28.
    """
    added, size = count[0], len(slots)
    for begin in range(0, len(indexes), 512):
        end = min(begin + 512, len(indexes))
        # Prefetch each text's slot and the one two places on, so that the processor waits for many at once. The value
        # is stored only so that the compiler keeps the reads.
        for cell in range(begin, end):
            slot = hashes[cell] * size >> 32
            indexes[cell] = (slots[slot, 0] ^ slots[slot - size + 2, 0]) & 1
        for cell in range(begin, end):
            slot, head, tail = hashes[cell] * size >> 32, texts[cell, 0], texts[cell, 1]
            while slots[slot, 0] and (slots[slot, 1] != tail or slots[slot, 0] & ~0xFFFFFFF0 != head):
                slot = slot + 1 if slot + 1 < size else 0
            if not slots[slot, 0] and added != _ADD_NOTHING:
                ids[added, 0], ids[added, 1] = head, tail
                added += 1
                slots[slot, 0], slots[slot, 1] = head | added << 4, tail
            indexes[cell] = ((slots[slot, 0] & 0xFFFFFFF0) >> 4) - 1
    count[0] = added
