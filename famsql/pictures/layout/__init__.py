"""Where everything in a chart goes.

Graphviz's own layout cannot promise an order of siblings and spouses, and keeps lines clear of people only in small
charts. Here rows of people alternate with rows of joins. A line has a place of its own in each row that it crosses, and
bends only between rows, so it cannot touch anyone.
"""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from famsql import limits
from famsql.pictures.chart import Chart, Join
from famsql.pictures.layout import labels, ordering, spacing
from famsql.pictures.layout.labels import Label
from famsql.pictures.layout.rows import Rows

Point = tuple[float, float]  # in points, from the top left
_A3 = (1190, 840)
_MARGIN = 18


class Line(NamedTuple):
    person: str
    join: int
    is_from_parent: bool
    corners: Sequence[Point]  # it runs straight from the first to the second, bends to the third, and so on


class ChartLayout(NamedTuple):
    is_turned: bool  # it runs from left to right
    size: Point
    labels: Mapping[str, Label]
    people: Mapping[str, Point]  # the middle of each symbol
    joins: Sequence[tuple[Join, Point]]
    lines: Sequence[Line]


def lay_out(chart: Chart) -> ChartLayout | None:
    """None if it is too tangled."""
    rows = Rows(chart)
    if sum(len(path.nodes) for path in rows.paths) > limits.CHART_BENDS:
        return None
    order = ordering.ordered(rows)
    upright = _placed(chart, rows, order, turned=False)
    if chart.may_turn and upright.size[0] > max(_A3[0], upright.size[1]):
        return _placed(chart, rows, order, turned=True)
    return upright


def _placed(chart: Chart, rows: Rows, order: Sequence[Sequence[int]], *, turned: bool) -> ChartLayout:
    kinds = labels.kinds_of_links(chart, rows.joins, rows.undrawn)
    written = {person: labels.label(chart, person, kinds[person], turned=turned) for person in chart.people}
    sizes = {rows.node_of[person]: label.extent(turned) for person, label in written.items()}
    across = spacing.across(rows, order, {node: breadth for node, (breadth, _) in sizes.items()})
    spans = spacing.along(rows, order, across, {node: length for node, (_, length) in sizes.items()})

    def point(node: int, along: float) -> Point:
        x, y = _MARGIN + across[node], _MARGIN + along
        return (y, x) if turned else (x, y)

    def corners(nodes: Sequence[int]) -> list[Point]:
        first, *between, last = nodes
        start, end = spans[rows.row[first]]
        way = [point(first, start + sizes.get(first, (0, 0))[1]), point(first, end)]
        way += [point(node, along) for node in between for along in spans[rows.row[node]]]
        return [*way, point(last, spans[rows.row[last]][0])]

    middle = labels.symbol_size(turned) / 2
    breadth = max((across[node] + size[0] / 2 for node, size in sizes.items()), default=0)
    breadth, length = max(breadth, *across, 0) + 2 * _MARGIN, max((end for _, end in spans), default=0) + 2 * _MARGIN
    return ChartLayout(
        turned,
        (length, breadth) if turned else (breadth, length),
        written,
        {person: point(node, spans[rows.row[node]][0] + middle) for person, node in rows.node_of.items()},
        [(join, point(node, spans[rows.row[node]][0])) for join, node in zip(rows.joins, rows.join_nodes, strict=True)],
        [Line(person, join, is_from_parent, corners(nodes)) for person, join, is_from_parent, nodes in rows.paths],
    )
