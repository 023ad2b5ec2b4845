"""Interpreting the cells that arrive, and the stored cells too if the change may have altered what those mean."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from functools import partial
from typing import NamedTuple

from famsql.engines.base import Engine
from famsql.load.infer import (
    ambiguous_ids,
    false_parents,
    full_names,
    histories,
    id_column,
    link_columns,
    rowless_parents,
    statements,
)
from famsql.load.infer.cell_views import Group, SourceInfo, SourceInfos
from famsql.load.infer.false_parents import Suspect
from famsql.load.plan import Plan, is_from
from famsql.load.sources import cell_tables, source_rows
from famsql.load.sources.numbering import Numbering
from famsql.load.sources.staging import Batch, Remark
from famsql.readers.options import parse_options
from famsql.readers.table import Layout
from famsql.sql.query import Query, Relation, union_all
from famsql.store.cells import CellTable
from famsql.store.metadata import Metadata
from famsql.store.people_sets import NOBODY
from famsql.store.tables import Tables

Groups = Mapping[Layout, Group]  # by the layout that the header gave


class Interpreted(NamedTuple):
    tables: Sequence[CellTable]  # all that the store now has
    is_independent: bool  # see statements.py
    ids_by_family: bool
    groups: Sequence[Group] = ()
    infos: SourceInfos = {}  # noqa: RUF012
    reread_people: Sequence[Relation] = ()  # all whom the sources that were read again mention, before and after
    doubts: Sequence[Remark] = ()
    marker_counts: Mapping[str, int] = {}  # how many parent cells of the new sources hold each marker
    selfed: int = 0  # how many children of the new sources have "self" for a parent


def interpret(engine: Engine, plan: Plan, before: Metadata, new: Sequence[Batch], numbering: Numbering) -> Interpreted:
    """Store the new cells and their statements. An edit, which changes no source, interprets nothing."""
    if before.is_interpreted and not plan.changes_sources:
        return Interpreted(before.cell_tables, before.is_independent, before.ids_by_family)
    kept = cell_tables.without_sources(engine, before.cell_tables, {record.number for record in plan.gone})
    if not (kept or new):
        doubts = _check_people(engine, plan, {}, [], None, by_family=False)
        return Interpreted((), is_independent=True, ids_by_family=False, doubts=doubts)
    stored = list(map(cell_tables.as_batch, kept))
    groups = _grouped(engine, [*stored, *new])
    words = source_rows.odd_words(engine, (parse_options(record.options) for record in plan.sources.values()))
    groups = _with_meanings(engine, plan, groups, kept, words)
    infos, templates = _source_infos(list(groups.values()), plan), _table_templates(groups)
    read = partial(statements.read, engine, words=words, was_by_family=before.ids_by_family)
    writer = cell_tables.CellWriter(engine, plan, before.cell_tables)

    # Read the new rows alone if that is safe. Otherwise forget what the stored rows stated, and read all together.
    reading, mentioned = None, []
    keeps_statements = bool(kept) and before.is_independent and _mean_the_same(before.cell_tables, kept, templates)
    if keeps_statements and new:
        alone = [group._replace(layout=groups[key].layout) for key, group in _grouped(engine, new).items()]
        reading = read(alone, _source_infos(alone, plan), alone=True)
    if keeps_statements and (reading or not new):
        writer.tables = [table._replace(is_proven=templates[table.layout].is_proven) for table in kept]
        to_reread, batches = [], new
    else:
        to_reread, batches = kept, [*stored, *new]
        mentioned += _mentions(engine, to_reread)
        Tables(engine).clear(*Tables.from_cells)
        reading = read(list(groups.values()), infos, alone=False)

    by_family = bool(reading and reading.by_family)
    scopes = statements.scopes(engine, infos, by_family)
    stated = statements.store(engine, reading, scopes, numbering) if reading else statements.Stated()
    for batch in batches:
        writer.add(batch, templates[batch.layout], partial(statements.with_people, groups[batch.layout], stated))
    mentioned += _mentions(engine, to_reread)
    for table in to_reread:
        cell_tables.drop(engine, table)
    may_lack_rows = keeps_statements or stated.may_lack_rows
    rowless = rowless_parents.in_tables(engine) if may_lack_rows else engine.materialize(NOBODY)
    suspects = [*stated.suspects, *false_parents.unlike_any_parent(engine, infos, scopes, rowless)]
    doubts = [*stated.doubts, *_check_people(engine, plan, infos, suspects, rowless, by_family=by_family)]
    is_independent = not reading or reading.is_independent
    counts = (reading.marked.counts, reading.marked.selfed) if reading else ({}, 0)
    tables = writer.finish()
    return Interpreted(tables, is_independent, by_family, list(groups.values()), infos, mentioned, doubts, *counts)


def _mentions(engine: Engine, tables: Sequence[CellTable]) -> list[Relation]:
    """Return the people whom the tables' cells mention, as their statements are now."""
    sources = is_from(source for table in tables for source in table.sources)
    return [engine.materialize(source_rows.mentions(sources, Tables.stated_links))] if tables else []


def _table_templates(groups: Groups) -> dict[Layout, CellTable]:
    """Return what a stored table records of each group's columns."""
    titles = cell_tables.attribute_titles(group.layout for group in groups.values())
    return {
        read: CellTable("", read, (), group.layout, group.is_proven, titles[group.layout])
        for read, group in groups.items()
    }


def _grouped(engine: Engine, batches: Sequence[Batch]) -> Groups:
    alike = defaultdict(list)
    for batch in batches:
        alike[batch.layout].append(batch)
    return {
        layout: Group(layout, engine.view(union_all(b.rows for b in parts)), [n for b in parts for n in b.sources])
        for layout, parts in alike.items()
    }


def _with_meanings(engine: Engine, plan: Plan, groups: Groups, kept: Sequence[CellTable], words: Relation) -> Groups:
    """Decide what each group's columns mean."""
    proven = _proven_meanings(plan, groups, kept)
    settled = {read: groups[read]._replace(layout=meaning, is_proven=True) for read, meaning in proven.items()}
    undecided = [settled.get(read, group) for read, group in groups.items()]
    infos = _source_infos(undecided, plan)
    decided = id_column.assign(engine, undecided, infos, words)
    decided = [link_columns.recognise(engine, group, infos[group.sources[0]]) for group in decided]
    for group in decided:
        histories.refuse(engine, plan, group, infos)
    ambiguous_ids.refuse(engine, decided, _source_infos(decided, plan))
    return dict(zip(groups, decided, strict=True))


def _proven_meanings(plan: Plan, groups: Groups, kept: Sequence[CellTable]) -> dict[Layout, Layout]:
    """Return the meanings that tables proved by their own parents, if their rows and the options are unchanged."""
    if plan.gone or {"columns", "missing"} & plan.options.keys():
        return {}
    unchanged = (table for table in kept if max(groups[table.layout].sources) < plan.first_new)
    return {one.layout: one.meaning for one in unchanged if one.is_proven and one.meaning and one.layout.parent_columns}


def _mean_the_same(before: Sequence[CellTable], kept: Sequence[CellTable], now: Mapping[Layout, CellTable]) -> bool:
    """Whether the kept tables' columns have the same roles and titles as before, and still do or do not make names."""
    unchanged = [(it.meaning, it.attributes) == (now[it.layout].meaning, now[it.layout].attributes) for it in kept]
    return all(unchanged) and full_names.are_made(before) == full_names.are_made(now.values())


def _source_infos(groups: Sequence[Group], plan: Plan) -> SourceInfos:
    """Describe each source that has cells. One with several tables gets the layout of its first."""
    layouts = {source: group.layout for group in reversed(groups) for source in group.sources}
    return {
        n: SourceInfo(
            record.title, layouts[n], parse_options(record.options), record.prefix, is_new=n >= plan.first_new
        )
        for n, record in plan.sources.items()
        if n in layouts
    }


def _check_people(
    engine: Engine,
    plan: Plan,
    infos: SourceInfos,
    suspects: Sequence[Suspect],
    among: Relation | None,
    *,
    by_family: bool,
) -> list[Remark]:
    """Raise for an id that stands for nobody, or for several people. For an unload, store and return a warning."""
    tables, rowless = Tables(engine), rowless_parents.find(engine, plan, infos, among, by_family=by_family)
    rowless_parents.refuse_compounds(engine, plan, rowless)
    doubt = false_parents.refuse(engine, [*rowless_parents.suspected_groups(rowless, infos), *suspects], plan)
    ambiguous_ids.refuse_reused_ids(engine, infos, plan)
    doubts = [Remark(None, None, "warning", "unreadable_value", None, doubt)] if doubt else []
    if plan.kept:
        tables.delete(tables.stated_problems, Query("source IS NULL"))
    tables.add_rows(tables.stated_problems, doubts)
    return doubts
