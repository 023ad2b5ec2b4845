"""A chart as rows of numbered nodes, with edges only between one row and the next."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from graphlib import CycleError, TopologicalSorter
from itertools import pairwise
from typing import NamedTuple

from famsql.pictures.chart import Chart, Join

Brood = int | str  # the number of a join, for those who hang from it first, or else someone who hangs from none


class Path(NamedTuple):
    person: str
    join: int
    is_from_parent: bool
    nodes: Sequence[int]


class Rows:
    """People are in the even rows and joins in the odd. Any other node is where a line crosses a row."""

    def __init__(self, chart: Chart) -> None:
        self.row: list[int] = []
        self.above: list[list[int]] = []
        self.below: list[list[int]] = []
        self.paths: list[Path] = []
        self.siblings: list[tuple[int, int]] = []  # the first of each pair goes before the second
        self.couples: list[tuple[int, int]] = []  # the same, where that allows
        self.undrawn: list[Join] = []
        self._trunks: dict[int, list[int]] = {}

        self.joins, broods, oldest_first = self._without_circles(chart)
        generations = _generations(self.joins, broods, oldest_first)
        self.node_of = {person: self._node(2 * generations[broods[person]]) for person in chart.people}
        self.join_nodes = [self._add_join(chart, number, broods) for number in range(len(self.joins))]

    def _without_circles(self, chart: Chart) -> tuple[list[Join], dict[str, Brood], list[Brood]]:
        """A line cannot run upwards, as it would to someone's own stepchild, so such a link is left to words."""
        joins = chart.joins()
        while True:
            broods: dict[str, Brood] = {person: person for person in chart.people}
            for number, join in sorted(enumerate(joins), key=lambda pair: pair[1].kind == "birth"):
                broods |= dict.fromkeys(join.children, number)
            elders: dict[Brood, list[Brood]] = {brood: [] for brood in broods.values()}
            for number, join in enumerate(joins):
                for brood in {number, *map(broods.__getitem__, join.children)}:
                    elders.setdefault(brood, []).extend(broods[parent] for parent in join.parents)
            try:
                order = list(TopologicalSorter(elders).static_order())
            except CycleError as error:
                self._leave_out_one(joins, broods, set(pairwise(error.args[1])))
            else:
                return joins, broods, order

    def _leave_out_one(self, joins: list[Join], broods: Mapping[str, Brood], circle: set[tuple[Brood, Brood]]) -> None:
        number, child = next(
            (number, child)
            for number, join in enumerate(joins)
            for child in join.children
            if join.kind != "birth" and any((broods[parent], broods[child]) in circle for parent in join.parents)
        )
        self.undrawn.append(joins[number]._replace(children=[child]))
        rest = [other for other in joins[number].children if other != child]
        joins[number : number + 1] = [joins[number]._replace(children=rest)] * bool(rest)

    def _node(self, row: int) -> int:
        self.row.append(row)
        self.above.append([])
        self.below.append([])
        return len(self.row) - 1

    def _link(self, upper: int, lower: int) -> None:
        self.below[upper].append(lower)
        self.above[lower].append(upper)

    def _path(self, start: int, end: int) -> list[int]:
        """All the lines from one node share a trunk, as far as each goes."""
        trunk = self._trunks.setdefault(start, [start])
        while self.row[trunk[-1]] < self.row[end] - 1:
            trunk.append(self._node(self.row[trunk[-1]] + 1))
            self._link(*trunk[-2:])
        way = trunk[: self.row[end] - self.row[start]]
        self._link(way[-1], end)
        return [*way, end]

    def _add_join(self, chart: Chart, number: int, broods: Mapping[str, Brood]) -> int:
        join = self.joins[number]
        node = self._node(1 + max(self.row[self.node_of[parent]] for parent in join.parents))
        upper = [Path(parent, number, True, self._path(self.node_of[parent], node)) for parent in join.parents]
        self.paths += upper
        self.paths += (Path(child, number, False, self._path(node, self.node_of[child])) for child in join.children)
        self.couples += pairwise(path.nodes[-2] for path in upper if join.has_sides)
        dated = (
            child for child in join.children if broods[child] == number and chart.people[child].birthday is not None
        )
        self.siblings += pairwise(map(self.node_of.__getitem__, dated))
        return node


def _generations(joins: Sequence[Join], broods: Mapping[str, Brood], oldest_first: Sequence[Brood]) -> dict[Brood, int]:
    """Each brood is as high as its parents allow, and then as low as its children do, which brings spouses together."""
    younger: dict[Brood, set[Brood]] = defaultdict(set)
    for number, join in enumerate(joins):
        for parent in join.parents:
            younger[broods[parent]] |= {number, *map(broods.__getitem__, join.children)}
    generations = dict.fromkeys(oldest_first, 0)
    for brood in oldest_first:
        for other in younger[brood]:
            generations[other] = max(generations[other], generations[brood] + 1)
    for brood in reversed(oldest_first):
        generations[brood] = min((generations[other] - 1 for other in younger[brood]), default=generations[brood])
    return generations
