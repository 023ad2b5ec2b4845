"""What every reader returns: rows of text cells, and what each column means."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from typing import NamedTuple

from famsql.engines.scanner import Scan
from famsql.errors import InputError
from famsql.model import SELFINGS
from famsql.text import counted, excerpt, first_few, title_key

PARENT_ROLES = ("parent", "father", "mother")
RULES_VERSION = 1  # see Layout.rules_version
BLANK = "blank"  # a column of a headerless table that must stay empty
SPARE = "spare"  # a column that is read only in case it proves to be the id
FILTERED = "filtered"  # a column that is read only because --filter may name it

# A line number, and the line's cells or why it is unreadable. A number below 1 only tells rows apart.
Record = tuple[int, list[str] | str]


class Comment(list[str]):
    """The cells of a `# ` line, which is skipped unless it is the header."""


class Doubt(NamedTuple):
    """A warning that only the reader can give."""

    rule: str
    person: str | None
    detail: str


class Layout(NamedTuple):
    """What each column of a table means. It is stored as JSON, so a renamed field needs a mapping from its old key."""

    roles: Sequence[str | None]  # for each column; None is not read
    titles: Sequence[str] = ()
    lists_people: bool = True  # False where a row says nothing but a link
    marks_by_number: bool = True  # True for a table of people, where 0, -1 and -9 are unknown parents
    # What the rows came from: "table", "plink", "gedcom5", "gedcom7", or "format_1" for an upgraded store.
    dialect: str = "table"
    guessed_id: bool = False  # --columns does not say which column the parents refer to
    guessed_parent: bool = False  # the parent column's title, such as `manager`, might mean something else
    grouping: int | None = None  # an attribute, such as `pedigree`, that is a family if ids repeat between its values
    decimal_commas: bool = False  # the file is separated by semicolons, so 1,5 is a number
    folders: int = 0  # how many columns, at the end, come from the names of the file's folders
    # A loaded table keeps its meaning, so a new rule applies only to tables loaded under its version or later.
    # Version 1 brought titles that mean the same in every table, and the columns `zygosity` and `selfings`.
    rules_version: int = 0
    spouses: Sequence[int] = ()  # the attributes that also name the spouses or partners of the row's person

    @property
    def is_gedcom(self) -> bool:
        return self.dialect in ("gedcom5", "gedcom7")

    @property
    def is_format_1(self) -> bool:
        return self.dialect == "format_1"

    @property
    def has_literal_cells(self) -> bool:
        """Whether famsql made the cells itself, so that none is a marker (a word for unknown) or a float."""
        return self.is_gedcom or self.is_format_1

    @property
    def width(self) -> int:
        """How many columns the file itself has."""
        return len(self.roles) - self.folders

    @property
    def used(self) -> list[int]:
        """The positions of the file's own columns that are read."""
        return [number for number, role in enumerate(self.roles[: self.width]) if role not in (None, BLANK)]

    @property
    def read(self) -> list[int]:
        """The positions of all columns that are read, including those that come from folder names."""
        return [number for number, role in enumerate(self.roles) if role not in (None, BLANK)]

    @property
    def is_bare_link_list(self) -> bool:
        return not self.lists_people and sorted(str(self.roles[number]) for number in self.read) == ["id", "parent"]

    def with_role(self, number: int, role: str) -> "Layout":
        return self._replace(roles=(*self.roles[:number], role, *self.roles[number + 1 :]))

    def after_filter(self) -> "Layout":
        return self._replace(roles=tuple(None if role == FILTERED else role for role in self.roles))

    @property
    def is_export(self) -> bool:
        """Whether the titles are those of `export parents`, where a founder has no row however often it was selfed."""
        return tuple(self.titles) == ("child", "parent", "role", "kind")

    @property
    def may_hide_placeholders(self) -> bool:
        """Whether to look for placeholder parents. Only roles can reveal one, as by being father and mother at once."""
        return bool(self.columns_with("father", "mother", "role")) and not (self.has_literal_cells or self.is_export)

    @property
    def phenotypes(self) -> list[str]:
        """The titles of a PLINK file's further columns, but for its sample id."""
        return [
            title
            for number in self.columns_with("attribute")
            if self.dialect == "plink" and (title := self.title(number)) != "SID"
        ]

    @property
    def parent_columns(self) -> list[int]:
        return self.columns_with(*PARENT_ROLES)

    @property
    def has_one_parent_column(self) -> bool:
        return len(self.parent_columns) == 1 and "role" not in self.roles

    def columns_with(self, *roles: str | None) -> list[int]:
        """Return the positions of the columns that have any of these roles."""
        return [number for number, role in enumerate(self.roles) if role in roles]

    def title(self, number: int) -> str:
        return self.titles[number] if number < len(self.titles) and self.titles[number] else str(number + 1)

    def describe(self) -> str:
        """Describe the layout for the load's summary, in the syntax of --columns."""
        option_words = {"id": "id" if self.marks_by_number else "child"}
        roles = [
            f"{option_words.get(role, role)}={self.title(number)}"
            for number, role in enumerate(self.roles)
            if role not in (None, BLANK, SPARE, "attribute")
        ]
        parts = [first_few(roles, 20)]
        if self.spouses:
            parts.append(f"couples from {first_few([self.title(number) for number in self.spouses])}")
        if attributes := [self.title(number) for number in self.columns_with("attribute")]:
            parts.append(f"attributes {first_few(attributes)}")
        parts += [f"{title} counts generations of selfing" for title in attributes if title_key(title) in SELFINGS]
        if unread := [self.title(n) for n in self.columns_with(None, SPARE) if any(self.titles[n : n + 1])]:
            parts.append(f"not read: {first_few(unread)}")
        return "; ".join(parts)


class GedcomExtras(NamedTuple):
    """What a GEDCOM file holds beside its tables."""

    text: str  # the whole file, for an export
    events: Iterable[Sequence[object]]  # an id, a partner's or None, and an `Event`
    couples: Iterable[tuple[str, str]]
    names: Iterable[tuple[str, str]]  # an id and a name, for those who have several


class Table(NamedTuple):
    how: str  # how it was read, for the load's summary
    layout: Layout
    records: Callable[[], Iterable[Record]]
    scan: Scan | None = None  # how the engine can read the rows itself, which is quicker than `records`
    records_of: Callable[[Iterable[str]], Iterable[Record]] | None = None  # parses the lines that a scan could not
    doubts: Sequence[Doubt] = ()
    folders: Mapping[str, str] = {}  # the cells that the file's folders give, by their titles
    extras: GedcomExtras | None = None
    declared: Mapping[int, str] = {}  # the type of each column, by position, if the source has types

    @property
    def in_utc(self) -> dict[int, str]:
        """The zone "UTC" for each attribute that is an instant. Its own zone would not tell the instant again."""
        return {n: "UTC" for n in self.layout.columns_with("attribute") if self.declared.get(n) == "TIMESTAMPTZ"}


def fitted(records: Iterable[Record], layout: Layout, header: Sequence[str] = ()) -> Iterator[Record]:
    """Yield the data rows padded to the layout's width. A row that does not fit is replaced by the reason."""
    width, blanks, titles = layout.width, layout.columns_with(BLANK), set(header)
    named = len(trimmed(header)) or width  # a row may leave out the last columns where they have no titles
    for record in records:
        line, cells = record
        if isinstance(cells, str) or (
            type(cells) is list and len(cells) == width and not blanks and cells[0] not in titles
        ):
            yield record
        elif isinstance(cells, Comment) or (header and trimmed(cells[:width]) == trimmed(list(header))):
            continue  # joined files repeat their header
        elif len(titles) > 1 and set(cells[:width]) == titles:
            raise InputError(
                f"A second header, {excerpt(', '.join(cells))}, puts the columns in another order. "
                "Load the files separately, and not joined."
            )
        elif len(cells) < named or any(cells[width:]) or any(cells[number] for number in blanks):
            filled = max(len(trimmed(cells)), min(len(cells), width))
            quotes = "stray quotes and " if any("\n" in cell or "\r" in cell for cell in cells) else ""
            counts = f"{counted(filled, 'cell')} where {width - len(blanks)} belong"
            yield line, f"{counts}, in {excerpt(' | '.join(cells))}; check its {quotes}separators"
        else:
            yield line, cells + [""] * (width - len(cells))


def trimmed(cells: Sequence[str]) -> Sequence[str]:
    """Return the cells without the empty ones at the end."""
    length = len(cells)
    while length and not cells[length - 1]:
        length -= 1
    return cells[:length]
