"""DuckDB's functions and operators, where SQLite lacks them or gives other results. Dates and times are ISO text here.

Those whose names start with famsql_ serve only users' queries, which sql/rewrites/sqlite.py rewrites to call them.
"""

import calendar
import math
import re
import sqlite3
import threading
from collections.abc import Callable
from contextlib import suppress
from datetime import date, datetime, timedelta
from functools import partial
from typing import Any

from famsql.text import excerpt, first_line

Value = Any  # a text or a number
_DATETIME = re.compile(r"(\d{4})[-/](\d\d?)[-/](\d\d?)([ T].+)?")
_INTERVAL = re.compile(r"(-?\d+) (year|month|week|day|hour|minute|second)s?")
_TRUTHS = {"true": 1, "t": 1, "yes": 1, "y": 1, "1": 1, "false": 0, "f": 0, "no": 0, "n": 0, "0": 0}
_failure = threading.local()  # sqlite3 hides what a function raises, so the reason is kept here


def define(connection: sqlite3.Connection) -> None:
    create = partial(connection.create_function, deterministic=True)
    create("contains", 2, lambda text, part: None if text is None or part is None else str(part) in str(text))
    create("regexp_like", 2, _matches)
    create("regexp", 2, lambda pattern, text: _matches(text, pattern))
    # SQLite's own lower() and upper() handle only ASCII.
    create("lower", 1, lambda text: text.lower() if isinstance(text, str) else text)
    create("upper", 1, lambda text: text.upper() if isinstance(text, str) else text)
    for part in ("year", "month", "day"):
        create(part, 1, _wrapped(lambda text, part=part: getattr(_datetime(text), part)))
    for name, function in _PREFIXED_FUNCTIONS.items():
        create(f"famsql_{name}", -1, _wrapped(function))


def take_failure() -> str | None:
    """Return why a function has just failed in this thread, if one has, and forget it."""
    reason: str | None = vars(_failure).pop("reason", None)
    return reason


def _wrapped(function: Callable[..., Value]) -> Callable[..., Value]:
    """Make a function record why it fails, and give NULL for a NULL argument. Only `_typed_like` takes a NULL."""

    def call(*arguments: Value) -> Value:
        try:
            return None if None in arguments and function is not _typed_like else function(*arguments)
        except (ValueError, TypeError, OverflowError) as error:
            _failure.reason = first_line(error)
            raise

    return call


def _matches(text: Value, pattern: Value) -> bool | None:
    try:
        return None if text is None or pattern is None else re.search(str(pattern), str(text)) is not None
    except re.error as error:
        _failure.reason = f"a regular expression is invalid ({first_line(error)})"
        raise


def _number(value: Value) -> Value:
    if not isinstance(value, str):
        return value
    with suppress(ValueError):
        return int(value) if value.strip().lstrip("+-").isdecimal() else float(value)
    raise ValueError(f"{excerpt(value)} is not a number")


def _is_a_datetime(value: Value) -> bool:
    return isinstance(value, str) and _DATETIME.fullmatch(value) is not None


def _datetime(value: Value) -> datetime:
    with suppress(ValueError):
        if found := _DATETIME.fullmatch(str(value).strip()):
            return datetime.fromisoformat(f"{found[1]}-{found[2]:0>2}-{found[3]:0>2}{found[4] or ''}")
    raise ValueError(f"{excerpt(str(value))} is not a date such as 2020-12-31")


def _as_text(time: datetime) -> str:
    """Return a time as the store holds one: midnight is just a date, so that the two compare as equal."""
    return time.isoformat(" ").removesuffix(" 00:00:00")


def _add(one: Value, other: Value, sign: int = 1) -> Value:
    """Add or subtract two numbers, or a date and some days or an interval, or subtract two dates."""
    if sign > 0 and _is_a_datetime(other):
        one, other = other, one
    if not _is_a_datetime(one):
        return _number(one) + sign * _number(other)
    if sign < 0 and _is_a_datetime(other):
        if ":" in one + other:
            raise ValueError("SQLite has no type for the difference of two times")
        return (_datetime(one) - _datetime(other)).days
    if not (interval := _INTERVAL.fullmatch(f"{other} day" if isinstance(other, int) else str(other))):
        raise ValueError(f"only whole days, or an interval of one unit, can be added to a date: {excerpt(str(other))}")
    time, count, unit = _datetime(one), sign * int(interval[1]), interval[2]
    if unit not in ("year", "month"):
        return _as_text(time + timedelta(**{f"{unit}s": count}))
    year, month = divmod(12 * time.year + time.month - 1 + count * (12 if unit == "year" else 1), 12)
    return _as_text(time.replace(year, month + 1, min(time.day, calendar.monthrange(year, month + 1)[1])))


def _divide(one: Value, other: Value) -> tuple[Value, Value]:
    """Return the results of // and %. Whole numbers round towards zero, and dividing by zero gives NULL."""
    one, other = _number(one), _number(other)
    if not other:
        return None, None
    if isinstance(one, float) or isinstance(other, float):
        return one / other, math.fmod(one, other)
    quotient = abs(one) // abs(other) * (1 if (one < 0) == (other < 0) else -1)
    return quotient, one - quotient * other


def _round(value: Value, digits: int = 0) -> Value:
    """Round halves away from zero. SQLite's own round() ignores a negative number of digits."""
    number, scale = _number(value), 10.0**digits
    if isinstance(number, int) and digits >= 0:
        return number
    rounded = math.copysign(math.floor(abs(number) * scale + 0.5), number) / scale
    return round(rounded) if isinstance(number, int) else rounded


def _cast(value: Value, type: str) -> Value:
    if type == "DATE":
        return _datetime(value).date().isoformat()
    if type == "TIMESTAMP":
        return _as_text(_datetime(value).replace(tzinfo=None))
    if type == "BOOLEAN":
        if isinstance(value, str) and value.lower() not in _TRUTHS:
            raise ValueError(f"{excerpt(value)} is neither true nor false")
        return _TRUTHS[value.lower()] if isinstance(value, str) else value != 0
    if type == "DOUBLE":
        return float(_number(value))
    whole = round(_round(value) if isinstance(value, str) else value)  # only a float's half goes to the even number
    if abs(whole) >= 2**63:
        raise ValueError(f"{excerpt(str(value))} is too large for a whole number")
    return whole


def _try_cast(value: Value, type: str) -> Value:
    with suppress(ValueError, OverflowError):
        return _cast(value, type)
    return None


def _typed_like(text: str, value: Value) -> Value:
    """Return a text of the query in the type of the value that it is compared with."""
    if isinstance(value, int | float):
        return _TRUTHS[text.lower()] if text.isalpha() else _number(text)
    if not (_is_a_datetime(value) and re.match(r"\d+\D\d+\D\d", text)):
        return text
    return value if _datetime(text) == _datetime(value) else _as_text(_datetime(text))


def _only(count: int, value: Value) -> Value:
    if count > 1:
        raise ValueError("a subquery that stands for one value has several rows")
    return value


_PREFIXED_FUNCTIONS: dict[str, Callable[..., Value]] = {
    "number": _number,
    "add": _add,
    "subtract": partial(_add, sign=-1),
    "quotient": lambda one, other: _divide(one, other)[0],
    "remainder": lambda one, other: _divide(one, other)[1],
    "interval": lambda count, unit: f"{count} {unit}".strip().lower(),
    "round": _round,
    "cast": _cast,
    "try_cast": _try_cast,
    "typed_like": _typed_like,
    "only": _only,
    "today": lambda: date.today().isoformat(),
    "strftime": lambda value, format: _datetime(value).strftime(format),
}
