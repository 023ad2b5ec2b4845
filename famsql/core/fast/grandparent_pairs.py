"""The rows of the view `grandparents`, found by two look-ups in an array that holds each person's two parents."""

from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property
from itertools import islice

import numpy as np

from famsql.core.fast.streamed_rows import Column, Piece, StreamedRows
from famsql.core.shared import fetch
from famsql.engines.runner import Row
from famsql.engines.shortcuts import LONGEST_INLINE, Arrays
from famsql.graph import chunks
from famsql.graph.graph import Numbers
from famsql.sql.catalog import query, rows_of
from famsql.sql.query import Query, compose
from famsql.store.session import Session

_BATCH_PEOPLE = 30_720
_BYTES_A_PERSON = 36  # two parents, an id of up to 12 bytes, and its rank. Longer ids take their own length too.


def of_everyone(session: Session, arrays: Arrays, *, named: bool) -> "StreamedPairs | None":
    """Return every grandchild and grandparent, or None if someone has over two parents, or memory is short."""
    ((size, id_bytes),) = session.engine.rows(Query("SELECT max(number) + 1, sum(strlen(id)) FROM famsql_ids"))
    if not (size and arrays.make_room(size * _BYTES_A_PERSON + (id_bytes if id_bytes > size * LONGEST_INLINE else 0))):
        return None
    parents = _two_parents(arrays.batches(Query("SELECT child, parent FROM famsql_followed")), size)
    return None if parents is None else StreamedPairs(session, parents, named=named)


def _two_parents(links: Iterable[Sequence[Numbers]], size: int) -> Numbers | None:
    """Return an array with a row of two parents for each person, -1 where unknown. None if someone has more."""
    table = np.full((size + 1, 2), -1, np.int32)  # the extra last row makes the parents of -1 be -1 too
    for child, parent in links:
        child = child.astype(np.intp)
        for column in table.T:  # each column that is still free takes one of a child's remaining links
            children, parents = chunks.where(column[child] < 0, child, parent)
            column[children] = parents
            child, parent = chunks.where(column[child] != parent, child, parent)
        if len(child):
            return None
    return table


class StreamedPairs(StreamedRows):
    """A person's index in the pieces is their number in the store."""

    def __init__(self, session: Session, parents: Numbers, *, named: bool) -> None:
        columns = [Column("grandchild", 0, "id"), Column("grandparent", 1, "id")]
        super().__init__(session, columns, ["int32"] * 2, named=named)
        self._parents, self._is_named = parents, named

    @property
    def people(self) -> Query:
        everyone = query("core/with_names", people=rows_of("famsql_ids")) if self._is_named else rows_of("famsql_ids")
        return everyone.select("number AS place, *")

    @cached_property
    def _ranked(self) -> tuple[Numbers, Numbers]:
        """Everyone's numbers in the order of their ids, and each number's place in that order. -1 comes first."""
        (by_id,) = self._session.engine.arrays(Query("SELECT number FROM famsql_ids ORDER BY id"))
        ranks = np.full(len(self._parents), -1, np.int32)
        ranks[by_id] = np.arange(len(by_id), dtype=np.int32)
        return by_id, ranks

    def pieces(self, *, ordered: bool) -> Iterator[Piece]:
        """With people ranked by id once, each person's four grandparents are all that has to be sorted."""
        parents = self._parents
        by_id, ranks = self._ranked if ordered else (np.arange(len(parents) - 1, dtype=np.int32), None)
        for start in range(0, len(by_id), _BATCH_PEOPLE):
            self._session.percent = 100 * start / len(by_id)
            people = by_id[start : start + _BATCH_PEOPLE]
            four = parents.take(parents.take(people, axis=0), axis=0).reshape(-1, 4)
            if ranks is not None:
                four = np.sort(ranks.take(four).astype(np.int64) << 32 | four.view(np.uint32)).astype(np.int32)
            is_listed = four >= 0
            # The second parent's parents may be the first parent's too. Once sorted, such a repeat follows the first.
            for earlier, later in ((0, 1), (1, 2), (2, 3)) if ordered else ((0, 2), (0, 3), (1, 2), (1, 3)):
                is_listed[:, later] &= four[:, later] != four[:, earlier]
            cells = np.flatnonzero(is_listed)
            yield people.take(cells >> 2), four.take(cells)  # each person has four cells

    def first(self, most: int) -> list[Row]:
        """Return the first rows. Only their people's ids are fetched, where `batches` would fetch everyone's."""
        in_order = (pair for piece in self._nonempty_pieces(ordered=True) for pair in zip(*piece, strict=True))
        pairs = list(islice(in_order, most))
        chosen = fetch.by_numbers(self._session, {int(number) for pair in pairs for number in pair})
        people = compose("FROM $all WHERE place IN (SELECT number FROM $chosen)", all=self.people, chosen=chosen)
        return self._rows_of(list(map(np.array, zip(*pairs, strict=True))), self._fetch_texts(people)) if pairs else []
