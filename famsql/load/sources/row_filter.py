"""The option --filter: keeping the rows of a table of text cells for which a user's SQL condition holds.

The condition sees each column with the type that its values suggest, and with NULL for each marker of unknown.
"""

import re
from collections.abc import Collection, Mapping
from functools import cache, cached_property
from typing import NamedTuple

from famsql import days
from famsql.engines.base import Engine
from famsql.errors import QueryError
from famsql.readers import dates, markers, values
from famsql.readers.headers.periods import OPEN_END
from famsql.readers.markers import MarkerKind
from famsql.readers.options import Options
from famsql.readers.table import BLANK, Layout
from famsql.sql import conditions, row_conditions
from famsql.sql.query import Relation, Rows, compose
from famsql.sql.row_conditions import Mention, Use
from famsql.store import cells, column_types
from famsql.store.column_types import Form
from famsql.text import clean, excerpt, first_few

_WRITTEN_DATE = re.compile(r"\w+[-/., ]+\w+[-/., ]+\d{4}\b|\d\d?/\d\d?/\d\d\b|\d\d?-[A-Za-z]{3}-\d\d\b|\d{4}/\d\d?/\d")


class _Column(NamedTuple):
    sql: str
    type: str  # "" for a column without values, which fits any use


class RowFilter:
    """Judges some `rows` of source, line, c0, c1... `declared` has the types of a typed source's columns."""

    def __init__(
        self, engine: Engine, rows: Rows, layout: Layout, options: Options, declared: Mapping[int, str]
    ) -> None:
        self._engine, self._rows, self._layout, self._options, self._declared = engine, rows, layout, options, declared
        self._inputs: list[Relation] = []  # the tables that the SQL reads, kept so that they are not dropped
        self.known_values = cache(self._known_values)

    def judged(self, condition: str) -> Relation:
        """Return the rows with one more column, `is_kept`. Raise a QueryError for a condition that cannot be used."""
        engine, mentions = self._engine, list(dict.fromkeys(row_conditions.mentions(condition)))
        columns = {f"famsql_{index}_": self._column(mention) for index, mention in enumerate(mentions)}
        placed = zip(mentions, columns.items(), strict=True)
        names = {mention: name if column.type else "NULL" for mention, (name, column) in placed}
        test = row_conditions.with_columns(condition, names)
        selected = f"SELECT *, coalesce({test}, FALSE) AS is_kept FROM famsql_typed_rows"
        try:
            types = {name: column.type for name, column in columns.items()}
            selected = engine.with_duckdbs_meaning(conditions.coerce_literals(selected, types))
        except QueryError as error:
            titles = dict(zip(columns, (mention.name for mention in mentions), strict=True))
            raise QueryError(re.sub(r"famsql_\d+_", lambda it: titles.get(it[0], it[0]), error.message)) from error
        typed = ", ".join(["*", *(f"{column.sql} AS {name}" for name, column in columns.items())])
        rows = self._rows.select(typed)
        return engine.materialize(rows._replace(sql=f"WITH famsql_typed_rows AS ({rows.sql}) {selected}"))

    def _known_values(self, number: int) -> list[str]:
        """Return the distinct cells of a column, without the markers of unknown."""
        distinct = f"SELECT DISTINCT {self._text(number)} AS value FROM $rows AS cells"
        return sorted(value for (value,) in self._engine.rows(compose(distinct, rows=self._rows)) if value is not None)

    def _column(self, mention: Mention) -> _Column:
        """Return what stands for a column at one place in the condition."""
        number, use = self._position(mention.name), mention.use
        text = self._text(number, spared=mention.words)  # in `region = 'NA'`, that word is meant as a value
        type = self._type(number, text)
        if not type or use is Use.TEXT:
            return _Column(text, type and "TEXT")
        if use is Use.TRUTH:
            text, type = self._as_truth(number), "BOOLEAN"
        elif (use is Use.DATE and not type.startswith(("DATE", "TIMESTAMP"))) or (
            use is Use.ORDERED and type == "TEXT" and self._written_dates(number)
        ):
            text, type = self._as_date(number), "DATE"
        elif type == "DOUBLE":
            text = f"replace({text}, ',', '.')"
        elif type == "TIMESTAMP":  # SQLite compares the texts, so write them as a date and a time would be typed
            is_midnight = f"ltrim(substr({text}, 11), ' T0:.') = ''"
            text = f"CASE WHEN {is_midnight} THEN substr({text}, 1, 10) ELSE replace({text}, 'T', ' ') END"
        return _Column(text if type == "TEXT" else self._engine.from_text(text, type), type)

    def _position(self, name: str) -> int:
        layout = self._layout
        titles = {n: layout.title(n) for n in range(len(layout.roles)) if layout.roles[n] != BLANK}
        for fold in (str, str.casefold):
            found = [number for number in layout.read if fold(titles[number]) == fold(clean(name))]
            if len(found) == 1:
                return found[0]
        raise QueryError(
            f"There is no single column {excerpt(name)}. The columns are {first_few(list(titles.values()), 30)}. "
            "Text needs single quotes, and a column with a space double ones. "
            "Load a source that needs no filter by itself, with --filter true."
        )

    def _text(self, number: int, spared: Collection[str] = ()) -> str:
        """Return SQL for a cell, with NULL for a marker. A number such as 0 is one only in a column of parents."""
        layout, options = self._layout, self._options
        words = {word for word in options.missing if not word.lstrip("-").isdecimal()}
        if not self._declared:
            words |= markers.WORDS.difference(options.not_missing)
        if number in layout.parent_columns:
            for word in (*markers.WORDS, *markers.NUMBERS, *markers.STUDBOOK_WORDS, *options.missing):
                kind = markers.classify(word, options, in_person_table=layout.marks_by_number)
                words |= {word} if kind in (MarkerKind.UNKNOWN, MarkerKind.UNKNOWN_PARENT) else set()
        self._inputs.append(table := self._engine.insert("word TEXT", zip(words.difference(spared))))
        return f"CASE WHEN c{number} NOT IN (SELECT word FROM {table}) THEN c{number} END"

    def _type(self, number: int, text: str) -> str:
        """Return the type that the column would have in `details`, where text may also be truth values or times."""
        known = self._rows.select(f"0 AS attribute, {text} AS value")
        if not (forms := {Form(*form) for _, _, *form, _, _ in self._engine.rows(cells.forms_of(known))}):
            return ""
        declared = [self._declared[number]] if self._declared.get(number) else []
        for wanted in (declared, ["BOOLEAN"], ["TIMESTAMP"], ["TIMESTAMPTZ"]):
            type = column_types.choose(forms, wanted, decimal_commas=self._layout.decimal_commas)
            if type != "TEXT" or declared:
                break
        return type

    def _as_truth(self, number: int) -> str:
        """Return SQL that rewrites flags such as Y and 0 as true and false. Raise for any other value."""
        truths = {value: values.truth(value) for value in self.known_values(number)}
        if others := [value for value, truth in truths.items() if not truth]:
            raise QueryError(f"{self._layout.title(number)} has {excerpt(others[0])}, which is neither true nor false.")
        return self._rewritten(number, truths)

    def _written_dates(self, number: int) -> list[str]:
        """Return the values of a column whose first cells show dates such as 31/12/2021, or else nothing."""
        first = compose(f"SELECT c{number} FROM $rows AS cells WHERE c{number} <> '' LIMIT 100", rows=self._rows)
        return self.known_values(number) if any(_WRITTEN_DATE.match(it) for (it,) in self._engine.rows(first)) else []

    @cached_property
    def _style(self) -> dates.Style:
        """Whether the day comes first, which any column of the table may show."""
        return dates.style_of_table([value for number in self._layout.read for value in self._written_dates(number)])

    def _as_date(self, number: int) -> str:
        """Return SQL that rewrites dates such as 31/12/2021 as 2021-12-31. Raise if one is not surely a single day."""
        rewritten: dict[str, str | None] = {}
        for value, date in dates.read_all(self.known_values(number), self._style).items():
            day = days.iso(date.first) if date and date.first == date.last else None
            if not (day or OPEN_END.fullmatch(value)):
                raise QueryError(
                    f"{self._layout.title(number)} is used as a date, but its {excerpt(value)} is not surely one day. "
                    "Write its dates as 2021-12-31, or name a word that means no date with --missing."
                )
            rewritten[value] = day or "9999-12-31"
        return self._rewritten(number, rewritten)

    def _rewritten(self, number: int, meanings: Mapping[str, str | None]) -> str:
        self._inputs.append(table := self._engine.insert("written TEXT, meaning TEXT", meanings.items()))
        self._engine.index(table.name, ["written"])
        return f"(SELECT max(meaning) FROM {table} WHERE written = c{number})"
