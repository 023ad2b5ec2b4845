"""Read a table or a query from PostgreSQL, through psycopg."""

import re
from collections.abc import Iterator
from contextlib import closing, contextmanager
from datetime import datetime
from functools import cache
from typing import Any, cast

from famsql.engines.runner import BATCH_ROWS
from famsql.readers.databases.addresses import Address
from famsql.readers.databases.database import Database, Fetched
from famsql.text import first_line, printable

_AS_TEXT = ("date", "time", "timestamp", "timestamptz", "interval")  # Python has no infinity and no years B.C.
# Plain dates, whatever the server's own style, and numbers with all their digits.
_SESSION = "SET DateStyle = ISO; SET extra_float_digits = 1"


@cache
def _loaders() -> dict[str, Any]:
    """Return psycopg loaders for the types that need special reading, by the type's name."""
    from numpy import float32
    from psycopg.adapt import Loader

    class TimeLoader(Loader):
        def load(self, data: Any) -> datetime | str:
            text = bytes(data).decode()
            if re.fullmatch(r"\d{4}-.* [\d:.]+[-+][\d:]+", text):  # an instant, which may yet be moved to UTC
                return datetime.fromisoformat(text)
            return re.sub(r" 00:00:00([-+][\d:]+)?(?![.\d])", "", text)

    class RealLoader(Loader):
        """Reads `real` as float32. As a Python float, an id that `real` has rounded would look exact."""

        def load(self, data: Any) -> float32:
            return float32(bytes(data).decode())

    return dict.fromkeys(_AS_TEXT, TimeLoader) | {"float4": RealLoader}


def _type_name(cursor: Any, oid: int) -> str:
    """Return a type's name in standard SQL. An array, or a type of the user's own, is text."""
    known = cursor.adapters.types.get(oid)
    return known.regtype if known and known.oid == oid else "text"


class Postgres(Database):
    _LIST_TABLES = r"""
        SELECT nspname::text, relname::text, pg_table_is_visible(pg_class.oid)
        FROM pg_class JOIN pg_namespace ON relnamespace = pg_namespace.oid
        WHERE relkind IN ('r', 'p', 'v', 'm', 'f') AND nspname !~ '^(pg_|information_schema$)'
    """

    def __init__(self, address: Address) -> None:
        self._address = address
        self.title, self.identity, self.stem = printable(address.identity), address.identity, address.database

    def _types(self, select: str) -> list[str]:
        with self._run(f"{select} LIMIT 0") as (_, cursor):
            described = cast(Any, cursor)
            return [
                column.type_display if column.scale is not None else _type_name(described, column.type_code)
                for column in described.description
            ]

    @contextmanager
    def _run(self, sql: str) -> Iterator[Fetched]:
        import psycopg

        keywords = {"application_name": "famsql", **self._address.keywords, "client_encoding": "utf8"}
        try:
            with closing(psycopg.connect(psycopg.conninfo.make_conninfo("", **keywords))) as connection:
                connection.read_only = True
                connection.execute(_SESSION)
                for kind, loader in _loaders().items():
                    connection.adapters.register_loader(kind, loader)
                with connection.cursor("famsql") as cursor:  # with a name, the rows come in batches
                    cursor.itersize = BATCH_ROWS
                    cursor.execute(sql.encode())
                    yield [column.name for column in cursor.description or ()], cursor
        except psycopg.Error as error:
            raise self._refusal(first_line(error)) from None  # the error holds the connection's details
