"""For BLUP programs: number the animals by generation and then by id, and write the inverse relationship matrix."""

from collections.abc import Iterator, Sequence

import numpy as np

from famsql.core.shared import graphs
from famsql.errors import OutputError
from famsql.genetics import twins
from famsql.genetics.algorithms.coefficients import Coefficients
from famsql.genetics.algorithms.ranked_pedigree import Values
from famsql.genetics.birth_pedigree import BirthPedigree
from famsql.graph.graph import Graph, Numbers
from famsql.sql.query import Query
from famsql.store.session import Session
from famsql.text import first_few

_LINES_AT_ONCE = 100_000
_LEAST_VARIANCE = 1e-12


def parents_first(session: Session) -> list[str]:
    return _numbered(session, graphs.whole_graph(session, birth_only=True))[0]


def _numbered(session: Session, graph: Graph) -> tuple[list[str], Numbers]:
    """Return everyone's ids by generation and then by id, and each graph index's position in that list, from 1."""
    rows = session.engine.rows(Query("SELECT number, id FROM famsql_ids ORDER BY id"))
    places = graph.places(np.fromiter((number for number, _ in rows), np.int64, len(rows)))
    order = np.argsort(graph.generations()[0][places], kind="stable")
    numbers = np.empty(graph.size, np.int64)
    numbers[places[order]] = np.arange(1, graph.size + 1)
    return [rows[index][1] for index in order.tolist()], numbers


def inverse_matrix(session: Session) -> tuple[list[str], Iterator[str]]:
    """Return the ids in the order of the matrix, and its lower triangle as lines of row, column and value."""
    if identical := twins.identical_twin_ids(session):
        raise _no_inverse(identical, "are identical twins", "Make them one animal with `famsql edit merge`")
    pedigree = BirthPedigree(session, None)
    ids, by_index = _numbered(session, pedigree.graph)
    numbers = by_index[pedigree.ranked.places]
    if len(copies := numbers[pedigree.coefficients.variance[:-1] < _LEAST_VARIANCE]):
        why = "are as good as copies of wholly inbred parents"
        raise _no_inverse([ids[number - 1] for number in np.sort(copies)], why, "Bound the pedigree with --generations")
    return ids, _lines(*_lower_triangle(pedigree.coefficients, numbers))


def _lower_triangle(coefficients: Coefficients, numbers: Numbers) -> tuple[Numbers, Numbers, Values]:
    """Invert the relationship matrix by Henderson's rules with inbreeding.

    Return the nonzero entries' rows, columns and values. `numbers` has each rank's row, from 1, parents first.
    """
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


def _no_inverse(ids: Sequence[str], why: str, remedy: str) -> OutputError:
    return OutputError(f"The relationship matrix has no inverse, because {first_few(ids)} {why}. {remedy}.")


def _lines(*columns: Numbers) -> Iterator[str]:
    for start in range(0, len(columns[0]), _LINES_AT_ONCE):
        entries = zip(*(column[start : start + _LINES_AT_ONCE].tolist() for column in columns), strict=True)
        yield "".join(map("%d %d %.14g\n".__mod__, entries))
