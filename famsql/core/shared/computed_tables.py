"""Tables that are worked out in Python when a query or an export first names them."""

from collections.abc import Callable, Iterable

from famsql.core.shared import fetch
from famsql.sql.catalog import Definition, query
from famsql.sql.query import Query, Relation
from famsql.store.session import Session


def _generations(session: Session) -> Query:
    from famsql.core.shared import graphs

    graph = graphs.everyone(session, birth_only=False)
    depth, complete = graph.generations()
    rows = zip(*(column[depth > 0].tolist() for column in (graph.numbers, depth, complete)), strict=True)
    measured = session.engine.insert({"number": "INTEGER", "generation": "INTEGER", "complete": "DOUBLE"}, rows)
    return query("genetics/generations_of_everyone", measured=measured)


def inbreeding(session: Session, group: Relation | None = None) -> Query:
    from famsql.genetics.birth_pedigree import Genetics

    genetics = Genetics(session, fetch.array_of(session, group) if group else None, pruned=group is not None)
    values = genetics.coefficients.inbreeding[genetics.ranks(genetics.people)]
    rows = zip(genetics.people[values > 0].tolist(), values[values > 0].tolist(), strict=True)
    inbred = session.engine.insert({"number": "INTEGER", "inbreeding": "DOUBLE"}, rows)
    return query("genetics/inbreeding_of", people=group or Relation("famsql_ids"), inbred=inbred)


TABLES: dict[str, Callable[[Session], Query]] = {"generations": _generations, "inbreeding": inbreeding}
COLUMNS = {"generation": "generations", "complete_generations": "generations", "inbreeding": "inbreeding"}


def rows(session: Session, name: str) -> Query:
    if name not in session.computed:
        session.computed[name] = TABLES[name](session)
    return session.computed[name]


def users_own(tables: Iterable[str]) -> set[str]:
    """A table of the user's own keeps its name."""
    return TABLES.keys() & set(map(str.lower, tables))


def provide(session: Session, names: Iterable[str]) -> None:
    if wanted := TABLES.keys() & set(names) - session.provided:
        for name in wanted - users_own(session.engine.tables()):
            session.engine.define_views([Definition(name, rows(session, name).sql, "", {}, ())], stored=False)
            session.provided.add(name)
