"""Handles on the stored tables, and the changes that a load makes to them. migrations/ describes each table.

"Stated" rows are as one source gives them, before merging. A `number` is a person's integer key, and `id` their text.
"""

from collections.abc import Collection, Iterable, Sequence
from itertools import groupby

from famsql import days
from famsql.engines.base import Engine
from famsql.engines.runner import Row
from famsql.model import KINDS
from famsql.readers.dates import Date
from famsql.sql.query import Query, Relation, compose
from famsql.store.metadata import fill
from famsql.store.people_sets import is_among

# Without these, each step of a recursion on SQLite would read the whole table.
_INDEXES = {
    "famsql_person_ids": ("number, id", "id, number"),
    "famsql_person_facts": ("number", "id"),
    "famsql_merged_links": ("child, parent, followed", "parent, child, followed"),
}
_PROBLEM = "source INTEGER, line BIGINT, severity TEXT, rule TEXT, person TEXT, detail TEXT"
_FORM = "form TEXT, digits INTEGER, decimals INTEGER, bits INTEGER"
_EVENT = "event TEXT, date TEXT, place TEXT, is_vital BOOLEAN, restriction TEXT"
_DATE = "date TEXT, year INTEGER, first_day INTEGER, last_day INTEGER, earliest TEXT, latest TEXT"
# The columns of the tables that get rows from Python.
_COLUMNS = {
    "famsql_remarks": _PROBLEM,
    "famsql_stated_problems": _PROBLEM,
    "famsql_stated_forms": f"source INTEGER, attribute TEXT, {_FORM}, cells BIGINT, is_direct BOOLEAN",
    "famsql_stated_events": f"source INTEGER, id TEXT, partner TEXT, {_EVENT}",
    "famsql_stated_couples": "source INTEGER, one TEXT, other TEXT",
    "famsql_stated_names": "source INTEGER, id TEXT, name TEXT",
    "famsql_gedcom_texts": "source INTEGER, piece INTEGER, text TEXT",
    "famsql_dates": f"number INTEGER, source INTEGER, {_DATE}",
    "famsql_vital_dates": "person INTEGER, event TEXT, date_number INTEGER",
}


def date_row(number: int, source: int | None, text: str, date: Date) -> Row:
    """Return a parsed date as a row of famsql_dates."""
    return number, source, text, *date, days.iso(date.first), days.iso(date.last)


class Tables:
    """The stored tables. A load reads them through these attributes, and changes them only through the methods."""

    remarks = Relation("famsql_remarks")
    stated_people = Relation("famsql_stated_people")
    stated_links = Relation("famsql_stated_links")
    stated_problems = Relation("famsql_stated_problems")
    stated_forms = Relation("famsql_stated_forms")
    attribute_columns = Relation("famsql_attribute_columns")
    stated_events = Relation("famsql_stated_events")
    stated_couples = Relation("famsql_stated_couples")
    stated_names = Relation("famsql_stated_names")
    gedcom_texts = Relation("famsql_gedcom_texts")
    plain_links = Relation("famsql_plain_links")
    statements = Relation("famsql_statements")  # a view of the stated and the plain links
    ids = Relation("famsql_person_ids")
    hidden = Relation("famsql_hidden_people")
    facts = Relation("famsql_person_facts")
    dates = Relation("famsql_dates")
    vital_dates = Relation("famsql_vital_dates")
    merged_people = Relation("famsql_merged_people")
    merged_values = Relation("famsql_merged_values")
    values = Relation("famsql_values")  # a view of those, and of the attributes that needed no merging
    link_values = Relation("famsql_merged_link_values")
    detail_places = Relation("famsql_detail_places")
    links = Relation("famsql_merged_links")
    seen_values = Relation("famsql_seen_values")
    departures = Relation("famsql_departures")
    findings = Relation("famsql_findings")
    from_cells = (stated_people, stated_links, stated_problems, stated_forms, dates)  # each has a column `source`

    def __init__(self, engine: Engine) -> None:
        self._engine = engine

    def add(self, table: Relation, rows: Query | Relation) -> None:
        self._engine.execute(compose("INSERT INTO $table SELECT * FROM $rows AS added", table=table, rows=rows))

    def temporary_like(self, table: Relation, rows: Iterable[Sequence[object]]) -> Relation:
        """Return a temporary table of some Python rows, with the columns of a stored table."""
        return self._engine.insert(_COLUMNS[table.name], rows)

    def add_rows(self, table: Relation, rows: Collection[Sequence[object]]) -> None:
        if rows:
            self.add(table, self.temporary_like(table, rows))

    def clear(self, *tables: Relation) -> None:
        for table in tables:
            self._engine.index(table.name, ())  # rebuilding an index later is quicker than maintaining it
            self._engine.execute(compose("DELETE FROM $table", table=table))

    def replace(self, table: Relation, rows: Query | Relation) -> None:
        """Replace a table's rows with `rows`, which must not read it. Unlike a new table, this reuses file space."""
        self.clear(table)
        self.add(table, rows)

    def delete(self, table: Relation, condition: Query) -> None:
        self._engine.execute(compose("DELETE FROM $table WHERE $condition", table=table, condition=condition))

    def delete_people(self, table: Relation, column: str, people: Query | Relation | None) -> None:
        """Delete the rows whose `column` is one of the people, who are given in a column `person`. None is everyone."""
        if people:
            self.delete(table, is_among(column, people))
        else:
            self.clear(table)

    def index(self, *tables: Relation) -> None:
        for table in tables:
            self._engine.index(table.name, _INDEXES[table.name])

    def index_all(self) -> None:
        self.index(*map(Relation, _INDEXES))

    def follow(self, kinds: Collection[str]) -> None:
        """Record which kinds of link count as descent."""
        rows = [(code, kind, kind in kinds) for code, kind in enumerate(KINDS)]
        fill(self._engine, "famsql_kinds", ("TINYINT", "TEXT", "BOOLEAN"), rows)

    def sources_with_people(self) -> set[int]:
        both = f"SELECT source FROM {self.stated_people} UNION SELECT source FROM {self.statements}"
        return {source for (source,) in self._engine.rows(Query(both))}

    def next_date_number(self) -> int:
        """Return the first free number for a source's date. Those of edits are negative."""
        return int(self._engine.value(self.dates.select("coalesce(max(number), -1) + 1").then("WHERE number >= 0")))

    def texts(self) -> dict[int, str]:
        """Return the stored text of each GEDCOM source, by the source's number."""
        pieces = self._engine.rows(Query(f"SELECT source, text FROM {self.gedcom_texts} ORDER BY source, piece"))
        return {source: "".join(text for _, text in rows) for source, rows in groupby(pieces, lambda row: row[0])}

    def duplicates(self) -> dict[str, str]:
        """Return a map from each id that an edit merged into another person to the id that was kept."""
        kept = f"FROM {self.hidden} AS one INNER JOIN {self.ids} AS kept ON one.merged_into = kept.number"
        return dict(self._engine.rows(Query(f"SELECT one.id, kept.id AS kept {kept}")))

    def hide(self, people: Query | Relation) -> None:
        """Move people (rows of number, id, merged_into) from `ids` to `hidden`, so queries need not filter them."""
        self.add(self.hidden, people)
        for table, column in ((self.ids, "number"), (self.facts, "number"), (self.merged_values, "person")):
            self.delete_people(table, column, people.select("number AS person"))

    def unhide_all(self) -> list[int]:
        """Move all the hidden people back to `ids`, and return their numbers."""
        numbers = [number for (number,) in self._engine.rows(Query(f"SELECT number FROM {self.hidden}"))]
        if numbers:
            self.add(self.ids, Query(f"SELECT number, id FROM {self.hidden}"))
            self.clear(self.hidden)
        return numbers

    def next_number(self) -> int:
        return int(self._engine.value(self.ids.select("coalesce(max(number), -1) + 1")))
