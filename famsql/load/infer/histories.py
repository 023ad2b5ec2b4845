"""Refusing a table that holds past links beside the current ones, since both would count as someone's parents."""

from collections.abc import Iterator
from contextlib import suppress
from typing import TYPE_CHECKING

from famsql.engines.base import Engine
from famsql.errors import QueryError
from famsql.load.infer import current_rows
from famsql.load.infer.cell_views import Group, SourceInfos
from famsql.load.infer.current_rows import Filter
from famsql.load.plan import Plan, is_from
from famsql.readers import advice
from famsql.readers.headers.periods import END, FLAG, START, VALID_FROM, titled
from famsql.readers.table import Layout
from famsql.sql.catalog import query
from famsql.sql.query import Query, compose
from famsql.store import hierarchies
from famsql.text import excerpt

if TYPE_CHECKING:
    from famsql.load.sources.row_filter import RowFilter


def refuse(engine: Engine, plan: Plan, group: Group, infos: SourceInfos) -> None:
    """Raise if a table without a --filter is a history. The message has the filter that keeps the current rows."""
    layout = group.layout
    # An update is meant to differ from the rows before it, so it is compared only with itself.
    is_updating = any(infos[source].is_new and source in plan.updates for source in group.sources)
    sources = [n for n in group.sources if infos[n].is_new or not (is_updating or n in plan.updates)]
    unfiltered = [source for source in sources if not infos[source].options.filter]
    # In a bill of materials, any ended line would be counted beside the lines that replaced it.
    of_parts = hierarchies.has_quantities(layout)
    ends = [*titled(layout, END), *titled(layout, FLAG)]
    columns = ends if ends or of_parts else titled(layout, VALID_FROM)
    if not (layout.parent_columns and columns and unfiltered and any(infos[source].is_new for source in sources)):
        return
    rows = compose(f"SELECT * FROM $cells AS cells WHERE {is_from(sources)}", cells=group.cells)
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
                    title = excerpt(layout.title(column))
                    old_row = f"that {title} marks as ended" if ends else f"with an earlier {title}"
                    raise infos[source].refusal(
                        f"is a history: {excerpt(id)} has a row {old_row}"
                        f"{'' if of_parts else ', and one with another parent'}. "
                        f"{'' if infos[source].is_new else 'Load that file again first. '}"
                        f"Add {advice.whole('filter', current.condition)} to keep {current.keeps}, "
                        "or --filter true to keep all of them."
                    )
                break


def _filters(engine: Engine, layout: Layout, rows: Query, row_filter: "RowFilter", column: int) -> Iterator[Filter]:
    title, known, person = layout.title(column), row_filter.known_values(column), layout.columns_with("id")[0]
    if column in titled(layout, VALID_FROM):
        return current_rows.by_latest_start(title, layout.title(person))
    if column in titled(layout, FLAG):
        return current_rows.by_flag(title, known)
    if not (starts := titled(layout, START)):
        return current_rows.by_dates(title, known, None, includes_end=False)
    # The end is a row's last day, unless someone's next row starts on that very day.
    days = (f"SELECT c{person}, c{day} FROM $rows AS cells WHERE c{day} <> ''" for day in (column, starts[0]))
    includes_end = not engine.has_rows(compose(" INTERSECT ".join(days), rows=rows))
    return current_rows.by_dates(title, known, layout.title(starts[0]), includes_end=includes_end)


def _links(layout: Layout, rows: Query) -> Query:
    """Return the source, the id and the parents of each row, with all the parents as one text."""
    parents = " || '|' || ".join(f"coalesce(c{number}, '')" for number in layout.parent_columns)
    selected = f"source, c{layout.columns_with('id')[0]} AS id, {parents} AS parents"
    return rows.select(selected)
