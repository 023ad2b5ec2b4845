"""The stored rows of each source (a loaded file or table), and the SQL that reads their attributes.

Alike sources share a table famsql_cells_N, with the columns source, line, person, c0, c1... A column of attributes has
a type if all its cells come back from that type as the same text. Every other column is text. The id's cell is
NULL where it is just the id of the row's person.
"""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Any, NamedTuple

from famsql.readers import markers
from famsql.readers.table import Layout
from famsql.sql.catalog import query
from famsql.sql.query import Query, Relation, Rows, compose, union_all
from famsql.store.people_sets import for_people

NULL = "cast(NULL AS TEXT)"
_A_VALUE = (
    f"0 AS source, 0 AS line, 0 AS person, {NULL} AS attribute, {NULL} AS value, TRUE AS is_known, TRUE AS of_person"
)


class CellTable(NamedTuple):
    """One such table. It is stored as JSON under its fields' names. The mappings are by the column's position."""

    name: str
    layout: Layout  # what the header said
    sources: Sequence[int]
    meaning: Layout | None = None  # what all sources together showed; None in a store that was only upgraded
    is_proven: bool = False  # the table's own parents show which column is the id
    attributes: Mapping[int, str] = {}  # the attribute in each column, as the store spells it
    declared: Mapping[int, str] = {}  # the types that a typed source gave its columns
    types: Mapping[int, str] = {}  # the stored type, even TEXT, of each column that has no word for unknown
    not_missing: Sequence[str] = ()  # words for unknown that are values here
    is_update: bool = False

    @property
    def number(self) -> int:
        return int(self.name.rpartition("_")[2])

    @property
    def relation(self) -> Relation:
        return Relation(self.name)

    @property
    def effective_layout(self) -> Layout:
        """What all sources showed the columns to mean or, in a store that was only upgraded, what the header said."""
        return self.meaning or self.layout

    @property
    def id_slot(self) -> int:
        return self.effective_layout.columns_with("id")[0]

    @property
    def slots(self) -> list[int]:
        """The positions of the columns that hold attributes' values."""
        return self.meaning.columns_with("attribute", "value") if self.meaning else []

    @property
    def is_direct(self) -> bool:
        """Whether the views may read a person's attributes from their row here, without merging them."""
        titles = list(self.attributes.values())
        may_repeat = len(set(titles)) < len(titles) or "family" in titles  # PLINK's family is that attribute too
        return bool(titles) and not (may_repeat or self.is_update)

    @property
    def states_one_link_a_row(self) -> bool:
        """Whether the table has one parent column, so that a row's attributes belong to its link."""
        layout = self.effective_layout
        return len(layout.parent_columns) == 1 and not layout.has_literal_cells

    def text(self, slot: int) -> str:
        return f"cast(c{slot} AS TEXT)" if slot in self.types else f"c{slot}"

    def text_rows(self) -> Query:
        """Return the rows as they were read: source, line, and each cell as text."""
        cells = {slot: self.text(slot) for slot in self.layout.read}
        if not self.meaning:
            return Query(f"SELECT source, line, {', '.join(cells.values())} FROM {self.name}")
        cells[self.id_slot] = f"coalesce(c{self.id_slot}, known.id)"
        selected = ", ".join(f"{cell} AS c{slot}" for slot, cell in cells.items())
        with_ids = f"{self.name} LEFT JOIN famsql_person_ids AS known ON person = known.number"
        return Query(f"SELECT source, line, {selected} FROM {with_ids}")

    def stored_cell(self, slot: int) -> str:
        """Return SQL for a cell as it is stored, given the cell as text, and its row's `person` and `full_id`."""
        if slot == self.id_slot:
            return f"CASE WHEN person IS NULL OR c{slot} <> full_id THEN c{slot} END"
        return f"cast(c{slot} AS {self.types[slot]})" if slot in self.types else f"c{slot}"

    def is_known(self, text: str) -> str:
        """Return a SQL condition that a cell is not a word for unknown. A typed source has NULL for that instead."""
        if self.declared:
            return "TRUE"
        return markers.sql_for_known(text, also=["-9"] if self.layout.phenotypes else [], but=self.not_missing)

    def values(self, rows: Rows) -> Query:
        """Return a row for each filled attribute cell among some rows of the table. See cell_values.sql."""
        assert self.meaning
        picks = " ".join(f"WHEN {slot} THEN {self.text(slot)}" for slot in self.slots)
        return query(
            "store/cell_values",
            rows=rows,
            columns=Query(f"SELECT * FROM famsql_attribute_columns WHERE number = {self.number}"),
            attribute=Query(next(map("c{}".format, self.meaning.columns_with("title")), "col.attribute")),
            value=Query(f"CASE col.slot {picks} END"),
            is_known=Query(self.is_known("value")),
            of_person=Query(str(self.meaning.marks_by_number)),  # and not of a link, as in a list of links
        )

    def parent_cells(self) -> Iterator[Query]:
        """Yield a query of source, line, person, id, slot, role and word for each parent column.

        A table from an older store has no column `person`, and only such a table gives ids. `self` becomes the row's
        other parent.
        """
        layout = self.effective_layout
        whose = f"person, {NULL} AS id" if self.meaning else f"cast(NULL AS INTEGER) AS person, c{self.id_slot} AS id"
        for slot in () if layout.has_literal_cells else layout.parent_columns:
            roles = {"father": "'father'", "mother": "'mother'"}
            role = roles.get(str(layout.roles[slot])) or next(map("c{}".format, layout.columns_with("role")), NULL)
            other = next((other for other in layout.parent_columns if other != slot), slot)
            word = f"CASE WHEN lower(c{slot}) IN {markers.SELF_WORDS} THEN c{other} ELSE c{slot} END"
            place = slot if layout.lists_people else "line"  # each row of a list of links is another parent
            columns = f"source, line, {whose}, {place} AS slot, {role} AS role, {word} AS word"
            yield Query(f"SELECT {columns} FROM {self.name}")

    def forms(self, rows: Rows) -> Query:
        """Count the attribute cells of some rows by their form, with each column's position for its attribute."""
        counted = "SELECT source, {0} AS attribute, {1} AS value, count(*) AS cells FROM $rows GROUP BY source, c{0}"
        spellings = union_all(compose(counted.format(slot, self.text(slot)), rows=rows) for slot in self.attributes)
        return query("store/forms", spellings=spellings, is_known=Query(self.is_known("value")))

    def direct_rows(self) -> Query:
        """Return the rows for the views, with NULL for each person who has merged attributes instead.

        A filter would make DuckDB take the table for a small one, and join it the slower way round.
        """
        person = "CASE WHEN merged.person IS NULL THEN own.person END AS person"
        columns = ", ".join(["source", "line", person, *map("c{}".format, self.slots)])
        merged = "LEFT JOIN famsql_merged_people AS merged ON own.person = merged.person"
        return Query(f"SELECT {columns} FROM {self.name} AS own {merged}")

    def as_json(self) -> dict[str, Any]:
        return self._asdict() | {"layout": self.layout._asdict(), "meaning": self.meaning and self.meaning._asdict()}


def forms_of(known_values: Query) -> Query:
    """Count some rows of attribute and value by their form. See forms.sql."""
    counted = "SELECT 0 AS source, attribute, value, count(*) AS cells FROM $values AS cell GROUP BY attribute, value"
    return query("store/forms", spellings=compose(counted, values=known_values), is_known=Query("TRUE"))


def all_values(parts: Iterable[Query]) -> Query:
    """Return the union of some tables' `values`, of which there may be none."""
    return union_all(list(parts) or [Query(f"SELECT {_A_VALUE} LIMIT 0")])


def values_of(tables: Iterable[CellTable], people: Rows | None) -> Query:
    """Return the attributes that the tables state for some people, or else for everyone."""
    return all_values(table.values(for_people(table.relation, people)) for table in tables if table.slots)


def direct_values(tables: Iterable[CellTable]) -> Query:
    """Return the values that the views read from the tables themselves. A merged person's have NULL for `person`."""
    return all_values(table.values(table.direct_rows()) for table in tables if table.is_direct)


def link_attributes(tables: Iterable[CellTable]) -> set[str]:
    return {title for table in tables if table.states_one_link_a_row for title in table.attributes.values()}


def from_json(stored: Mapping[str, Any]) -> CellTable:
    fields = dict(stored)
    for name in {"layout", "meaning"} & fields.keys():
        fields[name] = fields[name] and _layout_from_json(**fields[name])
    for name in {"attributes", "declared", "types"} & fields.keys():
        fields[name] = {int(slot): text for slot, text in fields[name].items()}
    return CellTable(**fields)


def _layout_from_json(
    roles: Sequence[str | None],
    titles: Sequence[str],
    plink: bool = False,
    gedcom: int = 0,
    settled: bool = False,
    **rest: Any,
) -> Layout:
    """Build a Layout from its stored keys. Format 2 has `plink`, `gedcom` and `settled` in the place of `dialect`."""
    if settled:
        rest["dialect"] = "format_1"
    elif gedcom:
        rest["dialect"] = f"gedcom{gedcom}"
    elif plink:
        rest["dialect"] = "plink"
    return Layout(tuple(roles), tuple(titles), spouses=tuple(rest.pop("spouses", ())), **rest)
