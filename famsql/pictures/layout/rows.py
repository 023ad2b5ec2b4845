"""Turn a chart into rows of numbered nodes, with edges only between adjacent rows. A join is where parents meet."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from graphlib import CycleError, TopologicalSorter
from itertools import pairwise
from typing import NamedTuple

from famsql.pictures.chart import Chart, Join

Sibship = int | str  # children who share a row: the index of their main join, or the id of a person without parents
Sibships = Mapping[str, Sibship]  # by person


class Path(NamedTuple):
    person: str
    join: int
    is_from_parent: bool
    nodes: Sequence[int]  # of the line between the person and the join, from the top


class Rows:
    """The layered graph. People are in even rows and joins in odd rows. Any other node is a line crossing a row."""

    def __init__(self, chart: Chart) -> None:
        self.row: list[int] = []  # by node, its row
        self.above: list[list[int]] = []  # by node, its neighbours in the row above
        self.below: list[list[int]] = []
        self.paths: list[Path] = []
        self.siblings: list[tuple[int, int]] = []  # the first of each pair goes before the second
        self.couples: list[tuple[int, int]] = []  # likewise, unless that contradicts the siblings' order
        self.undrawn: list[Join] = []  # links that would form a cycle, which labels describe instead
        self._trunks: dict[int, list[int]] = {}

        self.joins, sibships, oldest_first = self._break_cycles(chart)
        generations = _generations(self.joins, sibships, oldest_first)
        self.node_of = {person: self._add_node(2 * generations[sibships[person]]) for person in chart.people}
        self.join_nodes = [self._add_join(chart, number, sibships) for number in range(len(self.joins))]

    def _break_cycles(self, chart: Chart) -> tuple[list[Join], dict[str, Sibship], list[Sibship]]:
        """Return the joins to draw, each person's sibship, and the sibships from the oldest generation down."""
        joins = chart.joins()
        while True:
            sibships: dict[str, Sibship] = {person: person for person in chart.people}
            for number, join in sorted(enumerate(joins), key=lambda pair: pair[1].kind == "birth"):
                sibships |= dict.fromkeys(join.children, number)
            elders: dict[Sibship, list[Sibship]] = {sibship: [] for sibship in sibships.values()}
            for number, join in enumerate(joins):
                for sibship in {number, *(sibships[child] for child in join.children)}:
                    elders.setdefault(sibship, []).extend(sibships[parent] for parent in join.parents)
            try:
                order = list(TopologicalSorter(elders).static_order())
            except CycleError as error:
                self._drop_link(joins, sibships, set(pairwise(error.args[1])))
            else:
                return joins, sibships, order

    def _drop_link(self, joins: list[Join], sibships: Sibships, cycle: set[tuple[Sibship, Sibship]]) -> None:
        """Move a non-birth link of the cycle to `undrawn`, because its line would have to run upwards."""
        number, child = next(
            (number, child)
            for number, join in enumerate(joins)
            for child in join.children
            if join.kind != "birth" and any((sibships[parent], sibships[child]) in cycle for parent in join.parents)
        )
        self.undrawn.append(joins[number]._replace(children=[child]))
        rest = [other for other in joins[number].children if other != child]
        joins[number : number + 1] = [joins[number]._replace(children=rest)] if rest else []

    def _add_node(self, row: int) -> int:
        self.row.append(row)
        self.above.append([])
        self.below.append([])
        return len(self.row) - 1

    def _add_edge(self, upper: int, lower: int) -> None:
        self.below[upper].append(lower)
        self.above[lower].append(upper)

    def _add_path(self, start: int, end: int) -> list[int]:
        """Connect two nodes through every row between, and return the path. Lines from one node share a trunk."""
        trunk = self._trunks.setdefault(start, [start])
        while self.row[trunk[-1]] < self.row[end] - 1:
            trunk.append(self._add_node(self.row[trunk[-1]] + 1))
            self._add_edge(*trunk[-2:])
        nodes = trunk[: self.row[end] - self.row[start]]
        self._add_edge(nodes[-1], end)
        return [*nodes, end]

    def _add_join(self, chart: Chart, number: int, sibships: Sibships) -> int:
        join = self.joins[number]
        node = self._add_node(1 + max(self.row[self.node_of[parent]] for parent in join.parents))
        upper = [Path(parent, number, True, self._add_path(self.node_of[parent], node)) for parent in join.parents]
        self.paths += upper
        self.paths += (Path(child, number, False, self._add_path(node, self.node_of[child])) for child in join.children)
        self.couples += pairwise(path.nodes[-2] for path in upper if join.has_sides)
        own_children = (child for child in join.children if sibships[child] == number)
        dated = (child for child in own_children if chart.people[child].birthday is not None)
        self.siblings += pairwise(self.node_of[child] for child in dated)
        return node


def _generations(joins: Sequence[Join], sibships: Sibships, oldest_first: Sequence[Sibship]) -> dict[Sibship, int]:
    """Return each sibship's generation: below its parents, and then just above its children, so spouses align."""
    younger: dict[Sibship, set[Sibship]] = defaultdict(set)
    for number, join in enumerate(joins):
        for parent in join.parents:
            younger[sibships[parent]] |= {number, *(sibships[child] for child in join.children)}
    generations = dict.fromkeys(oldest_first, 0)
    for sibship in oldest_first:
        for other in younger[sibship]:
            generations[other] = max(generations[other], generations[sibship] + 1)
    for sibship in reversed(oldest_first):
        generations[sibship] = min((generations[other] - 1 for other in younger[sibship]), default=generations[sibship])
    return generations
