"""Applying the user's edits on top of the sources' rows. Only the rows of the people they name come to Python."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence

from famsql.engines.base import Engine
from famsql.engines.runner import Row, column_names
from famsql.load.edits import effects
from famsql.load.edits.active_edits import ActiveEdits
from famsql.load.edits.effects import Fields, Statement, Value
from famsql.load.sources.numbering import Numbering
from famsql.readers import markers
from famsql.readers.dates import Date
from famsql.sql.catalog import query
from famsql.sql.query import Relation, Rows, compose, union_all
from famsql.store.cells import CellTable, values_of
from famsql.store.people_sets import is_among
from famsql.store.tables import Tables

_FACT_COLUMNS = "person INTEGER, name TEXT, sex TEXT, born INTEGER, died INTEGER, family TEXT"
_VALUE_COLUMNS = "person INTEGER, attribute TEXT, value TEXT, is_known BOOLEAN, is_fact BOOLEAN, outranks BIGINT"
_STATEMENT_COLUMNS = (
    "child INTEGER, parent INTEGER, is_father BOOLEAN, is_mother BOOLEAN, selfed BOOLEAN, kind_code INTEGER, "
    "is_plain BOOLEAN"
)


class Overlay:
    """Takes the sources' rows and returns them as edited. It numbers the people whom edits add."""

    def __init__(
        self, engine: Engine, numbering: Numbering, active: ActiveEdits, tables: Sequence[CellTable], *, is_ranked: bool
    ) -> None:
        self._engine, self._active, self._tables = engine, active, tables
        self._rank = "outranks" if is_ranked else "0"  # the column of the current_*.sql queries
        self._numbers: dict[str, int] = {}
        # `facts` fills this with rows for famsql_vital_dates: the dates that a merge keeps, but takes no year from.
        self.vaguer_dates: list[Row] = []
        if active.people:
            numbered = numbering.assign(engine.insert("id TEXT", zip(sorted(active.people))))
            self._numbers = {id: number for number, id in engine.rows(numbered.select())}
        self._ids = {number: id for id, number in self._numbers.items()}
        self.people = engine.insert("person INTEGER", zip(self._ids))  # all whom the edits need
        self.hidden = engine.insert(
            "number INTEGER, id TEXT, merged_into INTEGER",
            ((self._numbers[id], id, kept and self._numbers[kept]) for id, kept in active.hidden.items()),
        )

    def _edited(self, rows: Rows, columns: str, edit: Callable[[list[Row]], Iterable[Row]]) -> Rows:
        """Return the rows, with those of the edits' people passed through `edit`, which also gets each one's rank."""
        if not self._ids:
            return rows
        names = column_names(columns)
        selected, own = ", ".join(names), is_among(names[0], self.people)
        theirs = compose(f"SELECT {selected}, {self._rank} FROM $rows AS said WHERE $own", rows=rows, own=own)
        rest = compose(f"SELECT {selected} FROM $rows AS said WHERE NOT $own", rows=rows, own=own)
        return union_all([rest, self._engine.insert(columns, edit(self._engine.rows(theirs)))])

    def facts(self, rows: Rows) -> Rows:
        return self._edited(rows, _FACT_COLUMNS, self._edit_facts)

    def _edit_facts(self, rows: Sequence[Row]) -> Iterable[Row]:
        _, *fields = column_names(_FACT_COLUMNS)
        stated: dict[str, Fields] = defaultdict(dict)
        for person, *cells, rank in rows:
            for field, value in zip(fields, cells, strict=True):
                if value is not None:
                    stated[self._ids[person]].setdefault(field, []).append(Value(value, rank))
        effects.edit_facts(stated, self._active.applied, self._dates_in(rows))
        for id, by_field in stated.items():
            for field, values in by_field.items():
                for one in values:
                    if one.is_known:
                        yield self._numbers[id], *(one.value if other == field else None for other in fields)
                    else:
                        event = "birth" if field == "born" else "death"
                        self.vaguer_dates.append((self._numbers[id], event, one.value))

    def _dates_in(self, facts: Sequence[Row]) -> dict[int, Date]:
        """Return the dates that a merge may compare, by number: those of some rows of facts, and those of edits."""
        if not any(self._active.hidden.values()):
            return {}
        numbers = {number for _, _, _, born, died, *_ in facts for number in (born, died) if number is not None}
        dates = "SELECT number, year, first_day, last_day FROM $dates WHERE number < 0 OR number IN (FROM $wanted)"
        wanted = self._engine.insert("number INTEGER", zip(numbers))
        rows = self._engine.rows(compose(dates, dates=Tables.dates, wanted=wanted))
        return {number: Date(*date) for number, *date in rows}

    def cleared_deaths(self) -> Relation:
        """Return the people of whom an edit has cleared the death. A later edit may have set it again."""
        ids = {edit.person for edit, _ in self._active.applied if edit.fields.get("died", "") is None}
        return self._engine.insert("person INTEGER", ((self._numbers[self._active.kept_id(id)],) for id in ids))

    def attributes(self, rows: Rows) -> Rows:
        return self._edited(rows, _VALUE_COLUMNS, self._edit_attributes)

    def _edit_attributes(self, rows: Sequence[Row]) -> Iterable[Row]:
        stated: dict[str, Fields] = defaultdict(dict)
        for person, attribute, value, is_known, is_fact, _, rank in rows:
            stated[self._ids[person]].setdefault(attribute, []).append(Value(value, rank, is_fact, is_known))
        # For each title, the words that its columns keep as values.
        titles: dict[str, set[str]] = {}
        for table in self._tables:
            if table.slots and not table.attributes:  # each of its rows names an attribute
                own = values_of([table], None).select("DISTINCT attribute")
                titles = {title: set() for (title,) in self._engine.rows(own)} | titles
            for title in table.attributes.values():
                titles.setdefault(title, set()).update(markers.WORDS if table.declared else table.not_missing)
        effects.edit_attributes(stated, self._active.applied, titles)
        for id, by_field in stated.items():
            for title, values in by_field.items():
                for one in values:
                    yield self._numbers[id], title, one.value, one.is_known, one.can_contradict, one.rank

    def statements(self, rows: Rows) -> Rows:
        edited = self._edited(rows, _STATEMENT_COLUMNS, self._edit_statements)
        if any(self._active.hidden.values()):
            inputs = {"links": Tables.stated_links, "statements": edited, "hidden": self.hidden}
            edited = union_all([edited, query("load/edits/selfed_by_merges", **inputs)])
        if not self._active.hidden:
            return edited
        return self._engine.view(query("load/edits/without_the_hidden", statements=edited, hidden=self.hidden))

    def _edit_statements(self, rows: Sequence[Row]) -> Iterable[Row]:
        stated: dict[int, list[Statement]] = defaultdict(list)
        for child, *link in rows:
            stated[child].append(Statement(*link))
        effects.edit_links(stated, self._active.applied, self._numbers)
        return ((child, *link) for child, links in stated.items() for *link, _rank in links)
