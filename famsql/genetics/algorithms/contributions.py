"""Split a kinship among the common ancestors, as Wright's sum over paths does, but without listing the paths."""

import numpy as np

from famsql.genetics.algorithms import sweeps
from famsql.genetics.algorithms.coefficients import Coefficients
from famsql.genetics.algorithms.ranked_pedigree import Values
from famsql.graph import kernels

_STEPS_A_CALL = 50_000_000  # keeps each call of the kernel short, so that Ctrl-C works
_UNCOMPILED_STEPS = 2_000_000
# An ancestor who is only reached through younger common ancestors gets 0, as the difference of two equal sums.
_ROUNDING_ERROR = 1e-12  # relative to those sums


def of_ancestors(coefficients: Coefficients, one: int, other: int) -> Values:
    """Return, by rank, what each person contributes to the kinship of two people. Either may be the unknown parent."""
    ranked = coefficients.ranked
    through = ranked.passed_up(np.array([one])) * ranked.passed_up(np.array([other]))
    common = np.flatnonzero(through)[::-1].copy()
    coalescence, share = through.copy(), np.zeros(ranked.size + 1)
    kernel = kernels.prepared(sweeps.subtract_overlapping_paths, int(common.sum()) > _UNCOMPILED_STEPS)
    step = max(1, _STEPS_A_CALL // ranked.size)
    for start in range(0, len(common), step):
        kernel(ranked.parents, common[start : start + step], coalescence, share)
    coalescence[coalescence <= through * _ROUNDING_ERROR] = 0
    return (coalescence * (1 + coefficients.inbreeding) / 2)[:-1]
