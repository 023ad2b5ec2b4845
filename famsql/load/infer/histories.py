"""Refusing a table that holds past links beside the current ones, since both would count as someone's parents."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from typing import TYPE_CHECKING

from famsql.engines.base import Engine
from famsql.errors import QueryError
from famsql.load.infer import current_rows
from famsql.load.infer.cell_views import Group, SourceInfos
from famsql.load.infer.current_rows import Filter
from famsql.load.plan import Plan, is_from
from famsql.readers import advice
from famsql.readers.headers.periods import END, FLAG, START, columns_matching
from famsql.readers.table import Layout
from famsql.sql.catalog import query
from famsql.sql.query import Query, compose
from famsql.store import hierarchies
from famsql.text import excerpt, title_key

if TYPE_CHECKING:
    from famsql.load.sources.row_filter import RowFilter


def refuse(engine: Engine, plan: Plan, group: Group, infos: SourceInfos) -> None:
    """Raise if a table without a --filter is a history. The message has the filter that keeps the current rows."""
    layout = group.layout
    # An update is meant to differ from the rows before it, so it is compared only with itself.
    is_updating = any(infos[source].is_new and source in plan.updates for source in group.sources)
    sources = [n for n in group.sources if infos[n].is_new or not (is_updating or n in plan.updates)]
    unfiltered = [source for source in sources if not infos[source].options.filter]
    if not (layout.parent_columns and unfiltered and any(infos[source].is_new for source in sources)):
        return
    rows = compose(f"SELECT * FROM $cells AS cells WHERE {is_from(sources)}", cells=group.cells)
    ends = [*columns_matching(layout, END), *columns_matching(layout, FLAG)]
    if ends:
        _refuse_ended_rows(engine, plan, layout, ends, rows, {source: infos[source] for source in sources})
    # A `status` may be the person's, and so does not say that a row still holds.
    if all(title_key(layout.title(column)) == "status" for column in ends):
        _refuse_replaced_rows(engine, plan, layout, rows, infos)


def _refuse_replaced_rows(engine: Engine, plan: Plan, layout: Layout, rows: Query, infos: SourceInfos) -> None:
    """Raise if someone has rows with different parents and different starts, where several parents are not usual."""
    starts = columns_matching(layout, START)
    if not starts or layout.columns_with("role", "kind") or hierarchies.is_of_parts(layout):
        return
    title, id_title = layout.title(starts[0]), layout.title(layout.columns_with("id")[0])
    links = _links(layout, rows, f"coalesce(c{starts[0]}, '') AS since")
    new = [source for source, info in infos.items() if info.is_new and not info.options.filter]
    replaced = query("load/infer/columns/replaced_parents", links=links, is_new=Query(is_from(new)))
    for id, first, last in engine.rows(replaced):
        remedy = f"{advice.whole('filter', current_rows.by_latest_start(title, id_title))} to keep the current rows"
        if first < plan.first_new:  # a filter sees only its own source
            remedy = "--update to replace the stored rows"
        raise infos[last].refusal(
            f"may be a history: {excerpt(id)} has rows with another parent and another {excerpt(title)}. "
            f"Add {remedy}, or --filter true to keep all of them."
        )


def _refuse_ended_rows(
    engine: Engine, plan: Plan, layout: Layout, columns: Sequence[int], rows: Query, infos: SourceInfos
) -> None:
    """Raise if one of the `columns` marks a row as ended, whose person has another parent in one of the `rows`."""
    unfiltered = [source for source, info in infos.items() if not info.options.filter]
    # In a bill of materials, any ended line would be counted beside the lines that replaced it.
    of_parts = hierarchies.has_quantities(layout)
    several = "SELECT id FROM $all AS link GROUP BY id HAVING min(parents) <> max(parents)"
    if not (of_parts or engine.has_rows(compose(several, all=_links(layout, rows)))):
        return
    from famsql.load.sources.row_filter import RowFilter  # which imports sqlglot

    own = rows.then(f"AND {is_from(unfiltered)}")
    row_filter = RowFilter(engine, own, layout, infos[unfiltered[-1]].options, declared={})
    for column in columns:
        for current in _filters(engine, layout, own, row_filter, column):
            with suppress(QueryError):  # the dates cannot be read, so the next filter does without them
                ended = compose("SELECT * FROM $judged WHERE NOT is_kept", judged=row_filter.judged(current.condition))
                links = {"ended": _links(layout, ended), "rows": _links(layout, rows)}
                found = query("load/infer/columns/past_parents", first_new=plan.first_new, of_parts=of_parts, **links)
                for source, id in engine.rows(found):
                    raise infos[source].refusal(
                        f"is a history: {excerpt(id)} has a row that {excerpt(layout.title(column))} marks as ended"
                        f"{'' if of_parts else ', and one with another parent'}. "
                        f"{'' if infos[source].is_new else 'Load that file again first. '}"
                        f"Add {advice.whole('filter', current.condition)} to keep {current.keeps}, "
                        "or --filter true to keep all of them."
                    )
                break


def _filters(engine: Engine, layout: Layout, rows: Query, row_filter: "RowFilter", column: int) -> Iterator[Filter]:
    title, known, person = layout.title(column), row_filter.known_values(column), layout.columns_with("id")[0]
    if column in columns_matching(layout, FLAG):
        return current_rows.by_flag(title, known)
    if not (starts := columns_matching(layout, START)):
        return current_rows.by_dates(title, known, None, includes_end=False)
    # The end is a row's last day, unless someone's next row starts on that very day.
    days = (f"SELECT c{person}, c{day} FROM $rows AS cells WHERE c{day} <> ''" for day in (column, starts[0]))
    includes_end = not engine.has_rows(compose(" INTERSECT ".join(days), rows=rows))
    return current_rows.by_dates(title, known, layout.title(starts[0]), includes_end=includes_end)


def _links(layout: Layout, rows: Query, *more: str) -> Query:
    """Return the source, the id, the parents and any `more` of each row, with all the parents as one text."""
    parents = " || '|' || ".join(f"coalesce(c{number}, '')" for number in layout.parent_columns)
    selected = f"source, c{layout.columns_with('id')[0]} AS id, {parents} AS parents"
    return rows.select(", ".join([selected, *more]))
