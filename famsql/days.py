"""Days as numbers, from 1 on 1 January of the year 1. The calendar is Gregorian, and reaches back before Christ."""

import calendar
import datetime

A_YEAR = 365.2425
MONTHS = ("JAN", "FEB", "MAR", "APR", "MAY", "JUN", "JUL", "AUG", "SEP", "OCT", "NOV", "DEC")
_CYCLE_YEARS, _CYCLE_DAYS = 400, 146_097  # after which the calendar repeats


def number(year: int, month: int, day: int) -> int:
    """The year before 1 is -1. A day that does not exist is a ValueError."""
    cycles, year = divmod(year - (year > 0), _CYCLE_YEARS)
    return datetime.date(year + 1, month, day).toordinal() + cycles * _CYCLE_DAYS


def parts(number: int) -> tuple[int, int, int]:
    """The year, month and day."""
    cycles, rest = divmod(number - 1, _CYCLE_DAYS)
    date = datetime.date.fromordinal(rest + 1)
    year = date.year + cycles * _CYCLE_YEARS
    return year - (year < 1), date.month, date.day


def span(year: int, month: int | None = None, day: int | None = None) -> tuple[int, int]:
    """The first and last day of a year, a month or a day."""
    if month is None:
        return number(year, 1, 1), number(year, 12, 31)
    first = number(year, month, 1 if day is None else day)
    return first, first + (0 if day else calendar.monthrange((year + (year < 0)) % _CYCLE_YEARS, month)[1] - 1)


def iso(number: int | None) -> str | None:
    """None before Christ, where neither Python nor SQLite has dates."""
    return None if number is None or number < 1 else datetime.date.fromordinal(number).isoformat()
