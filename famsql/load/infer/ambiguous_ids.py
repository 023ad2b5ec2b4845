"""Refusing ids that may come from the wrong column, or mean two people. Only sources being read are checked."""

import re
from collections.abc import Sequence

from famsql.engines.base import Engine
from famsql.load.infer.cell_views import Group, SourceInfos
from famsql.load.plan import Plan, is_from
from famsql.load.sources import source_rows
from famsql.readers import advice
from famsql.readers.headers import titles
from famsql.sql.catalog import query
from famsql.sql.query import Query, compose
from famsql.store.tables import Tables
from famsql.text import excerpt, title_key

_NAMES_TRIED = 100


def refuse(engine: Engine, groups: Sequence[Group], infos: SourceInfos) -> None:
    for group in groups:
        new = [source for source in group.sources if infos[source].is_new]
        if new and group.layout.rules_version >= 1:
            cells = compose(f"SELECT * FROM $cells WHERE {is_from(new)}", cells=group.cells)
            _refuse_another_key(group, groups, infos)
            _refuse_unlike_trees(engine, group, cells, infos)
            _refuse_shared_names(engine, group, cells, infos)


def _refuse_another_key(group: Group, groups: Sequence[Group], infos: SourceInfos) -> None:
    """Raise if the id's title is only an attribute in the tables with parents: each row would add a new person."""
    layout, info = group.layout, infos[group.sources[-1]]
    (person,) = layout.columns_with("id")
    others = [other.layout for other in groups if other is not group and other.layout.parent_columns]
    title = title_key(layout.title(person))
    columns = (column for other in others for column in zip(other.roles, other.titles, strict=False))
    roles = {role for role, other_title in columns if title_key(other_title) == title}
    if layout.guessed_id and roles == {"attribute"}:
        raise info.refusal(
            f"has {excerpt(layout.title(person))} for its id, which is an attribute in the other sources. Add their id "
            f"column to it, or add {advice.columns([('id', person)], layout.titles, info.options)} if these are ids."
        )


def _refuse_unlike_trees(engine: Engine, group: Group, cells: Query, infos: SourceInfos) -> None:
    """Raise if the pairs in a header like `Key,ParentKey,Code,ParentCode` give different trees."""
    layout, info = group.layout, infos[group.sources[-1]]
    pairs = [pair for pair in titles.key_pairs(layout.titles) if set(pair) <= set(layout.read)]
    is_given = any(role in ("id", "child", "parent") for role, _ in info.options.columns)
    if len(pairs) < 2 or is_given or [layout.roles[number] for number in pairs[0]] != ["id", "parent"]:
        return
    for other in pairs[1:]:
        keys = "c{} AS id_key, c{} AS parent_key, c{} AS other_key, c{} AS other_parent_key".format(*pairs[0], *other)
        both = engine.materialize(cells.select(keys))
        for (child,) in engine.rows(query("load/infer/columns/unlike_trees", cells=both)):
            first, second = (
                advice.columns([("id", key), ("parent", parent)], layout.titles, info.options)
                for key, parent in (pairs[0], other)
            )
            raise info.refusal(
                f"has two pairs of key columns, which give {excerpt(child)} different parents. "
                f"Add {first} or {second} to choose."
            )


def _refuse_shared_names(engine: Engine, group: Group, cells: Query, infos: SourceInfos) -> None:
    """Raise if ids are names and two different rows share one. Rows that differ only in a `parent` are one person."""
    layout = group.layout
    (person,) = layout.columns_with("id")
    title = layout.title(person)
    if not layout.guessed_id or not layout.marks_by_number or titles.names_a_code(title):
        return
    compared = layout.columns_with("father", "mother", "name", "sex", "born", "died", "attribute")
    scope = [*layout.columns_with("family", "kind"), *([] if layout.grouping is None else [layout.grouping])]
    columns = [" || ' ' || ".join(["''", *map("coalesce(c{}, '')".format, scope)]) + " AS scope", f"c{person} AS id"]
    columns += map("c{}".format, compared)
    rows = cells.select(f"DISTINCT source, {', '.join(columns)}")
    holds_names = titles.role_of(title) == "name" or title_key(title).endswith("name")
    for source, name in engine.rows(query("load/infer/columns/shared_names", rows=rows).then(f"LIMIT {_NAMES_TRIED}")):
        if holds_names or re.fullmatch(r"\D+ \D+", name):
            as_one = advice.columns([("id", person)], layout.titles, infos[source].options)
            raise infos[source].refusal(
                f"has names for ids, and two different rows are called {excerpt(name)}. If they are two people, "
                f"give each a name of its own, such as {excerpt(f'{name} 2')}, in the parents' cells too. "
                f"Or add {as_one} if rows with one name are one person."
            )


def refuse_reused_ids(engine: Engine, infos: SourceInfos, plan: Plan) -> None:
    """Raise if two sources that each number their own people (GEDCOM files, or a format 1 store) share an id."""
    own = {source: info for source, info in infos.items() if info.layout.has_literal_cells}
    if len(own) < 2 or not any(info.is_new for info in own.values()):
        return
    mentions = source_rows.mentions(is_from(own), Tables.statements)
    for person, earlier, later in engine.rows(query("load/infer/statements/reused_ids", mentions=mentions)):
        other = infos[earlier].title if infos[earlier].is_new else f"the store, from {infos[earlier].title}"
        stems = [f"{source.stem}:" for record, source in plan.arrivals if record.number in own]
        if len(set(stems)) == len(stems) and not person.startswith(tuple(stems)):
            remedy = "Add --prefix '{file}:' to put each file's name before its ids."
        else:
            remedy = "Give each source a text of its own to put before its ids, with --prefix."
        raise infos[later].refusal(
            f"uses the id {excerpt(person)}, and so does {other}: two strangers would become one. {remedy}"
        )
