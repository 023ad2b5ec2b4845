"""Writing the --filter that keeps the rows that hold today, from a table's column of flags or of dates."""

import datetime
import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from famsql.engines.runner import quoted
from famsql.readers import values
from famsql.readers.headers.periods import OPEN_END
from famsql.text import title_key

_ENDED_WORDS = {"inactive", "expired", "ended", "old", "past", "previous", "historic", "historical", "superseded"}
# Some programs write their earliest date for a period that has no end.
_EARLIEST_DATE = re.compile(r"(1900|1753|0001)\D?0?1\D?0?1|0?1\D0?1\D(1900|1753)|1899-12-3")
_TIME_OF_DAY = re.compile(r"\d{4}-\d\d-\d\d[ T](?!00:00:00)")
_FAR_AHEAD_YEARS = 30


class Filter(NamedTuple):
    condition: str
    keeps: str = "the current rows"


def by_flag(title: str, known: Sequence[str]) -> Iterator[Filter]:
    """Yield the filter for a column of flags with these `known` values, unless none of them says that a row ended."""
    name, key = _sql_name(title), title_key(title)
    current, not_current = ("false", "true") if "deleted" in key else ("true", "false")
    ended = [value for value in known if value.lower() in _ENDED_WORDS]
    if key != "status":  # in which a 0 or an N may mean anything
        ended += [value for value in known if values.truth(value) == not_current or value == "I"]
        if not ended and len(known) == 1 and current == "true":  # such as an X in each current row
            yield Filter(f"{name} IS NOT NULL")
    if ended:
        yield Filter(f"{name} IS NULL OR {name} NOT IN ({_sql_list(ended)})")


def by_dates(title: str, known: Sequence[str], start_title: str | None, *, includes_end: bool) -> Iterator[Filter]:
    """Yield the filters for a column of end dates, the best first. The last works even if the dates cannot be read."""
    name, now = _sql_name(title), "current_timestamp" if any(map(_TIME_OF_DAY.match, known)) else "current_date"
    not_ended = f"{name} IS NULL OR {name} {'>=' if includes_end else '>'} {now}"
    if any(map(_EARLIEST_DATE.match, known)):
        not_ended += f" OR {name} < '1901-01-01'"
    if start := start_title and _sql_name(start_title):
        yield Filter(f"({start} IS NULL OR {start} <= {now}) AND ({not_ended})")
    yield Filter(not_ended, "the rows that have not ended")
    no_ends = [date for date in known if OPEN_END.fullmatch(date) or _EARLIEST_DATE.match(date) or _is_far_ahead(date)]
    condition = f"{name} IS NULL OR {name} IN ({_sql_list(no_ends)})" if no_ends else f"{name} IS NULL"
    yield Filter(condition, "the rows that have no end")


def by_latest_start(title: str, id_title: str) -> str:
    """Return the condition for a table without end dates, in which someone's later row replaces the earlier ones."""
    start = _sql_name(title)
    begun = f"CASE WHEN {start} < current_date + 1 THEN {start} END"
    return f"{start} IS NOT DISTINCT FROM max({begun}) OVER (PARTITION BY {_sql_name(id_title)})"


def _is_far_ahead(date: str) -> bool:
    years = map(int, re.findall(r"(?<![\d:])\d{4}(?!\d)", date))
    last_near_year = datetime.date.today().year + _FAR_AHEAD_YEARS
    return date in ("12/31/99", "31/12/99") or any(year > last_near_year for year in years)


def _sql_name(title: str) -> str:
    return title if re.fullmatch(r"(?!(?i:end|current|from|to)$)[A-Za-z_]\w*", title) else quoted(title)


def _sql_list(texts: Sequence[str]) -> str:
    return ", ".join(it if re.fullmatch(r"0|[1-9]\d*", it) else "'" + it.replace("'", "''") + "'" for it in texts)
