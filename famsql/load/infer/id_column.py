"""Finding each table's id column, which is the one that the parent columns refer to. id_choice.py weighs the counts."""

from collections.abc import Iterable, Sequence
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

    def decide(group: Group) -> _Decision | InputError:
        if group.is_proven:  # by an earlier load, which had the same rows
            return _Decision(group.layout, is_proven=True)
        try:
            return _decide(engine, IdChooser(group, infos[group.sources[0]], ids), groups, odd_words)
        except InputError as refusal:
            return refusal

    outcomes = {n: decide(group) for n, group in enumerate(groups) if group.layout.parent_columns}
    id_titles = _proven_id_titles(outcomes.values())
    for n, group in enumerate(groups):
        if n not in outcomes:  # a table without parents can prove nothing against those ids
            follows = group.layout.guessed_id and _shared_id(group.layout, id_titles) is not None
            outcomes[n] = _Decision(group.layout, is_proven=False) if follows else decide(group)
    id_titles = _proven_id_titles(outcomes.values())
    layouts = [_final_layout(group.layout, outcomes[n], id_titles) for n, group in enumerate(groups)]
    parents = shared_titles.parent_roles(layouts)
    return [
        group._replace(
            layout=shared_titles.with_parents(layouts[n], parents, infos[group.sources[0]].options),
            is_proven=isinstance(outcome := outcomes[n], _Decision) and outcome.is_proven,
        )
        for n, group in enumerate(groups)
    ]


def _proven_id_titles(outcomes: Iterable[_Decision | InputError]) -> set[str]:
    """Return the titles of the proven id columns: of the tables that have parents, if there are such."""
    proven = [one.layout for one in outcomes if isinstance(one, _Decision) and one.is_proven and one.layout.titles]
    proven = [layout for layout in proven if layout.parent_columns] or proven
    return {title_key(layout.titles[number]) for layout in proven for number in layout.columns_with("id")} - {""}


def _shared_id(read: Layout, id_titles: set[str]) -> int | None:
    """Return the table's one column that has the title of the other tables' id."""
    shared = [n for n in read.columns_with("id", "attribute", "name") if title_key(read.title(n)) in id_titles]
    return shared[0] if len(shared) == 1 and read.rules_version >= 1 else None


def _final_layout(read: Layout, outcome: _Decision | InputError, id_titles: set[str]) -> Layout:
    """Return the decided layout, or one with the other tables' id if this table's own cells did not prove one."""
    shared = _shared_id(read, id_titles)
    if shared is not None and not (isinstance(outcome, _Decision) and outcome.is_proven):
        # A doubtful parent that the cells did not confirm is an attribute, unless other tables make its title a parent.
        is_confirmed = isinstance(outcome, _Decision) and bool(outcome.layout.parent_columns)
        return _with_id(read, shared, read.parent_columns if read.guessed_parent and not is_confirmed else ())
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
    referring = _referring_cells([group] if parents else groups, with_plain=not parents)
    if named:
        # The strays are the parents whom the named id lacks. Few cells are left for the rules on markers and floats.
        ids = _candidates(group, named)
        unmatched = engine.materialize(query("load/infer/columns/unmatched", cells=referring, candidates=ids))
        lacking = _ids_in(engine, unmatched.select("cell"), odd_words)
        strays = lacking
        if engine.has_rows(lacking):
            strays = engine.materialize(query("load/infer/columns/strays", referred=lacking, candidates=ids))
        others = _holding_strays(engine, group, strays, others) + lower_ends(layout, others)
        if not (others or layout.guessed_parent):
            any_matched = engine.count(referring) > (engine.value(unmatched.select("sum(times)")) or 0)
            return _Decision(layout, bool(parents) and (any_matched or engine.count(strays) < engine.count(lacking)))
    referred = _ids_in(engine, referring, odd_words)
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
        is_evident = not layout.guessed_parent or bool(chosen.matched)
        is_parent = is_evident or _has_rows_elsewhere(engine, chooser, groups, referred)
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


def _referring_cells(groups: Sequence[Group], *, with_plain: bool) -> Query:
    """Return the cells in which these tables refer to people: their parents, and the children in lists of links."""
    parts = [
        group.select(f"c{number} AS cell" for number in columns)
        for group in groups
        if (columns := group.layout.columns_with(*PARENT_ROLES, *([] if group.layout.lists_people else ["id"])))
    ]
    if with_plain:
        parts.append(query("load/infer/columns/plain_ids", plain=Tables.plain_links))
    return union_all(parts)


def _ids_in(engine: Engine, referring: Query, odd_words: Relation) -> Relation:
    """Return the distinct ids that some cells name."""
    cells = engine.materialize(referring.select("DISTINCT cell"))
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
