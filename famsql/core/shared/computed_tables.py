"""Tables such as `inbreeding`, which Python computes when a query or an export first names them."""

from collections.abc import Iterable

from famsql.sql.catalog import Definition, public_views
from famsql.sql.query import Query
from famsql.store.session import Session


def rows(session: Session, name: str) -> Query:
    """Return the rows of a computed table. They are computed only once while the store is open."""
    if name not in session.computed_rows:
        session.computed_rows[name] = session.computed_tables[name].compute(session)
    return session.computed_rows[name]


def columns(session: Session) -> dict[str, str]:
    """Map each computed column that --where can name to the name of its table."""
    return {column: name for name, table in session.computed_tables.items() for column in table.columns}


def available(session: Session) -> set[str]:
    """Return the names of the computed tables, except those hidden by a user's own table of the same name."""
    return session.computed_tables.keys() - set(map(str.lower, session.engine.tables()))


def with_public_views(session: Session) -> set[str]:
    """Return all the names under which users find famsql's rows, and not a table of their own."""
    return {*public_views(), *available(session)} - {*session.metadata.users_own}


def define_views(session: Session, names: Iterable[str]) -> None:
    """Define a view for each of these names that is a computed table, so that SQL can read it."""
    if wanted := session.computed_tables.keys() & set(names) - session.computed_views:
        for name in wanted & available(session):
            session.engine.define_views([Definition(name, rows(session, name).sql, "", {}, ())], stored=False)
            session.computed_views.add(name)
