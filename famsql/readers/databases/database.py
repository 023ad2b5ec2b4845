"""What is the same for every database: choosing the table, and reading its rows."""

from abc import abstractmethod
from collections.abc import Iterable, Iterator, Sequence
from contextlib import AbstractContextManager
from functools import cached_property

from famsql.engines.runner import quoted
from famsql.errors import InputError
from famsql.readers import advice, typed_table
from famsql.readers.named_source import NamedSource
from famsql.readers.options import Options, ReadingKeywords
from famsql.readers.sources import Source
from famsql.readers.table import Table
from famsql.text import excerpt, first_few

Fetched = tuple[Sequence[str], Iterable[Sequence[object]]]  # the names of the columns, and the rows


class Database(Source):
    is_database = True
    _listing: str  # SQL for rows of schema, table, and whether the table's name alone finds it

    @abstractmethod
    def _running(self, sql: str) -> AbstractContextManager[Fetched]:
        """On a connection of its own, which cannot write."""

    def _refusal(self, reason: str) -> InputError:
        return InputError(f"{self.title} cannot be read: {reason}. Nothing was loaded.")

    @cached_property
    def _listed(self) -> list[tuple[str, str, str]]:
        """The usual name of each table and view, its full name, and that in SQL."""
        with self._running(self._listing) as (_, rows):
            found = sorted((not is_near, _text(schema), _text(name)) for schema, name, is_near in rows)
        return [
            (f"{schema}.{name}" if is_far else name, f"{schema}.{name}", f"{quoted(schema)}.{quoted(name)}")
            for is_far, schema, name in found
            if not name.startswith("famsql_")
        ]

    def own_options(self, given: ReadingKeywords) -> ReadingKeywords:
        """A table is remembered by its usual name, even an only one, so that it is found again."""
        if given.get("query"):
            return given
        if table := given.get("table"):
            return given | {"table": self._table(table)[0]}
        names = [name for name, _, _ in self._listed]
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
            return f"SELECT * FROM (\n{options.query.strip().rstrip(';')}\n) AS given"  # nested, it can only give rows
        return f"SELECT * FROM {self._table(options.table or '')[1]}"

    def _table(self, wanted: str) -> tuple[str, str]:
        """Its usual name, and that in SQL."""
        listed = self._listed
        for fold in (str, str.casefold):
            if len(found := [(names[0], sql) for *names, sql in listed if fold(wanted) in map(fold, names)]) == 1:
                return found[0]
        names = first_few([name for name, _, _ in listed], 30) or "none"
        raise InputError(f"{self.title} has no table {excerpt(wanted)}. It has {names}.")

    @staticmethod
    def _how(options: Options) -> str:
        return "the query's rows" if options.query else f"table {excerpt(options.table or '')}"

    def tables(self, options: Options) -> list[Table]:
        select = self._select(options)
        with self._running(f"{select} LIMIT 0") as (names, _):
            pass

        def rows() -> Iterator[Sequence[object]]:
            with self._running(select) as (now, found):
                if now != names:
                    raise self._refusal("its columns have just changed")
                yield from found

        return [typed_table.table(self._how(options), names, rows, options, NamedSource(self.title))]


def _text(name: object) -> str:
    """SQLite gives texts as bytes."""
    return name.decode(errors="replace") if isinstance(name, bytes) else str(name)
