"""The command `pairings`: a sire for each female of a group, so that the young are as little inbred as possible."""

import math

import numpy as np

from famsql import limits
from famsql.core.shared import groups, results
from famsql.core.shared.groups import GroupKeywords
from famsql.errors import QueryError
from famsql.genetics.algorithms import assignment
from famsql.genetics.algorithms.ranked_pedigree import Values
from famsql.genetics.birth_pedigree import BirthPedigree
from famsql.graph.graph import Numbers
from famsql.result import Result
from famsql.store.session import Session
from famsql.text import counted, first_few


class Pairings(Result):
    """The result of `pairings`. Its `notes` name the members who were left out because their sex is unknown."""

    notes: list[str]


def pairings(session: Session, per_sire: int | None, group: GroupKeywords) -> Pairings:
    members = groups.chosen_or_everyone(session, group)
    if (size := session.engine.count(members)) > limits.PAIRINGS_PEOPLE:
        raise QueryError(
            f"The group has {size:,} members, and `pairings` takes {limits.PAIRINGS_PEOPLE:,}. "
            "Choose this season's candidates with --where or --among."
        )
    by_sex: dict[str | None, dict[str, int]] = {"F": {}, "M": {}, None: {}}  # each id's number
    for number, id, sex in session.ask("genetics/sexes_of", members=members):
        by_sex[sex][id] = number
    dams, sires, unsexed = list(by_sex["F"]), list(by_sex["M"]), list(by_sex[None])
    per_sire = _checked_per_sire(per_sire, len(dams), len(sires), len(unsexed))
    kinships = _kinships(session, *(np.array([*by_sex[sex].values()]) for sex in "FM"))
    chosen = assignment.best_sires(kinships, per_sire).tolist()
    rows = [(dams[dam], sires[sire], float(kinships[dam, sire])) for dam, sire in enumerate(chosen)]
    columns = "dam TEXT, sire TEXT, kinship DOUBLE"
    result = results.computed(session, Pairings, columns, rows, ids=["dam", "sire"])
    left_out = f"Left out {counted(len(unsexed), 'member')} of unknown sex: {first_few(unsexed)}."
    result.notes = [left_out] if unsexed else []
    return result


def _checked_per_sire(per_sire: int | None, dams: int, sires: int, unsexed: int) -> int:
    """Return how many females a sire may serve. Raise unless every female can then have one."""
    if not (dams and sires):
        lacking = " and ".join(f"no {sex}" for sex, count in (("females", dams), ("males", sires)) if not count)
        unknown = f" The sex of {counted(unsexed, 'member')} is unknown: give it in a column `sex`." if unsexed else ""
        raise QueryError(f"The group has {lacking}, and `pairings` needs both.{unknown}")
    least = math.ceil(dams / sires)
    if results.at_least_one("--per-sire", per_sire) < least:
        raise QueryError(
            f"With --per-sire {per_sire}, {counted(sires, 'male')} cannot serve {dams:,} females. "
            f"Give --per-sire {least} or more, or add males to the group."
        )
    return min(per_sire or least, dams)


def _kinships(session: Session, dams: Numbers, sires: Numbers) -> Values:
    """Return the matrix of kinships, with a row for each dam and a column for each sire."""
    pedigree = BirthPedigree(session, np.concatenate([dams, sires]), pruned=True, pairs=len(dams) * len(sires))
    left, right = np.meshgrid(pedigree.ranks(dams), pedigree.ranks(sires), indexing="ij")
    return pedigree.coefficients.kinships(left.ravel(), right.ravel()).reshape(left.shape)
