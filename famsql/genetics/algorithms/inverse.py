"""The inverse of the relationship matrix, by Henderson's rules with inbreeding."""

import numpy as np

from famsql.genetics.algorithms.coefficients import Coefficients
from famsql.genetics.algorithms.ranked_pedigree import Values
from famsql.graph.graph import Numbers


def lower_triangle(coefficients: Coefficients, numbers: Numbers) -> tuple[Numbers, Numbers, Values]:
    """Return the nonzero entries' rows, columns and values. `numbers` has each rank's row, from 1, parents first."""
    size = coefficients.ranked.size
    own = numbers.astype(np.int64)
    one, other = np.append(own, 0)[coefficients.ranked.parents[:-1]].T
    weight = 1 / coefficients.variance[:-1]
    # Each person adds w wᵀ / variance, where w is 1 for them and -1/2 for each parent. The two parents' entry lies on
    # both sides of the diagonal, so with selfing it lands on the diagonal twice.
    terms = [
        (own, own, weight),
        (np.maximum(one, other), np.minimum(one, other), weight / np.where(one == other, 2, 4)),
    ]
    terms += [term for parent in (one, other) for term in ((own, parent, -weight / 2), (parent, parent, weight / 4))]
    rows, columns, values = map(np.concatenate, zip(*terms, strict=True))
    known = columns > 0
    cells, cell_of_term = np.unique(rows[known] * (size + 1) + columns[known], return_inverse=True)
    sums = np.bincount(cell_of_term, values[known])
    rows, columns = np.divmod(cells[sums != 0], size + 1)
    return rows, columns, sums[sums != 0]
