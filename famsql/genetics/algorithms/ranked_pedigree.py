"""A pedigree in the form that the genetic algorithms need: two parent slots each, and parents before children."""

from itertools import pairwise

import numpy as np
from numpy.typing import NDArray

from famsql.genetics.algorithms import sweeps
from famsql.graph import kernels
from famsql.graph.graph import Flags, Graph, Numbers

Values = NDArray[np.float64]


class RankedPedigree:
    """A person's rank is their index here, and the rank `size` is the unknown parent. Nobody may have three parents."""

    def __init__(self, graph: Graph, selfings: Numbers, is_doubled_haploid: Flags) -> None:
        self.size = size = graph.size
        depth, complete = graph.generations(selfings)
        # Ranked by generation, the few who are ancestors at each depth lie close together in memory.
        self.places = np.lexsort((-np.bincount(graph.parent, minlength=size), depth))  # rank to graph index
        self.ranks = np.argsort(self.places)  # graph index to rank
        self.complete_generations: Values = complete[self.places]
        # The share of its heterozygosity that a line lost by selfing after its cross. Each generation halves the rest.
        self.heterozygosity_lost: Values = np.where(is_doubled_haploid, 1, 1 - 0.5**selfings)[self.places]
        self.parents = np.full((size + 1, 2), size, np.int32)  # a single known parent takes the first slot
        slot = np.arange(len(graph.child)) - graph.first[graph.child]
        self.parents[self.ranks[graph.child], slot] = self.ranks[graph.parent]
        self.generations = list(pairwise([0, *np.cumsum(np.bincount(depth)).tolist()]))

    def passed_up(self, members: Numbers) -> Values:
        """Return how many genomes each person contributed to the members, who have one each. Twins may share a rank."""
        shares = np.bincount(members, minlength=self.size + 1).astype(np.float64)
        kernels.for_size(sweeps.pass_up, self.size)(self.parents, shares)
        return shares

    def passed_down(self, own: Values) -> Values:
        """Return for each person their `own` value plus half of each parent's result."""
        sums = own.copy()
        kernels.for_size(sweeps.pass_down, self.size)(self.parents, sums)
        return sums

    def known_parents(self) -> Numbers:
        return np.asarray(np.count_nonzero(self.parents[:-1] != self.size, axis=1))
