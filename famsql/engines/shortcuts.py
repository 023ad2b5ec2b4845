"""The few steps that an engine may take in its own way on a large pedigree. The rows are the same either way."""

from collections.abc import Callable, Sequence
from typing import Any

from famsql.engines.runner import Runner
from famsql.sql.query import Query, Relation, compose

# Up to this many people or links, no engine takes a shortcut. New people are then numbered in the order of their ids,
# so that every engine rounds its sums alike.
MANY = 200_000

Piece = Callable[[], Sequence[Any]]  # gives an array for each column
WithIds = Callable[[Sequence[str], Sequence[Piece]], Query]  # from column names and pieces of numbers, to rows of ids


class Shortcuts:
    """Here, the plain way."""

    def __init__(self, runner: Runner) -> None:
        self._runner = runner

    def numbered(self, ids: Relation, first: int) -> Query:
        """Rows of number and id, with consecutive numbers, for a temporary table of distinct ids."""
        if self._runner.count(ids) > MANY:
            return self._numbered_in_any_order(ids, first)
        return compose(f"SELECT row_number() OVER (ORDER BY id) + {first - 1} AS number, id FROM $ids", ids=ids)

    def _numbered_in_any_order(self, ids: Relation, first: int) -> Query:
        return compose(f"SELECT rowid - (SELECT min(rowid) FROM $ids) + {first} AS number, id FROM $ids", ids=ids)

    def distinct_links(self, links: Query) -> Query:
        """The distinct rows of two columns of numbers, child and parent."""
        return compose("SELECT child, parent FROM $links AS links GROUP BY child, parent", links=links)

    def within_reach(self, links: Query, people: Query | Relation, steps: int, *, down: bool) -> Query:
        """At least those `links` that a walk of so many steps takes from some people, given by `number`."""
        return links

    def id_lookup(self, cells: int) -> Callable[[], WithIds] | None:
        """What prepares to turn so many people's numbers, in arrays, into rows of ids. None means to use SQL alone."""
        return None

    def near_cycles(self, links: Query) -> Query | None:
        """At least those `links` that lie on a cycle, if that is quicker than bringing all to Python."""
        return None
