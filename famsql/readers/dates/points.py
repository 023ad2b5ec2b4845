"""Parse a single day, month or year in any common format. The text must be in capitals, with single spaces."""

import math
import re
from contextlib import suppress
from typing import NamedTuple

from famsql import days
from famsql.readers import markers
from famsql.readers.dates import calendars

_NO_YEAR_FROM = 3000  # such as 9999 for unknown, or 9803 for March 1998
_LAST_DUAL_YEAR = 1752  # when England's year began to start in January
_MONTH_NAMES = (
    "JANUARY JANUAR JANVIER JANUARI ENERO GENNAIO JANEIRO STYCZNIA",
    "FEBRUARY FEBRUAR FÉVRIER FEVRIER FEBRUARI FEBRERO FEBBRAIO FEVEREIRO LUTEGO",
    "MARCH MÄRZ MRZ MARS MAART MRT MARZO MARTS MARÇO MARCA",
    "APRIL AVRIL ABRIL APRILE KWIETNIA",
    "MAY MAI MEI MAYO MAGGIO MAIO MAJA",
    "JUNE JUNI JUIN JUNIO GIUGNO JUNHO CZERWCA",
    "JULY JULI JUILLET JULIO LUGLIO JULHO LIPCA",
    "AUGUST AOÛT AOUT AUGUSTUS AGOSTO AUGUSTI SIERPNIA",
    "SEPTEMBER SEPTEMBRE SEPTIEMBRE SETTEMBRE SETEMBRO WRZEŚNIA",
    "OCTOBER OKTOBER OCTOBRE OCTUBRE OTTOBRE OUTUBRO PAŹDZIERNIKA",
    "NOVEMBER NOVEMBRE NOVIEMBRE NOVEMBRO LISTOPADA",
    "DECEMBER DEZEMBER DÉCEMBRE DECEMBRE DICIEMBRE DESEMBER DICEMBRE DEZEMBRO GRUDNIA",
)
_MONTHS = {
    name[:length]: month
    for month, names in enumerate(_MONTH_NAMES, 1)
    for name in names.split()
    for length in range(3, len(name) + 1)
    if name[:length] != "JUI"
}
# Words that can stand beside a year without changing which year is meant.
_WITHIN_A_YEAR = {
    *_MONTHS,
    *("MONDAY", "TUESDAY", "WEDNESDAY", "THURSDAY", "FRIDAY", "SATURDAY", "SUNDAY"),
    *("MON", "TUE", "WED", "THU", "FRI", "SAT", "SUN"),
    *("SPRING", "SUMMER", "AUTUMN", "FALL", "WINTER", "EASTER", "CHRISTMAS", "EARLY", "MID", "LATE"),
    *("Q", "QTR", "QUARTER", "ANNO", "IN", "ON", "OF", "THE", "AT"),
    *("ST", "ND", "RD", "TH", "AM", "PM", "UTC", "GMT", "年"),
}
_ZONE = r"(?: ?(?:Z|UTC|GMT|[ECMP][SD]T|[CEW]ES?T|BST))?(?: ?[-+][\d:]+)?"
_TIME = rf"(?:(?:T|,? )\d\d?:?\d\d[\d:.]*(?: ?[AP]\.?M\.?)?{_ZONE})?"
_BEFORE_CHRIST = re.compile(r"(.+?) ?\(?B\.? ?C\.?(?:E\.?)?\)?")
_AFTER_CHRIST = re.compile(r"(?:A\.?D\.? ?)(.+)|(.+?) ?(?:A\.?D|C\.?E)\.?")
_YEAR = re.compile(r"(-?\d{1,4})(?:\.0)?")
_YEAR_FIRST = re.compile(rf"(-?\d{{3,4}}) ?[-/.年 ] ?(\d\d?)(?:月|(?: ?[-/.月 ] ?(\d\d?)[日.]?{_TIME}))?")
_PACKED = re.compile(rf"([12]\d{{3}})([01]\d)([0-3]\d)(?:\.0)?{_TIME}")
_PACKED_YEAR_LAST = re.compile(r"([0-3]\d)()([0-3]\d)([12]\d{3})")
NUMERIC = re.compile(rf"(\d\d?)([-/. ]) ?(\d\d?)\2 ?(\d{{3,4}}){_TIME}")
_MONTH_AND_YEAR = re.compile(r"(\d\d?)[-/.](\d{4})")
_NAMED = re.compile(
    r"(?:(?:MON|TUES|WEDNES|THURS|FRI|SATUR|SUN)DAY,? )?"
    r"(?:(\d\d?)(?:ST|ND|RD|TH|ER)?[-./ ]*(?:OF |DE )?)?([^\W\d]{3,})\.?[-,/ ]*(?:DE )?"
    rf"(?:(\d\d?)(?:ST|ND|RD|TH)?(?:, ?|[-/ ]))?(\d{{1,4}})(?:/(\d{{1,4}}))?{_TIME}"
)
_ROMAN_MONTHS = ("I", "II", "III", "IV", "V", "VI", "VII", "VIII", "IX", "X", "XI", "XII")
_WITH_ROMAN_MONTH = re.compile(rf"(\d\d?)[-/. ]+({'|'.join(_ROMAN_MONTHS)})[-/. ]+(\d{{4}})")
_TWO_YEARS = re.compile(r"(\d{3,4}) ?([-–/]) ?(\d{1,4})")
# A sign at either end, as in `1910-` or `1910+`, may mean that the date is open.
_WORDS_AND_NUMBERS = re.compile(r"\w(?:[\w ,./:+-]*\w)?\.?")


class Date(NamedTuple):
    year: int | None
    first: int | None  # the day numbers of the earliest and latest day allowed; None for an open end
    last: int | None

    @property
    def length(self) -> float:
        """How many days the date allows. An open one allows infinitely many."""
        return math.inf if self.first is None or self.last is None else self.last - self.first + 1

    def days_until(self, other: "Date") -> int:
        """Return the fewest days from this date to the other, or 0 if the other may be as early."""
        return 0 if self.last is None or other.first is None else max(0, other.first - self.last)

    def overlaps(self, other: "Date") -> bool:
        return not (self.days_until(other) or other.days_until(self))


class Style(NamedTuple):
    """How a source writes its dates."""

    whole_years: bool = False  # so `JAN 85` is in the year 85
    day_first: bool | None = None
    bounds_are_included: bool = False  # so `BEF 1900` allows 1900, as in GEDCOM 7


def point(text: str, style: Style, *, strict: bool) -> Date | None:
    """Parse a single date. Unless `strict` is set, an unusual form such as `Spring 1950` still gives its year."""
    if found := calendars.NAMED.fullmatch(text):
        return _in_calendar(found["escape"] or found["word"], found["date"], style)
    if found := _BEFORE_CHRIST.fullmatch(text):
        return _parse_formats(found[1], style._replace(whole_years=True), era=-1)
    if found := _AFTER_CHRIST.fullmatch(text):
        return _parse_formats(found[1] or found[2], style._replace(whole_years=True), era=1)
    return _parse_formats(text, style, era=1) or (None if strict else _year_only(text))


def _in_calendar(calendar: str, text: str, style: Style) -> Date | None:
    if calendar not in ("GREGORIAN", "JULIAN"):
        span = calendars.span(calendar, text)
        if not span or not 0 < (year := days.parts(span[0])[0]) < _NO_YEAR_FROM:
            return None
        return Date(year if year == days.parts(span[1])[0] else None, *span)
    date = point(text, style._replace(whole_years=True), strict=True)
    if not date or date.first is None or date.last is None or calendar == "GREGORIAN":
        return date
    first = calendars.from_julian(date.first)
    if date.first == date.last:
        return Date(date.year, first, first)
    # A span ends on the day before the next one starts, because a Julian February may be longer than ours, as in 1700.
    last = calendars.from_julian(date.last + 1) - 1
    is_leap_day = text.startswith("29 FEB") and last - first + 1 == 29
    return Date(date.year, last if is_leap_day else first, last)


def _parse_formats(text: str, style: Style, era: int) -> Date | None:
    """Parse a date in one of the known formats. `era` is -1 for B.C., and otherwise 1."""
    if found := _YEAR.fullmatch(text):
        is_marker = text in markers.NUMBERS or int(found[1]) in (-99, -999, -9999)
        return None if is_marker else _date(era * int(found[1]))
    if (found := _NAMED.fullmatch(text)) and (month := _MONTHS.get(found[2])):
        day = found[1] or found[3]
        if len(found[4]) < 3 and not style.whole_years:
            return None
        if found[5]:
            return _of_two_years(int(found[4]), found[5], month, day)
        return _date(era * int(found[4]), month, day)
    if found := _WITH_ROMAN_MONTH.fullmatch(text):
        return _date(era * int(found[3]), _ROMAN_MONTHS.index(found[2]) + 1, found[1])
    if (found := _TWO_YEARS.fullmatch(text)) and _is_a_second_year(found, style):
        return _of_two_years(int(found[1]), found[3], may_be_dual=found[2] == "/")
    if found := _YEAR_FIRST.fullmatch(text) or _PACKED.fullmatch(text):
        return _date(era * int(found[1]), int(found[2]), found[3])
    if found := NUMERIC.fullmatch(text) or _PACKED_YEAR_LAST.fullmatch(text):
        day_first = found[2] == "." or style.day_first
        return _from_day_and_month(era * int(found[4]), int(found[1]), int(found[3]), day_first)
    if found := _MONTH_AND_YEAR.fullmatch(text):
        return _date(era * int(found[2]), int(found[1]))
    return None


def _is_a_second_year(found: re.Match[str], style: Style) -> bool:
    """Whether the number after a year is another year, and not a month. In a table, 2011/12 is December."""
    second = int(found[3])
    return second > 12 or (style.whole_years and found[2] == "/")


def _date(year: int, month: int | None = None, day: int | str | None = None) -> Date | None:
    """Build a Date. A day or a month that does not exist, such as 00, counts as unknown."""
    if not year or year >= _NO_YEAR_FROM:
        return None
    for known in ((month, int(day or 0) or None), (month,)):
        with suppress(ValueError):
            return Date(year, *days.span(year, *known))
    return Date(year, *days.span(year))


def _from_day_and_month(year: int, one: int, other: int, day_first: bool | None) -> Date | None:
    """Build a Date from a day and a month in either order. If nothing shows which is which, it spans both."""
    if max(one, other) > 12:
        day_first = one > 12
    orders = (True, False) if day_first is None else (day_first,)
    readings = [_date(year, other, one) if is_day_first else _date(year, one, other) for is_day_first in orders]
    allowed = [day for date in readings if date for day in (date.first, date.last) if day is not None]
    return Date(year, min(allowed), max(allowed)) if allowed else None


def _of_two_years(
    year: int, ending: str, month: int | None = None, day: str | None = None, *, may_be_dual: bool = True
) -> Date | None:
    """Build a Date that spans two years, or one day for a dual date (`11 FEB 1731/32`, when years began in March)."""
    later = year - year % 10 ** len(ending) + int(ending)
    if later <= year:
        later += 10 ** len(ending)
    one, other = _date(year, month, day), _date(later, month, day)
    if not (one and other):
        return None
    is_dual = may_be_dual and later == year + 1 <= _LAST_DUAL_YEAR
    if is_dual and month and month <= 3:
        return other
    is_one_year = may_be_dual and later == year + 1 and not month and len(ending) < 3  # or a season, as 2019/20 is
    return Date((later if is_dual else year) if is_one_year else None, one.first, other.last)


def _year_only(text: str) -> Date | None:
    """Return the text's only year, provided that all its words are known. Any other may mean `before` or `after`."""
    if not _WORDS_AND_NUMBERS.fullmatch(text) or not _WITHIN_A_YEAR.issuperset(re.findall(r"[^\W\d]+", text)):
        return None
    years = set(re.findall(r"(?<![\d:+])(?<![\d:]{3}\.)\d{4}(?!\d)", text))
    return _date(int(years.pop())) if len(years) == 1 else None
