"""`Plan`: what a load, unload or edit will change. sources/planning.py makes one, and every later step reads it."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from famsql.model import Edit
from famsql.readers.options import ReadingKeywords
from famsql.readers.sources import Source
from famsql.store.metadata import SourceRecord


class ErrorPolicy(NamedTuple):
    """Which errors stop a change, and what its message suggests."""

    skip: bool  # set errors aside, and go on
    accept_stored: bool = True  # the errors that the store already has do not count as new
    suggest_update: bool = False
    is_edit: bool = False
    undone: Edit | None = None  # the edit being undone; the errors that it had fixed may come back


class Arrival(NamedTuple):
    """A source that is about to be read, and the record that the store will keep of it."""

    record: SourceRecord
    source: Source


class Plan(NamedTuple):
    """What a load, unload or edit will change. A source that is read again is in both `gone` and `arrivals`."""

    kept: Sequence[SourceRecord]
    gone: Sequence[SourceRecord]
    follow: Sequence[str]  # the kinds of link that count as descent
    max_parents: int  # 0 for no limit
    changes_rules: bool  # whether `follow` or `max_parents` differs from before
    edits: Sequence[Edit]
    earlier_edits: Sequence[Edit]  # those before the change
    errors: ErrorPolicy
    is_fresh: bool  # it starts from nothing, so there is nothing to compare the result with
    arrivals: Sequence[Arrival] = ()
    options: ReadingKeywords = {}  # those given this time  # noqa: RUF012
    needs_people: bool = False  # finding nobody is an error
    unread_folders: Sequence[str] = ()
    repeated: Sequence[str] = ()  # the names of the updates that have the same cells as before
    finishes_upgrade: bool = False
    position: int = 0  # that of this load, or else of the last one

    @property
    def sources(self) -> dict[int, SourceRecord]:
        """All sources that the store will hold, by number."""
        return {record.number: record for record in (*self.kept, *(record for record, _ in self.arrivals))}

    @property
    def first_new(self) -> int:
        """The number of the first source that arrives. Every stored source has a lower one."""
        return max((record.number for record in (*self.kept, *self.gone)), default=0) + 1

    @property
    def gone_condition(self) -> str:
        """A SQL condition on the column `source`, true for the sources that go."""
        return is_from(record.number for record in self.gone)

    @property
    def updates(self) -> list[int]:
        """The numbers of the sources that are updates."""
        return [number for number, record in self.sources.items() if record.is_update]

    @property
    def changes_sources(self) -> bool:
        return bool(self.gone or self.arrivals)


def is_from(sources: Iterable[int]) -> str:
    """Return a SQL condition on the column `source`, true for these sources."""
    numbers = ", ".join(map(str, sources))
    return f"source IN ({numbers})" if numbers else "0 = 1"  # Spark would take WHERE (FALSE) for an alias
