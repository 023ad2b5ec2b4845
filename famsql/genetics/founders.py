"""The command `founders`: the share of a group's genes that each founder contributed."""

from famsql.core.shared import fetch, groups, results
from famsql.core.shared.groups import GroupKeywords
from famsql.genetics.algorithms import gene_origins
from famsql.genetics.birth_pedigree import BirthPedigree
from famsql.result import Result
from famsql.sql.catalog import query
from famsql.store.session import Session


def founders(session: Session, group: GroupKeywords) -> Result:
    pedigree = BirthPedigree(session, fetch.array_of(session, groups.chosen_or_everyone(session, group)))
    ranks, is_unknown, shares = gene_origins.founders(pedigree.ranked, pedigree.ranks(pedigree.people))
    rows = zip(pedigree.numbers(ranks).tolist(), is_unknown.tolist(), shares.tolist(), strict=True)
    found = session.engine.insert("number INTEGER, is_unknown BOOLEAN, contribution DOUBLE", rows)
    named = query("genetics/founders", found=found)
    return results.result(session, named, ids=["founder"], order=["contribution DESC", "founder"])
