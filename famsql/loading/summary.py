"""What a load tells its user."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from famsql.readers.table import Doubt, Table
from famsql.text import counted, first_few, printable

_WARNINGS_SHOWN = 3


@dataclass(frozen=True)
class LoadSummary:
    """`str()` gives the report that `famsql load` prints."""

    store: str
    people: int
    links: int
    links_by_kind: Mapping[str, int]
    followed: Sequence[str]
    markers: Mapping[str, int]
    selfed: int
    set_aside: int
    sources: Sequence[str]
    warnings: Sequence[Doubt]
    ids_by_family: bool

    def notes(self) -> list[str]:
        """What was left out or doubted."""
        notes = [f"Warning: {printable(doubt.detail)}." for doubt in self.warnings[:_WARNINGS_SHOWN]]
        if (more := len(self.warnings) - _WARNINGS_SHOWN) > 0:
            notes.append(f"`famsql check` lists {counted(more, 'more warning')}.")
        if self.set_aside:
            what = counted(self.set_aside, "row, link or fact", "rows, links or facts")
            notes.append(f"Set aside {what}, which `famsql check` lists.")
        return notes

    def reading(self) -> list[str]:
        """How the files were taken."""
        lines = list(self.sources)
        if self.markers:
            met = first_few([f"{word} ({count:,})" for word, count in self.markers.items()], 12)
            lines.append(f"Unknown parents: {met}.")
        if self.selfed:
            lines.append(f"The word self stands for the other parent, in {counted(self.selfed, 'row')}.")
        if self.ids_by_family:
            lines.append("Ids are given within families, so each became FAMILY/ID.")
        for kind, count in self.links_by_kind.items():
            if kind != "birth":
                followed = "followed" if kind in self.followed else f"not followed (--follow {kind})"
                lines.append(f"{counted(count, f'{kind} link')}: stored and {followed}.")
        return lines + self.notes()

    def __str__(self) -> str:
        holds = f"{counted(self.people, 'person', 'people')} and {counted(self.links, 'link')}"
        return "\n".join([*self.reading(), f"{printable(self.store)} holds {holds}."])


def describe_tables(tables: Sequence[Table]) -> list[str]:
    """One line for all the files that were read in one way."""
    files: dict[str, dict[str, None]] = defaultdict(dict)
    for table in tables:
        files[table.how if table.layout.gedcom else f"{table.how}; {table.layout.describe()}"][table.source.title] = (
            None
        )
    return [f"Read {first_few(list(titles), 3)} as {how}." for how, titles in files.items()]
