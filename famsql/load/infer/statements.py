"""Interpreting the text cells of sources as statements: people and links as each source states them.

What a cell means can depend on all the sources: -3 is a person if any source has a row for it. Mostly it does not, and
the sources are then called independent. Only in that case are new sources interpreted without the stored ones.
"""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from famsql import limits
from famsql.engines.base import Engine
from famsql.load.infer import cell_views, compound_parents, false_parents, families, floats, placeholders, vocabulary
from famsql.load.infer.cell_views import CellViews, Group, SourceInfos
from famsql.load.infer.false_parents import Suspect
from famsql.load.infer.floats import FloatColumns
from famsql.load.infer.placeholders import MarkerCells
from famsql.load.sources.numbering import Numbering
from famsql.load.sources.source_rows import odd_cells
from famsql.load.sources.staging import Remark
from famsql.sql.catalog import query
from famsql.sql.query import Query, Relation, compose
from famsql.store.tables import Tables


class Reading(NamedTuple):
    """What the ids and parents in some groups of cells mean."""

    infos: SourceInfos
    views: CellViews
    odd: Relation  # the cells that may not be ordinary ids
    floats: FloatColumns
    marked: MarkerCells
    by_family: bool
    is_independent: bool


class Stated(NamedTuple):
    """What storing the statements found."""

    doubts: Sequence[Remark] = ()
    suspects: Sequence[Suspect] = ()
    may_lack_rows: bool = True  # false if every parent in these cells has a row in them
    floats: FloatColumns = {}  # noqa: RUF012
    inputs: Mapping[str, Relation] = {}  # those of the queries that number a row's person


def read(
    engine: Engine, groups: Sequence[Group], infos: SourceInfos, words: Relation, *, was_by_family: bool, alone: bool
) -> Reading | None:
    """Decide what the groups' ids and parents mean. If they are read `alone`, return None unless that is safe."""
    is_independent = not any(
        info.options.splits_parents or info.options.ids or families.has_column(info.layout) for info in infos.values()
    )
    if alone and not is_independent:
        return None
    views, mentions, odd = _views_and_odd_cells(engine, groups, infos, words)
    flaws = compose("SELECT DISTINCT flaw FROM $odd WHERE flaw = 'float' OR (flaw = 'word' AND is_id)", odd=odd)
    needing_others = {flaw for (flaw,) in engine.rows(flaws)}
    if alone and needing_others:
        return None
    if with_floats := floats.find(engine, mentions, odd) if "float" in needing_others else {}:
        whole = [floats.make_whole(engine, group, with_floats) for group in groups]
        views, _, odd = _views_and_odd_cells(engine, whole, infos, words)
    marked = placeholders.find_markers(engine, views, odd, words, infos)
    is_independent = is_independent and not (needing_others or marked.doubtful)
    if alone and not is_independent:
        return None
    by_family = families.decide(engine, views, marked.markers, infos, was_by_family=was_by_family)
    return Reading(infos, views, odd, with_floats, marked, by_family, is_independent)


def _views_and_odd_cells(
    engine: Engine, groups: Sequence[Group], infos: SourceInfos, words: Relation
) -> tuple[CellViews, Relation, Relation]:
    """Return the views of the cells, every id and parent cell, and those of them that may not be ordinary ids."""
    views = compound_parents.split(engine, cell_views.create_views(engine, groups), infos)
    mentions = engine.view(query("load/infer/columns/mentions", **views._asdict()))
    return views, mentions, odd_cells(engine, mentions, words)


def store(engine: Engine, reading: Reading, scopes: Relation, numbering: Numbering) -> Stated:
    """Number the people, and store the facts, links, dates and problems that the cells state."""
    tables, (infos, views, odd, with_floats, marked, *_) = Tables(engine), reading
    suspects = false_parents.among_words(engine, views, odd, marked.doubtful)
    meanings = vocabulary.look_up(engine, views, infos)
    inputs = {"odd_cells": odd, "markers": marked.markers, "unusable_ids": marked.unusable_ids, **meanings.tables}
    row_check = query("checks/unreadable_row", id_length=limits.ID_LENGTH, **views._asdict(), **inputs)
    inputs |= {"bad_rows": engine.materialize(row_check), "scopes": scopes}

    rows = query("load/infer/statements/listed_rows", people=views.people, **inputs)
    listed = query("load/infer/statements/with_full_ids", rows=rows, **inputs)
    people = engine.view(query("load/infer/statements/stated_people", listed=listed, **inputs))
    links = engine.view(query("load/infer/statements/stated_links", parents=views.parents, **inputs))
    mentioned = engine.materialize(query("load/infer/statements/mentioned", people=people, links=links))
    inputs["numbers"] = numbering.assign(mentioned)
    inputs["self_rows"] = engine.materialize(query("load/infer/statements/self_rows", **inputs))
    tables.add(tables.stated_people, query("load/infer/statements/numbered_people", people=people, **inputs))
    tables.add(tables.stated_links, query("load/infer/statements/numbered_links", links=links, **inputs))

    if meanings.has_dates:
        tables.add(tables.dates, meanings.tables["dates"])
    if engine.has_rows(inputs["bad_rows"]):
        titles = engine.insert("source INTEGER, title TEXT", ((n, info.title) for n, info in infos.items()))
        tables.add(tables.stated_problems, query("load/problems/unreadable_rows", titles=titles, **inputs))
    tables.add_rows(tables.stated_problems, meanings.doubts)
    may_lack_rows = engine.has_rows(compose("SELECT 1 FROM $mentioned WHERE NOT has_row", mentioned=mentioned))
    return Stated(meanings.doubts, suspects, may_lack_rows, with_floats, inputs)


def with_people(group: Group, stated: Stated, rows: Query) -> Query:
    """Return some of the group's rows as they were read, with the number of each row's person."""
    id = floats.whole_cell(group, group.layout.columns_with("id")[0], stated.floats)
    family = cell_views.family_cell(group.layout)
    with_ids = rows.select(f"*, {id} AS id, {family} AS family")
    in_full = query("load/infer/statements/with_full_ids", rows=with_ids, **stated.inputs)
    return query("load/infer/statements/numbered_rows", rows=in_full, **stated.inputs)


def scopes(engine: Engine, infos: SourceInfos, by_family: bool) -> Relation:
    """Return a table of what goes before each source's ids: its prefix, after the family where ids need one."""
    rows = []
    for source, info in infos.items():
        has_families = by_family or "family" in info.layout.roles
        rows.append((source, info.prefix or None, by_family and not info.layout.is_format_1, has_families))
    return engine.insert("source INTEGER, prefix TEXT, by_family BOOLEAN, has_families BOOLEAN", rows)
