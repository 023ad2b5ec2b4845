"""Tables that are worked out in Python when a query or an export first names them."""

from collections.abc import Callable, Iterable

from famsql.sql.catalog import Definition, query
from famsql.sql.query import Query
from famsql.store.session import Session


def _generations(session: Session) -> Query:
    from famsql.questions import graphs

    graph = graphs.everyone(session, birth_only=False)
    depth, complete = graph.generations()
    rows = zip(*(column[depth > 0].tolist() for column in (graph.numbers, depth, complete)), strict=True)
    measured = session.engine.insert({"number": "INTEGER", "generation": "INTEGER", "complete": "DOUBLE"}, rows)
    return query("questions/generations_of_everyone", measured=measured)


TABLES: dict[str, Callable[[Session], Query]] = {"generations": _generations}


def users_own(tables: Iterable[str]) -> set[str]:
    """A table of the user's own keeps its name."""
    return TABLES.keys() & set(map(str.lower, tables))


def provide(session: Session, names: Iterable[str]) -> None:
    for name in TABLES.keys() & set(names) - session.computed.keys():
        if name not in users_own(session.engine.tables()):
            rows = session.computed[name] = TABLES[name](session)
            session.engine.define_views([Definition(name, rows.sql, "", {}, ())], stored=False)
