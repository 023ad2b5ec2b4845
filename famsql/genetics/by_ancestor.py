"""The option --by-ancestor: what each common ancestor contributes to a kinship, or to someone's inbreeding."""

import numpy as np

from famsql.core.shared import fetch, id_lookup, results
from famsql.genetics.algorithms import contributions
from famsql.genetics.algorithms.ranked_pedigree import Values
from famsql.genetics.birth_pedigree import BirthPedigree
from famsql.result import Result
from famsql.sql.catalog import query
from famsql.store.session import Session


def of_kinship(session: Session, a: str, b: str) -> Result:
    pedigree = _pedigree_of(session, a, b)
    ranks = pedigree.ranks(pedigree.people)  # only one, if a and b are the same person
    return _largest_first(session, pedigree, contributions.of_ancestors(pedigree.coefficients, ranks[0], ranks[-1]))


def of_inbreeding(session: Session, person: str) -> Result:
    """Split the kinship of the person's parents. A selfed line contributes the rest of its inbreeding itself."""
    pedigree = _pedigree_of(session, person)
    (rank,) = pedigree.ranks(pedigree.people)
    shares = contributions.of_ancestors(pedigree.coefficients, *pedigree.ranked.parents[rank])
    shares[rank] = (1 - shares.sum()) * pedigree.ranked.heterozygosity_lost[rank]
    return _largest_first(session, pedigree, shares)


def _pedigree_of(session: Session, *people: str) -> BirthPedigree:
    ids = [id_lookup.resolve(session, person) for person in people]
    return BirthPedigree(session, fetch.array_of(session, fetch.table_of_ids(session, ids)))


def _largest_first(session: Session, pedigree: BirthPedigree, by_rank: Values) -> Result:
    # Identical twins share a rank, which is listed under the first twin who is in this pedigree.
    _, first = np.unique(pedigree.ranks(pedigree.with_ancestors), return_index=True)
    rows = zip(pedigree.with_ancestors[first][by_rank > 0].tolist(), by_rank[by_rank > 0].tolist(), strict=True)
    found = session.engine.insert("number INTEGER, contribution DOUBLE", rows)
    named = query("genetics/contributions", found=found)
    return results.result(session, named, ids=["ancestor"], order=["contribution DESC", "ancestor"])
