"""PostgreSQL, through psycopg."""

import re
from collections.abc import Iterator
from contextlib import closing, contextmanager
from functools import cache
from typing import Any

from famsql.engines.running import BATCH_ROWS
from famsql.readers.databases.addresses import Address
from famsql.readers.databases.database import Database, Fetched
from famsql.text import first_line, printable

_AS_TEXT = ("date", "time", "timestamp", "timestamptz", "interval")  # Python has no infinity and no years B.C.
# Plain dates, whatever the server's own style, and numbers with all their digits.
_SESSION = "SET DateStyle = ISO; SET extra_float_digits = 1"


@cache
def _time_loader() -> Any:
    from psycopg.adapt import Loader

    class TimeLoader(Loader):
        def load(self, data: Any) -> str:
            return re.sub(r" 00:00:00([-+][\d:]+)?(?![.\d])", "", bytes(data).decode())

    return TimeLoader


class Postgres(Database):
    _listing = r"""
        SELECT nspname::text, relname::text, pg_table_is_visible(pg_class.oid)
        FROM pg_class JOIN pg_namespace ON relnamespace = pg_namespace.oid
        WHERE relkind IN ('r', 'p', 'v', 'm', 'f') AND nspname !~ '^(pg_|information_schema$)'
    """

    def __init__(self, address: Address) -> None:
        self._address = address
        self.title, self.identity, self.stem = printable(address.identity), address.identity, address.database

    @contextmanager
    def _running(self, sql: str) -> Iterator[Fetched]:
        try:
            import psycopg
        except ImportError:
            raise self._refusal('it needs psycopg. In famsql\'s folder, run: pip install ".[postgres]"') from None
        keywords = {"application_name": "famsql", **self._address.keywords, "client_encoding": "utf8"}
        try:
            with closing(psycopg.connect(psycopg.conninfo.make_conninfo("", **keywords))) as connection:
                connection.read_only = True
                connection.execute(_SESSION)
                for kind in _AS_TEXT:
                    connection.adapters.register_loader(kind, _time_loader())
                with connection.cursor("famsql") as cursor:  # with a name, the rows come in batches
                    cursor.itersize = BATCH_ROWS
                    cursor.execute(sql.encode())
                    yield [column.name for column in cursor.description or ()], cursor
        except psycopg.Error as error:
            raise self._refusal(first_line(error)) from None  # the error holds the connection's details
