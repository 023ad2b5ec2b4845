"""People and links, as every part of famsql passes them around."""

from typing import NamedTuple

from famsql.text import lifespan, printable

KINDS = ("birth", "adopted", "foster", "step", "other")  # a kind's code in the store is its position
FACTS = ("name", "sex", "born", "died")

# What an exported GEDCOM needs to load as the same pedigree, where the standard has no place for it.
GEDCOM_ORIGINAL_ID = "famsql id"
GEDCOM_NO_ROLE = "_NO_ROLE"


class Person(NamedTuple):
    """A row of the view `people`, and the person's PLINK family."""

    id: str
    name: str | None = None
    sex: str | None = None
    born: int | None = None
    died: int | None = None
    family: str | None = None

    @property
    def label(self) -> str:
        """The name, or else the id."""
        return self.name or self.id

    @property
    def years(self) -> str:
        """The years of birth and death, as far as they are known."""
        return lifespan(self.born, self.died)

    def describe(self) -> str:
        """The label with the id and years, safe to show in a terminal."""
        remarks = ", ".join(filter(None, (self.id if self.name else "", self.years)))
        return printable(f"{self.label} ({remarks})" if remarks else self.label)


class Link(NamedTuple):
    child: str
    parent: str
    kind: str
    followed: bool = True
    selfed: bool = False
    role: str | None = None


class Span(NamedTuple):
    """Which generations. With `every_distance`, someone is listed in each of them that a line reaches them in."""

    first: int
    last: int
    every_distance: bool
