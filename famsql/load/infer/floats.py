"""Removing the final .0 that pandas adds to whole-number ids, where the other columns show that this happened."""

from collections import defaultdict
from collections.abc import Sequence
from typing import NamedTuple

from famsql.engines.base import Engine
from famsql.load.infer.cell_views import Group, without_final_zero
from famsql.sql.catalog import query
from famsql.sql.query import Query, Relation, compose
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


def make_whole(engine: Engine, groups: Sequence[Group], mentions: Relation, odd: Relation) -> list[Group]:
    """Return the groups, with .0 removed in the columns where it only shows that the ids were once floats."""
    plain_ids = query("load/infer/columns/plain_ids", plain=Tables.plain_links)
    inputs = {"mentions": mentions, "plain": Tables.plain_links, "plain_ids": plain_ids}
    measured = query("load/infer/columns/float_columns", odd_cells=odd, **inputs)
    sources: dict[int, set[int]] = defaultdict(set)
    for column in _to_make_whole([_Column(*row) for row in engine.rows(measured)]):
        sources[column.slot].add(column.source)
    return [group._replace(cells=engine.view(_whole(group, sources))) for group in groups]


def _to_make_whole(columns: Sequence[_Column]) -> list[_Column]:
    floats = [col for col in columns if col.all_floats]
    decimal_ids = [col for col in columns if col.is_id and (col.any_float or col.any_fraction)]
    # Ids that are all floats are whole numbers too, if they are spelt so anywhere.
    if not decimal_ids or (all(ids.all_floats for ids in decimal_ids) and any(col.any_as_whole for col in floats)):
        return floats
    with_float_ids = {ids.source for ids in decimal_ids if ids.any_float}
    return [col for col in floats if col.source not in with_float_ids and col.ids_as_whole > col.ids_as_written]


def _whole(group: Group, sources: dict[int, set[int]]) -> Query:
    def cell(slot: int) -> str:
        is_literal = group.layout.has_literal_cells
        if is_literal or not (own := ", ".join(map(str, sorted(sources[slot].intersection(group.sources))))):
            return f"c{slot}"
        return f"CASE WHEN source IN ({own}) THEN {without_final_zero(f'c{slot}')} ELSE c{slot} END AS c{slot}"

    return compose(f"SELECT source, line, {', '.join(map(cell, group.layout.read))} FROM $cells", cells=group.cells)
