"""Fetch the birth links that kinship and inbreeding are computed from. Identical twins count as one person."""

from functools import cached_property

import numpy as np

from famsql.core.shared import fetch, graphs
from famsql.errors import QueryError
from famsql.genetics import generations, selfings
from famsql.genetics.algorithms.coefficients import Coefficients
from famsql.genetics.algorithms.ranked_pedigree import RankedPedigree
from famsql.genetics.selfings import Selfings
from famsql.graph.graph import Graph, Numbers
from famsql.sql.query import Query
from famsql.store.session import Session
from famsql.text import first_few


class Twins:
    """The store's sets of identical twins. The first twin of each set stands for the genome that they share."""

    def __init__(self, session: Session) -> None:
        later = Query("SELECT person, original FROM famsql_twins WHERE person <> original ORDER BY person")
        has_twins = "twins" in session.metadata.features
        columns: list[Numbers] = session.engine.arrays(later) if has_twins else [np.zeros(0), np.zeros(0)]
        self._later, self._originals = columns

    def genomes(self, numbers: Numbers) -> Numbers:
        """Replace the number of each identical twin by that of the first twin of their set."""
        if not len(self._later):
            return numbers
        index = np.searchsorted(self._later, numbers).clip(max=len(self._later) - 1)
        return np.where(self._later[index] == numbers, self._originals[index], numbers)

    def merge(self, graph: Graph) -> Graph:
        """Merge each set of twins into one person. They have the same parents, so any one's links serve for all."""
        if not len(self._later):
            return graph
        genomes = self.genomes(graph.numbers)
        numbers, first = np.unique(genomes, return_index=True)
        kept = np.isin(graph.child, first)
        return Graph.of(numbers, genomes[graph.child[kept]], genomes[graph.parent[kept]])


class BirthPedigree:
    """The ancestry of `people` (store numbers), or of everyone. `pruned` drops founders who affect no coefficient."""

    def __init__(
        self,
        session: Session,
        people: Numbers | None,
        *,
        pruned: bool = False,
        pairs: int = 0,
        selfed: Selfings | None = None,  # by default, as the session's views have them
    ) -> None:
        if people is None:
            whole = graphs.whole_graph(session, birth_only=True, suggest_group=True)
        else:
            whole = graphs.ancestry(session, people)
        _refuse_third_parents(session, whole)
        self.with_ancestors = whole.numbers
        self.people = whole.numbers if people is None else people
        self._twins = Twins(session)
        self.graph = self._twins.merge(whole)
        if pruned:
            self.graph = self.graph.pruned(self.graph.flags(self._twins.genomes(self.people)))
        self.ranked = rank(self.graph, selfings.of_everyone(session) if selfed is None else selfed)
        self._threads, self._pairs = session.threads, pairs

    def ranks(self, numbers: Numbers) -> Numbers:
        return self.ranked.ranks[self.graph.places(self._twins.genomes(numbers))]

    def numbers(self, ranks: Numbers) -> Numbers:
        return self.graph.numbers[self.ranked.places[ranks]]

    @cached_property
    def coefficients(self) -> Coefficients:
        return Coefficients(self.ranked, self._threads, self._pairs)


def rank(graph: Graph, selfed: Selfings) -> RankedPedigree:
    """Return the ranked form of a graph whose twins have been merged."""
    return RankedPedigree(graph, *generations.of_selfing(graph, selfed))


def _refuse_third_parents(session: Session, graph: Graph) -> None:
    if len(crowded := graph.numbers[graph.parent_counts > 2]):
        people = fetch.numbered_people(session, fetch.by_numbers(session, crowded)).values()
        ids = sorted(person.id for person in people)
        raise QueryError(
            f"Kinship allows two birth parents, and these have more: {first_few(ids)}. "
            "Correct their links, or give the others another kind."
        )
