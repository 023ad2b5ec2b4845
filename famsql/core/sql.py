"""The question `sql`."""

import sys
from pathlib import Path

from famsql.core.shared import computed_tables, results
from famsql.engines.selection import is_part_of_a_store
from famsql.errors import QueryError
from famsql.result import Result
from famsql.sql import users_sql
from famsql.sql.query import Query, compose
from famsql.store.session import Session
from famsql.text import first_line, printable


def _query_in(session: Session, file: str) -> str:
    if file != "-" and is_part_of_a_store(Path(file)):
        raise QueryError(f"{printable(file)} is a database. -f takes a file of SQL, and --db names a store.")
    try:
        content = sys.stdin.buffer.read() if file == "-" else Path(file).read_bytes()
        if file != "-":
            session.destinations.protect([Path(file)])
        return content.decode("utf-8-sig")
    except (OSError, UnicodeError) as error:
        raise QueryError(
            f"Cannot read a query from {printable(file)}: {first_line(error)}. Name a UTF-8 file."
        ) from error


def _if_too_big(names: set[str]) -> str:
    if view := min(names & {"ancestors", "lineage"}, default=None):
        return (
            f"The view {view} holds everyone's lines at once, whatever the WHERE. "
            f"`famsql export {view} -o {view}.parquet` writes them in little memory."
        )
    if names & {"ancestors_of", "descendants_of"}:
        return "A macro keeps every distance, which `famsql ancestors` and `famsql descendants` do not."
    return ""


def sql(session: Session, text: str | None, file: str | None) -> Result:
    if (text is None) == (file is None):
        raise QueryError("Give a query, or -f FILE, or - for standard input.")
    if text is None or text == "-":
        text = _query_in(session, file or "-")
    vetted = session.engine.vet(users_sql.valid(text))
    computed_tables.provide(session, names := users_sql.may_read(vetted))
    advice = _if_too_big(names)

    def nested(sql: str) -> Query:
        """Nested, a query can do nothing but give rows."""
        return compose("SELECT * FROM $own AS answer", own=Query(sql, recursive=users_sql.recurses(vetted)))

    every_column = results.every_column(session, nested(vetted))
    if ordered := users_sql.in_own_order(vetted, every_column):
        return Result(session, session.answer(nested(ordered)._replace(ordered=True), "", advice))
    return Result(session, session.answer(nested(vetted), every_column, advice))
