"""Compute a chart's coordinates, in points, once the order of the nodes in each row is known."""

from collections.abc import Mapping, Sequence
from itertools import chain

import numpy as np

from famsql.graph import kernels
from famsql.graph.kernels import Array
from famsql.pictures.layout.rows import Rows

_SWEEPS = 60
_LINE_BREADTH, _JOIN_BREADTH = 9, 20
_PULL_OF_A_COUPLE, _PULL_OF_A_TRUNK = 4, 8  # weights of lines; a line to a child has 1
_LEAST_GAP, _GAP_FOR_EACH_POINT_ACROSS = 20, 0.1
_MOST_GAP, _MOST_GAP_IN_A_TANGLE = 54, 160


def positions_in_rows(rows: Rows, order: Sequence[Sequence[int]], breadths: Mapping[int, float]) -> list[float]:
    """Return each node's position in its row: as near to its neighbours as the nodes beside it allow."""
    positions = np.zeros(len(rows.row))
    breadths = {**breadths, **dict.fromkeys(rows.join_nodes, _JOIN_BREADTH)}
    visible = set(breadths)
    steps = []
    for row in filter(None, order):
        room = np.array([breadths.get(node, _LINE_BREADTH) for node in row])
        packed = np.cumsum(room) - room / 2
        positions[row] = packed - packed[-1] / 2
        pulls = [
            (index, other, _pull(rows, visible, node, other))
            for index, node in enumerate(row)
            for other in (*rows.above[node], *rows.below[node])
        ]
        pulls += [(index, node, 0.01) for index, node in enumerate(row)]  # keeps a lone node still
        steps.append((np.array(row), packed, *map(np.array, zip(*pulls, strict=True))))
    make_ascending = kernels.for_size(_isotonic_regression, len(positions) * _SWEEPS // 10)
    for _ in range(_SWEEPS // 2):
        for nodes, packed, index, other, pull in chain(steps, reversed(steps)):
            weights = np.bincount(index, pull)
            wanted = np.bincount(index, pull * positions[other]) / weights
            shifts = wanted - packed
            make_ascending(shifts, weights, np.empty(len(nodes), np.int64))
            positions[nodes] = shifts + packed
    left_edge = min((positions[node] - breadths.get(node, 0) / 2 for node in range(len(positions))), default=0)
    return list(map(float, positions - left_edge))


def _isotonic_regression(values: Array, weights: Array, starts: Array) -> None:
    """Replace the values by the ascending ones that are nearest to them, by pooling adjacent violators.

    Each block keeps its mean in `values`, its total in `weights`, and its first position in `starts`.
    """
    blocks = 0
    for position in range(len(values)):
        mean, weight, start = values[position], weights[position], position
        while blocks and values[blocks - 1] > mean:
            blocks -= 1
            mean = (mean * weight + values[blocks] * weights[blocks]) / (weight + weights[blocks])
            weight, start = weight + weights[blocks], starts[blocks]
        values[blocks], weights[blocks], starts[blocks] = mean, weight, start
        blocks += 1
    for position in range(len(values) - 1, -1, -1):
        if position < starts[blocks - 1]:
            blocks -= 1
        values[position] = values[blocks - 1]


def _pull(rows: Rows, visible: set[int], node: int, other: int) -> float:
    """Return the weight with which an edge pulls its ends into line. `visible` holds the people and joins."""
    if visible.isdisjoint((node, other)):
        return _PULL_OF_A_TRUNK
    return _PULL_OF_A_COUPLE if min(rows.row[node], rows.row[other]) % 2 == 0 else 1


def row_spans(
    rows: Rows, order: Sequence[Sequence[int]], positions: Sequence[float], lengths: Mapping[int, float]
) -> list[tuple[float, float]]:
    """Return where each row starts and ends. Lines that go far sideways get room to slope, and more if many do."""
    spans, start = [], 0.0
    for row in order:
        end = start + max((lengths.get(node, 0) for node in row), default=0)
        spans.append((start, end))
        shifts = [
            max((abs(positions[node] - positions[lower]) for lower in rows.below[node]), default=0) for node in row
        ]
        gaps = sorted((_LEAST_GAP + _GAP_FOR_EACH_POINT_ACROSS * shift for shift in shifts), reverse=True)
        is_tangled = len(gaps) > 10 and gaps[10] > _MOST_GAP
        start = end + min(max(gaps, default=0), _MOST_GAP_IN_A_TANGLE if is_tangled else _MOST_GAP)
    return spans
