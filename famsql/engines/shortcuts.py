"""Shortcuts: steps that an engine may do in a quicker way of its own on a large pedigree, with the same result.

A person's `number` is their integer key in the store, and `id` is the user's text for them.
"""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any, Protocol

from famsql.engines.runner import Runner
from famsql.sql.query import Query, Relation, compose

# Up to this many people or links, no engine takes a shortcut. New people are then numbered in the order of their ids,
# so that every engine rounds its sums alike.
MANY = 200_000

# In an array, a text is an element of 16 bytes, which holds the text itself if that has at most 12.
STRING_VIEW, LONGEST_INLINE = "complex128", 12  # only the size of this NumPy type matters


class Arrays(Protocol):
    """Moves large columns between an engine and NumPy."""

    def make_room(self, size: int) -> bool:
        """Return whether arrays of so many bytes fit the memory limit. In a write, the engine leaves that room."""

    def batches(self, query: Query) -> Iterator[Sequence[Any]]:
        """Yield each batch of a query without NULLs or parameters, as an array for each column."""

    def table(self, columns: Mapping[str, Any]) -> Relation: ...


class Shortcuts:
    """The default implementations, in plain SQL. DuckDB and Spark override some of them."""

    def __init__(self, runner: Runner) -> None:
        self._runner = runner

    def numbered(self, ids: Relation, first: int) -> Query:
        """Return rows of number and id for a temporary table of distinct ids, numbered consecutively from `first`."""
        if self._runner.count(ids) > MANY:
            return self._numbered_in_any_order(ids, first)
        return ids.select(f"row_number() OVER (ORDER BY id) + {first - 1} AS number, id")

    def _numbered_in_any_order(self, ids: Relation, first: int) -> Query:
        return compose(f"SELECT rowid - (SELECT min(rowid) FROM $ids) + {first} AS number, id FROM $ids", ids=ids)

    def distinct_links(self, links: Query) -> Query:
        """Return the distinct rows of `links`, whose columns child and parent hold numbers."""
        return compose("SELECT child, parent FROM $links AS links GROUP BY child, parent", links=links)

    def changed_links(self, before: Query, after: Query) -> Query | None:
        """Return the links that only one of the two has, or None if finding them would cost more than it saves."""
        return None

    def within_reach(self, links: Query, people: Query | Relation, steps: int, *, down: bool) -> Query:
        """Return at least the `links` that lie within `steps` steps up or `down` from `people`, given by `number`."""
        return links

    def arrays(self) -> Arrays | None:
        """Return the engine's way to exchange columns with NumPy, or None to leave all the work to SQL."""
        return None

    def near_cycles(self, links: Query) -> Query | None:
        """Return at least the `links` that lie on a cycle, or None if it is quicker to search them all in Python."""
        return None
