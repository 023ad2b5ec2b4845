"""The option --filter: keeping the rows of a table of text cells for which a user's SQL condition holds.

The condition sees each column with the type that its values suggest, and with NULL for each marker of unknown.
"""

import re
from collections.abc import Mapping

from famsql import days
from famsql.engines.base import Engine
from famsql.errors import QueryError
from famsql.readers import dates, markers
from famsql.readers.markers import MarkerKind
from famsql.readers.options import Options
from famsql.readers.table import BLANK, Layout
from famsql.sql import conditions, row_conditions
from famsql.sql.query import Query, Relation, Rows, compose
from famsql.sql.row_conditions import Use
from famsql.store import cells, column_types
from famsql.store.column_types import Form
from famsql.text import clean, excerpt, first_few

_FAR_YEAR = re.compile(r"(?<![\d:])[3-9]\d{3}(?!\d)|^9999\d{4}$")  # such a date stands for "never"
_TRUTH_WORDS = {"TRUE": ("true", "t", "yes", "y", "1"), "FALSE": ("false", "f", "no", "n", "0")}


class RowFilter:
    """Judges some `rows` of source, line, c0, c1... `declared` has the types of a typed source's columns."""

    def __init__(
        self, engine: Engine, rows: Rows, layout: Layout, options: Options, declared: Mapping[int, str]
    ) -> None:
        self._engine, self._rows, self._layout, self._options, self._declared = engine, rows, layout, options, declared
        self._inputs: dict[str, Relation] = {}  # the tables that the values need, by name
        self._values: dict[str, tuple[str, str]] = {}  # the SQL and the type of each column that the condition sees

    def judged(self, condition: str) -> Relation:
        """Return the rows with one more column, `is_kept`. Raise a QueryError for a condition that cannot be used."""
        test = row_conditions.with_columns(condition, self._column)
        selected = Query(f"SELECT *, coalesce({test}, FALSE) AS is_kept FROM famsql_typed_rows")
        types = {name: type for name, (_, type) in self._values.items()}
        try:
            coerced = conditions.coerce_literals(selected.sql, types, adds_days=self._engine.has_dates)
        except QueryError as error:
            raise QueryError(self._with_titles(error.message)) from error
        values = ", ".join(["*", *(f"{sql} AS {name}" for name, (sql, _) in self._values.items())])
        typed = compose("FROM $rows AS cells", rows=self._rows)
        sql = f"WITH famsql_typed_rows AS (SELECT {values} {typed.sql}) {coerced}"
        return self._engine.materialize(typed._replace(sql=sql, inputs=(*typed.inputs, *self._inputs.values())))

    def known_values(self, number: int) -> list[str]:
        """Return the distinct cells of a column, without the markers of unknown."""
        distinct = f"SELECT DISTINCT {self._text(number)} AS value FROM $rows AS cells"
        return sorted(value for (value,) in self._engine.rows(compose(distinct, rows=self._rows)) if value is not None)

    def _column(self, name: str, use: Use) -> str:
        """Return the SQL that stands for a column in the condition."""
        number = self._position(name)
        text = self._text(number)
        if not (type := self._type(number, text)):  # an empty column has no type, and so fits any use
            return "NULL"
        if use is Use.TRUTH:
            text, type = self._as_truth(number, text), "BOOLEAN"
        elif use is Use.DATE and not type.startswith(("DATE", "TIMESTAMP")):
            text, type = self._as_date(number), "DATE"
        elif use is Use.TEXT:
            type = "TEXT"
        elif type == "DOUBLE":
            text = f"replace({text}, ',', '.')"
        elif type == "TIMESTAMP":  # SQLite compares the texts, so write them as a date and a time would be typed
            is_midnight = f"ltrim(substr({text}, 11), ' T0:.') = ''"
            text = f"CASE WHEN {is_midnight} THEN substr({text}, 1, 10) ELSE replace({text}, 'T', ' ') END"
        column = f"famsql_column_{number}_{use.name.lower()}"
        self._values[column] = (text if type == "TEXT" else self._engine.from_text(text, type), type)
        return column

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
            "A source that needs no filter can be loaded separately, with --append."
        )

    def _with_titles(self, message: str) -> str:
        for column in self._values:
            message = message.replace(column, self._layout.title(int(column.split("_")[2])))
        return message

    def _text(self, number: int) -> str:
        """Return SQL for a cell, with NULL for a marker. A number such as 0 is one only in a column of parents."""
        layout, options = self._layout, self._options
        words = {word for word in options.missing if not word.lstrip("-").isdecimal()}
        if not self._declared:
            words |= markers.WORDS.difference(options.not_missing)
        if number in layout.parent_columns:
            for word in (*markers.WORDS, *markers.NUMBERS, *markers.STUDBOOK_WORDS, *options.missing):
                kind = markers.classify(word, options, in_person_table=layout.marks_by_number)
                words |= {word} if kind in (MarkerKind.UNKNOWN, MarkerKind.UNKNOWN_PARENT) else set()
        if (name := f"markers of {number}") not in self._inputs:
            self._inputs[name] = self._engine.insert({"word": "TEXT"}, zip(words))
        return f"CASE WHEN c{number} NOT IN (SELECT word FROM {self._inputs[name]}) THEN c{number} END"

    def _type(self, number: int, text: str) -> str | None:
        """Return the type that the column would have in `details`, where text may also be truth values or times."""
        values = compose(f"SELECT 0 AS attribute, {text} AS value FROM $rows AS cells", rows=self._rows)
        if not (forms := {Form(*form) for _, _, *form, _, _ in self._engine.rows(cells.forms_of(values))}):
            return None
        declared = [self._declared[number]] if self._declared.get(number) else []
        for wanted in (declared, ["BOOLEAN"], ["TIMESTAMP"], ["TIMESTAMPTZ"]):
            type = column_types.choose(forms, wanted, decimal_commas=self._layout.decimal_commas)
            if type != "TEXT" or declared:
                break
        return type

    def _as_truth(self, number: int, text: str) -> str:
        for value in self.known_values(number):
            if not any(value.lower() in words for words in _TRUTH_WORDS.values()):
                raise QueryError(f"{self._layout.title(number)} has {excerpt(value)}, which is neither true nor false.")
        cases = (f"WHEN lower({text}) IN {words} THEN '{truth.lower()}'" for truth, words in _TRUTH_WORDS.items())
        return f"CASE {' '.join(cases)} END"

    def _as_date(self, number: int) -> str:
        """Return SQL that rewrites dates such as 31/12/2021 as 2021-12-31. Raise if one is not surely a single day."""
        written = self.known_values(number)
        style, shortened = dates.style_of_table(written), dates.shortened_years(written)
        rewritten = []
        for value in written:
            date = None if value in shortened else dates.read(value, style)
            day = days.iso(date.first) if date and date.first == date.last else None
            if not day and _FAR_YEAR.search(value):
                day = "9999-12-31"
            if not day:
                raise QueryError(
                    f"{self._layout.title(number)} is compared with a date, but its {excerpt(value)} is not surely one "
                    "day. Write its dates as 2021-12-31, or name a word that means no date with --missing."
                )
            rewritten.append((value, day))
        table = self._engine.insert({"written": "TEXT", "day": "TEXT"}, rewritten)
        self._inputs[table.name] = table
        return f"(SELECT max(day) FROM {table} WHERE written = c{number})"
