"""Where a group's genes came from: its founders, and the ancestors who explain most of it."""

import numpy as np

from famsql.genetics.algorithms import sweeps
from famsql.genetics.algorithms.genes import Genes, Values
from famsql.graph import kernels
from famsql.graph.graph import Numbers

_EXACT_UP_TO = 20_000  # ancestors and members
_DIGITS = 6  # past that


def founders(genes: Genes, members: Numbers) -> tuple[Numbers, Numbers, Values]:
    """Their ranks, whether each stands for their own unknown parent, and their shares of the group's genes."""
    known = genes.known_parents()
    shares = genes.passed_up(members)[:-1] * (1 - known / 2) / len(members)
    ranks = np.flatnonzero(shares)
    return ranks, known[ranks] == 1, shares[ranks]


def effective_ancestors(genes: Genes, members: Numbers) -> float:
    """Boichard, Maignel and Verrier (1997), in rounds that each choose many ancestors; see the kernel."""
    parents, members = _with_unknown_parents_as_founders(genes, members)
    size = len(parents) - 1
    own = np.bincount(members, minlength=size + 1).astype(np.float64)
    is_founder = parents[:, 0] == size
    may_be_chosen = is_founder | (np.bincount(parents.ravel(), minlength=size + 1) > 0)
    chosen, marginal = np.zeros(size + 1), np.empty(size + 1)
    scratch = np.empty((3, size + 1))
    while True:
        kernels.for_size(sweeps.choose_ancestors, size)(parents, own, may_be_chosen, chosen, marginal, scratch)
        squares, rest, most = float(chosen @ chosen), len(members) - chosen.sum(), marginal.max()
        if not most:
            return len(members) ** 2 / squares
        # The paper's bounds: the rest goes to as few as it can, or evenly to all the founders who are left.
        left = max(1, np.count_nonzero(is_founder & (marginal > 0)))
        bounds = {f"{len(members) ** 2 / (squares + more):.{_DIGITS}g}" for more in (rest * most, rest**2 / left)}
        if size > _EXACT_UP_TO and len(bounds) == 1:
            return float(bounds.pop())


def _with_unknown_parents_as_founders(genes: Genes, members: Numbers) -> tuple[Numbers, Numbers]:
    """The parents of the members and their ancestors, ranked anew after those founders, and the members' ranks."""
    kept = np.flatnonzero(genes.passed_up(members)[:-1])
    lone = np.flatnonzero(genes.known_parents()[kept] == 1)
    size = len(lone) + len(kept)
    ranks = np.full(genes.size + 1, size, np.int32)
    ranks[kept] = np.arange(len(lone), size)
    parents = np.full((size + 1, 2), size, np.int32)
    parents[len(lone) : size] = ranks[genes.parents[kept]]
    parents[len(lone) + lone, 1] = np.arange(len(lone))
    return parents, ranks[members]
