"""The summary of a load, unload or edit, and the report that is printed from it."""

import os
from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from famsql.readers.table import Doubt, Layout
from famsql.text import counted, first_few, printable

_WARNINGS_SHOWN = 3


class Change(NamedTuple):
    """A number of people and of links."""

    people: int = 0
    links: int = 0

    def __str__(self) -> str:
        return f"{counted(self.people, 'person', 'people')} and {counted(self.links, 'link')}"


@dataclass(frozen=True)
class LoadSummary:
    """What `load`, `unload` or `edit` did. `str()` gives the report that the command prints.

    Attributes:
        people: How many people the store holds now.
        links: How many links it holds now, of every kind.
        gained: The people and links that are new to it. Nothing, for a load that started afresh.
        lost: The people and links that it no longer has.
        set_aside: How many rows, links or facts this load left out as errors.
        warnings: The warnings about the sources just read, each with its rule, person and detail.
        changes: Sentences that say what an edit changed.
    """

    store: str
    people: int
    links: int
    gained: Change
    lost: Change
    links_by_kind: Mapping[str, int] = field(default_factory=dict)
    followed: Sequence[str] = ()
    markers: Mapping[str, int] = field(default_factory=dict)
    selfed: int = 0
    repeated: Sequence[str] = ()
    repeated_updates: Sequence[str] = ()
    left_standing: int = 0
    look_alikes: Sequence[str] = ()
    set_aside: int = 0
    sources: Sequence[str] = ()
    warnings: Sequence[Doubt] = ()
    ids_by_family: bool = False
    filtered: tuple[int, ...] = ()  # the rows that filters kept, and those that they judged
    changes: Sequence[str] = ()

    def notes(self) -> list[str]:
        """Return the lines on what was lost, left out or doubted. They are shown even with `-q`."""
        notes = [f"Warning: {printable(doubt.detail)}." for doubt in self.warnings[:_WARNINGS_SHOWN]]
        if (more := len(self.warnings) - _WARNINGS_SHOWN) > 0:
            notes.append(f"`famsql check` lists {counted(more, 'more warning')}.")
        if self.look_alikes:
            notes.append(f"Warning: {first_few(self.look_alikes, _WARNINGS_SHOWN, '; ')}.")
        if self.set_aside:
            what = counted(self.set_aside, "row, link or fact", "rows, links or facts")
            notes.append(f"Set aside {what}, which `famsql check` lists.")
        if any(self.lost):
            notes.append(f"Lost {self.lost}.")
        return notes

    def reading(self) -> list[str]:
        """Return the lines on how the sources were read."""
        if not self.sources:
            return []
        lines = list(self.sources)
        if self.filtered:
            lines.append(f"The filter kept {self.filtered[0]:,} of {counted(self.filtered[1], 'row')}.")
        if self.markers:
            met = first_few([f"{word} ({count:,})" for word, count in self.markers.items()], 12)
            lines.append(f"Unknown parents: {met}.")
        if self.selfed:
            lines.append(f"The word self stands for the other parent, in {counted(self.selfed, 'row')}.")
        if self.ids_by_family:
            lines.append("Ids are given within families, so each became FAMILY/ID.")
        if self.repeated:
            several = first_few(self.repeated)
            lines.append(
                f"Some people have several values of {several}. `details` has NULL for them; see `attributes`."
            )
        if self.repeated_updates:
            lines.append(f"The cells are those of {first_few(self.repeated_updates)}, so no update was added.")
        if self.left_standing:
            lines.append(f"{counted(self.left_standing, 'empty cell')} left a value standing. Add --erase to erase it.")
        for kind, count in self.links_by_kind.items():
            if kind != "birth":
                followed = "followed" if kind in self.followed else f"not followed (--follow {kind})"
                lines.append(f"{counted(count, f'{kind} link')}: stored and {followed}.")
        return lines

    def as_dict(self) -> dict[str, object]:
        """Return what `--json` prints: the store's path, the documented attributes, and the lines of the report."""
        return {
            "store": self.store,
            "people": self.people,
            "links": self.links,
            "gained": self.gained._asdict(),
            "lost": self.lost._asdict(),
            "set_aside": self.set_aside,
            "warnings": [warning._asdict() for warning in self.warnings],
            "changes": list(self.changes),
            "report": str(self).splitlines(),
        }

    def __str__(self) -> str:
        lines = [*self.changes, *self.reading(), *self.notes()]
        if any(self.gained):
            lines.append(f"Gained {self.gained}.")
        store = self.store.removeprefix(os.path.join(os.getcwd(), ""))
        return "\n".join([*lines, f"{printable(store)} holds {Change(self.people, self.links)}."])


def describe_sources(read: Iterable[tuple[str, str, Layout]]) -> list[str]:
    """Return a line for each format and layout, with the titles of the sources that were read that way."""
    titles: dict[str, dict[str, None]] = defaultdict(dict)
    for title, format, layout in read:
        titles[format if layout.is_gedcom else f"{format}; {layout.describe()}"][title] = None
    return [f"Read {first_few(list(alike), 3)} as {how}." for how, alike in titles.items()]
