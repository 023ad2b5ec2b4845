"""The base class of the database sources: choose a table or a query, and read its rows."""

from abc import abstractmethod
from collections.abc import Iterable, Iterator, Sequence
from contextlib import AbstractContextManager
from functools import cached_property
from typing import NamedTuple

from famsql.engines.runner import quoted
from famsql.errors import InputError
from famsql.readers import advice, typed_table
from famsql.readers.named_source import NamedSource
from famsql.readers.options import Options, ReadingKeywords
from famsql.readers.sources import Source
from famsql.readers.table import Table
from famsql.text import excerpt, first_few

Fetched = tuple[Sequence[str], Iterable[Sequence[object]]]  # the names of the columns, and the rows


class _TableName(NamedTuple):
    usual: str  # with its schema only if that is needed to find it
    full: str
    sql: str  # the full name, quoted


class Database(Source):
    is_database = True
    _LIST_TABLES: str  # SQL for rows of schema, table, and whether the table's name alone finds it

    @abstractmethod
    def _run(self, sql: str) -> AbstractContextManager[Fetched]:
        """Run the SQL on a new read-only connection, and give its column names and rows."""

    def _types(self, select: str) -> Sequence[str]:
        """Return the types of a query's columns, as this database names them."""
        return ()

    def _refusal(self, reason: str) -> InputError:
        return InputError(f"{self.title} cannot be read: {reason}. Nothing was loaded.")

    @cached_property
    def _table_names(self) -> list[_TableName]:
        """The names of the database's tables and views, except famsql's own."""
        with self._run(self._LIST_TABLES) as (_, rows):
            found = sorted((not is_visible, _text(schema), _text(name)) for schema, name, is_visible in rows)
        return [
            _TableName(f"{schema}.{name}" if qualify else name, f"{schema}.{name}", f"{quoted(schema)}.{quoted(name)}")
            for qualify, schema, name in found
            if not name.startswith("famsql_")
        ]

    def own_options(self, given: ReadingKeywords) -> ReadingKeywords:
        """Add the table's usual name to the options, even if there is only one, so that a later load finds it again."""
        if given.get("query"):
            return given
        if table := given.get("table"):
            return given | {"table": self._find_table(table).usual}
        names = [listed.usual for listed in self._table_names]
        if len(names) == 1:
            return given | {"table": names[0]}
        if not names:
            raise InputError(f"{self.title} has no tables. Check that it is the right database.")
        likely = next((name for name in names if name.lower() in ("parents", "pedigree")), names[0])
        raise InputError(
            f"{self.title} has the tables {first_few(names, 30)}. "
            f"Choose one, as with {advice.whole('table', likely)}, or give SQL with --query."
        )

    def _select(self, options: Options) -> str:
        if options.query:
            return f"SELECT * FROM (\n{options.query.strip().rstrip(';')}\n) AS given"  # a subquery cannot write
        return f"SELECT * FROM {self._find_table(options.table or '').sql}"

    def _find_table(self, wanted: str) -> _TableName:
        """Find the table with this name, ignoring case if there is no exact match."""
        for fold in (str, str.casefold):
            found = [name for name in self._table_names if fold(wanted) in (fold(name.usual), fold(name.full))]
            if len(found) == 1:
                return found[0]
        names = first_few([name.usual for name in self._table_names], 30) or "none"
        raise InputError(f"{self.title} has no table {excerpt(wanted)}. It has {names}.")

    @staticmethod
    def _how(options: Options) -> str:
        return "the query's rows" if options.query else f"table {excerpt(options.table or '')}"

    def tables(self, options: Options) -> list[Table]:
        select = self._select(options)
        with self._run(f"{select} LIMIT 0") as (names, _):
            pass

        def rows() -> Iterator[Sequence[object]]:
            with self._run(select) as (current_names, found):
                if current_names != names:
                    raise self._refusal("its columns have just changed")
                yield from found

        source = NamedSource(self.title)
        return [typed_table.table(self._how(options), names, self._types(select), rows, options, source)]


def _text(name: object) -> str:
    """Return a name as text. The SQLite connection gives bytes."""
    return name.decode(errors="replace") if isinstance(name, bytes) else str(name)
