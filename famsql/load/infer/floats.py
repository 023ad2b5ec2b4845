"""Removing the final .0 that pandas adds to whole-number ids, where the other columns show that this happened."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from famsql.engines.base import Engine
from famsql.load.infer.cell_views import Group, without_final_zero
from famsql.load.plan import is_from
from famsql.sql.catalog import query
from famsql.sql.query import Relation
from famsql.store.tables import Tables


class _Column(NamedTuple):
    """How one id or parent column of one source spells its numbers. A row of float_columns.sql."""

    source: int
    slot: int
    is_id: bool
    all_floats: bool
    any_float: bool
    any_fraction: bool
    ids_as_written: int
    ids_as_whole: int
    any_as_whole: int


FloatColumns = Mapping[int, set[int]]  # for a column's position, the sources in which it loses its .0


def find(engine: Engine, mentions: Relation, odd: Relation) -> FloatColumns:
    """Return the columns in which a final .0 only shows that the ids were once floats."""
    plain_ids = query("load/infer/columns/plain_ids", plain=Tables.plain_links)
    inputs = {"mentions": mentions, "plain": Tables.plain_links, "plain_ids": plain_ids}
    measured = query("load/infer/columns/float_columns", odd_cells=odd, **inputs)
    sources: dict[int, set[int]] = defaultdict(set)
    for column in _to_make_whole([_Column(*row) for row in engine.rows(measured)]):
        sources[column.slot].add(column.source)
    return sources


def _to_make_whole(columns: Sequence[_Column]) -> list[_Column]:
    floats = [col for col in columns if col.all_floats]
    decimal_ids = [col for col in columns if col.is_id and (col.any_float or col.any_fraction)]
    # Ids that are all floats are whole numbers too, if they are spelt so anywhere.
    if not decimal_ids or (all(ids.all_floats for ids in decimal_ids) and any(col.any_as_whole for col in floats)):
        return floats
    with_float_ids = {ids.source for ids in decimal_ids if ids.any_float}
    return [col for col in floats if col.source not in with_float_ids and col.ids_as_whole > col.ids_as_written]


def whole_cell(group: Group, slot: int, floats: FloatColumns) -> str:
    """Return SQL for a cell, without its .0 if it is in one of those columns."""
    sources = sorted(floats.get(slot, set()).intersection(group.sources))
    if group.layout.has_literal_cells or not sources:
        return f"c{slot}"
    return f"CASE WHEN {is_from(sources)} THEN {without_final_zero(f'c{slot}')} ELSE c{slot} END"


def make_whole(engine: Engine, group: Group, floats: FloatColumns) -> Group:
    cells = ", ".join(f"{whole_cell(group, slot, floats)} AS c{slot}" for slot in group.layout.read)
    return group._replace(cells=engine.view(group.cells.select(f"source, line, {cells}")))
