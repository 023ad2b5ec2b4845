"""The rows of the stored table of dates."""

from famsql import days
from famsql.readers.dates import Date

COLUMNS = {
    **{"number": "INTEGER", "source": "INTEGER", "date": "TEXT", "year": "INTEGER"},
    **{"first_day": "INTEGER", "last_day": "INTEGER", "earliest": "TEXT", "latest": "TEXT"},
}
Row = tuple[object, ...]


def row(number: int, source: int | None, text: str, date: Date) -> Row:
    return number, source, text, *date, days.iso(date.first), days.iso(date.last)
