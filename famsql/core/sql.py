"""The command `sql`: run a user's own read-only query on the store."""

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


def _read_query(session: Session, file: str) -> str:
    """Return the text of a file of SQL, or of standard input for "-"."""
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
    """Return the advice to show if a query that reads these views or macros turns out too big."""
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
        text = _read_query(session, file or "-")
    checked = session.engine.check_read_only(users_sql.valid(text))
    names = users_sql.may_read(checked)
    computed_tables.define_views(session, names)
    advice = _if_too_big(names)

    def as_subquery(sql: str) -> Query:
        """Wrap the user's SQL in a subquery, where it can only return rows and never change the store."""
        return compose("SELECT * FROM $own AS answer", own=Query(sql, recursive=users_sql.recurses(checked)))

    every_column = results.every_column(session, as_subquery(checked))
    if ordered := users_sql.with_tie_break(checked, every_column):
        return Result(session, session.answer(as_subquery(ordered)._replace(ordered=True), "", advice))
    return Result(session, session.answer(as_subquery(checked), every_column, advice))
