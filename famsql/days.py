"""Converts between dates and day numbers. Day 1 is 1 January of the year 1, in the proleptic Gregorian calendar."""

import calendar
import datetime

A_YEAR = 365.2425  # in days
MONTHS = ("JAN", "FEB", "MAR", "APR", "MAY", "JUN", "JUL", "AUG", "SEP", "OCT", "NOV", "DEC")
_CYCLE_YEARS, _CYCLE_DAYS = 400, 146_097  # after which the calendar repeats


def number(year: int, month: int, day: int) -> int:
    """Return a date's day number, or raise ValueError if there is no such day. The year before 1 is -1."""
    cycles, year = divmod(year - 1 if year > 0 else year, _CYCLE_YEARS)
    return datetime.date(year + 1, month, day).toordinal() + cycles * _CYCLE_DAYS


def parts(number: int) -> tuple[int, int, int]:
    """Return the year, month and day of a day number."""
    cycles, rest = divmod(number - 1, _CYCLE_DAYS)
    date = datetime.date.fromordinal(rest + 1)
    year = date.year + cycles * _CYCLE_YEARS
    return (year - 1 if year < 1 else year), date.month, date.day  # there is no year 0


def span(year: int, month: int | None = None, day: int | None = None) -> tuple[int, int]:
    """Return the numbers of the first and last day of a year, a month or a day."""
    if month is None:
        return number(year, 1, 1), number(year, 12, 31)
    first = number(year, month, 1 if day is None else day)
    if day:
        return first, first
    _, length = calendar.monthrange((year + 1 if year < 0 else year) % _CYCLE_YEARS, month)
    return first, first + length - 1


def iso(number: int | None) -> str | None:
    """Return a day number as YYYY-MM-DD, or None before the year 1, where neither Python nor SQLite has dates."""
    return None if number is None or number < 1 else datetime.date.fromordinal(number).isoformat()
