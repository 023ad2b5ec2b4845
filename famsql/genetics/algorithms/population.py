"""The measures of genetic diversity that the command `diversity` reports for one group."""

from functools import cached_property

import numpy as np

from famsql.genetics.algorithms import gene_origins
from famsql.genetics.algorithms.coefficients import Coefficients
from famsql.genetics.algorithms.ranked_pedigree import Values
from famsql.graph.graph import Numbers


class Population:
    def __init__(self, coefficients: Coefficients, ranks: Numbers) -> None:
        self._coefficients, self._members = coefficients, np.sort(ranks)

    @cached_property
    def inbreeding(self) -> float:
        return float(self._coefficients.inbreeding[self._members].mean())

    @cached_property
    def kinship(self) -> float:
        return float(self._coefficients.mean_kinships(self._members).mean())

    def measures(self) -> dict[str, float | None]:
        ranked, members = self._coefficients.ranked, self._members
        generations = ranked.complete_generations[members]
        *_, shares = gene_origins.founders(ranked, members)
        return {
            "people": float(len(members)),
            "mean inbreeding": self.inbreeding,
            "mean kinship": self.kinship,
            "gene diversity": 1 - self.kinship,
            "founder genome equivalents": 1 / (2 * self.kinship),
            "effective founders": 1 / float(shares @ shares),
            "effective ancestors": gene_origins.effective_ancestors(ranked, members),
            "mean equivalent complete generations": float(generations.mean()),
            "effective size": self._effective_size(generations),
        }

    def _effective_size(self, generations: Values) -> float | None:
        """Return the effective size (Gutiérrez, Cervantes and Goyache 2009). Logarithms keep tiny values precise."""
        inbreeding = self._coefficients.inbreeding[self._members]
        deep = generations > 1
        with np.errstate(divide="ignore"):  # where someone is wholly inbred
            total_delta_f = -float(np.expm1(np.log1p(-inbreeding[deep]) / (generations[deep] - 1)).sum())
        return len(self._members) / (2 * total_delta_f) if total_delta_f else None
