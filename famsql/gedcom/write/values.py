"""Format a name or a date, from a table or an edit, in GEDCOM's syntax."""

import re
from collections.abc import Sequence

from famsql import days
from famsql.readers.dates import ABOUT_YEARS, Date

_POINT = rf"(?:(?:\d\d? )?(?:{'|'.join(days.MONTHS)}) )?\d{{3,4}}"
_DAY = re.compile(rf"\b(\d\d?) +({'|'.join(days.MONTHS)}) +(\d{{3,4}})\b(?!/)")
_STANDARD = re.compile(rf"(?:(?:ABT|CAL|EST) )?{_POINT}|BET {_POINT} AND {_POINT}")
_STANDARD_BEFORE_7 = re.compile(rf"(?:BEF|AFT) {_POINT}|{_POINT}/\d\d|@#D[A-Z ]+@ [\w ]+")


def with_slashes(name: str, surnames: Sequence[str], earlier: str) -> str:
    """Put slashes round the surname, if `surnames` or the earlier GEDCOM name shows which part that is."""
    given, _, rest = earlier.partition("/")
    surname, _, suffix = rest.partition("/")
    for known in filter(None, [*surnames, " ".join(surname.split())]):
        before, found, after = f" {name} ".rpartition(f" {known} ")
        if found:
            return f"{before} /{known}/ {after}".strip()
    suffix = " ".join(suffix.split())
    suffix = f" {suffix}" if name.endswith(f" {suffix}") else ""
    *first, last = name.removesuffix(suffix).split()
    if not (surname.strip() and first):
        return name
    words = [last]
    while len(first) > 1 and (
        first[-1].islower() or (len(words) < len(surname.split()) and first[-1] not in given.split())
    ):
        words.insert(0, first.pop())  # such as van, or the first of a double surname
    return f"{' '.join(first)} /{' '.join(words)}/{suffix}"


def has_impossible_day(text: str) -> bool:
    """Whether a date such as `31 FEB 1900` names a day that its month does not have."""
    try:
        for day, month, year in _DAY.findall(text.upper()):
            days.number(int(year), days.MONTHS.index(month) + 1, int(day))
    except ValueError:
        return not re.match(r"(?i)@#D|JULIAN", text)  # other calendars have other days
    return False


def date(text: str, read: Date, is_version_7: bool) -> str:
    """Return the text if it is a valid GEDCOM date, or else a GEDCOM date that covers the days in `read`."""
    text = " ".join(text.upper().split())
    is_standard = _STANDARD.fullmatch(text) or (not is_version_7 and _STANDARD_BEFORE_7.fullmatch(text))
    if is_standard and not has_impossible_day(text):
        return text
    year, first, last = read
    era, step = (" BCE", 0) if is_version_7 else (" B.C.", 1)  # BEF and AFT include their date in version 7 alone
    if first is None:
        return f"BEF {_format_bound((last or 0) + step, 1 - step, era)}"
    if last is None:
        return f"AFT {_format_bound(first - step, step, era)}"
    if year is not None and last - first > ABOUT_YEARS * days.A_YEAR:
        return f"ABT {_format_parts((year,), era)}"
    for known in (days.parts(first)[:length] for length in (1, 2, 3)):
        if days.span(*known) == (first, last):
            return _format_parts(known, era)
    return f"BET {_format_bound(first, 0, era)} AND {_format_bound(last, 1, era)}"


def _format_bound(day: int, end: int, era: str) -> str:
    """Format the longest period (year, month or day) that starts on `day`, or that ends on it if `end` is 1."""
    spans = (days.parts(day)[:length] for length in (1, 2, 3))
    return _format_parts(next(known for known in spans if days.span(*known)[end] == day), era)


def _format_parts(known: Sequence[int], era: str) -> str:
    year, *rest = known
    words = [*map(str, rest[1:]), *(days.MONTHS[month - 1] for month in rest[:1]), f"{abs(year):03}"]
    return " ".join(words) + (era if year < 0 else "")
