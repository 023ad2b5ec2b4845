"""For breeding-value (BLUP) programs: number the animals by generation, and write the inverse relationship matrix."""

from collections.abc import Iterator, Sequence

import numpy as np

from famsql.core.shared import graphs
from famsql.errors import OutputError
from famsql.genetics import twins
from famsql.genetics.algorithms.ranked_pedigree import Values
from famsql.genetics.birth_pedigree import BirthPedigree
from famsql.genetics.formats import parent_groups
from famsql.genetics.formats.parent_groups import ParentGroups
from famsql.genetics.selfings import Selfings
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


def inverse_matrix(session: Session, selfed: Selfings, groups: ParentGroups) -> tuple[list[str], Iterator[str]]:
    """Return the animals and groups in the matrix's order, and its lower triangle as lines of row, column and value."""
    if identical := twins.identical_twin_ids(session):
        raise _no_inverse(identical, "are identical twins", "Make them one animal with `famsql edit merge`")
    pedigree = BirthPedigree(session, None, selfed=selfed)
    ids, by_index = _numbered(session, pedigree.graph)
    numbers = by_index[pedigree.ranked.places]
    if len(without_variance := numbers[pedigree.coefficients.variance[:-1] < _LEAST_VARIANCE]):
        why = "come from wholly inbred parents, whose genes decide all of theirs"
        remedy = "Choose a group without them, or leave out their parents with --generations"
        raise _no_inverse([ids[number - 1] for number in np.sort(without_variance)], why, remedy)
    ids += parent_groups.names(groups)
    parents = np.append(numbers, 0)[pedigree.ranked.parents[:-1]]
    _put_in_groups(parents, numbers, ids, groups)
    return ids, _lines(*_lower_triangle(numbers, parents, pedigree.coefficients.variance[:-1]))


def _put_in_groups(parents: Numbers, numbers: Numbers, ids: Sequence[str], groups: ParentGroups) -> None:
    """Replace the 0 of each unknown parent who has a group by the group's row. A known parent has the first slot."""
    row_of, ranks = {id: row for row, id in enumerate(ids, 1)} if groups else {}, np.argsort(numbers)
    for animal, unknown in groups.items():
        parents[ranks[row_of[animal] - 1], 2 - len(unknown) :] = [row_of[parent.words[0]] for parent in unknown]


def _lower_triangle(own: Numbers, parents: Numbers, variance: Values) -> tuple[Numbers, Numbers, Values]:
    """Invert the relationship matrix by Henderson's rules with inbreeding, and Quaas's (1988) for groups.

    `own` has each animal's row, from 1, and `parents` the rows of their two parents or groups, or 0. Return the nonzero
    entries' rows, columns and values.
    """
    one, other = parents.T
    size = max(len(own), parents.max(initial=0))
    precision = 1 / variance
    # Each person adds w wᵀ / variance, where w is 1 for them and -1/2 for each parent. The two parents' entry lies on
    # both sides of the diagonal, so with selfing it lands on the diagonal twice.
    terms = [(own, own, precision), (one, other, precision / np.where(one == other, 2, 4))]
    for parent in (one, other):
        terms += [(own, parent, -precision / 2), (parent, parent, precision / 4)]
    left, right, values = map(np.concatenate, zip(*terms, strict=True))
    rows, columns = np.maximum(left, right), np.minimum(left, right)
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
