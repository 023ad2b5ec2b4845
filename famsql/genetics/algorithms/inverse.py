"""The inverse of the relationship matrix, by Henderson's rules with inbreeding."""

import numpy as np

from famsql.genetics.algorithms.coefficients import Coefficients
from famsql.genetics.algorithms.genes import Values
from famsql.graph.graph import Numbers


def lower_triangle(coefficients: Coefficients, numbers: Numbers) -> tuple[Numbers, Numbers, Values]:
    """Rows, columns and values, in that order. `numbers` are from 1, by rank, and higher for a child than a parent."""
    size = coefficients.genes.size
    own = numbers.astype(np.int64)
    one, other = np.append(own, 0)[coefficients.genes.parents[:-1]].T
    weight = 1 / coefficients.variance[:-1]
    # The entries of w wᵀ / d. Two parents meet on both sides of the diagonal, and a selfed one twice on it.
    terms = [
        (own, own, weight),
        (np.maximum(one, other), np.minimum(one, other), weight / np.where(one == other, 2, 4)),
    ]
    terms += [term for parent in (one, other) for term in ((own, parent, -weight / 2), (parent, parent, weight / 4))]
    rows, columns, values = map(np.concatenate, zip(*terms, strict=True))
    known = columns > 0
    cells, place = np.unique(rows[known] * (size + 1) + columns[known], return_inverse=True)
    sums = np.bincount(place, values[known])
    rows, columns = np.divmod(cells[sums != 0], size + 1)
    return rows, columns, sums[sums != 0]
