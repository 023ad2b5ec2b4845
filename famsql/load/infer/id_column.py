"""Finding each table's id column, which is the one that the parent columns refer to. id_choice.py weighs the counts."""

from collections.abc import Sequence
from typing import NamedTuple

from famsql.engines.base import Engine
from famsql.errors import InputError
from famsql.load.infer.cell_views import Group, SourceInfos, without_final_zero
from famsql.load.infer.id_choice import Fit, IdChooser, lower_ends
from famsql.load.sources import shared_titles
from famsql.load.sources.source_rows import odd_cells
from famsql.readers.headers import titles
from famsql.readers.table import PARENT_ROLES, SPARE, Layout
from famsql.sql.catalog import query
from famsql.sql.query import Query, Relation, compose, union_all
from famsql.store.tables import Tables
from famsql.text import title_key


class _Decision(NamedTuple):
    layout: Layout
    is_proven: bool  # --columns or the table's own parents show which column is the id


def assign(engine: Engine, groups: Sequence[Group], infos: SourceInfos, odd_words: Relation) -> list[Group]:
    """Give each table its id column, and decide whether a column such as `manager` holds parents.

    A table whose own cells show nothing, such as a small update, follows the tables that share its titles.
    """
    given = [column for info in infos.values() for column in info.options.columns]
    ids = {title_key(title) for role, title in given if role in ("id", "child")}
    outcomes: list[_Decision | InputError] = []
    for group in groups:
        try:
            outcomes.append(_decide(engine, IdChooser(group, infos[group.sources[0]], ids), groups, odd_words))
        except InputError as refusal:
            outcomes.append(refusal)
    decisions = [outcome for outcome in outcomes if isinstance(outcome, _Decision)]
    proven = [layout for layout, is_proven in decisions if is_proven and layout.titles]
    proven = [layout for layout in proven if layout.parent_columns] or proven
    id_titles = {title_key(layout.titles[number]) for layout in proven for number in layout.columns_with("id")} - {""}
    layouts = [_final_layout(group.layout, outcome, id_titles) for group, outcome in zip(groups, outcomes, strict=True)]
    parents = shared_titles.parent_roles(layouts)
    return [
        group._replace(layout=shared_titles.with_parents(layout, parents, infos[group.sources[0]].options))
        for group, layout in zip(groups, layouts, strict=True)
    ]


def _final_layout(read: Layout, outcome: _Decision | InputError, id_titles: set[str]) -> Layout:
    """Return the decided layout, or one with the other tables' id if this table's own cells did not prove one."""
    shared = [n for n in read.columns_with("id", "attribute", "name") if title_key(read.title(n)) in id_titles]
    if len(shared) == 1 and read.rules_version >= 1 and not (isinstance(outcome, _Decision) and outcome.is_proven):
        # A doubtful parent that the cells did not confirm is an attribute, unless other tables make its title a parent.
        is_confirmed = isinstance(outcome, _Decision) and bool(outcome.layout.parent_columns)
        return _with_id(read, shared[0], read.parent_columns if read.guessed_parent and not is_confirmed else ())
    if isinstance(outcome, InputError):
        raise outcome
    return outcome.layout


def _with_id(layout: Layout, column: int, no_parents: Sequence[int] = ()) -> Layout:
    for number in (*layout.columns_with("id"), *no_parents):
        layout = layout.with_role(number, "attribute")
    return layout.with_role(column, "id")


def _decide(engine: Engine, chooser: IdChooser, groups: Sequence[Group], odd_words: Relation) -> _Decision:
    """Find one table's id column from its cells, and whether its guessed parent columns hold parents."""
    group = chooser.group
    layout = group.layout
    if not layout.guessed_id:
        return _Decision(layout, is_proven=True)
    named, parents = layout.columns_with("id"), layout.parent_columns
    others = [
        number
        for number in layout.columns_with("attribute", "name", SPARE)
        if number != layout.grouping and not titles.names_a_relative(layout.title(number))
    ]
    if not (named or others):
        raise chooser.no_id(())
    if not (others or layout.guessed_parent):
        return _Decision(layout, is_proven=True)
    referred = _referred_to(engine, [group] if parents else groups, odd_words, with_plain=not parents)
    if named:
        strays = engine.materialize(
            query("load/infer/columns/strays", referred=referred, candidates=_candidates(group, named))
        )
        others = _holding_strays(engine, group, strays, others) + lower_ends(layout, others)
        if not (others or layout.guessed_parent):
            return _Decision(layout, bool(parents) and engine.count(strays) < engine.count(referred))
    columns = named + sorted(set(others))
    measured = query("load/infer/columns/column_fits", candidates=_candidates(group, columns), referred=referred)
    by_column = {row[0]: Fit(*(int(number or 0) for number in row)) for row in engine.rows(measured)}
    if not by_column:  # the table has no rows
        return _Decision(_with_id(layout, columns[0]), is_proven=False)
    fits = [by_column[number] for number in columns]
    if layout.has_one_parent_column and layout.rules_version >= 1:  # the top of the tree may name itself
        fits = [fit._replace(own_parents=0) if fit.own_parents == 1 < fit.rows else fit for fit in fits]
    chosen = chooser.confirm(fits[0], fits[1:]) if named else chooser.choose(fits)
    if len(parents) == 2:  # `male` and `female` hold parents unless they hold counts
        is_parent = not layout.guessed_parent or bool(chosen.matched or chosen.lettered_parents)
    else:
        is_parent = (
            not layout.guessed_parent or bool(chosen.matched) or _has_rows_elsewhere(engine, chooser, groups, referred)
        )
    return _Decision(_with_id(layout, chosen.column, () if is_parent else parents), bool(parents and chosen.matched))


def _has_rows_elsewhere(engine: Engine, chooser: IdChooser, groups: Sequence[Group], referred: Relation) -> bool:
    """Whether another table or a list of links has one of the people whom this table's parent column names."""
    if chooser.group.layout.rules_version < 1:
        return False
    others = [group for group in groups if group is not chooser.group]
    ids = [group.select([f"c{number} AS cell"]) for group in others for number in group.layout.columns_with("id")]
    everyone = union_all([*ids, query("load/infer/columns/plain_ids", plain=Tables.plain_links)])
    found = "SELECT 1 FROM $everyone AS person WHERE cell IN (SELECT id FROM $referred)"
    return engine.has_rows(compose(found, everyone=everyone, referred=referred))


def _referred_to(engine: Engine, groups: Sequence[Group], odd_words: Relation, *, with_plain: bool) -> Relation:
    """Return the ids that these tables refer to: their parents, and the children in lists of links."""
    parts = [
        group.select(f"c{number} AS cell" for number in columns)
        for group in groups
        if (columns := group.layout.columns_with(*PARENT_ROLES, *([] if group.layout.lists_people else ["id"])))
    ]
    if with_plain:
        parts.append(query("load/infer/columns/plain_ids", plain=Tables.plain_links))
    cells = engine.materialize(compose("SELECT DISTINCT cell FROM $cells AS cells", cells=union_all(parts)))
    odd = odd_cells(engine, cells, odd_words)
    return engine.materialize(query("load/infer/columns/referred_to", cells=cells, odd=odd))


def _candidates(group: Group, columns: Sequence[int]) -> Query:
    is_own_parent = " OR ".join(f"c{{0}} = c{number}" for number in group.layout.parent_columns) or "FALSE"
    select = f"{{0}} AS slot, {without_final_zero('c{0}')} AS id, {is_own_parent} AS is_own_parent"
    return group.select(map(select.format, columns))


def _holding_strays(engine: Engine, group: Group, strays: Relation, others: Sequence[int]) -> list[int]:
    """Return the columns that hold one of the `strays`, the parents whom the named id lacks. Only they can win."""
    if not others or not engine.has_rows(strays):
        return []
    holding = query("load/infer/columns/holding_strays", candidates=_candidates(group, others), strays=strays)
    return sorted(slot for (slot,) in engine.rows(holding))
