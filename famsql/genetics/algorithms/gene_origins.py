"""Probabilities of gene origin: the founders' contributions to a group, and its effective number of ancestors."""

import numpy as np

from famsql.genetics.algorithms import sweeps
from famsql.genetics.algorithms.ranked_pedigree import RankedPedigree, Values
from famsql.graph import kernels
from famsql.graph.graph import Numbers

_EXACT_UP_TO = 20_000  # members and their ancestors
_DIGITS = 6  # the significant digits of the result for a larger pedigree


def founders(ranked: RankedPedigree, members: Numbers) -> tuple[Numbers, Numbers, Values]:
    """Return the founders' ranks, a flag where it means that person's unknown parent, and their shares of the genes."""
    known = ranked.known_parents()
    shares = ranked.passed_up(members)[:-1] * (1 - known / 2) / len(members)
    ranks = np.flatnonzero(shares)
    return ranks, known[ranks] == 1, shares[ranks]


def effective_ancestors(ranked: RankedPedigree, members: Numbers) -> float:
    """Return the effective number of ancestors (Boichard, Maignel and Verrier 1997), choosing many in each round."""
    parents, new_ranks = _with_unknown_parents_as_founders(ranked, members)
    size = len(parents) - 1
    own = np.bincount(new_ranks[members], minlength=size + 1).astype(np.float64)
    is_founder = parents[:, 0] == size
    may_be_chosen = is_founder | (np.bincount(parents.ravel(), minlength=size + 1) > 0)
    # A selfed line stands for its F1, which has no row, so it may be chosen as an ancestor.
    may_be_chosen[new_ranks[np.flatnonzero(ranked.heterozygosity_lost)]] = True
    chosen, marginal = np.zeros(size + 1), np.empty(size + 1)
    scratch = np.empty((3, size + 1))
    while True:
        kernels.for_size(sweeps.choose_ancestors, size)(parents, own, may_be_chosen, chosen, marginal, scratch)
        squares, rest, largest = float(chosen @ chosen), len(members) - chosen.sum(), marginal.max()
        if not largest:
            return len(members) ** 2 / squares
        # The paper's bounds: the unexplained rest goes to as few ancestors as it can, or evenly to the founders left.
        founders_left = max(1, np.count_nonzero(is_founder & (marginal > 0)))
        extremes = (rest * largest, rest**2 / founders_left)
        bounds = {f"{len(members) ** 2 / (squares + more):.{_DIGITS}g}" for more in extremes}
        if size > _EXACT_UP_TO and len(bounds) == 1:
            return float(bounds.pop())


def _with_unknown_parents_as_founders(ranked: RankedPedigree, members: Numbers) -> tuple[Numbers, Numbers]:
    """Return the members' ancestry with a new founder for each missing second parent, and everyone's new ranks."""
    kept = np.flatnonzero(ranked.passed_up(members)[:-1])
    one_parent = np.flatnonzero(ranked.known_parents()[kept] == 1)
    size = len(one_parent) + len(kept)
    ranks = np.full(ranked.size + 1, size, np.int32)
    ranks[kept] = np.arange(len(one_parent), size)
    parents = np.full((size + 1, 2), size, np.int32)
    parents[len(one_parent) : size] = ranks[ranked.parents[kept]]
    parents[len(one_parent) + one_parent, 1] = np.arange(len(one_parent))
    return parents, ranks
