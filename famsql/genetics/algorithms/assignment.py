"""Give each dam a sire, with the least total kinship. The package lapx solves this assignment problem exactly."""

import math

import lap
import numpy as np

from famsql.genetics.algorithms.ranked_pedigree import Values
from famsql.graph.graph import Numbers


def best_sires(kinships: Values, per_sire: int) -> Numbers:
    """Return the column (sire) for each row (dam) of the matrix. No column is chosen more than `per_sire` times.

    The solver needs a copy of a column for each dam that it may serve, and its memory grows with their square. So a
    sire gets more copies only while he uses them all. Once no sire below `per_sire` uses all his copies, more cannot
    lower the total. The same holds if a round gains nothing, since the answer before it had copies to spare in it.
    """
    dams, sires = kinships.shape
    copies = np.bincount(kinships.argmin(axis=1), minlength=sires) + math.ceil(dams / sires)
    least_total = math.inf
    while True:
        sire_of_copy = np.repeat(np.arange(sires), np.minimum(copies, per_sire))
        _, chosen_copies, _ = lap.lapjv(kinships.take(sire_of_copy, axis=1), extend_cost=True)
        chosen: Numbers = sire_of_copy[chosen_copies]
        total, used = math.fsum(kinships[np.arange(dams), chosen]), np.bincount(chosen, minlength=sires)
        if total >= least_total or not np.any((used == copies) & (copies < per_sire)):
            return chosen
        least_total, copies = total, 2 * used + 1
