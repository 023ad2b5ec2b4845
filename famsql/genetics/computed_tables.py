"""Compute the tables `generations` and `inbreeding`. NumPy is imported only when a query first names one."""

from famsql.core.shared import fetch
from famsql.sql.catalog import query
from famsql.sql.query import Query, Relation
from famsql.store.session import ComputedTable, Session


def _generations(session: Session) -> Query:
    from famsql.core.shared import graphs
    from famsql.genetics.generations import depth_and_complete

    graph = graphs.whole_graph(session, birth_only=False)
    depth, complete = depth_and_complete(session, graph)
    rows = zip(*(column[depth + complete > 0].tolist() for column in (graph.numbers, depth, complete)), strict=True)
    measured = session.engine.insert("number INTEGER, generation INTEGER, complete DOUBLE", rows)
    return query("genetics/generations_of_everyone", measured=measured)


def inbreeding(session: Session, group: Relation | None = None) -> Query:
    from famsql.genetics.birth_pedigree import BirthPedigree

    pedigree = BirthPedigree(session, fetch.array_of(session, group) if group else None, pruned=group is not None)
    values = pedigree.coefficients.inbreeding[pedigree.ranks(pedigree.people)]
    rows = zip(pedigree.people[values > 0].tolist(), values[values > 0].tolist(), strict=True)
    inbred = session.engine.insert("number INTEGER, inbreeding DOUBLE", rows)
    return query("genetics/inbreeding_of", people=group or Relation("famsql_ids"), inbred=inbred)


TABLES = {
    "generations": ComputedTable(_generations, ("generation", "complete_generations")),
    "inbreeding": ComputedTable(inbreeding, ("inbreeding",)),
}
