"""The columns of the stored table `famsql_dates`, and how a parsed date becomes one of its rows."""

from famsql import days
from famsql.readers.dates import Date

COLUMNS = {
    "number": "INTEGER",
    "source": "INTEGER",
    "date": "TEXT",
    "year": "INTEGER",
    "first_day": "INTEGER",
    "last_day": "INTEGER",
    "earliest": "TEXT",
    "latest": "TEXT",
}
Row = tuple[object, ...]


def row(number: int, source: int | None, text: str, date: Date) -> Row:
    return number, source, text, *date, days.iso(date.first), days.iso(date.last)
