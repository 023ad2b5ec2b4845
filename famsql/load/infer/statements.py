"""Interpreting the stored text cells of all sources as statements: people and links as each source states them."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

from famsql import limits
from famsql.engines.base import Engine
from famsql.load.infer import (
    ambiguous_ids,
    compound_parents,
    false_parents,
    families,
    floats,
    id_column,
    link_columns,
    placeholders,
    rowless_parents,
    vocabulary,
)
from famsql.load.infer.cell_views import CellViews, Group, SourceInfo, SourceInfos, create_views
from famsql.load.infer.false_parents import Suspect
from famsql.load.problems import Problems
from famsql.load.sources.load_plan import Plan
from famsql.load.sources.numbering import Numbering
from famsql.load.sources.source_rows import odd_cells, odd_words
from famsql.load.sources.staging import Remark
from famsql.readers.options import parse_options
from famsql.sql.catalog import query
from famsql.sql.query import Query, Relation, compose
from famsql.store.cells import Cells
from famsql.store.tables import Tables
from famsql.text import excerpt


class Stated(NamedTuple):
    """The statements that the cells make. Ids are in full, with any family and prefix."""

    people: Relation
    links: Relation
    attributes: Relation
    dates: Relation | None  # what the numbers in `born` and `died` stand for
    numbers: Relation  # the number and id of everyone mentioned
    unreadable: Relation  # the errors of the rows that were left out
    doubts: Sequence[Remark]
    infos: SourceInfos
    groups: Sequence[Group]
    marker_counts: Mapping[str, int]  # how many parent cells of the new sources hold each marker
    selfed: int  # how many children of the new sources have "self" for a parent
    ids_by_family: bool

    @property
    def phenotypes(self) -> list[str]:
        return sorted({title for group in self.groups for title in group.layout.phenotypes})


def interpret(
    engine: Engine, cells: Cells, numbering: Numbering, plan: Plan, problems: Problems, *, was_by_family: bool
) -> Stated | None:
    """Store the cells' statements and return them. Return None if all rows are plain links, which have no cells."""
    if not cells.tables:
        _refuse_false_parents(engine, plan, {}, [], by_family=False)
        return None
    groups = [Group(table.layout, table.relation, table.sources) for table in cells.tables]
    infos = _source_infos(groups, plan)
    words = odd_words(engine, (info.options for info in infos.values()))
    groups = id_column.assign(engine, groups, infos, words)
    groups = [link_columns.recognise(engine, group, infos[group.sources[0]]) for group in groups]
    infos = _source_infos(groups, plan)
    ambiguous_ids.refuse(engine, groups, infos)

    views, mentions, odd = _views_and_odd_cells(engine, groups, infos, words)
    if engine.has_rows(compose("SELECT 1 FROM $odd WHERE flaw = 'float'", odd=odd)):
        views, _, odd = _views_and_odd_cells(engine, floats.make_whole(engine, groups, mentions, odd), infos, words)
    marked = placeholders.find_markers(engine, views, odd, words, infos)
    suspects = false_parents.among_words(engine, views, odd, marked.doubtful)
    meanings = vocabulary.look_up(engine, views, infos)
    by_family = families.decide(engine, views, marked.markers, infos, was_by_family=was_by_family)

    lookups = {"odd_cells": odd, "markers": marked.markers, "unusable_ids": marked.unusable_ids, **meanings.tables}
    row_check = query("checks/unreadable_row", id_length=limits.ID_LENGTH, **views._asdict(), **lookups)
    bad_rows = engine.materialize(row_check)
    lookups |= {"bad_rows": bad_rows, "scopes": _scopes(engine, infos, by_family)}
    people, links, attributes = _statements(engine, views, groups, lookups)
    if any(group.layout.may_hide_placeholders for group in groups):
        suspects += false_parents.unlike_any_parent(engine, views, people, links)

    ids = numbering.assign(engine.materialize(query("load/infer/statements/mentioned", people=people, links=links)))
    tables, self_rows = Tables(engine), engine.materialize(query("load/infer/statements/self_rows", **lookups))
    tables.add(tables.stated_people, query("load/infer/statements/numbered_people", people=people, numbers=ids))
    numbered_links = query("load/infer/statements/numbered_links", links=links, self_rows=self_rows, numbers=ids)
    tables.add(tables.stated_links, numbered_links)
    doubts = list(meanings.doubts)
    if doubt := _refuse_false_parents(engine, plan, infos, suspects, by_family=by_family):
        doubts.append(Remark(plan.first_new, None, "warning", "unreadable_value", None, doubt))
    _refuse_reused_ids(engine, infos, plan)

    titles = engine.insert({"source": "INTEGER", "title": "TEXT"}, ((n, info.title) for n, info in infos.items()))
    unreadable = engine.materialize(query("load/problems/unreadable_rows", bad_rows=bad_rows, titles=titles))
    problems.add(unreadable)
    problems.add_remarks(doubts)
    return Stated(
        people,
        links,
        attributes,
        meanings.tables["dates"] if meanings.has_dates else None,
        ids,
        unreadable,
        doubts,
        infos,
        groups,
        marked.counts,
        marked.selfed,
        by_family,
    )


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


def _refuse_false_parents(
    engine: Engine, plan: Plan, infos: SourceInfos, suspects: Sequence[Suspect], *, by_family: bool
) -> str | None:
    """Raise for parents who stand for nobody or for several people. For an edit or unload, return a warning."""
    rowless = rowless_parents.find(engine, plan, infos, by_family=by_family)
    rowless_parents.refuse_compounds(engine, plan, rowless)
    return false_parents.refuse(engine, [*rowless_parents.suspected_groups(rowless, infos), *suspects], plan)


def _views_and_odd_cells(
    engine: Engine, groups: Sequence[Group], infos: SourceInfos, words: Relation
) -> tuple[CellViews, Relation, Relation]:
    """Return the views of the cells, every id and parent cell, and those of them that may not be ordinary ids."""
    views = compound_parents.split(engine, create_views(engine, groups), infos)
    mentions = engine.view(query("load/infer/columns/mentions", **views._asdict()))
    return views, mentions, odd_cells(engine, mentions, words)


def _scopes(engine: Engine, infos: SourceInfos, by_family: bool) -> Relation:
    """Return a table of what goes before each source's ids: its prefix, after the family where ids need one."""
    rows = []
    for source, info in infos.items():
        has_families = by_family or "family" in info.layout.roles
        rows.append((source, info.prefix or None, by_family and not info.layout.is_format_1, has_families))
    columns = {"source": "INTEGER", "prefix": "TEXT", "by_family": "BOOLEAN", "has_families": "BOOLEAN"}
    return engine.insert(columns, rows)


def _statements(
    engine: Engine, views: CellViews, groups: Sequence[Group], lookups: Mapping[str, Relation]
) -> tuple[Relation, Relation, Relation]:
    def with_full_ids(rows: Query | Relation) -> Query:
        return query("load/infer/statements/with_full_ids", rows=rows, **lookups)

    listed = with_full_ids(query("load/infer/statements/listed_rows", people=views.people, **lookups))
    titles = engine.insert({"source": "INTEGER", "slot": "INTEGER", "title": "TEXT"}, _attribute_titles(groups))
    people = query("load/infer/statements/stated_people", listed=listed, **lookups)
    links = query("load/infer/statements/stated_links", parents=views.parents, **lookups)
    attributes = query("load/infer/statements/stated_attributes", cells=with_full_ids(views.attributes), titles=titles)
    return engine.view(people), engine.view(links), engine.view(attributes)


def _attribute_titles(groups: Sequence[Group]) -> Iterator[tuple[int, int, str]]:
    """Yield the source, position and title of each attribute column. `Weight` and `weight` get one spelling."""
    headers = [{slot: group.layout.title(slot) for slot in group.layout.columns_with("attribute")} for group in groups]
    titles = sorted((title for header in headers for title in header.values()), reverse=True)
    usual = {title.lower(): title for title in titles}
    for group, header in zip(groups, headers, strict=True):
        spellings = Counter(map(str.lower, set(header.values())))
        for slot, title in header.items():
            shared = usual[title.lower()] if spellings[title.lower()] == 1 else title
            yield from ((source, slot, shared) for source in group.sources)


def _refuse_reused_ids(engine: Engine, infos: SourceInfos, plan: Plan) -> None:
    """Raise if two sources that each number their own people (GEDCOM files, or a format 1 store) share an id."""
    own = {source: info for source, info in infos.items() if info.layout.has_literal_cells}
    if len(own) < 2 or not any(info.is_new for info in own.values()):
        return
    sources = engine.insert({"source": "INTEGER"}, zip(own))
    inputs = {"listed": Tables.stated_people, "links": Tables.statements}
    for person, earlier, later in engine.rows(query("load/infer/statements/reused_ids", own=sources, **inputs)):
        other = infos[earlier].title if infos[earlier].is_new else f"the store, from {infos[earlier].title}"
        stems = [f"{source.stem}:" for record, source in plan.arrivals if record.number in own]
        if len(set(stems)) == len(stems) and not person.startswith(tuple(stems)):
            remedy = "Add --prefix '{file}:' to put each file's name before its ids."
        else:
            remedy = "Give each source a text of its own to put before its ids, with --prefix."
        raise infos[later].refusal(
            f"uses the id {excerpt(person)}, and so does {other}: two strangers would become one. {remedy}"
        )
