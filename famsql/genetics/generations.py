"""Count each person's generations: their depth, their equivalent complete generations, and those of selfing."""

import numpy as np

from famsql.core.shared import graphs
from famsql.genetics import selfings
from famsql.genetics.algorithms.ranked_pedigree import Values
from famsql.genetics.selfings import Selfings
from famsql.graph.graph import Flags, Graph, Numbers
from famsql.store.session import Session


def depth_and_complete(session: Session, followed: Graph) -> tuple[Numbers, Values]:
    """Return everyone's depth in the whole graph of `followed` links, and their complete generations by birth alone."""
    selfed, _ = of_selfing(followed, selfings.of_everyone(session))
    depth, complete = followed.generations(selfed)
    if any(kind != "birth" for kind in session.metadata.follow):
        _, complete = graphs.whole_graph(session, birth_only=True).generations(selfed)
    return depth, complete


def of_selfing(graph: Graph, selfed: Selfings) -> tuple[Numbers, Flags]:
    """Return each person's generations of selfing, and whether they are a doubled haploid, which took one."""
    lines, counts = np.fromiter(selfed, np.int64), np.zeros(graph.size, np.int32)
    is_present = np.isin(lines, graph.numbers)
    counts[graph.places(lines[is_present])] = np.fromiter(selfed.values(), np.int32)[is_present]
    is_doubled_haploid = counts == selfings.DOUBLED_HAPLOID
    return np.where(is_doubled_haploid, 1, counts), is_doubled_haploid
