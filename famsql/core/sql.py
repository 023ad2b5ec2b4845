"""The command `sql`: run a user's own read-only query on the store."""

import sys
from collections.abc import Mapping
from pathlib import Path

from famsql.core import caller_inputs
from famsql.core.fast import restricted_views
from famsql.core.shared import computed_tables, results
from famsql.engines.selection import is_part_of_a_store
from famsql.errors import QueryError
from famsql.result import Result
from famsql.sql import catalog, users_sql
from famsql.sql.query import Query, Relation
from famsql.store import integer_ids
from famsql.store.session import Session
from famsql.text import first_line, printable
from famsql.writers.answer import QueryAnswer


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
    if view := min(names & restricted_views.VIEWS, default=None):
        return (
            f"The view {view} holds everyone's lines at once, unless a WHERE beside it names a few descendants or "
            f"ancestors. `famsql export {view} -o {view}.parquet` writes them in little memory."
        )
    if names & {"ancestors_of", "descendants_of"}:
        return "A macro keeps every distance, which `famsql ancestors` and `famsql descendants` do not."
    return ""


def sql(
    session: Session, text: str | None, file: str | None, parameters: Mapping[str, object], tables: Mapping[str, object]
) -> Result:
    if (text is None) == (file is None):
        raise QueryError("Give a query, or -f FILE, or - for standard input.")
    if text is None or text == "-":
        text = _read_query(session, file or "-")
    engine = session.engine
    checked = engine.check_read_only(users_sql.valid(text))
    stand_ins = caller_inputs.tables(engine, tables)
    names = users_sql.may_read(checked) - stand_ins.keys()
    computed_tables.define_views(session, names)
    own_views = names & computed_tables.with_public_views(session)
    if session.has_integer_ids():
        stand_ins |= {view: _with_integer_ids(session, view) for view in [*own_views, "famsql_ids"]}

    def as_user(sql: str) -> Query:
        """Give some SQL the caller's values and tables. In a subquery, it can only return rows and never write."""
        values = caller_inputs.values(engine, sql, parameters)
        own = Query(engine.with_duckdbs_meaning(sql, values), values, recursive=users_sql.recurses(sql))
        if stand_ins:
            return catalog.with_views_replaced(own, **stand_ins)
        return own.select()

    every_column = results.every_column(session, as_user(checked))
    checked, walks = restricted_views.with_walks(session, checked, own_views & restricted_views.VIEWS, as_user)
    ordered = users_sql.with_tie_break(checked, every_column)
    rows = as_user(ordered or checked)
    rows = rows._replace(inputs=(*rows.inputs, *walks), ordered=bool(ordered))
    order = "" if ordered else every_column
    return Result(session, QueryAnswer(lambda: session.engine, rows, order, _if_too_big(names)))


def _with_integer_ids(session: Session, view: str) -> Relation:
    return session.engine.view(integer_ids.cast(session.engine, Query(f"SELECT * FROM {view}"), view))
