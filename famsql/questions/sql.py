"""The question `sql`."""

import re
import sys
from pathlib import Path

from famsql.errors import QueryError
from famsql.questions import answers, computed
from famsql.result import Result
from famsql.sql import users_sql
from famsql.sql.query import Query, compose
from famsql.store.session import Session
from famsql.text import first_line, printable


def _query_in(session: Session, file: str) -> str:
    try:
        content = sys.stdin.buffer.read() if file == "-" else Path(file).read_bytes()
        if file != "-":
            session.destinations.protect([Path(file)])
        return content.decode("utf-8-sig")
    except (OSError, UnicodeError) as error:
        raise QueryError(
            f"Cannot read a query from {printable(file)}: {first_line(error)}. Name a UTF-8 file."
        ) from error


def sql(session: Session, text: str | None, file: str | None) -> Result:
    if (text is None) == (file is None):
        raise QueryError("Give a query, or -f FILE, or - for standard input.")
    if text is None or text == "-":
        text = _query_in(session, file or "-")
    if re.search("[\ud800-\udfff\0]", text):
        raise QueryError("The query is not valid text. Save it as UTF-8.")
    vetted = session.engine.vet(text)
    computed.provide(session, users_sql.may_read(vetted))

    def nested(sql: str) -> Query:
        """Nested, a query can do nothing but give rows."""
        return compose("SELECT * FROM $own AS answer", own=Query(sql, recursive=users_sql.recurses(vetted)))

    every_column = answers.every_column(session, nested(vetted))
    if ordered := users_sql.in_own_order(vetted, every_column):
        return Result(session, nested(ordered)._replace(ordered=True), "")
    return Result(session, nested(vetted), every_column)
