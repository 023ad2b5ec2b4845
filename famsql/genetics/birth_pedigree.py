"""The birth links that coefficients are worked out from. Identical twins are one genome."""

from functools import cached_property

import numpy as np

from famsql.core.shared import fetch, graphs
from famsql.errors import QueryError
from famsql.genetics.algorithms.coefficients import Coefficients
from famsql.genetics.algorithms.genes import Genes
from famsql.graph.graph import Graph, Numbers
from famsql.sql.query import Query
from famsql.store.session import Session
from famsql.text import first_few


class Twins:
    def __init__(self, session: Session) -> None:
        later = Query("SELECT person, original FROM famsql_twins WHERE person <> original ORDER BY person")
        columns: list[Numbers] = (
            session.engine.arrays(later) if "twins" in session.metadata.features else [np.zeros(0)] * 2
        )
        self._later, self._originals = columns

    def genomes(self, numbers: Numbers) -> Numbers:
        """The number of each one's first twin, or else their own."""
        if not len(self._later):
            return numbers
        place = np.searchsorted(self._later, numbers).clip(max=len(self._later) - 1)
        return np.where(self._later[place] == numbers, self._originals[place], numbers)

    def as_one(self, graph: Graph) -> Graph:
        """They have the same parents, so the links of whichever is there will do for all."""
        if not len(self._later):
            return graph
        genomes = self.genomes(graph.numbers)
        numbers, first = np.unique(genomes, return_index=True)
        kept = np.isin(graph.child, first)
        return Graph.of(numbers, genomes[graph.child[kept]], genomes[graph.parent[kept]])


class Genetics:
    """Of some people, by their numbers, or of everyone. For coefficients alone, the graph may be `pruned`."""

    def __init__(self, session: Session, people: Numbers | None, *, pruned: bool = False, pairs: int = 0) -> None:
        if people is None:
            whole = graphs.everyone(session, birth_only=True, or_a_group=True)
        else:
            whole = graphs.ancestry(session, people)
        refuse_third_parents(session, whole)
        self.people = whole.numbers if people is None else people
        self._twins = Twins(session)
        self.graph = self._twins.as_one(whole)
        if pruned:
            self.graph = self.graph.pruned(self.graph.flags(self._twins.genomes(self.people)))
        self.genes = Genes(self.graph)
        self._threads, self._pairs = session.threads, pairs

    def ranks(self, numbers: Numbers) -> Numbers:
        return self.genes.ranks[self.graph.places(self._twins.genomes(numbers))]

    def numbers(self, ranks: Numbers) -> Numbers:
        return self.graph.numbers[self.genes.places[ranks]]

    @cached_property
    def coefficients(self) -> Coefficients:
        return Coefficients(self.genes, self._threads, self._pairs)


def refuse_third_parents(session: Session, graph: Graph) -> None:
    if len(crowded := graph.numbers[graph.parent_counts > 2]):
        people = fetch.numbered_people(session, fetch.by_numbers(session, crowded)).values()
        raise QueryError(
            f"Kinship allows two birth parents, and these have more: {first_few(sorted(one.id for one in people))}. "
            "Correct their links, or give the others another kind."
        )
