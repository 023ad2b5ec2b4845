"""The measures of a group's diversity."""

from functools import cached_property

import numpy as np

from famsql.genetics.algorithms import gene_origins
from famsql.genetics.algorithms.coefficients import Coefficients
from famsql.graph.graph import Numbers


class Population:
    def __init__(self, coefficients: Coefficients, ranks: Numbers) -> None:
        self._coefficients, self._genes, self._members = coefficients, coefficients.genes, np.sort(ranks)

    @cached_property
    def inbreeding(self) -> float:
        return float(self._coefficients.inbreeding[self._members].mean())

    @cached_property
    def kinship(self) -> float:
        return float(self._coefficients.mean_kinships(self._members).mean())

    def measures(self) -> dict[str, float | None]:
        genes, members = self._genes, self._members
        *_, shares = gene_origins.founders(genes, members)
        return {
            "people": float(len(members)),
            "mean inbreeding": self.inbreeding,
            "mean kinship": self.kinship,
            "gene diversity": 1 - self.kinship,
            "founder genome equivalents": 1 / (2 * self.kinship),
            "effective founders": 1 / float(shares @ shares),
            "effective ancestors": gene_origins.effective_ancestors(genes, members),
            "mean equivalent complete generations": float(genes.complete_generations[members].mean()),
            "effective size": self._effective_size(),
        }

    def _effective_size(self) -> float | None:
        """Gutiérrez, Cervantes and Goyache (2009). The logarithm keeps the digits of a tiny inbreeding."""
        inbreeding = self._coefficients.inbreeding[self._members]
        generations = self._genes.complete_generations[self._members]
        deep = generations > 1
        with np.errstate(divide="ignore"):  # where someone is wholly inbred
            increase = -float(np.expm1(np.log1p(-inbreeding[deep]) / (generations[deep] - 1)).sum())
        return len(self._members) / (2 * increase) if increase else None
