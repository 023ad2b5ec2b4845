"""Refusing a table that holds past links beside the current ones, since both would count as someone's parents."""

import re
from collections.abc import Iterator, Sequence
from contextlib import suppress

from famsql.engines.base import Engine
from famsql.engines.runner import quoted
from famsql.errors import QueryError
from famsql.load.infer.cell_views import Group, SourceInfos
from famsql.load.sources.load_plan import Plan, is_from
from famsql.readers import advice
from famsql.readers.table import Layout
from famsql.sql.catalog import query
from famsql.sql.query import Query, compose
from famsql.text import excerpt, title_key

_PERIOD = "(dbt|row|rec|record|dw|scd|sys)?(valid|validity|effective|eff|active|gultig|gueltig)"
_WHEN = "(date|dt|at|on|time|datetime|timestamp|ts|datekey)"
_END = re.compile(
    rf"{_PERIOD}(to|until|till|thru|through|end|bis){_WHEN}?|(row|rec|record|dw|scd|sys)?(end|ended|ends|expiry|"
    rf"expiration|expires|expired){_WHEN}?|(to|thru|until){_WHEN}|date(to|end|ended|until)|until|endda|datbi"
)
_START = re.compile(
    rf"{_PERIOD}(from|since|start|begin|ab|von|{_WHEN}){_WHEN}?|(row|rec|record|dw|scd|sys)?(start|started|starts|"
    rf"begin){_WHEN}?|from{_WHEN}|date(from|start|started)|since|begda|datab"
)
_FLAG = re.compile("(row|rec|record|dw|scd)?(is)?(active|current|latest|valid)(flag|flg|ind|indicator|row|record|yn)?")
_FALSE_WORDS = {"0", "false", "f", "no", "n", "inactive", "expired", "ended", "old", "past", "historic", "historical"}
_MOST_SPELLINGS = 10


def refuse(engine: Engine, plan: Plan, group: Group, infos: SourceInfos) -> None:
    """Raise if a table without a --filter is a history. The message has the filter that keeps the current rows."""
    layout = group.layout
    # An update is meant to differ from the rows before it, so it is compared only with itself.
    is_updating = any(infos[source].is_new and source in plan.updates for source in group.sources)
    sources = [n for n in group.sources if infos[n].is_new or not (is_updating or n in plan.updates)]
    unfiltered = [source for source in sources if not infos[source].options.filter]
    has_columns = layout.parent_columns and (_titled(layout, _END) or _titled(layout, _FLAG))
    if not (has_columns and unfiltered and any(infos[source].is_new for source in sources)):
        return
    rows = compose(f"SELECT * FROM $cells AS cells WHERE {is_from(sources)}", cells=group.cells)
    links = _links(layout, rows)
    if not engine.has_rows(
        compose("SELECT id FROM $all AS link GROUP BY id HAVING min(parents) <> max(parents)", all=links)
    ):
        return
    from famsql.load.sources.row_filter import RowFilter  # which imports sqlglot

    rows = rows.then(f"AND {is_from(unfiltered)}")
    row_filter = RowFilter(engine, rows, layout, infos[unfiltered[-1]].options, declared={})
    for column in [*_titled(layout, _END), *_titled(layout, _FLAG)]:
        for current in _conditions(layout, column, row_filter.known_values(column)):
            with suppress(QueryError):  # the dates cannot be read, so the next condition does without them
                ended = compose("SELECT * FROM $judged WHERE NOT is_kept", judged=row_filter.judged(current))
                inputs = {"ended": _links(layout, ended), "rows": links, "first_new": plan.first_new}
                for source, id in engine.rows(query("load/infer/columns/past_parents", **inputs)):
                    again = "" if infos[source].is_new else "Load that file again first. "
                    raise infos[source].refusal(
                        f"is a history: {excerpt(id)} has a row that {excerpt(layout.title(column))} marks as ended, "
                        f"and one with another parent. {again}Add {advice.whole('filter', current)} to keep the "
                        "current rows, or --filter true to keep all of them."
                    )
                break


def _titled(layout: Layout, pattern: re.Pattern[str]) -> list[int]:
    return [number for number in layout.columns_with("attribute") if pattern.fullmatch(title_key(layout.title(number)))]


def _links(layout: Layout, rows: Query) -> Query:
    """Return the source, the id and the parents of each row, with all the parents as one text."""
    parents = " || '|' || ".join(f"coalesce(c{number}, '')" for number in layout.parent_columns)
    selected = f"source, c{layout.columns_with('id')[0]} AS id, {parents} AS parents"
    return compose(f"SELECT {selected} FROM $rows AS cells", rows=rows)


def _conditions(layout: Layout, column: int, values: Sequence[str]) -> Iterator[str]:
    """Yield the filters that may keep the current rows, the best first, given a column's known values."""
    name = _sql_name(layout.title(column))
    if column in _titled(layout, _FLAG):
        if ended := [value for value in values if value.lower() in _FALSE_WORDS]:
            yield f"{name} IS NULL OR {name} NOT IN ({_sql_list(ended)})"
        elif len(values) == 1:  # such as an X in each current row
            yield f"{name} IS NOT NULL"
        return
    not_ended = f"{name} IS NULL OR {name} > current_date"
    for start in (_sql_name(layout.title(number)) for number in _titled(layout, _START)[:1]):
        yield f"({start} IS NULL OR {start} <= current_date) AND ({not_ended})"
    yield not_ended
    # A row that has not ended may have a word such as `present`, a date of zeros, or the year 9999.
    still_open = [value for value in values if re.fullmatch(r"\D+|0+([-/]0+)*|.*9999.*", value)][:_MOST_SPELLINGS]
    yield f"{name} IS NULL OR {name} IN ({_sql_list(still_open)})" if still_open else f"{name} IS NULL"


def _sql_name(title: str) -> str:
    return title if re.fullmatch(r"(?!(?i:end|current)$)[A-Za-z]\w*", title) else quoted(title)


def _sql_list(values: Sequence[str]) -> str:
    bare = re.compile(r"0|[1-9]\d*")
    return ", ".join(value if bare.fullmatch(value) else "'" + value.replace("'", "''") + "'" for value in values)
