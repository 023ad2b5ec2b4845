"""The value types that all parts of famsql share: people, links, couples, relationships and edits."""

import re
from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from typing import Any, NamedTuple

from famsql.text import lifespan, natural_order, printable

KINDS = ("birth", "adopted", "foster", "step", "other")  # a kind's code in the store is its position
FACTS = ("name", "sex", "born", "died")
SPOUSE_SEPARATOR = ";"  # between several spouses in one cell, and between their dates
SELFINGS = ("selfings", "ncycles")  # the attributes, as `title_key` spells them, that count a line's selfings
RESTRICTION = "restriction"  # the attribute that marks someone as private

# What an exported GEDCOM needs to load as the same pedigree, where the standard has no place for it.
GEDCOM_ORIGINAL_ID = "famsql id"
GEDCOM_NO_ROLE = "_NO_ROLE"
OF_A_MARRIAGE = "marri|wedding|divorc|annul|engage|partner|separat"  # a regex for the names of a couple's events
LIVING, PRIVATE = "Living", "Private"  # the names shown in the place of hidden people's


def is_private(restriction: str) -> bool:
    """Return whether a restriction asks for privacy, by the rule of queries/privacy/restrictions.sql."""
    return "confidential" in restriction.lower() or "priva" in restriction.lower()


def marks_private(attribute: str, value: str | None) -> bool:
    return attribute.lower() in (RESTRICTION, "resn") and is_private(value or "")


def is_a_code(id: str) -> bool:
    """Return whether an id is a meaningless code, such as I12 or 007. Any other id may be a name."""
    return re.fullmatch(r"([A-Za-z]{0,2}|INDI?|FAM)[-_]?\d+", id) is not None


class Person(NamedTuple):
    """A row of the view `people`, with the person's PLINK family and day of birth."""

    id: str
    name: str | None = None
    sex: str | None = None
    born: int | None = None
    died: int | None = None
    family: str | None = None
    birthday: int | None = None  # a day number within the date of birth, for sorting

    @property
    def label(self) -> str:
        """The name, or else the id."""
        return self.name or self.id

    @property
    def years(self) -> str:
        """The years of birth and death, as far as they are known."""
        return lifespan(self.born, self.died)

    def birth_order(self) -> tuple[bool, int, str, str]:
        """Return a key that sorts by date of birth, and then by id."""
        return self.birthday is None, self.birthday or 0, *natural_order(self.id)

    def describe(self) -> str:
        """Return the label with the id and years, safe to show in a terminal."""
        remarks = ", ".join(filter(None, (self.id if self.name else "", self.years)))
        return printable(f"{self.label} ({remarks})" if remarks else self.label)


class Link(NamedTuple):
    child: str
    parent: str
    kind: str
    followed: bool = True  # whether its kind counts as descent
    selfed: bool = False  # whether the parent is both father and mother
    role: str | None = None

    def sex_of(self, parent: Person) -> str | None:
        """Return the parent's sex: by the link's role (father or mother) if it has one, or else as recorded."""
        return {"father": "M", "mother": "F"}.get(self.role or "", parent.sex)


Parents = Mapping[str, Mapping[str, Link]]  # the links by child, and then by parent
Masks = Mapping[str, Person]  # what to show in the place of each hidden person, by their real id


def parents_by_child(links: Iterable[Link]) -> Parents:
    parents: dict[str, dict[str, Link]] = defaultdict(dict)
    for link in links:
        parents[link.child][link.parent] = link
    return parents


class Couple(NamedTuple):
    """Two partners whom a source records as a family."""

    person: str
    partner: str
    kind: str


class Relationship(NamedTuple):
    """One way in which A is related to B. In a tie by marriage, a line may start from a partner of theirs."""

    name: str
    ancestors: Sequence[str]  # the common ancestor, or a couple of them
    line_a: tuple[str, ...]  # the ids from A up to the first of those ancestors
    line_b: tuple[str, ...]
    couples: Sequence[tuple[str, str]] = ()  # the marriages on the way

    @property
    def steps(self) -> tuple[int, int]:
        """The number of generations up from A, and up from B, to the common ancestor."""
        return len(self.line_a) - 1, len(self.line_b) - 1

    def renamed(self, ids: Mapping[str, str]) -> "Relationship":
        """Return the same relationship with other ids.

        Args:
            ids: The new id of each person in the relationship, by their old id.
        """
        groups = (self.ancestors, self.line_a, self.line_b)
        ancestors, line_a, line_b = (tuple(ids[id] for id in group) for group in groups)
        return Relationship(self.name, ancestors, line_a, line_b, tuple((ids[a], ids[b]) for a, b in self.couples))

    def sentence(self, a: str, b: str) -> str:
        """Return the relationship as a sentence, such as "Ann is the wife of Ben's cousin."

        Args:
            a: What to call A.
            b: What to call B.
        """
        if self.steps == (0, 0) and not self.couples:
            return f"{a} and {b} are the same person."
        first, of, second = self.name.partition(" of ")
        return f"{a} is the {first} of {b}'s {second}." if of else f"{a} is {b}'s {self.name}."

    @property
    def people(self) -> set[str]:
        """The ids of everyone who connects A and B, including those two."""
        return {*self.ancestors, *self.line_a, *self.line_b}.union(*self.couples)


class Span(NamedTuple):
    """A range of generations. With `every_distance`, a person is listed at each distance, not only the nearest."""

    first: int
    last: int
    every_distance: bool


class Edit(NamedTuple):
    """A user's correction to the pedigree. It is stored as JSON under its fields' names."""

    number: int
    action: str
    person: str
    other: str | None = None  # the parent, or the duplicate
    role: str | None = None  # father, mother or both
    kind: str = "birth"
    fields: Mapping[str, str | None] = {}  # the values to set, as they were typed
    adds: str | None = None  # the id that this edit added, because the store did not have it
    settled: Sequence[str] = ()  # the details of the errors that it fixed, which undoing it may bring back
    identities: Mapping[str, Sequence[Any]] = {}  # whom each id means; see load/edits/identities.py
    reassigned_ids: Sequence[str] = ()  # its ids that have come to mean someone else
    replaced: Mapping[str, Sequence[str]] = {}  # for each field that it corrects, the sources' values that it overrules
    gave_way: Mapping[str, Sequence[str]] = {}  # for each field that has a newer value, the sources that brought it
    spouses: Mapping[str, Sequence[str]] = {}  # the ids in each of its fields that names spouses
    part: int = 0  # its place among the merges of one file of pairs, which share a number

    @property
    def people(self) -> list[str]:
        return [self.person] if self.other is None else [self.person, self.other]

    @property
    def spouse_ids(self) -> list[str]:
        return [id for ids in self.spouses.values() for id in ids]

    def with_spouses(self, spouses: Mapping[str, Sequence[str]]) -> "Edit":
        texts = {title: SPOUSE_SEPARATOR.join(ids) for title, ids in spouses.items()}
        return self._replace(fields={**self.fields, **texts}, spouses=spouses)

    @property
    def words(self) -> str:
        return " ".join(filter(None, (self.action, self.person, self.detail)))

    @property
    def detail(self) -> str | None:
        if self.action == "set":
            return ", ".join(f"{field}={value or ''}" for field, value in self.fields.items())
        if self.action != "link":
            return self.other
        role = {None: "parent", "both": "father and mother"}.get(self.role, self.role)
        return f"{role} {self.other}" if self.kind == "birth" else f"{role} {self.other} ({self.kind})"
