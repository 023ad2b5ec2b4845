"""Lay out a chart: compute the position of every person, join (where parents meet) and line.

Graphviz's own layout cannot promise an order of siblings and spouses, and keeps lines clear of people only in small
charts. Here rows of people alternate with rows of joins. A line has a slot of its own in each row that it crosses, and
bends only between rows, so it cannot touch anyone. The steps are rows.py, ordering.py and spacing.py, in that order.
"""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from famsql import limits
from famsql.pictures.chart import Chart, Join
from famsql.pictures.layout import labels, ordering, spacing
from famsql.pictures.layout.labels import Label
from famsql.pictures.layout.rows import Rows

Point = tuple[float, float]  # in points, from the top left
_A3_WIDTH = 1190
_MARGIN = 18


class Line(NamedTuple):
    person: str
    join: int  # an index into ChartLayout.joins
    is_from_parent: bool
    corners: Sequence[Point]  # the line runs straight from the first to the second, bends to the third, and so on


class ChartLayout(NamedTuple):
    is_rotated: bool  # whether the generations run from left to right, and not downwards
    size: Point
    labels: Mapping[str, Label]
    people: Mapping[str, Point]  # the middle of each symbol
    joins: Sequence[tuple[Join, Point]]
    lines: Sequence[Line]


def lay_out(chart: Chart) -> ChartLayout | None:
    """Return the layout, or None if its lines would need too many bends. A wide chart is rotated, if it may be."""
    rows = Rows(chart)
    if sum(len(path.nodes) for path in rows.paths) > limits.CHART_BENDS:
        return None
    order = ordering.order_rows(rows)
    upright = _place(chart, rows, order, rotated=False)
    if chart.may_rotate and upright.size[0] > max(_A3_WIDTH, upright.size[1]):
        return _place(chart, rows, order, rotated=True)
    return upright


def _place(chart: Chart, rows: Rows, order: Sequence[Sequence[int]], *, rotated: bool) -> ChartLayout:
    """Turn ordered rows into coordinates. `across` is measured within a row, and `along` from row to row."""
    remarks = labels.link_remarks(chart, rows.joins, rows.undrawn)
    person_labels = {person: labels.label(chart, person, remarks[person], rotated=rotated) for person in chart.people}
    sizes = {rows.node_of[person]: label.extent(rotated) for person, label in person_labels.items()}
    across = spacing.positions_in_rows(rows, order, {node: breadth for node, (breadth, _) in sizes.items()})
    spans = spacing.row_spans(rows, order, across, {node: length for node, (_, length) in sizes.items()})

    def point(node: int, along: float) -> Point:
        x, y = _MARGIN + across[node], _MARGIN + along
        return (y, x) if rotated else (x, y)

    def corners(nodes: Sequence[int]) -> list[Point]:
        first, *between, last = nodes
        start, end = spans[rows.row[first]]
        points = [point(first, start + sizes.get(first, (0, 0))[1]), point(first, end)]
        points += [point(node, along) for node in between for along in spans[rows.row[node]]]
        return [*points, point(last, spans[rows.row[last]][0])]

    middle = labels.symbol_size(rotated) / 2
    breadth = max((across[node] + size[0] / 2 for node, size in sizes.items()), default=0)
    breadth, length = max(breadth, *across, 0) + 2 * _MARGIN, max((end for _, end in spans), default=0) + 2 * _MARGIN
    return ChartLayout(
        rotated,
        (length, breadth) if rotated else (breadth, length),
        person_labels,
        {person: point(node, spans[rows.row[node]][0] + middle) for person, node in rows.node_of.items()},
        [(join, point(node, spans[rows.row[node]][0])) for join, node in zip(rows.joins, rows.join_nodes, strict=True)],
        [Line(person, join, is_from_parent, corners(nodes)) for person, join, is_from_parent, nodes in rows.paths],
    )
